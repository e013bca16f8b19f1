"""What Card Court's commands share: a prepared home, JSON output, and refusals without tracebacks."""

import json
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError

from cardcourt.install import prepare_home
from cards.sheets.reader import check_size, decode
from decks.lists import read_list
from decks.models import Deck
from decks.plans import Plan, plan_of
from rules.errors import Refusal


class HomeCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--force-color", "--no-color", "--pythonpath", "--settings", "--traceback", "--verbosity", "--version"
    }  # fmt: skip

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.error = lambda message: self.refuse(f"{parser.format_usage()}{message}")  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            self.prepare()
            super().execute(*args, **options)
        except Refusal as refusal:
            self.refuse(str(refusal))
        except DatabaseError as error:
            self.refuse(f"The database cannot be used: {error}")
        except BrokenPipeError:
            sys.exit(1)

    def prepare(self) -> None:
        prepare_home()

    def refuse(self, message: str) -> NoReturn:
        self.stderr.write(message)
        sys.exit(1)

    def write_json(self, value: object) -> None:
        self.stdout.write(json.dumps(value))


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"“{text}” is not a whole number from {least} to {most:,}")
        return int(text)

    return parse


def read_file(name: str) -> bytes:
    path = Path(name).expanduser()
    try:
        check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.") from error


def read_deck(argument: str) -> Plan:
    """A DECK argument: the path of a deck list, or a stored deck's id."""
    if argument.isdecimal() and not Path(argument).is_file():
        deck = Deck.objects.filter(pk=int(argument)).first()
        if deck is None:
            raise Refusal(f"There is no stored deck with the id {argument}, and no file of that name.")
        return plan_of(deck)
    return read_list(decode(read_file(argument)), gm=None, name=Path(argument).stem)
