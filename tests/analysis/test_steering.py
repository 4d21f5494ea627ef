"""Pins, wishes, ways on and the look ahead, against brute force on small fields."""

from itertools import count, product
from random import Random

import pytest

from tests.events import positions
from tests.wall_chart import event, shown
from upfloat import (
    Board,
    ByeKind,
    Forbidden,
    InputError,
    NoLegalPairingError,
    Player,
    look_ahead,
    pair,
    simulate,
    steer,
    ways_on,
)
from upfloat.model.pairing import NO_PINS
from upfloat.systems import explainer_of, prepare_round

SYSTEMS = ("dutch", "simple", "club")
FAULT = ("1 = 4, 5 = 2, 3 = 6", "5 = 1, 2 = 6, 4 = 3", "1 = 6, 4 = 2, 5 = 3")


def small_positions(seeds, system, most=8):
    for seed in range(seeds):
        for position in positions(seed, most, pair, by_hand=0.4, system=system):
            if position.to_be_paired(position.rounds_paired + 1):
                yield position.replace(system=system)


def paired(position):
    try:
        return pair(position)
    except NoLegalPairingError:
        return None


def rounds_of(items):
    """Every way to pair them. With an odd number, one is paired with None."""
    if len(items) % 2:
        items = [*items, None]
    if not items:
        yield []
    for place in range(1, len(items)):
        for rest in rounds_of(items[1:place] + items[place + 1 :]):
            yield [(items[0], items[place]), *rest]


def broken_rules(field, one, other):
    if other is None:
        return set() if one.takes_bye else {"C2"}
    wishes = [card.preference for card in (one, other) if not field.is_topscorer(card)]
    due = [wish.colour for wish in wishes if wish.strength == 3 and field.colours_bar]
    broken = {
        "C1": other.place in one.met,
        "C3": due in (["w", "w"], ["b", "b"]),
        "forbidden": set(one.groups) & set(other.groups),
    }
    return {rule for rule, is_broken in broken.items() if is_broken}


def all_rounds(position):
    """Each as its pairs of ids, and the rules that each pair breaks."""
    field = prepare_round(position, NO_PINS)[1]
    for pairs in rounds_of(field.cards):
        ids = [(one.id, other and other.id) for one, other in pairs]
        yield ids, [broken_rules(field, *cards) for cards in pairs]


def legal_rounds(position):
    return [pairs for pairs, broken in all_rounds(position) if not any(broken)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_pinning_all_the_boards_or_the_bye_gives_the_round_back(system):
    for position in small_positions(40, system, 12):
        if pure := paired(position):
            boards = [(board.white, board.black) for board in reversed(pure.boards)]
            steered = steer(position, pins=boards, bye=pure.bye)
            assert (steered.pairing.boards, steered.pairing.bye) == (pure.boards, pure.bye)
            assert steered.is_pure
            assert not steered.breaches
            assert steer(position, bye=pure.bye).pairing.bye == pure.bye


@pytest.mark.parametrize("acceleration", [None, "baku"])
def test_pinned_players_keep_their_numbers_and_their_group(acceleration):
    position = event(12, acceleration=acceleration)
    pure = pair(position)
    for board in pure.boards:
        assert steer(position, pins=[board[1:]]).pairing.boards == pure.boards


def test_a_pin_takes_its_place_and_a_breach_is_kept_and_stated():
    steered = steer(event(6, "1 1-0 4, 5 0-1 2, 3 1-0 6"), pins=[(6, 3)])
    assert shown(steered.pairing) == "2-1 6-3 4-5"
    assert [breach.rule for breach in steered.breaches] == ["C1"]
    assert "played each other in round 1" in steered.pairing.notes[0]
    assert steered.pairing.notes[-1] == "This round differs from the standard FIDE pairing."


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"pins": [(1, 2), (2, 3)]}, "2 times"),
        ({"pins": [(1, 9)]}, "no player with the id 9"),
        ({"pins": [(1, 5)]}, "half-point bye"),
        ({"pins": (1, 2)}, "White and Black"),
        ({"bye": 1}, "an even number"),
        ({"apart": ["school"]}, "To keep players apart"),
        ({"apart": [1, 2]}, "To keep players apart"),
        ({"apart": ["club"], "apart_until": 0}, "a round number of 1 or more"),
    ],
)
def test_what_cannot_be_asked(asked, message):
    with pytest.raises(InputError, match=message):
        steer(event(5, "5 H"), **asked)


@pytest.mark.parametrize("system", ["round-robin", "knockout"])
def test_a_schedule_takes_only_its_own_boards(system):
    position = event(4, system=system, total_rounds=None)
    steered = steer(position, pins=[(1, 4)], apart=[(2, 3)])
    assert (steered.pins, steered.dropped, steered.is_pure) == (((1, 4),), ((2, 3),), True)
    with pytest.raises(InputError, match=r"Player 1 \(1\) has White against Player 4"):
        steer(position, pins=[(1, 2)])


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_fewest_wishes_are_dropped(system):
    rng, dropped = Random(1), 0
    for position in small_positions(80, system):
        if not (legal := legal_rounds(position)):
            continue
        ids = [player.id for player in position.players]
        groups = [rng.sample(ids, rng.randint(2, len(ids))) for _ in range(rng.randint(1, 2))]
        fewest = min(
            sum(any({*two} <= {*group} for group in groups) for two in pairs) for pairs in legal
        )
        steered = steer(position, apart=groups)
        assert len(steered.dropped) == fewest
        assert not explainer_of(position).breaches(steered.pairing.boards, [])
        assert steered.is_pure == (steered.pairing.boards == pair(position).boards)
        dropped += fewest > 0
    assert dropped > 50


def test_clubs_are_kept_apart_up_to_a_round():
    clubs = ["Rook", "", "rook ", ""]
    position = event([Player(number, club=club) for number, club in enumerate(clubs, 1)])
    assert shown(steer(position, apart=["club"], apart_until=1).pairing) == "1-4 3-2"
    later = position.replace(rounds=event(4, "1 1-0 4, 3 1-0 2").rounds)
    assert steer(later, apart=["club"], apart_until=1).is_pure
    assert not steer(later, apart=["club"], apart_until=2).is_pure


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_ways_on_break_the_fewest_rules(system):
    seen = set()
    for position in small_positions(250, system):
        ways = ways_on(position)
        assert (ways is None) == bool(paired(position))
        if ways is None:
            continue
        fewest = {}
        for _, broken in all_rounds(position):
            rules, boards = set().union(*broken), sum(map(bool, broken))
            key = rules.pop() if len(rules) == 1 else "several"
            fewest[key] = min(fewest.get(key, boards), boards)
        if len(fewest) > 1:
            fewest.pop("several", None)
        found = {rule: len(way.pins) + (way.bye is not None) for rule, way in ways.pairings.items()}
        assert found == fewest
        for rule, way in ways.pairings.items():
            assert len(way.breaches) == fewest[rule]
            assert rule == "several" or {breach.rule for breach in way.breaches} == {rule}
        if not position.acceleration:
            assert ways.more_players == next(n for n in count(1) if _pairs_with(position, n))
        seen.update(found)
    assert seen >= {"C1", "C2", "forbidden", *(["C3"] if system == "dutch" else [])}


def _pairs_with(position, more):
    late = [Player(f"late {n}", first_round=position.rounds_paired + 1) for n in range(more)]
    try:
        return paired(position.replace(players=[*position.players, *late]))
    except InputError:  # the bye was given in advance, and the field is now odd
        return None


def test_a_large_club_blocks_the_round():
    played = simulate(1000, 3, seed=1)
    position = played.replace(total_rounds=9)
    present = [position.players[place].id for place in position.to_be_paired(4)]
    club = Random(1).sample(present, 600)
    least = 600 - (len(present) + 1) // 2
    assert len(steer(position, apart=[club]).dropped) == least
    ways = ways_on(position.replace(forbidden=[Forbidden(club)]))
    assert len(ways.pairings["forbidden"].pins) == least


def can_go_on(position, pairing):
    after = position.with_pairing(pairing)
    is_last = after.rounds_paired + 1 == after.total_rounds and position.system == "dutch"
    whites = [board.white for board in pairing.boards]
    return any(
        paired(after.with_results(pairing.round, dict(zip(whites, results, strict=True))))
        for results in product(["1-0", "0-1", "1/2-1/2"][: 3 if is_last else 1], repeat=len(whites))
    )


def every_legal_pairing(position, like):
    judge = explainer_of(position)
    for pairs in legal_rounds(position):
        bye = next((one for one, other in pairs if other is None), like.bye)
        for seats in product(*[(two, two[::-1]) for two in pairs if two[1] is not None]):
            boards = tuple(Board(number, *two) for number, two in enumerate(seats, 1))
            if not judge.breaches(boards, []):
                yield like._replace(boards=boards, bye=bye)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_warning_comes_exactly_when_it_should(system):
    avoidable = []
    for position in small_positions(150, system, 7):
        pairing = paired(position)
        if not pairing or not pairing.boards or pairing.round == position.total_rounds:
            continue
        if not position.to_be_paired(pairing.round + 1):
            continue
        outlook = look_ahead(position, pairing)
        assert (outlook is None) == can_go_on(position, pairing)
        if outlook and outlook.instead:
            assert not outlook.instead.breaches
            assert can_go_on(position, outlook.instead.pairing)
        elif outlook:
            assert not outlook.gave_up
            assert not any(can_go_on(position, it) for it in every_legal_pairing(position, pairing))
        avoidable += [bool(outlook.instead)] if outlook else []
    assert set(avoidable) == {True, False}


def test_six_players_who_split_into_two_threes():
    before, blocked = event(6, *FAULT[:2], total_rounds=5), event(6, *FAULT, total_rounds=5)
    outlook = look_ahead(before, steer(before, pins=[(1, 6), (4, 2), (5, 3)]).pairing)
    assert outlook.round == 4
    assert can_go_on(before, outlook.instead.pairing)
    ways = ways_on(blocked)
    assert (list(ways.pairings), len(ways.pairings["C1"].pins), ways.more_players) == (["C1"], 1, 1)


def test_a_bye_given_in_advance_may_be_pinned_again():
    position = event(5).with_bye(1, 2, ByeKind.PAIRING_ALLOCATED)
    assert steer(position, bye=2).is_pure
