from cards.hexhoops.store import player_of
from cards.models import Card
from decks.editing import complete_deck, create_deck
from decks.hexhoops.teams import create_team
from decks.plans import empty_plan, plan_of
from matches.games import hosted
from rules.engine import simulate
from rules.hexhoops.house import USUAL_BOOK
from rules.hexhoops.players import FORMULAS, tier_of


def test_real_cards_fill_every_tier_and_a_real_team_takes_the_floor(real_catalogue, owner):
    profiles = [player_of(card).stats for card in Card.objects.with_faces().filter(face__unplayable="")]
    for stat in list(FORMULAS)[:7]:
        assert {tier_of(stats[stat]) for stats in profiles} == {1, 2, 3}, stat
    plan = empty_plan(name="Warriors", format="team", team="Golden State Warriors", season="2018-19")
    roster = create_deck(owner=owner.gm, plan=plan)
    complete_deck(deck=roster)
    team, game = create_team(owner=owner.gm, roster=roster, book=USUAL_BOOK), hosted("hexhoops")
    setup = game.lay_table([plan_of(team)] * 2, True, {"target": "5"}).setup
    assert "Stephen Curry" in [player.name for player in setup.kit.players[:5]]
    assert max(simulate(game.rules, setup, 1, ["quick", "quick"]).result().games[0].points) >= 5
