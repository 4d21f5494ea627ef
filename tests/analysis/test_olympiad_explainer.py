"""The Olympiad system's explainer, held against every legal round of small fields."""

import re
from collections import Counter
from functools import cache
from itertools import combinations, islice

import pytest

from tests import olympiad_2022
from tests.pairing.literal_olympiad import Olympiad, colours_ok, less, trials, unmet
from tests.team_chart import team_event
from tests.team_events import team_positions
from upfloat import Board, Colour, Team, check, explain
from upfloat.systems import explainer_of

EDITIONS = ("olympiad-2010", "olympiad-2022")
OF_INDIVIDUALS = re.compile(r"\b(players?|games?(?! points))\b", re.IGNORECASE)


@cache
def rounds():
    return [
        (position, literal, explain(position, position.rounds_paired + 1))
        for seed in range(50)
        for position in team_positions(seed, 9, system=EDITIONS[seed % 2], by_hand=seed % 3 / 3)
        if (literal := Olympiad(position)).pair()
    ]


def legal_rounds(literal):
    """Each as its pairs and its bye."""
    teams = literal.teams
    for bye in [it for it in teams if it.may_have_bye] if len(teams) % 2 else [None]:
        for pairs in trials(less(teams, bye), literal.legal):
            yield pairs, bye and bye.id


def test_a_why_not_is_illegal_exactly_when_no_legal_round_grants_it():
    for _, literal, explanation in rounds():
        legal, pairing = list(legal_rounds(literal)), explanation.pairing
        possible = {match for pairs, _ in legal for match in pairs}
        boards = [literal.colours(*match) for match in possible]
        made = [board[1:] for board in pairing.boards]

        def holds(verdict, is_possible, is_so):
            assert not OF_INDIVIDUALS.search(verdict.text), verdict.text
            return (verdict.kind != "illegal", verdict.kind == "same") == (is_possible, is_so)

        for one, other in combinations(literal.teams, 2):
            verdict, meet = explanation.why_not(one.id, against=other.id), {one.id, other.id}
            assert holds(verdict, (one, other) in possible, meet in map(set, made))
        for team in (it.id for it in literal.teams):
            verdict = explanation.why_not(team, bye=True)
            assert holds(verdict, any(bye == team for _, bye in legal), pairing.bye == team)
            for side, colour in enumerate(Colour):
                could, has = (any(it[side] == team for it in each) for each in (boards, made))
                assert holds(explanation.why_not(team, colour=colour), could, has)


def test_every_other_legal_round_gets_a_true_verdict():
    rules = Counter()
    for position, literal, explanation in rounds():
        explainer, sides = explainer_of(position.entrants), {it.id: it for it in literal.teams}
        made = {frozenset(board[1:]) for board in explanation.pairing.boards}
        for pairs, bye in islice(legal_rounds(literal), 120):
            boards = [Board(1, one.id, other.id) for one, other in pairs]
            verdict = explainer.against_boards(boards, bye)
            rules[verdict.rule] += 1
            assert (verdict.kind == "same") == ({frozenset(it[1:]) for it in boards} == made)
            assert verdict.kind != "worse" or verdict.values[0] < verdict.values[1]
            assert verdict.rule != "9.1" or literal.is_2010
            assert verdict.rule != "7.3" or not colours_ok(*map(sides.get, verdict.players))
    assert rules.keys() >= {"", "4.1", "7.3", "8.2.1", "8.3.1", "8.3.3", "9.1", "9.3", "9.5"}


def test_reasons_state_facts():
    for _, literal, explanation in rounds():
        pairing, sides = explanation.pairing, {it.id: it for it in literal.teams}
        listed = Counter(frozenset(it) for group in explanation.groups for it in group.pairs)
        assert listed == Counter(frozenset(board[1:]) for board in pairing.boards)
        assert any("7.4" in it.text for it in explanation.groups) == ("7.4" in literal.seen)
        told = [*explanation.groups, *(it for team in sides for it in explanation.reasons(team))]
        assert not OF_INDIVIDUALS.search(" ".join(it.text for it in told))
        for _, white, black in pairing.boards:
            reasons = explanation.reasons(white) + explanation.reasons(black)
            about = {reason.about for reason in reasons}
            assert about >= {"opponent", "colour"}
            assert sides[white].mp == sides[black].mp or "float" in about
            chooser, chosen = next(it.players for it in reasons if it.about == "opponent")
            assert {chooser, chosen} == {white, black}
            for reason in filter(lambda it: "would have been chosen first" in it.text, reasons):
                for both in ((sides[chooser], sides[it]) for it in reason.players):
                    assert unmet(*both) == (reason.rule not in ("6.1", "forbidden"))
                    assert reason.rule != "7.3" or not colours_ok(*both)


@pytest.mark.parametrize("system", EDITIONS)
def test_an_event_that_it_paired_passes_the_check(system):
    *_, event = team_positions(5, 61, system=system, fewest_teams=61, portable=True)
    assert event.rounds_paired > 4
    assert check(event).agrees


def test_the_check_of_chennai_finds_only_round_nine(shared):
    found = check(olympiad_2022.as_it_ended(shared)).rounds
    assert [n for n, it in enumerate(found[1:], 2) if it.kind != "identical"] == [9]


@pytest.mark.parametrize(
    ("first", "rule", "said"),
    [
        ("1 2-2 5, 4 2-2 2, 3 2-2 6", "9.3", "Team 1 (1) would meet Team 5 (5) instead of Team 4"),
        ("4 2-2 1, 5 2-2 2, 3 2-2 6", "7.2", "Team 1 (1) should have White"),
    ],
)
def test_a_planted_change_is_found(first, rule, said):
    (found,) = check(team_event(6, first, system="olympiad")).rounds
    assert (found.kind, found.verdicts[0].rule) == ("different", rule)
    assert said in found.verdicts[0].text


@pytest.mark.parametrize(
    ("system", "kind"), [*zip(EDITIONS, ("illegal", "identical"), strict=True)]
)
def test_the_limits_on_colour_are_absolute_only_in_2010(system, kind):
    played = "1 2-2 3, 2 2-2 4", "1 2-2 4, 2 2-2 3", "2 2-2 1, 3 2-2 4"
    assert check(team_event(4, *played, system=system)).rounds[-1].kind == kind


@pytest.mark.parametrize(
    ("team", "said"),
    [(1, "won by forfeit in round 1"), (3, "had the bye in round 1"), (5, "joined after round 1")],
)
def test_it_says_what_bars_the_bye(team, said):
    teams = [*map(Team, range(1, 5)), Team(5, first_round=2)]
    position = team_event(teams, "1 +- 2, 3 U, 4 H", system="olympiad")
    verdict = explain(position, 2).why_not(team, bye=True)
    assert (verdict.kind, verdict.rule) == ("illegal", "4.2")
    assert said in verdict.text
