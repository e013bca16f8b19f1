import pytest

from rules.errors import IllegalDecision
from rules.figures import figure
from rules.legends import player_events as events
from rules.legends.cards import BENCH_SPOT, FIVE_STATS, Stat
from tests.rules.legends.rig import HOME, PF, PG, SF, SG, VISITOR, C, Rig, card, figures, matchup

NOTHING = "full_court_press"


@pytest.mark.parametrize("stat", FIVE_STATS)
@pytest.mark.parametrize(
    ("event", "value"),
    [
        (events.FOUL, "6.57"),
        (events.TECHNICAL_FOUL, "5.84"),
        (events.FLAGRANT_FOUL, "5.11"),
        (events.ABOVE_AVERAGE_PLAY, "8.76"),
        (events.BELOW_AVERAGE_PLAY, "5.84"),
    ],
    ids=lambda given: getattr(given, "key", ""),
)
def test_a_percentage_moves_its_own_player_in_any_stat_without_rounding(event, value, stat):
    player = card(*["7.3"] * 5)
    assert matchup(stat, player, player, events=[event]).values == figures(value, "7.3")


@pytest.mark.parametrize(
    ("event", "stat", "value"),
    [
        (events.TURNOVER, Stat.POINTS, "4"),
        (events.TURNOVER, Stat.ASSISTS, "5"),
        (events.POSTER_DUNK, Stat.POINTS, "8"),
        (events.POSTER_DUNK, Stat.ASSISTS, "7"),
        (events.ANKLE_BREAKER, Stat.POINTS, "8"),
        (events.ANKLE_BREAKER, Stat.ASSISTS, "7"),
        (events.FULL_COURT_PRESS, Stat.STEALS, "6.5"),
        (events.FULL_COURT_PRESS, Stat.BLOCKS, "7"),
        (events.BUZZER_BEATER, Stat.POINTS, "11"),
        (events.BUZZER_BEATER, Stat.REBOUNDS, "6"),
    ],
    ids=lambda given: getattr(given, "key", given),
)
def test_ruling_33_the_matchups_stat_picks_a_flat_amount(event, stat, value):
    assert matchup(stat, card(*["6.0"] * 5), events=[event]).values[0] == figure(value)


def test_ruling_2_three_raised_by_a_fifth_ties_three_point_six():
    result = matchup(Stat.ASSISTS, card(apg="3.0"), card(apg="3.6"), events=[events.ABOVE_AVERAGE_PLAY])
    assert result.winner is None


def test_ruling_32_percentages_add_up_and_flat_amounts_follow():
    twenty = card(ppg="20.0")
    assert matchup(Stat.POINTS, twenty, events=[events.BUZZER_BEATER, events.HOT_HAND]).values[0] == figure(35)
    assert matchup(Stat.POINTS, twenty, events=[events.FOUL, events.FLAGRANT_FOUL]).values[0] == figure(12)


def test_ruling_32_a_value_has_no_floor():
    assert matchup(Stat.ASSISTS, card(apg="0.4"), events=[events.TURNOVER]).values[0] == figure("-0.6")


def test_ruling_31_hot_hand_turns_the_position_to_points_for_both_players():
    result = matchup(Stat.STEALS, card(ppg="10.0", spg="0.1"), card(ppg="14.9", spg="2.5"), events=[events.HOT_HAND])
    assert (result.stat, result.values) == (Stat.POINTS, figures("15.0", "14.9"))


def test_ruling_31_each_hot_hand_adds_half():
    assert matchup(Stat.BLOCKS, card(ppg="10.0"), events=[events.HOT_HAND] * 2).values[0] == figure(20)


@pytest.mark.parametrize(
    ("printed", "event", "value"),
    [
        (Stat.ASSISTS, events.TURNOVER, 8),
        (Stat.ASSISTS, events.POSTER_DUNK, 12),
        (Stat.ASSISTS, events.ANKLE_BREAKER, 12),
        (Stat.STEALS, events.FULL_COURT_PRESS, 10),
        (Stat.STEALS, events.SWITCHING_DEFENSE, 10),
    ],
)
def test_ruling_31_other_cards_follow_hot_hand_to_points(printed, event, value):
    better = [card(ppg="30.0", spg="3.0")]
    result = matchup(printed, card(ppg="10.0"), events=[event], their_events=[events.HOT_HAND], teammates=better)
    assert result.values[0] == figure(value)


@pytest.mark.parametrize("copies", [1, 2])
def test_ruling_34_switching_defense_borrows_the_lowest_strictly_higher_figure(copies):
    teammates = [card(spg=spg) for spg in ("0.4", "1.0", "2.6", "1.7")]
    switched = [events.SWITCHING_DEFENSE] * copies
    assert matchup(Stat.STEALS, card(spg="1.0"), events=switched, teammates=teammates).values[0] == figure("1.7")


def test_ruling_28_arithmetic_follows_switching_defense():
    both = [events.FOUL, events.SWITCHING_DEFENSE]
    assert matchup(Stat.BLOCKS, card(bpg="0.1"), events=both, teammates=[card(bpg="2.0")]).values[0] == figure("1.8")


def test_ruling_34_switching_defense_needs_a_better_teammate_to_be_placed():
    rig = Rig(conditions=["Defensive Stand"], player_events=["switching_defense"], visitor={PG: card(spg="2.0")})
    assert rig.until("place_events", VISITOR).targets[0] == [SG]


def test_ruling_29_veteran_experience_compares_careers_and_discards_the_rest():
    others = [events.HOT_HAND, events.FREE_THROWS]
    result = matchup(
        Stat.REBOUNDS, card(career=900), card(career=800), events=[events.VETERAN_EXPERIENCE] * 2, their_events=others
    )
    assert (result.stat, result.values) == (Stat.REBOUNDS, figures(900, 800))


def test_ruling_29_free_throws_compares_shooting_and_discards_the_rest():
    result = matchup(
        Stat.POINTS, card(ft="0.901"), card(ft="0.900"), events=[events.FREE_THROWS], their_events=[events.HOT_HAND]
    )
    assert (result.stat, result.values) == (Stat.FREE_THROWS, figures("0.901", "0.900"))


@pytest.mark.parametrize("event", [events.VETERAN_EXPERIENCE, events.FREE_THROWS])
def test_ruling_29_a_missing_figure_discards_only_that_event(event):
    result = matchup(Stat.POINTS, card(), card(ft=None, career=None), events=[event, events.POSTER_DUNK])
    assert result.values == figures(12, 10)


@pytest.mark.parametrize(
    ("event", "spots"),
    [
        *((key, [PG, SG, SF, PF, C]) for key in ("foul", "hot_hand", "veteran_experience", "buzzer_beater")),
        *((key, [SF]) for key in ("turnover", "poster_dunk", "ankle_breaker", "free_throws")),
        ("full_court_press", [PG, SG, PF]),
    ],
)
def test_ruling_27_targets_follow_the_printed_win_condition(event, spots):
    rig = Rig(conditions=["Defensive Stand"], player_events=[event])
    assert rig.until("place_events", VISITOR).targets[0] == spots


def test_ruling_27_a_card_with_a_target_must_be_placed_and_one_without_is_discarded():
    rig = Rig(player_events=["foul", NOTHING])
    for answer in ([None, None], [PG, PG]):
        with pytest.raises(IllegalDecision, match="must go on one"):
            rig.answer("place_events", answer, VISITOR)
    rig.answer("place_events", [C, None], VISITOR)
    assert rig.play_to("matchup", 5)["events"] == [["Foul"], []]


def test_ruling_27_both_place_at_once_and_positions_are_revealed_from_pg_to_c():
    rig = Rig(player_events=["foul"] * 4)
    rig.until("place_events")
    rig.match.decide(HOME, [C, PG])
    assert not rig.match.view(VISITOR).teams[HOME].markers
    rig.match.decide(VISITOR, [SF, SF])
    assert [shown["spot"] for shown in rig.told("revealed")] == [PG, SF, C]


def test_ruling_30_without_points_each_free_throws_is_a_bench_contest_that_either_gm_can_win():
    rig = Rig(conditions=["Total Lockdown"], player_events=["free_throws"] * 2, home={6: card(ft="0.900")})
    assert rig.until("place_events", VISITOR).targets == [[BENCH_SPOT], [BENCH_SPOT]]
    rig.answer("free_throw_shooter", 6, HOME)
    assert len(rig.told("matchup")) == 5
    rig.play_to("game_won")
    assert [contest["points"] for contest in rig.told("contest")] == [[0, 1], [0, 0]]


def test_ruling_30_a_bench_contest_can_be_cancelled_after_c():
    rig = Rig(conditions=["Total Lockdown"], player_events=["free_throws", "turnover"] + ["turnover"] * 2)
    rig.until("place_events")
    rig.home.timeouts = 1
    rig.answer("cancel_player_event", 0, HOME)
    assert len(rig.told("matchup")) == 5
    assert rig.match.pending[HOME].kind == "overtime_player"


def test_ruling_37_a_missing_figure_scores_nothing_in_a_bench_contest():
    rig = Rig(conditions=["Total Lockdown"], player_events=["free_throws"], home={5: card(ft=None)})
    assert rig.play_to("contest")["points"] == [0, 0]


def test_ruling_35_after_free_agency_the_victim_sits_a_starter_for_each_ankle_breaker():
    rig = Rig(player_events=["ankle_breaker"] * 2)
    rig.answer("free_agency", [8, 0], HOME)
    assert rig.answer("sit", 8, HOME).options == [8, 1, 2, 3, 4]
    rig.answer("sit", 1, HOME)
    assert rig.until("lineup", HOME).eligible == [2, 3, 4, 5, 6, 7]


def test_ruling_35_a_discarded_ankle_breaker_sits_nobody():
    rig = Rig(player_events=["ankle_breaker", NOTHING, "veteran_experience"])
    rig.play_to("game", 2)
    assert rig.told("matchup")[PG]["career"]
    assert not rig.told("sits_next")


def test_ruling_35_a_cancelled_ankle_breaker_sits_nobody():
    rig = Rig(player_events=["ankle_breaker"], home_team={"timeouts": 1})
    rig.answer("cancel_player_event", 0, HOME)
    rig.play_to("game", 2)
    assert not rig.told("sits_next")


def test_ruling_19_ankle_breakers_leave_five():
    rig = Rig(player_events=["ankle_breaker"] * 2, home_team={"roster": [0, 1, 2, 3, 4, 5]})
    rig.answer("sit", 0, HOME)
    assert len(rig.told("sits_next")) == 1
    assert len(rig.home.eligible) == 5
