"""The Olympiad system: its examples, a real Olympiad, and a literal reference."""

from collections import Counter
from itertools import combinations

import pytest

from tests import olympiad_2022
from tests.pairing.literal_olympiad import Olympiad, colours_ok, unmet
from tests.team_chart import team_event
from tests.team_events import team_positions
from upfloat import Forbidden, InputError, NoLegalPairingError, Team, TeamRules, explain, pair
from upfloat.model.pairing import Pins
from upfloat.model.team import TeamAdjustment
from upfloat.systems.olympiad import pair_round

OLD, NEW = EDITIONS = "olympiad-2010", "olympiad-2022"
both = pytest.mark.parametrize("system", EDITIONS)


def standing(points, met="", system=NEW, game_points=()):
    """Teams on these match points, with no colours yet. Those who have `met` are kept apart."""
    scores = zip(points, game_points or [0] * len(points), strict=True)
    return team_event(
        len(points),
        system=system,
        team_adjustments=[TeamAdjustment(team, *it) for team, it in enumerate(scores, 1)],
        forbidden=[Forbidden(tuple(map(int, it.split("-")))) for it in met.split()],
    )


def matches(position):
    found = sorted(sorted(board[1:]) for board in pair(position).boards)
    return " ".join(f"{one}-{other}" for one, other in found)


def tables(position):
    return [board[1:] for board in pair(position).boards]


def with_colours(*histories, system):
    """Each team has drawn with these colours, against teams that have since left."""
    count, rounds = len(histories), max(map(len, histories))
    played = [[] for _ in range(rounds)]
    teams = [Team(number) for number in range(1, count + 1)]
    for team, history in enumerate(histories, 1):
        for held, colour in zip(played, history, strict=True):
            teams.append(Team(other := len(teams) + 1, last_round=rounds))
            held.append(
                {"W": f"{team} 2-2 {other}", "B": f"{other} 2-2 {team}", "-": f"{team} H"}[colour]
            )
    return team_event(teams, *map(", ".join, played), system=system)


@pytest.mark.parametrize(
    ("points", "met", "expected"),
    [
        ("000000", "1-4", "1-5 2-4 3-6"),
        ("44442220", "7-8", "1-3 2-4 5-7 6-8"),
        ("66644440", "3-4", "1-2 3-5 4-6 7-8"),
        ("666664422200", "9-10", "1-3 2-4 5-6 7-9 8-10 11-12"),
        ("666664422200", "6-8 7-8", "1-3 2-4 5-6 7-9 8-10 11-12"),
        ("66664444", "1-2 1-3 1-4", "1-5 2-3 4-6 7-8"),
        ("664422", "5-6", "1-2 3-5 4-6"),
        ("6622", "3-4", "1-3 2-4"),
    ],
)
@both
def test_the_small_cases(points, met, expected, system):
    assert matches(standing(points, met, system)) == expected


@both
def test_the_handbooks_table_for_six_teams(system):
    """Of any two rows the earlier is chosen, but in 2010 top against bottom comes first."""
    table = (
        "14 25 36, 14 26 35, 14 23 56, 15 24 36, 15 26 34, 15 23 46, 16 24 35, 16 25 34, "
        "16 23 45, 13 25 46, 13 26 45, 13 24 56, 12 35 46, 12 36 45, 12 34 56"
    )
    rows = [["-".join(it) for it in row.split()] for row in table.split(",")]
    if system == OLD:
        rows.sort(key=lambda row: any(it[2] < "4" for it in row))
    every = {it for row in rows for it in row}
    for earlier, later in combinations(rows, 2):
        met = " ".join(every.difference(earlier, later))
        assert matches(standing("000000", met, system)).split() == earlier


def test_the_halves_come_first_only_in_2010():
    assert matches(standing("000000", "2-5 2-6", OLD)) == "1-5 2-4 3-6"
    assert matches(standing("000000", "2-5 2-6", NEW)) == "1-4 2-3 5-6"


def test_in_2010_the_halves_meet_as_often_as_they_can():
    met = "1-5 1-6 1-7 1-8 2-5 2-6 2-7 2-8"
    assert matches(standing("0" * 8, met, NEW)) == "1-4 2-3 5-7 6-8"
    assert matches(standing("0" * 8, met, OLD)) == "1-2 3-6 4-7 5-8"


@both
def test_o1_round_one(system):
    pairing = pair(team_event(9, system=system, total_rounds=None))
    assert [board[1:] for board in pairing.boards] == [(1, 5), (6, 2), (3, 7), (8, 4)]
    assert (pairing.system, pairing.bye) == (system, 9)
    with pytest.raises(InputError, match="uses acceleration"):
        pair(team_event(8, system=system, acceleration="baku"))


def test_the_plain_name_is_the_2022_edition():
    assert pair(team_event(4), "olympiad").system == NEW


def test_o2_match_points_then_game_points_then_number():
    assert pair(standing("344", system=OLD, game_points="655")).bye == 1
    assert pair(standing("444", system=OLD, game_points="556")).bye == 2
    assert pair(standing("444", system=NEW, game_points="556")).bye == 3
    assert tables(standing("4444", system=OLD, game_points="5678")) == [(2, 4), (3, 1)]


@both
def test_o3_both_ends_float_towards_the_middle(system):
    groups = explain(standing("4433222100", "", system), 1).groups
    assert [group.score for group in groups] == [4, 3, 0, 1, 2]
    # From the top alone, 11 would float down and meet 13.
    assert matches(standing("44444444222000", "11-12", system)).endswith("9-11 10-12 13-14")


@both
def test_o4_colours_do_not_override_the_halves(system):
    assert matches(with_colours(*"WBWWBB", system=system)) == "1-4 2-5 3-6"


@both
def test_o5_the_limits_on_colour(system):
    assert matches(with_colours("WBW", "BWB", "WBW", "BWB", system=system)) == "1-3 2-4"
    assert matches(with_colours("BWW", "BWB", "BWW", "BWB", system=system)) == "1-4 2-3"
    assert matches(with_colours("WWBW", "BWBW", "WWBW", "BWBW", system=system)) == "1-4 2-3"


def test_only_the_2022_edition_sets_the_limits_aside():
    assert tables(with_colours("WW", "WW", system=NEW)) == [(2, 1)]
    with pytest.raises(NoLegalPairingError, match=r"7\.3"):
        pair(with_colours("WW", "WW", system=OLD))
    lead = [TeamAdjustment(1, 2), TeamAdjustment(2, 2)]
    for system, expected in (NEW, "1-2 3-4"), (OLD, "1-3 2-4"):
        position = with_colours("WW", "WW", "WB", "WB", system=system)
        assert matches(position.replace(team_adjustments=lead)) == expected


@pytest.mark.parametrize(
    ("higher", "lower", "white"),
    [
        ("WBW", "-WB", 2),
        ("WB", "BW", 1),
        ("WBWBW", "BWWBW", 1),
        ("WBWB", "BWWB", 1),
        ("BBW", "BBW", 1),
        ("BW", "BW", 2),
        ("--", "WB", 2),
    ],
)
@both
def test_o6_equalise_then_alternate(higher, lower, white, system):
    assert tables(with_colours(higher, lower, system=system))[0][0] == white


@pytest.mark.parametrize(
    ("first", "joins", "bye"),
    [
        ("1 2-2 3, 4 2-2 2, 5 U", 1, 4),
        ("1 4-0 3, 5 +- 2, 4 H", 1, 3),
        ("1 2-2 3, 4 2-2 2, 5 H", 1, 5),
        ("1 2-2 3, 4 2-2 2, 5 Z", 1, 4),
        ("1 2-2 3, 4 2-2 2", 2, 4),
    ],
)
@both
def test_who_may_have_the_bye(first, joins, bye, system):
    teams = [*map(Team, range(1, 5)), Team(5, first_round=joins)]
    rules = TeamRules(unplayed={"forfeit win": (0, 0)})  # it bars the bye whatever it scores
    assert pair(team_event(teams, first, rules=rules, system=system)).bye == bye


@both
def test_game_points_cannot_be_primary(system):
    with pytest.raises(InputError, match="pairs by match points"):
        pair(team_event(4, rules=TeamRules(primary="game points"), system=system))


@both
def test_pins_are_kept_and_the_rest_are_paired_around_them(system):
    table = team_event(7, system=system).entrants
    pairing = pair_round(table, Pins(((2, 1),), 3))
    assert ([board[1:] for board in pairing.boards], pairing.bye) == ([(1, 2), (6, 4), (5, 7)], 3)
    assert len(pair_round(table, Pins(((1, 2), (3, 4), (5, 6)), None)).boards) == 3


def test_chennai_2022(shared):
    same = colours = total = 0
    for number, held in enumerate(olympiad_2022.as_it_ended(shared).rounds, 1):
        position = olympiad_2022.before_round(shared, number)
        pairing, real = pair(position), [match[:2] for match in held.matches]
        ours = [board[1:] for board in pairing.boards]
        total, same = (
            total + len(real),
            same + len({*map(frozenset, real)} & {*map(frozenset, ours)}),
        )
        seated = pair_round(position.entrants, Pins(tuple(real), pairing.bye)).boards
        colours += len({board[1:] for board in seated}.intersection(real))
        # A host team was moved up among the first tables (11.2).
        hosts = {team.id for team in position.teams if team.name in ("India", "India 2")}
        order = [
            [set(it) for it in each if hosts.isdisjoint(it)]
            for each in (real, [it[1:] for it in seated])
        ]
        assert order[0] == order[1]
        assert pairing.bye is None or (pairing.bye, "pairing-allocated") in held.team_byes
    assert (total, same, colours) == (1018, 1014, 1017)


def answer(position, **options):
    try:
        pairing = pair_round(position.entrants, **options)
    except NoLegalPairingError:
        return None
    return [board[1:] for board in pairing.boards], pairing.bye


def compare_with_the_literal_reference(system, seeds):
    seen = Counter()
    for seed in seeds:
        for position in team_positions(seed, 12, system=system, by_hand=seed % 3 / 3):
            literal = Olympiad(position)
            expected = literal.pair()
            assert answer(position) == expected, (seed, position.rounds_paired)
            seen.update(["rounds", *literal.seen, *["dead end"] * (expected is None)])
    return seen


@both
def test_it_equals_the_literal_reference(system):
    seen = compare_with_the_literal_reference(system, range(410))
    assert seen["rounds"] >= 2000
    assert seen.keys() >= {"8.4", "floats on", "dead end", "halves" if system == OLD else "7.4"}


@both
def test_large_rounds_keep_the_absolute_rules_and_need_no_shortcuts(system):
    checked = 0
    for seed in range(5):
        for position in team_positions(seed, 110, system=system, fewest_teams=30):
            found = answer(position)
            assert found == answer(position, shortcuts=False)
            if found is None:
                continue
            (boards, bye), literal = found, Olympiad(position)
            sides = {side.id: side for side in literal.teams}
            assert bye == literal.given_bye or sides.pop(bye).may_have_bye
            assert Counter(team for board in boards for team in board) == Counter(list(sides))
            for white, black in ([sides[team] for team in board] for board in boards):
                within = colours_ok(white, black)
                assert unmet(white, black)
                assert "white" in within or (system == NEW and not within)
            checked += 1
    assert checked > 20
