"""The explainers of Dutch 2017 and Burstein, held against their literal references."""

import re
from collections import Counter
from itertools import combinations

import pytest

from tests.events import positions
from tests.pairing import literal_burstein, literal_dutch_2017
from tests.pairing.literal_dutch import compatible, without
from upfloat import Colour, Game, Round, check, explain, pair, simulate
from upfloat.model import Board
from upfloat.systems import explainer_of

LITERAL = {"dutch-2017": literal_dutch_2017, "burstein": literal_burstein}
CITED = {
    "dutch-2017": r"[A-E]\.\d+|E|C\.04\.1 [a-i]|forbidden|",
    "burstein": r"C[1-8]|1\.2|3\.1(\.[2-5])?|3\.2\.2|4\.3|5\.2(\.[1-5])?|C\.04\.1 \d|forbidden|",
}
systems = pytest.mark.parametrize("system", LITERAL)


def legal_rounds(players):
    if len(players) % 2:
        for taker in players:
            if taker.may_have_bye:
                yield from ((it, taker) for it, _ in legal_rounds(without(players, [taker])))
    elif not players:
        yield (), None
    else:
        for other in players[1:]:
            if compatible(players[0], other):
                for pairs, _ in legal_rounds(without(players[1:], [other])):
                    yield ((players[0], other), *pairs), None


def rounds_of(system, seeds, most_players):
    for seed in seeds:
        for position in positions(seed, most_players, pair, by_hand=seed % 3 / 3, system=system):
            if system != "burstein" or not literal_burstein.is_seeding(position):
                literal = LITERAL[system].RoundPairing(position)
                if literal.answer():
                    yield position, literal


def decider(system, literal, pairs, bye):
    """The first criterion on which a legal round loses, by the reference."""
    if system == "burstein":
        brackets = [
            (group, made, lambda *it, at=at: literal.measures(at, *it))
            for at, (group, made) in enumerate(
                zip(literal.scoregroups, literal.brackets, strict=True)
            )
        ]
        if taker := without(literal.players, sum(literal.scoregroups, ())):
            claims = [(it.score, it.unplayed, it.id) for it in (taker[0], bye)]
            for rule, ours, theirs in zip(("3.1.3", "3.1.4", "later"), *claims, strict=True):
                if ours != theirs:
                    return rule
    else:
        brackets = [
            (group, made, lambda *it, at=(group, below): literal.measures(*at, *it))
            for _, group, below, *made in literal.brackets
        ]
    floaters = ()
    for group, best, measures in brackets:
        made = [it for it in pairs if it[1] in group]
        floaters = without(floaters + group, sum(made, ()))
        if set(map(frozenset, made)) != set(map(frozenset, best[0])):
            rows = LITERAL[system].CRITERIA, measures(*best), measures(made, floaters)
            return next((name for name, a, b in zip(*rows, strict=True) if a != b), "later")
    return "same"


@systems
def test_every_legal_round_loses_on_the_criterion_that_the_reference_names(system):
    found = Counter()
    for position, literal in rounds_of(system, range(70), 8):
        explainer = explainer_of(position)
        for pairs, bye in legal_rounds(literal.players):
            boards = [Board(1, a.id, b.id) for a, b in pairs]
            verdict = explainer.against_boards(boards, bye.id if bye else None)
            found[expected := decider(system, literal, pairs, bye)] += 1
            assert expected == (verdict.rule if verdict.kind == "worse" else verdict.kind)
            assert verdict.kind != "worse" or verdict.values[0] < verdict.values[1]
    rare = {"C.8", "C.9", "C.15", "C.18", "C.19"}
    assert {*LITERAL[system].CRITERIA, "later"} - rare <= found.keys()


@systems
def test_a_wish_is_illegal_just_when_no_legal_round_grants_it(system):
    kinds = Counter()
    for position, literal in rounds_of(system, range(100, 125), 8):
        explanation = explain(position, position.rounds_paired + 1)
        legal = list(legal_rounds(literal.players))
        possible = {it for pairs, _ in legal for it in pairs}
        order = getattr(literal, "rank", None)
        ranked = [sorted(it, key=order) for it in possible]
        seats = {(a, literal.colour_of_higher(a, b)) for a, b in ranked}
        seats |= {(b, literal.colour_of_higher(a, b).opposite) for a, b in ranked}
        asked = [
            (explanation.why_not(a.id, against=b.id), (a, b) in possible)
            for a, b in combinations(literal.players, 2)
        ]
        for card in literal.players:
            asked += [(explanation.why_not(card.id, bye=True), any(card is it for _, it in legal))]
            asked += [(explanation.why_not(card.id, colour=c), (card, c) in seats) for c in Colour]
            reasons = explanation.reasons(card.id)
            assert {"bye", "opponent"} & {it.about for it in reasons}
            assert all(re.fullmatch(CITED[system], it.rule) for it in reasons)
        for verdict, is_possible in asked:
            kinds[verdict.kind] += 1
            assert (verdict.kind != "illegal") == is_possible
            assert re.fullmatch(CITED[system], verdict.rule)
        pairs = {frozenset(it) for group in explanation.groups for it in group.pairs}
        assert pairs == {frozenset(board[1:]) for board in explanation.pairing.boards}
    assert kinds.keys() == {"same", "illegal", "worse", "later"}


@systems
@pytest.mark.parametrize("number", [2, 7])
def test_a_simulated_event_passes_the_check_until_two_players_are_swapped(system, number):
    played = simulate(41, 7, 3, system=system)
    assert check(played).agrees
    one, other, *rest = played.round(number).games
    games = [Game(one.white, other.black, one.result), Game(other.white, one.black, other.result)]
    rounds = [*played.rounds[: number - 1], Round(games + rest, played.round(number).byes)]
    *earlier, last = check(played.replace(rounds=rounds)).rounds
    assert {it.kind for it in earlier} == {"identical"}
    assert last.kind != "identical"
    assert last.verdicts


def test_a_seeding_round_is_explained_as_a_dutch_one():
    played = simulate(20, 7, 3, system="burstein")
    first, *reasons = explain(played, 3).reasons(5)
    assert (first.rule, *reasons) == ("1.6", *explain(played, 3, system="dutch").reasons(5))
