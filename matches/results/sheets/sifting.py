"""Deciding what an import will do with each row. It only reads, so it needs no lock."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.dateformat import format as format_date

from matches.models import Party
from matches.results.authority import Authority
from matches.results.scorecards import dashed
from matches.results.sheets.names import Names
from matches.results.sheets.repeats import Repeat, find_repeats
from matches.results.sheets.report import Choice, Line, Note, Options, Question, Report
from matches.results.sheets.rows import Row
from matches.results.storing import NewResult
from matches.results.terms import on_league_terms
from rules.errors import Refusal


@dataclass(eq=False)
class Addition:
    row: Row
    line: Line
    result: NewResult
    in_league: bool


@dataclass
class Plan:
    names: Names
    additions: list[Addition] = field(default_factory=list)  # oldest first
    to_confirm: list[int] = field(default_factory=list)  # logged results' ids


def sift(rows: Sequence[Row], authority: Authority, options: Options, report: Report) -> Plan:
    plan = Plan(Names(authority.by, authority.league, [row.names for row in rows], options.names))
    allowed = []
    for row in rows:
        try:
            allowed.append((row, _result(row, plan.names, authority)))
        except Refusal as refusal:
            report.problems.append(row.note(str(refusal)))
    for (row, result), repeat in zip(allowed, find_repeats(authority.by, [it for _, it in allowed]), strict=True):
        card, (one, other) = result.card, result.gms
        line = Line(
            row.number, card.played_on, (one.name, other.name), card.written_score, card.format, True, row.sheet
        )
        report.results.append(line)
        if repeat and _is_logged(line, result, repeat, options, report):
            line.new, line.confirms = False, repeat.confirms
            plan.to_confirm += [repeat.of.pk] * repeat.confirms
            continue
        plan.additions.append(Addition(row, line, result, authority.organises(result.gms)))
        report.unconfirmed += Party.Consent.AWAITED in result.consents
        if row.unknown_format:
            remark = f"“{row.unknown_format}” is not a format, so it goes in the note."
            report.remarks.append(Note(row.number, remark, row.sheet))
    plan.additions.sort(key=lambda addition: addition.line.date)
    report.names, report.confirmed = plan.names.readings(), len(plan.to_confirm)
    report.new, report.already_logged = len(plan.additions), len(allowed) - len(plan.additions)
    return plan


def _result(row: Row, names: Names, authority: Authority) -> NewResult:
    gms, card = (names[row.names[0]], names[row.names[1]]), row.card
    consents = authority.first_consents(gms)
    if authority.league and authority.organises(gms):
        card = on_league_terms(authority.league, replace(card, format=card.format or row.unknown_format))
    return NewResult(gms, card, consents)


def _is_logged(line: Line, result: NewResult, repeat: Repeat, options: Options, report: Report) -> bool:
    if repeat.exact or repeat.of.now is None:
        return True
    figures, (one, other) = dict(repeat.of.now.scores), result.gms
    score = figures[one.pk], figures[other.pk]
    line.resembles = f"{one} {dashed(score)} {other}, {format_date(repeat.of.now.day, 'j M Y')}"
    if not options.near_repeats:
        choices = [Choice("same", "The same Series: count it once"), Choice("another", "Another Series: add it")]
        question = Question("near_repeats", f"{line.resembles} is logged already. Is this the same Series?", choices)
        report.ask(question, line.row, line.sheet)
    elif options.near_repeats == "same" and score != line.score:
        remark = f"It is logged as {line.resembles}. Confirm, correct or dispute it under Results."
        report.remarks.append(Note(line.row, remark, line.sheet))
    return options.near_repeats != "another"
