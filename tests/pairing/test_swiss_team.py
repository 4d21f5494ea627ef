"""The Swiss Team system (C.04.6)."""

from itertools import combinations

import pytest

from benchmarks.teams import hard_groups
from tests.pairing import literal_swiss_team
from tests.pairing.swiss_team_events import swiss_team_positions
from tests.pairing.upfloating_events import FIRST_PAIRINGS, answer
from tests.team_chart import team_event
from tests.wall_chart import shown
from upfloat import Forbidden, InputError, TeamRules, VirtualPoints, check, pair, steer
from upfloat.model.team import TeamAdjustment
from upfloat.pairing.cards import Card
from upfloat.systems.swiss_team import round as swiss_team


def test_small_rounds_equal_the_literal_reference():
    rounds = dead_ends = 0
    for seed in range(440):
        for position in swiss_team_positions(seed, 11):
            expected = literal_swiss_team.pair(position)
            assert answer(position) == expected, (seed, position.rounds_paired)
            rounds += 1
            dead_ends += expected is None
    assert rounds >= 2000
    assert dead_ends > 30


def hold_to_the_absolute_rules(position):
    found = answer(position)
    assert found == answer(position.entrants, swiss_team.pair_round, shortcuts=False)
    if found:
        teams = {it.id: it for it in literal_swiss_team.players_of(position)}
        matches, bye = found
        assert all(teams[white].may_meet(teams[black]) for white, black in matches)
        left = teams.keys() - {team for match in matches for team in match}
        assert 2 * len(matches) + len(left) == len(teams)
        assert all(team == bye and teams[bye].may_have_bye for team in left)


@pytest.mark.parametrize("seed", range(10))
def test_large_rounds_keep_the_absolute_rules_with_or_without_shortcuts(seed):
    for position in swiss_team_positions(seed, 130, fewest_teams=14):
        hold_to_the_absolute_rules(position)


def test_hard_groups():
    for _, position in hard_groups(40, 1):
        hold_to_the_absolute_rules(position)
    for kind, position in hard_groups(6, 1):
        assert answer(position) == literal_swiss_team.pair(position), kind


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("A", "9-5 2-8 1-4 6-7"), ("B", "9-5 4-2 6-7 1-8"), (None, "9-5 2-8 4-7 6-1")],
)
def test_worked_example(kind, expected):
    played = team_event(
        9,
        "1 0-2 5, 6 1.5-0.5 2, 3 1-1 7, 8 1-1 4, 9 U",
        "7 0.5-1.5 1, 8 1.5-0.5 3, 4 0-2 9, 5 1-1 6, 2 U",
        "2 1.5-0.5 1, 3 0-2 4, 5 1.5-0.5 8, 9 1.5-0.5 6, 7 U",
        rules=TeamRules(2, preferences=kind),
        total_rounds=7,
    )
    assert shown(pair(played)) == f"{expected} bye 3"


@pytest.mark.parametrize(("banned", "first"), FIRST_PAIRINGS)
def test_the_handbooks_order_of_identifiers(banned, first):
    forbidden = [Forbidden(tuple(map(int, both))) for both in banned.split()]
    boards = pair(team_event(6, forbidden=forbidden)).boards
    assert " ".join("".join(map(str, sorted(board[1:]))) for board in boards) == first


@pytest.mark.parametrize("two", list(combinations((2, 6, 8), 2)))
@pytest.mark.parametrize("one", [1, 3, 5])
def test_the_handbooks_order_of_upfloaters(two, one):
    """Of 2, 6 and 8 on one score two are needed, and of 1, 3 and 5 on a lower one, one."""
    points = {(9, 10, 11): 4, (2, 6, 8): 3, (1, 3, 5): 2.5}
    apart = [(9, 10, 11), (11, 2), (11, 6), (11, 8), *((it, 11) for it in (1, 3, 5) if it < one)]
    apart += [(it, top) for it in (2, 6, 8) for top in (9, 10) if it < two[1] and it not in two]
    position = team_event(
        12,
        forbidden=[Forbidden(it) for it in apart],
        team_adjustments=[TeamAdjustment(it, n) for teams, n in points.items() for it in teams],
    )
    seated = {team for board in pair(position).boards[:3] for team in board[1:]}
    assert seated == {9, 10, 11, *two, one}


@pytest.mark.parametrize(
    ("colours", "type_a", "type_b", "type_b_at_the_end"),
    [
        ("", 0, 0, 0),
        ("w", 0, -1, -1),
        ("wb", 0, 1, 0),
        ("bb", 2, 2, 2),
        ("wbb", 2, 2, 2),
        ("bbww", -2, -2, -2),
        ("wwwb", -2, -2, -2),
        ("wwwbb", 0, -1, -1),
    ],
)
def test_preferences(colours, type_a, type_b, type_b_at_the_end):
    """1 is mild and 2 is strong, negated for Black."""
    cases = ("A", False), ("B", False), ("B", True), (None, False)
    found = [swiss_team.preference(colours, *case).kind for case in cases]
    assert found == [type_a, type_b, type_b_at_the_end, 0]


@pytest.mark.parametrize(
    ("kind", "first", "other", "expected"),
    [
        ("A", "", "", ("", "4.3.1")),
        ("A", "bwb", "wbb", ("b", "4.3.2")),
        ("A", "ww", "bb", ("b", "4.3.3")),
        ("B", "bwb", "wwbb", ("b", "4.3.4")),
        ("A", "wbb", "bb", ("b", "4.3.5")),
        ("A", "bwwb", "wb", ("w", "4.3.8")),
        ("A", "bwbw", "wbbw", ("b", "4.3.6")),
        ("A", "ww", "ww", ("b", "4.3.7")),
        ("A", "", "wb", ("b", "4.3.9")),
    ],
)
def test_colour_rules(kind, first, other, expected):
    cards = Card(1, 0), Card(2, 1)
    for card, colours in zip(cards, (first, other), strict=True):
        card.colours, card.preference = colours, swiss_team.preference(colours, kind, False)
    assert swiss_team.colour_rule(*cards) == expected


@pytest.mark.parametrize(("secondary", "expected"), [(True, "1-2 3-4"), (False, "2-1 3-4")])
def test_the_secondary_score_names_the_first_team(secondary, expected):
    played = team_event(4, "1 3-1 3, 2 4-0 4", rules=TeamRules(secondary=secondary))
    assert shown(pair(played)) == expected


def test_virtual_points_do_not_name_the_first_team():
    assert shown(pair(team_event(2, virtual_points=[VirtualPoints((2,), 2, 1, 1)]))) == "1-2"


def test_an_absent_team_keeps_its_number():
    assert shown(pair(team_event(5, "1 Z"))) == "4-2 3-5"
    played = team_event(5, "4 2-2 2, 3 2-2 5, 1 Z", initial_colour=None)
    assert pair(played).initial_colour == "white"
    assert check(played).agrees


@pytest.mark.parametrize(
    ("first_round", "worths", "bye"),
    [
        ("1 4-0 2, 3 H", {"half-point": (2, 4), "forfeit win": (0, 0)}, 2),
        ("1 H, 2 H, 3 H", {"half-point": (2, 4)}, 3),
        ("1 2-2 2, 3 F", {"full-point": (0, 0)}, 2),
        ("3 +- 1, 2 Z", {"forfeit win": (0, 0)}, 2),
    ],
)
def test_the_bye_is_barred_by_kind_whatever_it_scores(first_round, worths, bye):
    assert pair(team_event(3, first_round, rules=TeamRules(unplayed=worths))).bye == bye


@pytest.mark.parametrize("method", ["baku", "classic"])
def test_acceleration_needs_match_points(method):
    assert shown(pair(team_event(8, acceleration=method))) == "1-3 4-2 5-7 8-6"
    with pytest.raises(InputError, match=r"by game points first .* turn acceleration off"):
        pair(team_event(8, acceleration=method, rules=TeamRules(primary="game points")))


def test_the_number_of_rounds_is_needed():
    with pytest.raises(InputError, match="Give the number of rounds"):
        pair(team_event(4, total_rounds=None))


def test_pins():
    assert shown(steer(team_event(6), pins=[(1, 2)]).pairing) == "1-2 3-5 6-4"
