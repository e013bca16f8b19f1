"""What a GM says happened at a table, and whether it could have. Every pair is (seat 0, seat 1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product

from django.utils import timezone
from django.utils.dateformat import format as format_date

from accounts.models import GM
from matches.games import hosted
from matches.games.formats import format_key
from matches.games.scoring import Scoring
from rules.errors import Refusal

EARLIEST = date(1970, 1, 1)
LONGEST_NOTE, LONGEST_DECK_NAME, LONGEST_THEME = 1000, 80, 60


@dataclass(frozen=True)
class GameScore:
    points: tuple[int, int]
    winner: int | None = None  # needed only where the points are level
    home: int | None = None
    theme: str = ""


@dataclass(frozen=True)
class Scorecard:
    game: str
    played_on: date
    score: tuple[int, int]
    format: str = ""
    decks: tuple[str, str] = ("", "")
    games: tuple[GameScore, ...] = ()
    note: str = ""

    @property
    def winner(self) -> int:
        return int(self.score[1] > self.score[0])

    @property
    def written_score(self) -> tuple[int, int]:
        """As people say it: a single Game goes by its points."""
        return self.games[0].points if len(self.games) == sum(self.score) == 1 else self.score

    def turned(self) -> "Scorecard":
        """From the other GM's side."""
        games = tuple(
            GameScore(one.points[::-1], _other(one.winner), _other(one.home), one.theme) for one in self.games
        )
        return replace(self, score=self.score[::-1], decks=self.decks[::-1], games=games)

    def filled_from(self, other: "Scorecard") -> "Scorecard":
        """With the details that only another account of the same Series has."""
        decks = (self.decks[0] or other.decks[0], self.decks[1] or other.decks[1])
        games = self.games or (other.games if other.written_score == self.written_score else ())
        return replace(self, format=self.format or other.format, decks=decks, games=games)


def _other(seat: int | None) -> int | None:
    return None if seat is None else 1 - seat


def dashed(pair: Sequence[int]) -> str:
    return f"{pair[0]}–{pair[1]}"


def checked(card: Scorecard) -> Scorecard:
    """The same card, tidied and with each Game's winner; or a refusal, if no Series could have gone so."""
    scoring = hosted(card.game).scoring
    # A day's grace, for a table that is east of the server.
    if card.played_on > timezone.localdate() + timedelta(days=1):
        raise Refusal(f"{_day(card)} has not come yet. Log a Series once it has been played.")
    if card.played_on < EARLIEST:
        raise Refusal(f"{_day(card)} is too long ago. Check the year.")
    if scoring.wins == 1 and card.score not in scoring.scores:
        first = card.games[0] if card.games else GameScore(card.score)
        if first.points != card.score:
            raise Refusal(f"The score is {dashed(card.score)}, but the Game's points are {dashed(first.points)}.")
        if card.score[0] == card.score[1]:
            raise Refusal(f"{dashed(card.score)} is not a possible score: somebody must win.")
        card = replace(card, score=(1 - card.winner, card.winner), games=(first, *card.games[1:]))
    if card.score not in scoring.scores:
        raise Refusal(
            f"{dashed(card.score)} is not a possible score: a Series ends when one GM has won {scoring.wins} Games."
        )
    return replace(
        card,
        format=format_key(card.game, card.format),
        decks=(
            _text(card.decks[0], "A deck's name", LONGEST_DECK_NAME),
            _text(card.decks[1], "A deck's name", LONGEST_DECK_NAME),
        ),
        games=_checked_games(card, scoring) if card.games else (),
        note=_text(card.note, "A note", LONGEST_NOTE),
    )


def _text(text: str, what: str, longest: int) -> str:
    text = text.replace("\0", "").replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refusal(f"{what} may have up to {longest:,} characters.")
    return text


def _checked_games(card: Scorecard, scoring: Scoring) -> tuple[GameScore, ...]:
    if len(card.games) != sum(card.score):
        raise Refusal(
            f"A {dashed(card.score)} Series has {sum(card.score)} Games, and points are given for {len(card.games)}. "
            "Give them for every Game, or for none."
        )
    candidates = [_possible_winners(number, game, scoring) for number, game in enumerate(card.games, 1)]
    adding_up = [winners for winners in product(*candidates) if sum(winners) == card.score[1]]
    if not adding_up:
        raise Refusal(f"The Games' points do not add up to a {dashed(card.score)} Series.")
    possible = [winners for winners in adding_up if winners[-1] == card.winner]
    if not possible:
        raise Refusal(f"The Series would have been over before Game {len(card.games)}: its winner takes the last Game.")
    if len(possible) > 1:
        unsettled = next(number for number, winners in enumerate(zip(*possible, strict=True), 1) if len({*winners}) > 1)
        raise Refusal(f"Game {unsettled} ended level. Say who won its overtime.")
    return tuple(
        replace(game, winner=winner, theme=_text(game.theme, f"A {scoring.theme_name or 'theme'}", LONGEST_THEME))
        for game, winner in zip(card.games, possible[0], strict=True)
    )


def _possible_winners(number: int, game: GameScore, scoring: Scoring) -> tuple[int, ...]:
    one, other = game.points
    impossible = f"Game {number} cannot end {dashed(game.points)}"
    if min(one, other) < 0 or max(one, other) > scoring.most_points:
        raise Refusal(f"{impossible}: a GM scores from 0 to {scoring.most_points}.")
    if max(one, other) < scoring.least_winning_points:
        raise Refusal(f"{impossible}: its winner scores at least {scoring.least_winning_points}.")
    if one == other and not scoring.overtime:
        raise Refusal(f"{impossible}: somebody must win.")
    if {game.winner, game.home} - {None, 0, 1}:
        raise Refusal(f"Game {number} names a seat that is neither 0 nor 1.")
    winners = (0, 1) if one == other else (int(other > one),)
    if game.winner is not None and game.winner not in winners:
        raise Refusal(f"{impossible} and be won by the GM with fewer points.")
    return winners if game.winner is None else (game.winner,)


def headline(card: Scorecard, gms: Sequence[GM]) -> str:
    return f"{gms[0]} {dashed(card.written_score)} {gms[1]}, {_day(card)}"


def differences(old: Scorecard, new: Scorecard, gms: Sequence[GM]) -> str:
    before, after = _in_words(old, gms), _in_words(new, gms)
    changed = (name for name in after if before[name] != after[name])
    return "; ".join(f"{name}: {before[name] or 'none'} → {after[name] or 'none'}" for name in changed)


def _in_words(card: Scorecard, gms: Sequence[GM]) -> dict[str, str]:
    return {
        "score": dashed(card.written_score),
        "date": _day(card),
        "format": hosted(card.game).formats.get(card.format, card.format),
        "first deck": card.decks[0],
        "second deck": card.decks[1],
        "Games": ", ".join(_game_in_words(game, gms) for game in card.games),
        "note": card.note,
    }


def _game_in_words(game: GameScore, gms: Sequence[GM]) -> str:
    extras = [game.theme] if game.theme else []
    if game.home is not None:
        extras.append(f"{gms[game.home]} at home")
    if game.points[0] == game.points[1] and game.winner is not None:
        extras.append(f"{gms[game.winner]} in overtime")
    return dashed(game.points) + (f" ({', '.join(extras)})" if extras else "")


def _day(card: Scorecard) -> str:
    return format_date(card.played_on, "j M Y")
