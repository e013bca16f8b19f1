"""Registers the listener and the jobs that records, ratings and leagues need."""

from jobs import queue
from matches.leagues import simulating
from matches.ratings import replay
from matches.recording import FINISHED
from matches.records.keeping import count_finished
from matches.results.sheets import uploads


def connect() -> None:
    FINISHED.append(count_finished)
    for module in (replay, simulating, uploads):
        queue.register(module.JOB, module.HANDLER)
