import re
from copy import deepcopy
from dataclasses import replace

import pytest

from rules.chance import Seeded, Stream
from rules.engine import Match, simulate
from rules.legends import abilities
from rules.legends.bots.strong import _ADVISERS, StrongBot
from rules.legends.bots.strong.reading import Reading
from rules.legends.formats import Format
from rules.legends.game import LEGENDS
from rules.legends.standard import STANDARD
from tests.rules.legends.rig import CONDITIONS, HOME, VISITOR, C, Rig, card, random_setup
from tests.rules.legends.subject import random_series, with_other_face_down_cards, with_other_secrets

STRONG = StrongBot()
RANDOM_PLAY = random_series(500)


def choice(rig, kind, seat=None):
    prompt = rig.until(kind, seat)
    return STRONG(prompt, rig.match.view(prompt.seat))


def some_of_every_prompt(each):
    """(seed, match, prompt), for the first few prompts of each kind in Series of random answers."""
    wanted = dict.fromkeys(_ADVISERS, each)
    for seed in range(RANDOM_PLAY.series):
        for match in RANDOM_PLAY.random_play(seed):
            for prompt in match.pending.values():
                if wanted[prompt.kind]:
                    wanted[prompt.kind] -= 1
                    yield seed, match, prompt
        if not any(wanted.values()):
            return
    pytest.fail(f"Too few of {[kind for kind, left in wanted.items() if left]} were asked.")


def again_on_other_piles(match, seed, seat, stream):
    """The same point in the same Game, with every undrawn card elsewhere and the rival's unseen ones changed."""
    rounds = []
    again = Match(
        LEGENDS,
        match.setup,
        Seeded(seed),
        before_round=lambda it: rounds.append((deepcopy(it.state), len(it.decisions))),
    )
    for decision in match.decisions:
        again.decide(*decision)
    (start, decided), now = rounds[-1], match.state
    # The top of a Market is face up, and the Film Room may have shown the top Win Condition.
    piles = [(before.market, len(after.market) - 1) for before, after in zip(start.teams, now.teams, strict=True)]
    piles += [(start.win_conditions, len(now.win_conditions) - 1), (start.team_events, len(now.team_events))]
    for pile, undrawn in [*piles, (start.player_events, len(now.player_events))]:
        pile[: max(undrawn, 0)] = stream.shuffled(pile[: max(undrawn, 0)])
    disguised = Match(LEGENDS, with_other_face_down_cards(match.setup, now, seat), Seeded(seed), start)
    for decision in match.decisions[decided:]:
        disguised.decide(*decision)
    return disguised


def test_changing_the_secrets_never_changes_its_prompt_or_its_choice():
    stream, varied = Stream("secrets"), 0
    for seed, match, prompt in some_of_every_prompt(3):
        other = again_on_other_piles(match, seed, prompt.seat, stream)
        view = LEGENDS.view(other.setup, with_other_secrets(other.state, prompt.seat, stream), prompt.seat)
        assert other.pending[prompt.seat] == prompt
        assert STRONG(other.pending[prompt.seat], view) == STRONG(prompt, match.view(prompt.seat))
        varied += other.state != match.state
    assert varied > 50


def test_every_kind_of_answer_is_legal_and_is_explained_in_one_sentence():
    for _, match, prompt in some_of_every_prompt(8):
        view = match.view(prompt.seat)
        answer = STRONG(prompt, view)
        prompt.check(answer)
        assert re.fullmatch(r"[A-Z][^.{}]{20,180}\.", STRONG.explain(prompt, view, answer)), prompt


def test_it_does_not_explain_an_answer_that_it_would_not_give():
    rig = Rig()
    assert STRONG.explain(rig.until("lineup"), rig.match.view(VISITOR), None) == ""


def test_it_plays_under_house_rules_that_leave_out_most_cards():
    ruleset = replace(
        STANDARD,
        win_conditions=(replace(STANDARD.win_conditions[8], copies=5),),
        team_events={"timeout": 4, "injury": 3, "all_star_break": 3},
        player_events={"free_throws": 20, "ankle_breaker": 2},
    )
    for seed in range(1, 5):
        setup = replace(random_setup(Format.TEAM, seed), ruleset=ruleset)
        assert 3 in simulate(LEGENDS, setup, seed, ["strong"] * 2).result().score


def test_it_sets_its_lineup_for_the_win_conditions_that_are_left():
    def position_of_the_rebounder(*left):
        rig = Rig(visitor={5: card(ppg="2.0", apg="0.5", rpg="15.0", spg="0.1", bpg="0.1")})
        gone = [place for place, name in enumerate(CONDITIONS) if name not in left]
        rig.state.turned = [place for place in gone for _ in range(STANDARD.win_conditions[place].copies)]
        lineup = choice(rig, "lineup", VISITOR)
        return lineup.index(5) if 5 in lineup else None

    assert position_of_the_rebounder("Defensive Stand", "Fast Break") == C
    assert position_of_the_rebounder("Run and Gun", "Iso Game") is None


def test_as_home_it_sends_its_better_star_against_theirs():
    star = card("12.0", "4.0", "6.0", "1.3", "0.8")
    rig = Rig(home={7: star}, visitor_team={"star": 2})
    assert choice(rig, "lineup", HOME)[2] == 7


def forecast(**rig):
    return Reading(Rig(**rig).match.view(HOME), HOME).forecast


def test_starting_a_weak_player_holds_the_hope_of_trading_him_for_the_top_of_the_market():
    weak, great, with_him = card("2.0", "0.5", "1.0", "0.1", "0.1"), card("30.0", "9.0", "12.0"), [0, 1, 2, 3, 6]
    promising, dull = forecast(home={6: weak, 8: great}), forecast(home={6: weak})
    assert promising.hope_of_a_trade(with_him) > promising.hope_of_a_trade([0, 1, 2, 3, 4])
    assert promising.hope_of_a_trade(with_him) > dull.hope_of_a_trade(with_him) > 0
    assert forecast(home={6: weak}, home_team={"market": []}).hope_of_a_trade(with_him) == 0


def test_it_knows_that_rotation_will_bar_a_player_from_the_position_that_he_holds():
    with_a_passer = forecast(home={0: card(apg="12.0")})
    at_pg, at_sg = (with_a_passer.next_game(range(8), lineup) for lineup in ([0, 1, 2, 3, 4], [1, 0, 2, 3, 4]))
    assert at_pg < at_sg


def test_it_signs_a_better_free_agent_for_its_weakest_starter_and_passes_on_worse_ones():
    weak = card("2.0", "0.5", "1.0", "0.1", "0.1")
    assert choice(Rig(visitor={3: weak, 9: card(ppg="25.0")}), "free_agency", VISITOR) == [9, 3]
    assert choice(Rig(visitor={8: weak, 9: weak}), "free_agency", VISITOR) is None


def test_it_spends_a_timeout_on_a_sixth_man_only_if_his_point_would_change_the_game():
    better, worse = card("30.0", "9.0", "12.0"), card("2.0", "0.5", "1.0")

    def cancels(visitors):
        rig = Rig(
            team_events=["substitution", "sixth_man"],
            visitor=dict(enumerate(visitors)),
            home={5: better},
            visitor_team={"timeouts": 1},
        )
        rig.answer("cancel_team_event", False)
        return choice(rig, "cancel_team_event")

    assert cancels([better] * 3 + [worse] * 2)
    assert not cancels([better] * 5)


def test_it_keeps_an_ability_for_later_unless_this_is_the_last_game():
    def swap(game):
        passer = card(apg="9.0")
        visitors = dict.fromkeys(range(5), card("8.0", "3.0", "1.0"))
        rig = Rig(visitor=visitors, home={1: passer}, home_team={"ability": abilities.TACTICIAN})
        rig.state.game = game
        return choice(rig, "tactician")

    assert (swap(1), sorted(swap(5))) == (None, [0, 1])
