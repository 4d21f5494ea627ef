import pickle
from fractions import Fraction

import pytest

from tests.wall_chart import event, shown
from upfloat import (
    Adjustment,
    Bye,
    Forbidden,
    Game,
    InputError,
    LimitError,
    Player,
    Round,
    Scoring,
    Team,
    TeamRules,
    Tournament,
    in_seeding_order,
    pair,
)


def test_every_kind_of_round_is_scored():
    rounds = (
        "1 1-0 2, 3 +- 4, 5 -- 6, 7 1/2-0 8, 9 U",
        "1 0-0 3, 2 -+ 4, 5 * 7, 6 H, 8 F, 9 Z",
        "1 ? 4, 2 0-1/2 3, 5 = 8",
    )
    halves = [3, 0, 3, 3, 1, 1, 1, 3, 2]
    assert list(event(9, *rounds).scores().values()) == [Fraction(half, 2) for half in halves]


def test_what_a_round_is_worth_follows_the_scoring():
    scoring = Scoring(3, 1, pairing_allocated_bye=2, black_draw="1,5", zero_point_bye="0.25")
    position = event(
        5, "1 = 2, 3 U, 4 F", scoring=scoring, adjustments=[Adjustment(1, Fraction(-1, 2), 1)]
    )
    assert position.scores() == {1: 0.5, 2: 1.5, 3: 2, 4: 3, 5: 0.25}
    assert set(position.scores(0).values()) == {0}


def test_a_site_runs_an_event_with_its_own_ids():
    players = [Player("u9", "Di", 1500), Player("u2", "Al", 1900), Player("u5", "Bo", 1700)]
    start = Tournament(in_seeding_order(players), total_rounds=3, initial_colour="black")
    first = pair(start)
    assert shown(first) == "u5-u2 bye u9"
    played = start.with_pairing(first).with_results(1, {"u5": "0-1"})
    assert played.scores() == {"u2": 1, "u5": 0, "u9": 1}
    assert shown(pair(played)) == "u2-u9 bye u5"
    assert start.rounds == ()


def test_a_late_entry_changes_numbers_and_no_history():
    before = event(4, "1 1-0 3, 4 0-1 2")
    after = before.replace(players=[Player("late", first_round=2), *before.players])
    assert (after.number(1), after.rounds) == (2, before.rounds)


def test_seeding_goes_by_rating_then_title_then_name():
    players = [
        Player(1, "Zed", 2300, "FM"),
        Player(2, "Émile", 2300),
        Player(3, "Fay", 2300),
        Player(4, "Yan", 2300, "wgm"),
        Player(5, "Abe"),
        Player(6, "dan", 2300),
    ]
    assert [player.id for player in in_seeding_order(players)] == [4, 1, 6, 2, 3, 5]


def test_a_round_is_created_once():
    start = event(4)
    pairing = pair(start)
    with pytest.raises(InputError, match="paired only once"):
        start.with_pairing(pairing).with_pairing(pairing)


def test_a_pairing_made_before_a_bye_was_booked_is_refused():
    with pytest.raises(InputError, match=r"Player 1 \(1\) more than once"):
        event(4).with_bye(1, 1, "half-point").with_pairing(pair(event(4)))


def test_a_round_in_which_everybody_had_a_bye_is_over():
    assert event(2, "1 H, 2 H").rounds_paired == 1
    assert event(3, "1 H, 2 H").rounds_paired == 0


def test_before_round_keeps_requests_and_drops_the_allocated_bye():
    position = event(7, "1 = 2, 3 = 4, 5 U, 6 H").before_round(1)
    assert position.rounds == (Round(byes=[Bye(6, "half-point"), Bye(7, "zero-point")]),)


def test_values_cannot_be_changed_and_survive_pickling():
    position = event(4, "1 1-0 3, 4 0-1 2")
    with pytest.raises(AttributeError, match="replace"):
        position.name = "Other"
    assert pair(pickle.loads(pickle.dumps(position))) == pair(position)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: event(2, "1 = 2, 1 Z"), "more than once"),
        (lambda: event(2, "1 = 1"), "more than once"),
        (lambda: event(2, "1 = 3"), "player 3, who is not in the list"),
        (lambda: event([Player("a"), Player("a")]), "Two players have the id 'a'"),
        (lambda: event([Player("a"), Player("b", number=1)]), "Two players have the number 1"),
        (lambda: event([Player(1, "Team", 10450)]), "rating 10450"),
        (lambda: event([Player(1, "Two\nlines")]), "control character"),
        (lambda: event([Player(1, "x" * 1001)]), "Shorten it"),
        (lambda: event([Player(None)]), "Use text, a whole number or a UUID"),
        (lambda: event(2, forbidden=[Forbidden((1, 2), 3, 2)]), "the earlier first"),
        (lambda: event(2, total_rounds=0), "number of rounds is 0"),
        (lambda: event(2, initial_colour="green"), 'one of "white", "black"'),
        (lambda: Tournament(["a", "b"]), "players as a list of Player"),
        (lambda: event(2, tiebreaks="BH"), "tiebreaks as a list of str"),
        (lambda: event(2, forbidden=[[1, 2]]), "list of Forbidden"),
        (lambda: event(2, forbidden=[Forbidden("12")]), "list of ids"),
        (lambda: event(2, scoring={"win": 3}), "from_dict"),
        (lambda: event(2).replace(rounds=[Round([Game(True, 2.0)])]), "player True"),
        (lambda: Round([(1, 2, "1-0")]), "games as a list of Game"),
        (lambda: pair({"players": []}), "takes a Tournament"),
        (
            lambda: event([Player(1), Player(2, last_round=0)]).with_pairing(pair(event(2))),
            "Pair the round again",
        ),
        (lambda: Round([Game(1, 2, "1-1")]), "given as '1-1'"),
        (lambda: Scoring(Fraction(1, 3)), "at most three decimals"),
        (lambda: Scoring(float("nan")), "at most three decimals"),
        (lambda: Scoring(0, 0), "worth more than a loss"),
        (lambda: event(2, "1 * 2").with_results(1, {2: "1-0"}), "does not have White"),
    ],
)
def test_an_unsound_event_cannot_be_built(build, message):
    with pytest.raises(InputError, match=message):
        build()


def test_too_many_rounds_are_refused_as_a_limit():
    with pytest.raises(LimitError, match="999"):
        event(2, total_rounds=1000)
    with pytest.raises(LimitError, match="999"):
        event(2).with_bye(10**9, 1, "zero-point")


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        (lambda it: it.with_bye("ana", 2, "half-point"), "The round is 'ana'"),
        (lambda it: it.with_bye(2, "half-point", 1), "A bye is given as 1"),
        (lambda it: it.with_bye(2.0, 1, "half-point"), "The round is 2.0"),
        (lambda it: it.with_results({1: "1-0"}, 1), r"The round is \{1: '1-0'\}"),
        (lambda it: it.with_results(1, 1), "Give the results by the id"),
        (lambda it: it.with_pairing(2), "takes a Pairing"),
        (lambda it: it.before_round(None), "The round is None"),
        (lambda it: it.scores("1"), "those after '1'"),
        (lambda it: it.player([1]), r"no player with the id \[1\]"),
    ],
)
def test_a_misplaced_argument_is_named(call, problem):
    with pytest.raises(InputError, match=problem):
        call(event(4, "1 * 3, 4 * 2"))


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        (lambda it: it.with_lineup("a", 1), "The round is 'a'"),
        (lambda it: it.with_lineup(1, [1], "a"), r"no team with the id \[1\]"),
        (lambda it: it.with_match_results({"a": "1-0"}, 1), "The round is"),
        (lambda it: it.with_match_results(1, ["1-0"]), "Give the results by the id"),
        (lambda it: it.team_scores("a"), "those after 'a'"),
    ],
)
def test_a_misplaced_argument_is_named_in_a_team_event(call, problem):
    teams = Tournament([], teams=[Team("a"), Team("b")], team_rules=TeamRules(1), total_rounds=1)
    with pytest.raises(InputError, match=problem):
        call(teams.with_pairing(pair(teams)))
