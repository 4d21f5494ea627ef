"""The Double-Swiss system: its pairings, and matches as two rounds of a tournament."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.pairing import literal_double_swiss, literal_upfloating
from tests.pairing.upfloating_events import FIRST_PAIRINGS, answer, double_positions
from tests.wall_chart import event, shown
from upfloat import (
    Adjustment,
    ByeKind,
    Forbidden,
    Game,
    InputError,
    Result,
    Scoring,
    check,
    dumps,
    forecast,
    loads,
    loads_typed,
    look_ahead,
    pair,
    simulate,
    standings,
    steer,
)
from upfloat.formats.typed import open_ended
from upfloat.pairing.acceleration import virtual_points
from upfloat.pairing.upfloating.criteria import Counts, UpfloatBracket, UpfloatCriterion
from upfloat.pairing.upfloating.identifier import smallest_identifier
from upfloat.reports.pairings import pairings_report
from upfloat.reports.text import as_text
from upfloat.systems.double_swiss import round as double_swiss


def double(players, *rounds, **settings):
    return event(players, *rounds, **{"system": "double-swiss", "total_rounds": 12} | settings)


def test_small_rounds_equal_the_literal_reference():
    rounds = dead_ends = 0
    for seed in range(420):
        for position in double_positions(seed, 11):
            expected = literal_double_swiss.pair(position)
            assert answer(position) == expected, (seed, position.rounds_paired)
            rounds += 1
            dead_ends += expected is None
    assert rounds >= 2000
    assert dead_ends > 50


@pytest.mark.parametrize("seed", range(10))
def test_large_rounds_keep_the_absolute_rules_with_or_without_shortcuts(seed):
    for position in double_positions(seed, 130, fewest_players=14):
        found = answer(position)
        assert found == answer(position, double_swiss.pair_round, shortcuts=False)
        if found:
            players = {it.id: it for it in literal_double_swiss.players_of(position)}
            boards, bye = found
            assert all(players[white].may_meet(players[black]) for white, black in boards)
            left = players.keys() - {player for board in boards for player in board}
            assert 2 * len(boards) + len(left) == len(players)
            assert all(player == bye and players[bye].may_have_bye for player in left)


def test_worked_example():
    played = double(
        10,
        "1 = 6, 7 = 2, 3 = 8, 9 = 4, 5 1-0 10",
        "6 1-0 1, 2 = 7, 8 = 3, 4 = 9, 10 0-1 5",
        "6 1-0 5, 2 = 8, 9 = 3, 4 = 7, 10 1-0 1",
        "5 0-1 6, 8 = 2, 3 = 9, 7 = 4, 1 0-1 10",
    )
    assert shown(pair(played)) == "2-6 3-10 8-4 5-9 7-1"


@pytest.mark.parametrize(("banned", "first"), FIRST_PAIRINGS)
def test_order_of_identifiers(banned, first):
    forbidden = [Forbidden(tuple(map(int, both))) for both in banned.split()]
    boards = pair(double(6, forbidden=forbidden)).boards
    assert " ".join("".join(map(str, sorted(board[1:]))) for board in boards) == first


def test_the_handbooks_identifier():
    class Numbered:
        def __init__(self, tpn):
            self.tpn = tpn

    pairs = [map(Numbered, both) for both in ((11, 24), (16, 6), (10, 9), (8, 4))]
    assert literal_double_swiss.identifier(pairs) == [4, 6, 9, 11, 8, 16, 10, 24]


def test_the_handbooks_order_of_upfloaters():
    """Of 2, 6 and 8 on one score two are needed, and of 1, 3 and 5 on a lower one, one."""
    points = {(9, 10, 11): 4, (2, 6, 8): 3, (1, 3, 5): 2.5}
    bonuses = [(it, score, 0) for players, score in points.items() for it in players]
    order = [(*two, one) for two in combinations((2, 6, 8), 2) for one in (1, 3, 5)]
    for *two, one in order:
        apart = [(9, 10, 11), (11, 2), (11, 6), (11, 8)]
        apart += [(it, 9) for it in (2, 6, 8) if it < two[1] and it not in two]
        apart += [(it, 10) for it in (2, 6, 8) if it < two[1] and it not in two]
        apart += [(it, 11) for it in (1, 3, 5) if it < one]
        position = double(
            12,
            forbidden=[Forbidden(it) for it in apart],
            adjustments=[Adjustment(*it) for it in bonuses],
        )
        boards = [set(board[1:]) for board in pair(position).boards[:3]]
        assert set.union(*boards) == {9, 10, 11, *two, one}


@pytest.mark.parametrize("seed", range(60))
def test_identifiers_with_clashes_among_the_criteria(seed):
    rng = Random(seed)
    position = double(8, forbidden=[Forbidden(rng.sample(range(1, 9), 3))])
    field = double_swiss.prepare_round(position)[1]
    wishes = {card.id: rng.choice((-1, 0, 1, 1)) for card in field.cards}
    clashes = UpfloatCriterion("", Counts.CLASHES, lambda card: wishes[card.id])
    found = smallest_identifier(field, UpfloatBracket(list(range(8)), []), [clashes], True)
    best = min(
        (sum(wishes[a.id] == wishes[b.id] != 0 for a, b in it), literal_double_swiss.identifier(it))
        for it in literal_upfloating.pairings(literal_double_swiss.players_of(position))
    )
    assert [vertex + 1 for side in zip(*found, strict=True) for vertex in side] == best[1]


MATCH_1 = "1 1-0 3, 4 = 2, 5 U"


def test_game_2_reverses_the_colours_without_waiting_for_results():
    begun = double(5).with_pairing(pair(double(5)))
    assert shown(pair(begun)) == "3-1 2-4 bye 5"
    assert "Match 1 of 6, game 2" in as_text(pairings_report(begun, pair(begun)))
    with pytest.raises(InputError, match="has no result"):
        pair(begun.with_pairing(pair(begun)))


@pytest.mark.parametrize(
    ("scoring", "worth"),
    [
        (Scoring(), "1.5"),
        (Scoring(3, 1), "4"),
        (Scoring(pairing_allocated_bye="0.75"), "1.5"),
        (Scoring(pairing_allocated_bye="1.5"), "1.5"),
    ],
)
def test_the_bye_is_a_win_and_a_draw(scoring, worth):
    begun = double(5, MATCH_1, scoring=scoring)
    assert begun.with_pairing(pair(begun)).scores()[5] == Fraction(worth)


def test_a_requested_bye_covers_the_match():
    begun = double(5, "1 1-0 3, 4 = 2, 5 H")
    assert begun.with_pairing(pair(begun)).round(2).byes == ((5, ByeKind.HALF_POINT),)


@pytest.mark.parametrize("rounds", [("", "3 H"), (MATCH_1, "3 H")])
def test_a_bye_for_game_2_alone_is_refused(rounds):
    with pytest.raises(InputError, match="a bye is for a whole match"):
        pair(double(5, *rounds))


def test_whoever_leaves_between_the_games_forfeits_the_second():
    begun = double(5, MATCH_1)
    players = [it._replace(last_round=1) if it.id == 3 else it for it in begun.players]
    for position in begun.replace(players=players), begun.with_bye(2, 3, "zero-point"):
        after = position.with_pairing(pair(position))
        assert set(after.round(2).games) == {Game(2, 4), Game(3, 1, Result.BLACK_WINS_BY_FORFEIT)}
        assert check(loads(dumps(after, "trf"))).agrees


def test_a_late_entry_waits_for_the_next_match():
    begun = double(5, "1 1-0 3, 4 = 2")
    assert pair(begun).idle == ((5, "enters with the next match"),)


@pytest.mark.parametrize(
    ("games", "may_meet"), [(("1 +- 2", "2 -+ 1"), True), (("1 +- 2", "2 +- 1"), False)]
)
def test_only_a_match_forfeited_twice_by_one_player_is_no_meeting(games, may_meet):
    assert (answer(double(2, *games)) is not None) == may_meet


def test_pins_are_for_game_1():
    begun = double(5, MATCH_1)
    assert shown(steer(double(4), pins=[(2, 1)]).pairing) == "2-1 3-4"
    assert steer(begun, pins=[(3, 1)]).is_pure
    assert [it.rule for it in steer(begun, pins=[(1, 3)]).breaches] == ["4.4"]
    with pytest.raises(InputError, match="game 2 of a match"):
        steer(begun, pins=[(1, 2)])


def test_an_odd_number_of_rounds_counts_matches():
    plain = event(8, total_rounds=3)
    named = loads(dumps(plain, "trf") + "192 FIDE_DOUBLESWISS\n")
    for taken in named, plain.replace(system="double-swiss"):
        assert taken.total_rounds == 6
        assert "number of matches" in taken.notes[-1]
    assert "number of matches" in pair(plain, "double-swiss").notes[0]


def test_a_custom_double_swiss_is_not_fides():
    with pytest.raises(InputError, match="no pairing system"):
        pair(loads(dumps(event(8), "trf") + "192 CUSTOM_DOUBLESWISS\n"))


@pytest.mark.parametrize(
    ("method", "stages"), [("baku", [(2, 1, 4), (1, 5, 6)]), ("classic", [(2, 1, 4)])]
)
@pytest.mark.parametrize("form", ["trf", "trf16", "json"])
def test_acceleration_counts_matches(method, stages, form):
    read = loads(dumps(double(8, acceleration=method), form))
    assert [it[1:] for it in virtual_points(read)] == stages
    assert shown(pair(read, "double-swiss")) == "1-3 4-2 5-7 8-6"


@pytest.mark.parametrize(("total", "noted"), [("2.0", True), ("1.5", False)])
def test_a_file_that_gives_the_bye_in_both_games(total, noted):
    text = dumps(double(5, MATCH_1, "3 = 1, 2 1-0 4, 5 U"), "trf").replace(" 2.0 ", f" {total} ")
    read = loads(text)
    assert check(read).agrees
    pairing = pair(read)
    assert any("entered for both games" in note for note in pairing.notes) == noted
    begun = read.with_pairing(pairing)
    scores = begun.with_pairing(pair(begun)).scores()
    assert scores[5] == scores[pairing.bye] - read.scores()[pairing.bye] == Fraction(total)


def values(tournament, tiebreak):
    return {row.player.id: row.values[0] for row in standings(tournament, [tiebreak])}


def test_the_bye_is_not_a_voluntary_absence():
    played = double(5, MATCH_1, "3 = 1, 2 1-0 4, 5 H")
    assert values(played, "REP")[5] == 2
    assert values(played.replace(system="dutch"), "REP")[5] == 1


def test_one_forfeited_game_counts_as_played_in_tie_breaks():
    played = double(4, "1 1-0 3, 2 +- 4", "3 -+ 1, 4 -+ 2")
    assert values(played, "WON") == {1: 2, 2: 0, 3: 0, 4: 0}
    assert values(played, "REP") == {1: 2, 2: 2, 3: 2, 4: 0}


def test_fore_buchholz_draws_both_games_of_the_last_match():
    played = double(4, "1 1-0 3, 4 = 2", "3 0-1 1, 2 = 4", total_rounds=2)
    assert set(values(played, "FB").values()) == {2}


def test_simulate_and_forecast_count_matches():
    played = simulate(15, 4, 1, system="double-swiss")
    assert (played.total_rounds, played.rounds_paired) == (8, 8)
    assert simulate(None, None, 1, like=played).total_rounds == 8
    begun = played.before_round(7)
    begun = begun.with_pairing(pair(begun))
    assert set(forecast(begun, runs=20).boards) == {it[1:] for it in pair(begun).boards}


def test_the_look_ahead_is_to_the_next_match():
    first, second = "1 = 4, 5 = 2, 3 = 6", "5 = 1, 2 = 6, 4 = 3"
    played = double(6, first, "4 = 1, 2 = 5, 6 = 3", second, "1 = 5, 6 = 2, 3 = 4")
    pins = [(1, 6), (2, 4), (3, 5)]
    assert look_ahead(played, steer(played, pins=pins).pairing, pins=pins).round == 7


NAMES = "Ana\nBen\nCy\nDi\nEve"
GAMES = "Ana, Cy, 1-0", "Di, Ben, draw", "Cy, Ana, draw", "Ben, Di, 1-0"


@pytest.mark.parametrize(
    "lines",
    [
        "0 1 bye 2 3",
        "0 1 bye 2 3 bye",
        "R1 0 1 bye R2 2 3 bye",
        "0 2 1 3 bye",
        "R1 bye 0 2 1 3",
    ],
)
def test_typed_games_by_round_or_by_match(lines):
    words = {"bye": "Eve, bye", "R1": "Round 1", "R2": "Round 2"}
    results = "\n".join(words.get(it) or GAMES[int(it)] for it in lines.split())
    read = loads_typed(NAMES, results, system="double-swiss", total_rounds=3)
    assert read.rounds == double(5, MATCH_1, "3 = 1, 2 1-0 4, 5 H").rounds
    assert read.total_rounds == 6
    assert all("Round 1 is lines" in note for note in read.notes)
    assert open_ended(read.replace(total_rounds=None)).total_rounds == 6


@pytest.mark.parametrize(
    ("results", "cause"),
    [
        *((f"Ana, Ben, {it}", "Type each game") for it in ("1.5-0.5", "1½-½", "2-0", "1-1")),
        ("Ana, Ben, 1-0\nBen, Ana, 1-0\nRound 3\nAna, Cy, 1-0", "Match 2 is missing"),
        ("Ana, Ben, 0,5-1,5", "Type each game"),
        ("Ana, Ben, 1-0\nCy, Di, 1-0\nAna, Cy, 1-0", "have no game 1"),
        ("Round 1\nAna, Ben, 1-0\nRound 3\nAna, Cy, 1-0", "has no game 2"),
    ],
)
def test_typed_matches_that_would_need_a_guess_are_refused(results, cause):
    with pytest.raises(InputError, match=cause):
        loads_typed(NAMES, results, system="double-swiss")
