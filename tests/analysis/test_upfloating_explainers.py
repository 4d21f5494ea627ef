"""What the Dubov and Double-Swiss explainers say, held against enumeration."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from tests.events import positions
from tests.pairing import literal_double_swiss, literal_dubov
from tests.pairing.literal_upfloating import boards, can_pair, give_bye, without
from tests.pairing.upfloating_events import answer, double_positions, dubov_positions
from tests.wall_chart import event
from upfloat import Colour, Round, check, explain, pair, simulate


def with_many_upfloats(seed, most_players):
    if seed == 9:  # paired at random, and C8 decides in it
        return positions(seed, 12, pair, system="dubov", fewest_players=10, by_hand=1)
    return dubov_positions(seed, most_players)


SYSTEMS = {
    "dubov": (with_many_upfloats, literal_dubov),
    "double-swiss": (double_positions, literal_double_swiss),
}
RULES = {
    "dubov": "C1 C2 C3 C4 C5 C6 C7 C8 C10 3.1.3 3.1.4 3.1.5 3.2.4 3.2.6 4.2 5.2",
    "double-swiss": "C1 C2 C3 C4 C5 C6 C7 C8 3.4 3.5 3.6 4.3",
}


@cache
def explained(system):
    events, literal = SYSTEMS[system]

    def colours(position):
        rule = literal.colour_rule(position)
        return lambda a, b: Colour.WHITE if boards([(a, b)], rule)[0][0] == a.id else Colour.BLACK

    return [
        (
            explain(position, position.rounds_paired + 1),
            literal.players_of(position),
            colours(position),
        )
        for seed in range(24)
        for position in events(seed, 11)
        if answer(position)
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_why_not_is_illegal_exactly_when_no_legal_round_grants_it(system):
    rules = Counter()

    def ask(verdict, is_possible):
        assert (verdict.kind != "illegal") == is_possible, verdict
        assert (verdict.kind == "worse") == (verdict.values is not None)
        assert verdict.kind != "worse" or verdict.values[0] < verdict.values[1], verdict
        assert verdict.kind != "same" or "The rules do" in verdict.text
        rules[verdict.rule] += 1

    for explanation, players, colour_against in explained(system):
        for one, other in combinations(players, 2):
            is_possible = one.may_meet(other) and bool(give_bye(without(players, [one, other])))
            ask(explanation.why_not(one.id, against=other.id), is_possible)
        for one in players:
            is_possible = one.may_have_bye and can_pair(without(players, [one]))
            ask(explanation.why_not(one.id, bye=True), is_possible)
            for colour in Colour:
                is_possible = any(
                    colour_against(one, other) == colour
                    and give_bye(without(players, [one, other]))
                    for other in without(players, [one])
                    if one.may_meet(other)
                )
                ask(explanation.why_not(one.id, colour=colour), is_possible)
    assert set(RULES[system].split()) <= rules.keys()


@pytest.mark.parametrize("system", SYSTEMS)
def test_groups_and_reasons_state_facts(system):
    for explanation, players, _ in explained(system):
        by_id, pairing = {it.id: it for it in players}, explanation.pairing
        made = [frozenset(it) for group in explanation.groups for it in group.pairs]
        assert Counter(made) == Counter(frozenset(board[1:]) for board in pairing.boards)
        opponents = {a: by_id[b] for it in pairing.boards for a, b in (it[1:], it[:0:-1])}
        for player in players:
            reasons = explanation.reasons(player.id)
            topics = {reason.about for reason in reasons}
            if player.id == pairing.bye:
                assert topics == {"bye"}
                continue
            opponent = opponents[player.id]
            assert topics - {"float"} == {"opponent", "colour"}
            assert ("float" in topics) == (player.score != opponent.score)
            chooser = next(it.players[0] for it in reasons if it.about == "opponent")
            for reason in reasons:
                if reason.about == "opponent" and reason.rule in ("C1", "C3", "forbidden"):
                    assert not any(by_id[chooser].may_meet(by_id[it]) for it in reason.players)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_simulated_event_passes_and_a_planted_swap_is_found(system):
    played = simulate(41, 6, 3, system=system, varied=True)
    assert check(played).agrees
    for number in (3, 4):
        first, second, *rest = played.round(number).games
        games = [first._replace(black=second.black), second._replace(black=first.black), *rest]
        rounds = [*played.rounds[: number - 1], Round(games, played.round(number).byes)]
        found = check(played.replace(rounds=rounds)).rounds
        assert [it.round for it in found if it.kind != "identical"] == [number]
        assert found[-1].verdicts[0].rule


def test_game_2_is_explained_by_game_1():
    begun = event(5, "1 1-0 3, 4 = 2, 5 U", system="double-swiss", total_rounds=4)
    explanation = explain(begun, 2)
    verdicts = (
        explanation.why_not(1, against=2),
        explanation.why_not(1, colour="white"),
        explanation.why_not(1, bye=True),
    )
    assert {verdict[:2] for verdict in verdicts} == {("illegal", "4.4")}
    assert [explanation.reasons(it)[0].about for it in (1, 5)] == ["opponent", "bye"]
    same_colours = event(5, "1 1-0 3, 4 = 2, 5 U", "1 = 3, 2 = 4, 5 H", system="double-swiss")
    assert check(same_colours).rounds[1].verdicts[0].players == (1, 3)
