"""An experiment run at once on this machine's cores, for the commands. It needs no site and stores nothing."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any

from rules.legends.lab.experiment import Counts, Experiment

# Fewer pieces than this are done before more processes could start.
WORTH_SHARING = 4


def run_here(experiment: Experiment, processes: int = 1) -> Any:
    """Returns its findings."""
    with ExitStack() as stack:
        spread: Callable[[Callable[[int], Counts], range], Iterable[Counts]] = map
        if processes > 1 and experiment.pieces >= WORTH_SHARING:
            # Ctrl-C is for the parent, which then ends them.
            deaf = signal.signal, (signal.SIGINT, signal.SIG_IGN)
            spread = stack.enter_context(multiprocessing.get_context("spawn").Pool(processes, *deaf)).imap_unordered
        while True:
            counts: Counts = Counter()
            for counted in spread(experiment.play, range(experiment.pieces)):
                counts.update(counted)
            if (following := experiment.next_round(counts)) is None:
                return experiment.findings(counts)
            experiment = following
