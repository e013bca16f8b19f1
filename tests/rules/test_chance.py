from collections import Counter

from rules.chance import Seeded


def test_one_stream_does_not_move_another():
    chance = Seeded(7)
    before = chance.stream("pile").shuffled(range(20))
    chance.stream("bot/0").random()
    assert chance.stream("pile").shuffled(range(20)) == before != chance.stream("other pile").shuffled(range(20))


def test_every_order_of_a_shuffle_is_about_as_likely():
    stream = Seeded(1).stream("pile")
    orders = Counter(tuple(stream.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
