"""Every shortcut against the plain way, on cards that are drawn at random and not played for.

Real events seldom bring a bracket in which, say, only one player may take the bye.
"""

import os
from collections import Counter
from contextlib import contextmanager
from itertools import combinations
from random import Random

import pytest

from benchmarks.cliffs import KINDS, entry_list
from tests.pairing.answers import answer
from tests.wall_chart import event
from upfloat import Player, pair
from upfloat.analysis.simulate import with_absences, with_random_results
from upfloat.matching import tree, weighted
from upfloat.model.points import PARTS
from upfloat.pairing import graph
from upfloat.pairing import round_input as roll
from upfloat.pairing.cards import Card, colour_preference
from upfloat.systems.dutch import exchange
from upfloat.systems.us_chess import round as us_chess
from upfloat.systems.us_chess.odd_players import odd_pairs

POSITIONS = int(os.environ.get("UPFLOAT_TEST_POSITIONS", 300))
FLOATS = (0, 0, 0, 1, 2, 4, 8, 5, 6, 9, 10)


def drawn_cards(seed, size):
    rng = Random(seed)
    scores = rng.choice([(2, 2, 2, 3), (2, 2, 3, 4), (2, 3, 3, 4, 4, 5), range(2, 9)])
    histories = ["".join(rng.choices("wb", k=rng.choice([2, 3, 3, 4]))) for _ in range(4)]
    floats, eligible = rng.sample(FLOATS, rng.choice([1, 3, 8])), rng.choice([0.3, 0.6, 0.9])
    cards = [Card(place + 1, place) for place in range(size)]
    for card in cards:
        card.score = rng.choice(scores) * PARTS // 2
        card.colours = rng.choice(histories)
        card.preference = colour_preference(card.colours)
        card.floats, card.takes_bye = rng.choice(floats), rng.random() < eligible
    for _ in range(rng.randrange(2 * size)):
        one, other = rng.sample(cards, 2)
        one.met.append(other.place)
        other.met.append(one.place)
    return cards


@contextmanager
def as_if_large():
    with pytest.MonkeyPatch.context() as large:
        large.setattr(weighted, "_MANY", 0)
        large.setattr(tree, "_LONG_SEARCH", 0)
        large.setattr(graph, "_SMALLEST_BLOC", 2)
        large.setattr(exchange, "_SMALL_REMAINDER", 2)
        large.setattr(exchange, "_WORTH_A_GUESS", 0)
        yield


@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dutch-2012", "burstein", "dubov"])
def test_the_shortcuts_change_nothing(system, monkeypatch):
    paired = 0
    for seed in range(800, 800 + POSITIONS):
        size = (5, 7, 7, 8, 9, 11, 14, 17)[seed % 8]
        monkeypatch.setattr(roll, "deal_cards", lambda *_, s=seed, n=size: drawn_cards(s, n))
        players = [Player(number, rating=2000 - number) for number in range(1, size + 1)]
        position = event(players, *["1 = 2"] * 4, total_rounds=5 + seed % 3, system=system)
        quickly = answer(position)
        assert quickly == answer(position, shortcuts=False), seed
        with as_if_large():
            assert answer(position) == quickly, seed
        paired += quickly is not None
    assert paired > POSITIONS // 2


def hard_positions(name, size, system):
    kind, rng = next(each for each in KINDS if each.name == name), Random(1)
    position = entry_list(kind, size, rng, system)
    for _ in range(7):
        yield (position := with_absences(position, kind.chances, rng))
        position = with_random_results(position.with_pairing(pair(position)), kind.chances, rng)


@pytest.mark.parametrize("kind", ["two clubs", "a club of nearly half", "lopsided colours"])
@pytest.mark.parametrize(
    "system", ["dutch", "dutch-2017", "dutch-2012", "burstein", "dubov", "double-swiss"]
)
def test_the_ways_of_large_fields_change_nothing(system, kind):
    for position in hard_positions(kind, 61, system):
        plainly = answer(position, shortcuts=False)
        with as_if_large():
            assert answer(position) == plainly


@pytest.mark.parametrize("kind", ["two clubs", "a school of over half", "many scores"])
def test_the_ways_of_large_fields_change_nothing_in_us_chess(kind):
    for position in hard_positions(kind, 61, "us-chess"):
        plainly = answer(position, shortcuts=False)
        with as_if_large():
            assert answer(position) == plainly


def test_us_chess_odd_players_are_those_of_the_whole_fields_matching(monkeypatch):
    for seed in range(POSITIONS):
        size = (6, 8, 10, 14, 20)[seed % 5]
        monkeypatch.setattr(roll, "deal_cards", lambda *_, s=seed, n=size: drawn_cards(s, n))
        players = [
            Player(number, rating=2000 - number, club="ABCDE"[number % (2 + seed % 4)])
            for number in range(1, size + 1)
        ]
        position = event(players, *["1 = 2"] * 4, total_rounds=6, system="us-chess")
        position = position.with_options(teammates=("may-meet", "plus-score", "never")[seed % 3])
        field = us_chess.field_of(*us_chess.prepare_round(position))
        assert odd_pairs(field) == odd_pairs(field, shortcuts=False), seed


@pytest.mark.parametrize("kind", ["two clubs", "lopsided colours"])
def test_counting_settles_most_exchanges_in_large_remainders(kind, monkeypatch):
    guess, guesses = exchange.Remainder.guess, []

    def noted_guess(remainder, cost):
        movers, is_earliest = guess(remainder, cost)
        guesses.append((len(movers), is_earliest and movers == remainder.first_movers(set())))
        return movers, is_earliest

    monkeypatch.setattr(exchange.Remainder, "guess", noted_guess)
    list(hard_positions(kind, 800, "dutch"))
    settled = [movers for movers, is_right in guesses if is_right]
    assert len(settled) > len(guesses) / 2
    assert max(settled) > 10


def cards_that_need_an_exchange(seed, size):
    """Return one large scoregroup whose halves are unlike, with few opponents for some or all."""
    rng = Random(seed)
    cards = [Card(place + 1, place) for place in range(size)]
    above, below = rng.choice([0, 1, 3]), rng.choice([0, 1, 5])
    kinds = [(colours, (club,)) for colours in ("wb", "bw", "bwb", "wbw") for club in range(3)]
    shares = [[rng.random() ** 3 for _ in kinds] for _half in range(2)]
    for card in cards:
        card.score = PARTS * (3 + (card.place < above) - (card.place >= size - below))
        card.colours, card.groups = rng.choices(kinds, shares[2 * card.place // size])[0]
        card.preference = colour_preference(card.colours)
        card.floats, card.takes_bye = rng.choice(FLOATS), rng.random() < 0.5
    have_met = rng.choice([0.03, 0.2, 0.5])
    lonely = set(rng.sample(range(size // 2 - 4, size // 2 + 4), rng.choice([0, 2])))
    for one, other in combinations(cards, 2):
        if rng.random() < (0.8 if lonely & {one.place, other.place} else have_met):
            one.met.append(other.place)
            other.met.append(one.place)
    return cards


@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dutch-2012"])
def test_a_counted_exchange_is_the_one_that_matchings_alone_find(system, monkeypatch):
    guess, first_movers, seen = exchange.Remainder.guess, exchange.Remainder.first_movers, Counter()

    def noted_guess(remainder, cost):
        movers, is_earliest = guess(remainder, cost)
        seen["counted"] += 1
        if is_earliest:
            seen["stands" if movers == first_movers(remainder, set()) else "cannot be made"] += 1
        return movers, is_earliest

    monkeypatch.setattr(exchange.Remainder, "guess", noted_guess)
    for seed in range(30):
        size = 60 + seed % 7
        cards = cards_that_need_an_exchange(seed, size)
        monkeypatch.setattr(roll, "deal_cards", lambda *_, dealt=cards: dealt)
        position = event(size, *["1 = 2"] * 4, total_rounds=5 + seed % 3, system=system)
        counted_before = seen["counted"]
        plainly = answer(position, shortcuts=False)
        assert seen["counted"] == counted_before, "The plain solver must not count."
        assert answer(position) == plainly, seed
    assert seen["stands"]
    assert seen["cannot be made"]
