"""The Dutch system of 2017: its rule examples, a literal reference, and recorded events."""

import tarfile
from random import Random

import pytest

from tests.events import Chances, positions, random_players, with_random_results
from tests.pairing import literal_dutch_2017
from tests.pairing.answers import answer
from tests.pairing.dutch.test_recorded_events import different_rounds
from tests.wall_chart import event, shown
from upfloat import Adjustment, Forbidden, Scoring, Tournament, explain, loads, pair, read
from upfloat.systems.dutch import exchange

NAME = "dutch-2017"


def on_scores(*scores, apart=(), **settings):
    """Round 1, with these scores given as bonuses."""
    bonuses = [Adjustment(player, score) for player, score in enumerate(scores, 1) if score]
    forbidden = [Forbidden(group) for group in apart]
    return event(len(scores), adjustments=bonuses, forbidden=forbidden, system=NAME, **settings)


def pairs_of(position):
    return sorted(sorted(board[1:]) for board in pair(position).boards)


def test_the_higher_of_two_moved_down_players_is_paired():
    position = on_scores(4, "3.5", 3, 1, apart=[(1, 2)])
    assert pairs_of(position) == [[1, 3], [2, 4]]
    verdict = explain(position).why_not(2, against=3)
    assert (verdict.rule, verdict.values) == ("C.6", ((1.5, 1), (2, 0.5)))


def test_the_bye_need_not_go_to_the_lowest_score():
    position = on_scores(2, 2, 1, 1, 0, apart=[(3, 4)])
    assert (pair(position).bye, pair(position, "dutch").bye) == (4, 5)


def test_a_half_point_pairing_allocated_bye_bars_another():
    rounds = "1 1-0 3, 4 0-1 2, 5 U", "2 0-1 1, 3 1-0 5, 4 U"
    position = event(5, *rounds, scoring=Scoring(pairing_allocated_bye="0.5"), system=NAME)
    assert shown(pair(position)) == "3-2 5-4 bye 1"


def test_a_full_point_bye_does_not_bar_the_bye():
    position = event(3, "1 -- 2, 3 F", system=NAME)
    assert explain(position).why_not(3, bye=True).kind != "illegal"
    assert explain(position, system="dutch").why_not(3, bye=True).rule == "C2"


def test_a_bracket_that_strands_the_rest_collapses_them():
    position = on_scores(3, 3, 2, 2, 1, 0, apart=[(3, 6), (4, 6), (5, 6)])
    groups = explain(position).groups
    assert [(it.moved_down, it.residents) for it in groups] == [
        ((), (1, 2)),
        ((1, 2), (3, 4, 5, 6)),
    ]
    assert pairs_of(position) == [[1, 3], [2, 6], [4, 5]]


@pytest.mark.usefixtures("no_thresholds")
def test_small_events_are_paired_as_the_handbook_enumerates():
    rounds = collapsed = dead_ends = 0
    for seed in range(560):
        for position in positions(seed, 9, pair, by_hand=seed % 3 / 3, system=NAME):
            literal = literal_dutch_2017.RoundPairing(position)
            expected = literal.answer()
            assert answer(position) == expected, seed
            rounds += 1
            collapsed += literal.collapsed
            dead_ends += expected is None
    assert rounds >= 2000
    assert min(collapsed, dead_ends) > 50


def test_the_shortcuts_change_nothing():
    for seed in range(30):
        for position in positions(seed, 70, pair, fewest_players=14, system=NAME):
            assert answer(position) == answer(position, shortcuts=False), seed


@pytest.mark.parametrize(
    ("chances", "club"),
    [(Chances(), range(33, 62)), (Chances(white_advantage=1000), range(0))],
    ids=["a weak club", "lopsided colours"],
)
def test_nor_does_settling_a_large_collapsed_bracket_in_parts(chances, club, monkeypatch):
    rng, rounds = Random(1), []
    position = Tournament(
        random_players(61, rng), total_rounds=7, forbidden=[Forbidden(club)], system=NAME
    )
    for _ in range(7):
        rounds.append(position)
        position = with_random_results(position.with_pairing(pair(position)), chances, rng)
    assert any("or fewer" in explain(it).groups[-1].text for it in rounds)
    monkeypatch.setattr(exchange, "_SMALL_REMAINDER", 0)
    quickly = [answer(it) for it in rounds]
    monkeypatch.setattr(exchange, "_SMALL_REMAINDER", 1000)
    assert quickly == [answer(it, shortcuts=False) for it in rounds]


def test_events_paired_by_bbppairings_5(shared):
    with tarfile.open(shared / "data/dutch/2017.tar.xz") as archive:
        files = {it.name: archive.extractfile(it).read() for it in archive if it.isfile()}
    assert len(files) == 500
    for name in sorted(files)[::5]:
        assert different_rounds(loads(files[name]).replace(system=NAME)) == [], name


@pytest.mark.parametrize(("name", "rounds"), [("2018-madrid-vega", 7), ("2026-budapest-a", 8)])
def test_real_opens_have_their_real_opponents(shared, name, rounds):
    played = read(shared / f"data/real-trf/{name}.trf")
    played = played.replace(total_rounds=played.total_rounds or rounds)

    def different(system):
        return [
            number
            for number in range(1, rounds + 1)
            if {frozenset(game[:2]) for game in played.round(number).games}
            != {frozenset(it[1:]) for it in pair(played.before_round(number), system).boards}
        ]

    assert (played.rounds_paired, different(NAME), different("dutch")) == (rounds, [], [rounds])
