"""Property tests are only as good as their positions, so hold the generator to its variety."""

from tests.events import positions
from tests.pairing import literal_dutch
from tests.pairing.literal_cards import Card, History
from upfloat.model import ByeKind, Result


def some_positions(**options):
    return [position for seed in range(80) for position in positions(seed, 9, **options)]


def test_a_seed_gives_the_same_positions():
    assert list(positions(3)) == list(positions(3)) != list(positions(4))


def test_every_kind_of_round_and_condition_turns_up():
    found = some_positions()
    rounds = [held for position in found for held in position.rounds]
    assert {game.result for held in rounds for game in held.games} == set(Result) - {Result.PENDING}
    assert {bye.kind for held in rounds for bye in held.byes} == set(ByeKind)
    for condition in ("acceleration", "virtual_points", "forbidden", "adjustments"):
        assert any(getattr(position, condition) for position in found), condition
    players = [player for position in found for player in position.players]
    assert any(player.first_round > 1 for player in players)
    assert any(player.last_round for player in players)
    assert 0 < sum(literal_dutch.pair(position) is None for position in found) < len(found) / 5


def test_histories_made_by_hand_break_the_colour_rules():
    assert any(
        abs(Card(position, position.players[0].id, History(position)).difference) > 2
        for position in some_positions(by_hand=1)
    )
