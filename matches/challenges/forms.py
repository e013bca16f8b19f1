from dataclasses import replace
from typing import Any

from django import forms

from accounts.gms import find_member
from accounts.models import GM
from cards.models import Ruleset
from decks.legality import Judge
from decks.plans import plans_of
from matches.challenges.terms import DAY, MINUTE, Terms, describe_pace
from matches.forms import DeckChoiceForm, TermsForm, offer_rulesets, playable_decks
from matches.games import HostedGame, hosted
from matches.models import Challenge, Pace, Series

_PACES = [
    *((Pace.LIVE, seconds) for seconds in (30, MINUTE, 2 * MINUTE, 5 * MINUTE)),
    *((Pace.CORRESPONDENCE, days * DAY) for days in (1, 3, 7)),
    (Pace.UNTIMED, 0),
]
_KINDS_WITHOUT_DECKS = [(Series.Kind.PLAYED, "We play it at the board"), (Series.Kind.SIMULATED, "Bots play for us")]
Audience = Challenge.Audience


class ChallengeForm(TermsForm):
    audience = forms.ChoiceField(
        label="Who may accept",
        choices=[
            (Audience.NAMED, "A GM whom I name"),
            (Audience.LINK, "Whoever I send a link to"),
            (Audience.ANYONE, "Anyone: post it on the Play page"),
        ],
        initial=Audience.NAMED,
        widget=forms.RadioSelect,
        required=False,
    )
    opponent = forms.CharField(label="Opponent's GM name", max_length=160, required=False)
    ruleset = forms.ModelChoiceField(Ruleset.objects.none(), empty_label="My deck's", required=False)
    kind = forms.ChoiceField(
        label="Who decides",
        choices=[(Series.Kind.PLAYED, "We play it at the board"), (Series.Kind.SIMULATED, "Bots coach both decks")],
        initial=Series.Kind.PLAYED,
        widget=forms.RadioSelect,
        required=False,
    )
    pace = forms.ChoiceField(
        choices=[(f"{pace}-{seconds}", describe_pace(pace, seconds)) for pace, seconds in _PACES],
        initial=f"{Pace.LIVE}-{2 * MINUTE}",
        required=False,
    )
    unaided = forms.BooleanField(
        label="No suggestions", required=False, help_text="Neither GM may ask what a bot would do."
    )
    shared_only = forms.BooleanField(
        label="Shared catalogue only",
        required=False,
        help_text="No card may have figures that a GM typed in or imported.",
    )
    field_order = ["audience", "opponent", "deck"]

    def __init__(self, *args: Any, gm: GM, game: HostedGame, **kwargs: Any) -> None:
        super().__init__(*args, gm=gm, game=game, **kwargs)
        self.game = game
        self.fields["deck"].help_text = "Its format is the Series' format." if game.uses_decks else ""
        for last in ("unaided", "shared_only"):
            self.fields[last] = self.fields.pop(last)
        if not game.uses_decks:
            self.fields["shared_only"].widget = forms.HiddenInput()
            self.fields["kind"].choices = _KINDS_WITHOUT_DECKS  # type: ignore[attr-defined]
        offer_rulesets(self.fields["ruleset"], gm, game)

    def clean_opponent(self) -> str:
        if (self.cleaned_data.get("audience") or Audience.NAMED) != Audience.NAMED:
            return ""
        if not self.cleaned_data["opponent"]:
            raise forms.ValidationError("Name your opponent, or choose to send a link.")
        return self.cleaned_data["opponent"]

    def challenge(self) -> dict[str, Any]:
        """The arguments of `send_challenge`."""
        given = self.cleaned_data
        pace, _, seconds = given["pace"].partition("-")
        options = {name: given[name] for name in ("shared_only", "ruleset")} | self.take_options()
        options["suggestions"] = not given["unaided"]
        terms = Terms(given["kind"] or Series.Kind.PLAYED, pace, int(seconds or 0), game=self.game.rules.key, **options)
        opponent = find_member(given["opponent"]) if given["opponent"] else None
        return {
            "opponent": opponent,
            "deck": given["deck"],
            "terms": terms,
            "listed": given["audience"] == Audience.ANYONE,
        }


def _made_legal_by(challenge: Challenge, gm: GM | None) -> list[int]:
    """The GM's decks that their own ruleset forbids, and the challenge's allows."""
    if gm is None or (ruleset := challenge.ruleset) is None:
        return []
    barred = gm.decks.filter(legal=False, game=challenge.game, format=challenge.format).exclude(ruleset=ruleset)
    decks, judge = list(barred.select_related("ruleset", "set", "team")), Judge()
    plans = (replace(plan, ruleset=ruleset) for plan in plans_of(decks))
    return [deck.pk for deck, plan in zip(decks, plans, strict=True) if judge.check(plan).legal]


class AcceptanceForm(DeckChoiceForm):
    def __init__(self, *args: Any, gm: GM | None, challenge: Challenge, **kwargs: Any) -> None:
        game = hosted(challenge.game)
        super().__init__(*args, gm=gm, game=game, **kwargs)
        decks = playable_decks(gm, game, also=_made_legal_by(challenge, gm)).filter(format=challenge.format)
        self.offer("deck", decks)
        # Not the starter deck that the challenger has borrowed.
        self.initial["deck"] = decks.exclude(pk=challenge.deck_id or 0).first()
