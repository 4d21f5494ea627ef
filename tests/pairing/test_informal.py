import pytest

from tests.events import positions
from tests.pairing import literal_informal
from tests.wall_chart import event, shown
from upfloat import NoLegalPairingError, Player, pair, simulate, standings
from upfloat.systems.club import round as club
from upfloat.systems.simple import round as simple

NAMES = ["Ana", "Ben", "Cara", "Dev", "Eli", "Fay", "Gus", "Hana"]
EIGHT = [Player(number, name) for number, name in enumerate(NAMES, 1)]


def answer(position, system):
    try:
        pairing = pair(position, system)
    except NoLegalPairingError:
        return None
    return [(board.white, board.black) for board in pairing.boards], pairing.bye


def test_simple_pairs_round_one_down_the_list():
    assert shown(pair(event(EIGHT[::-1], total_rounds=None), "simple")) == "8-7 6-5 4-3 2-1"
    assert shown(pair(event(EIGHT[:3]), "simple")) == "1-2 bye 3"


def test_simple_pairs_round_three_of_its_example():
    played = event(EIGHT, "1 1-0 2, 3 = 4, 5 0-1 6, 7 1-0 8", "1 1-0 3, 6 1-0 7, 4 1-0 8, 5 1-0 2")
    assert [(NAMES[b.white - 1], NAMES[b.black - 1]) for b in pair(played, "simple").boards] == [
        ("Fay", "Ana"),
        ("Dev", "Eli"),
        ("Gus", "Cara"),
        ("Ben", "Hana"),
    ]


def test_simple_ranks_as_its_standings_do():
    played = simulate(101, 4, 3, system="simple").replace(total_rounds=None)
    place = {row.player.id: place for place, row in enumerate(standings(played))}
    boards = [(place[board.white], place[board.black]) for board in pair(played).boards]
    assert boards == sorted(boards)
    assert all(first < second for first, second in boards)


@pytest.mark.parametrize("system", ["simple", "club"])
def test_no_rematch_is_forced(system):
    with pytest.raises(NoLegalPairingError, match="allow a rematch, add players, or end"):
        pair(event(2, "1 = 2"), system)


@pytest.mark.parametrize("system", ["simple", "club"])
def test_only_an_earlier_bye_bars_the_bye(system):
    assert pair(event(3, "1 0-1 2, 3 U", "1 +- 3, 2 U"), system).bye == 1


def test_club_pairs_top_half_against_bottom_half_by_rating():
    rated = [Player(number, rating=1000 + number) for number in range(1, 17)]
    assert shown(pair(event(rated), "club")) == "16-8 7-15 14-6 5-13 12-4 3-11 10-2 1-9"


def test_club_floats_the_lowest_to_the_highest_of_the_next_group():
    assert shown(pair(event(6, "1 1-0 4, 5 0-1 2, 3 1-0 6"), "club")) == "2-1 4-3 6-5"


def test_club_draws_round_one_from_a_stored_seed():
    drawn = [shown(pair(event(8, lots=seed), "club")) for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] == "1-7 3-4 6-8 2-5"
    assert drawn[2] != drawn[0]


@pytest.mark.parametrize("look", [64, 1], ids=["greedy first", "mostly by matching"])
@pytest.mark.parametrize("system", ["simple", "club"])
def test_each_equals_its_literal_reference(system, look, monkeypatch):
    monkeypatch.setattr(club, "FARTHEST_LOOK", look)
    monkeypatch.setattr(simple, "FARTHEST_LOOK", look)
    reference, dead_ends = getattr(literal_informal, system), 0
    for seed in range(300):
        for position in positions(seed, 11, pair, by_hand=seed % 2 / 2, system=system):
            expected = reference(position)
            assert answer(position, system) == expected, seed
            dead_ends += expected is None
    assert dead_ends > 10


@pytest.mark.parametrize("system", ["simple", "club"])
def test_a_position_that_defeats_backtracking(system):
    """The last player has met all but the first, which the obvious pairs leave till last."""
    rounds = [f"200 0-0 {opponent}" for opponent in range(2, 200)]
    pairing = pair(event(200, *rounds, total_rounds=None), system)
    assert {1, 200} in [{board.white, board.black} for board in pairing.boards]
    assert len(pairing.boards) == 100
