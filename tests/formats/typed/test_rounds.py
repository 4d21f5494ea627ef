import random

import pytest

from upfloat import Advance, Bye, ByeKind, InputError, loads_typed, pair, simulate

PLAYERS = "A\nB\nC\nD\nE"
ROUND_1 = "A, B, 1-0 / C, D, 0-1 / E, bye"
ROUND_2 = "D, A, 1-0 / E, C, draw / B, bye"
SWISS = ["simple", "dutch"]


def read(results, system="dutch", players=PLAYERS):
    return loads_typed(players, results.replace(" / ", "\n"), system=system)


def shape(event):
    return [(len(held.games), len(held.byes)) for held in event.rounds]


def told(event):
    return " ".join(event.notes)


@pytest.mark.parametrize("system", SWISS)
def test_a_round_begins_when_a_name_recurs(system):
    assert shape(read(f"{ROUND_1} / {ROUND_2}", system)) == [(2, 1), (2, 1)]


def test_inferred_rounds_are_shown_only_where_they_matter():
    results = f"{ROUND_1} / {ROUND_2}"
    assert read(results).notes == ("Results: Round 1 is lines 1-3. Round 2 is lines 4-6.",)
    assert read(results, "simple").notes == ()
    assert read(f"Round 1 / {ROUND_1} / Round 2 / {ROUND_2}").notes == ()


@pytest.mark.parametrize("system", SWISS)
def test_stated_rounds_settle_it(system):
    event = read("Round 2 / C, D, 1-0 / Round 1 / A, B, 1-0", system)
    assert [held.games[0].white for held in event.rounds] == [1, 3]


def test_twice_in_a_stated_round():
    with pytest.raises(InputError, match="line 4: A is already in round 1, on line 2"):
        read("Round 1 / A, B, 1-0 / Round 1 / C, A, 1-0")


@pytest.mark.parametrize("system", SWISS)
@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("A, bye", ByeKind.PAIRING_ALLOCATED),
        ("A, half bye", ByeKind.HALF_POINT),
        ("A, absent", ByeKind.ZERO_POINT),
    ],
)
def test_a_bye_after_a_whole_round_is_for_the_next(system, line, kind):
    for results in (f"{ROUND_1} / {line}", f"A, B, 1-0 / C, D, 0-1 / {line} / E, bye"):
        event = read(results, system)
        assert event.rounds_paired == 1
        assert event.round(1).byes == (Bye(5, ByeKind.PAIRING_ALLOCATED),)
        assert event.round(2).byes == (Bye(1, kind),)


@pytest.mark.parametrize("system", SWISS)
def test_a_late_entrant_may_miss_the_coming_round(system):
    event = read(f"A, B, 1-0 / C, D, 0-1 / {ROUND_2} / E, absent", system)
    assert event.round(3).byes == (Bye(5, ByeKind.ZERO_POINT),)


@pytest.mark.parametrize("system", SWISS)
def test_a_last_bye_of_a_player_without_a_game(system):
    games = "A, B, 1-0 / C, D, 0-1"
    event = read(f"{games} / E, half bye", system)
    assert shape(event) == [(2, 1)]
    assert 'For the next, put "Round 2"' in told(event)
    assert shape(read(f"{games} / Round 2 / E, half bye", system)) == [(2, 0), (0, 1)]


@pytest.mark.parametrize("system", SWISS)
def test_withdrawal(system):
    event = read("E, withdrawn / A, B, 1-0 / C, D, 0-1 / B, withdrawn / D, A, 1-0", system)
    assert [player.last_round for player in event.players] == [None, 1, None, None, 0]


@pytest.mark.parametrize(
    ("results", "note"),
    [
        ("A, B, 1-0 / A, C, 0-1 / C, D, 1-0 / B, E, 1-0", "These rounds look wrong"),
        ("Round 1 / A, B, 1-0 / Round 3 / A, C, 1-0", "Round 2 has no games"),
        (" / ".join(["A, B, 1-0", "C, D, 1-0", "A, C, draw"] * 3), "first name never loses"),
        ("A, B, 1-0 / B, A, 1-0", "line 2: B and A also meet on line 1"),
        (
            "A, B, 1-0 / E, bye",
            ("These have no game or bye in round 1, and so get no points for it: C and D."),
        ),
    ],
)
def test_doubts(results, note):
    assert note in told(read(results))


@pytest.mark.parametrize("system", SWISS)
def test_a_game_after_a_withdrawal(system):
    assert "line 1: A withdraws, but plays later" in told(read("A, withdrawn / A, B, 1-0", system))


@pytest.mark.parametrize("heading", ["Week 2", "Round two", "Second round:"])
def test_other_words_for_a_round(heading):
    assert shape(read(f"A, B, 1-0 / {heading} / C, D, 1-0")) == [(1, 0), (1, 0)]


@pytest.mark.parametrize("system", SWISS)
def test_pairings_added_below_a_table(system):
    table = "Round,White,Black,Result / 1,A,B,1-0 / 1,C,D,0-1 / 1,E,,bye"
    expected = read(f"{ROUND_1} / {ROUND_2}", system).rounds
    assert read(f"{table} / Round 2 / {ROUND_2}", system).rounds == expected


def test_a_game_typed_twice_counts_twice():
    assert read("A, B, 1-0 / A, B, 1-0", "simple").scores()[1] == 2


def test_a_round_robin_meets_again_in_its_next_cycle():
    cycle = "A, B, 1-0 / B, C, 0-1 / C, A, draw"
    assert "also meet" not in told(read(f"{cycle} / {cycle}", "round-robin", "A\nB\nC"))
    assert "also meet" in told(read("A, B, 1-0 / B, A, 1-0", "round-robin", "A\nB\nC"))


def test_a_knockout_match():
    event = read("A, D, draw / D, A, draw / D, advances / B, C, 1-0", "knockout", "A\nB\nC\nD")
    assert shape(event) == [(2, 0), (1, 0)]
    assert event.advances == (Advance(4, 2),)
    assert event.notes == ()


@pytest.mark.parametrize(("size", "rounds"), [(5, 3), (8, 4), (9, 5), (16, 7), (41, 9), (200, 9)])
def test_the_order_of_lines_is_nothing_to_simple(size, rounds):
    played = simulate(size, rounds, size)
    lines = ["Player 1, half bye"]
    for number, held in enumerate(played.rounds, 1):
        lines += [f"Player {g.white}, Player {g.black}, {g.result}" for g in held.games]
        idle = [bye.player for bye in held.byes] + [p.id for p in played.unlisted(number)]
        lines += [f"Player {player}, bye" for player in idle]
    lines.append(lines.pop(0))
    expected = loads_typed(size, "\n".join(lines))
    assert expected.rounds_paired == rounds
    shuffle = random.Random(size).shuffle
    for _ in range(10):
        shuffle(lines)
        event = loads_typed(size, "\n".join(lines))
        assert event.rounds_paired == rounds
        assert event.scores() == expected.scores()
        assert pair(event) == pair(expected)
        assert event.round(rounds + 1).byes == (Bye(1, ByeKind.HALF_POINT),)


def test_games_that_need_more_rounds_than_anyone_has_played():
    triangles = "A, B, 1-0 / B, C, 1-0 / C, A, 1-0 / D, E, 1-0 / E, F, 1-0 / F, D, 1-0"
    assert shape(read(triangles, "simple", "A\nB\nC\nD\nE\nF")) == [(2, 0)] * 3
