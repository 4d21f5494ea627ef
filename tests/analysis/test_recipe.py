"""What FIDE's checklist asks of a generator."""

import os
from collections import Counter
from math import sqrt
from pathlib import Path

import pytest

from upfloat import ByeKind, InputError, Result, Scoring, check, dumps, loads, read, simulate
from upfloat.analysis.chances import ODD_RESULTS
from upfloat.analysis.simulate.recipe import RATES, Recipe, set_up
from upfloat.cli import main
from upfloat.model.system import SYSTEMS
from upfloat.pairing.acceleration import virtual_points

NOTHING = dict.fromkeys(RATES, 0) | {"acceleration": "none", "scoring": Scoring(), "tiebreaks": ()}


def games_of(event):
    return [game for held in event.rounds for game in held.games]


def counts(event):
    games = games_of(event)
    byes = Counter(bye.kind for held in event.rounds for bye in held.byes)
    return {
        "draws": sum(game.result is Result.DRAW for game in games),
        "forfeits": sum(game.result.is_forfeit for game in games),
        "unusual_results": sum(game.result in ODD_RESULTS for game in games),
        "unrated_games": sum(not game.rated for game in games),
        "half_point_byes": byes[ByeKind.HALF_POINT],
        "zero_point_byes": byes[ByeKind.ZERO_POINT],
        "full_point_byes": byes[ByeKind.FULL_POINT],
        "withdrawals": sum(player.last_round is not None for player in event.players),
        "late_entries": sum(player.first_round > 1 for player in event.players),
    }


@pytest.mark.parametrize("name", RATES)
def test_each_chance_brings_its_own_thing_at_its_rate(name):
    event = simulate(600, 2, 1, ratings=[2000] * 600, **NOTHING | {name: 0.2})
    expected = 0.2 * (1200 if name.endswith("byes") else 600)
    found = counts(event)
    assert abs(found.pop(name) - expected) < 4 * sqrt(expected)
    assert not any(found.values())


@pytest.mark.parametrize(
    ("difference", "expected"), [(0, 0.5), (100, 0.64), (200, 0.76), (400, 0.92), (600, 0.98)]
)
@pytest.mark.parametrize("draws", [0, 0.5])
def test_scores_are_those_of_the_rating_table(difference, expected, draws):
    games = 4000
    ratings = [2000 + difference, 2000] * games
    event = simulate(None, 1, difference, ratings=ratings, **NOTHING | {"draws": draws})
    scores = event.scores()
    margin = 3 * sqrt(expected * (1 - expected) / games)
    assert abs(sum(scores[top] for top in range(1, games + 1)) / games - expected) < margin
    assert abs(sum(scores[game.white] for game in games_of(event)) / games - 0.5) < 0.024


def test_what_is_not_given_is_drawn():
    starts = [set_up(Recipe(seed=seed)) for seed in range(60)]
    events = [event for event, _, _ in starts]
    assert {event.total_rounds for event in events} == set(range(5, 16))
    assert all(3 * event.total_rounds <= len(event.players) <= 215 for event in events)
    assert {event.acceleration for event in events} == {None, "baku", "classic"}
    assert len({event.scoring for event in events}) == 3
    for values in (
        [len(event.players) for event in events],
        [event.players[0].rating for event in events],
        [event.tiebreaks for event in events],
        *list(zip(*(chances for _, chances, _ in starts), strict=True))[:7],
    ):
        assert len(set(values)) > 40


def test_a_size_alone_is_the_ordinary_open_unless_varied():
    assert (simulate(20, 3, 1).tiebreaks, bool(simulate(20, 3, 1, varied=True).tiebreaks)) == (
        (),
        True,
    )


@pytest.mark.parametrize("system", [name for name, it in SYSTEMS.items() if not it.for_teams])
@pytest.mark.parametrize("seed", range(3))
def test_a_varied_event_obeys_the_rules_and_its_ranks_hold(system, seed):
    event = loads(dumps(simulate(17 + seed, None, seed, system=system)))
    found = check(event)
    assert found.agrees
    assert (found.ranks, bool(event.tiebreaks)) == ("agree", system != "knockout")


def test_the_rules_that_are_given_are_kept():
    event = simulate(
        30, 7, 4, ratings=range(1800, 1901), acceleration="baku", tiebreaks=["BH/C1", "ARO"]
    )
    assert all(1800 <= player.rating <= 1900 for player in event.players)
    assert (bool(virtual_points(event)), event.tiebreaks) == (True, ("BH/C1", "ARO"))
    assert len(set(event.stated_ranks.values())) > len(set(event.scores().values()))
    assert check(loads(dumps(event))).ranks == "agree"
    listed = simulate(None, 1, 0, ratings=[1500, 0, 2100])
    assert [player.rating for player in listed.players] == [2100, 1500, None]


def test_a_model_is_imitated_but_for_what_is_given():
    model = simulate(300, 4, 1, **NOTHING | {"draws": 0.6, "forfeits": 0.2, "withdrawals": 0.05})
    before, after = counts(model), counts(simulate(None, None, 2, like=model))
    assert all(abs(after[name] - count) <= 4 * sqrt(count) for name, count in before.items())
    smaller = simulate(12, None, 2, like=model, forfeits=0)
    assert (len(smaller.players), smaller.rounds_paired, counts(smaller)["forfeits"]) == (12, 4, 0)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"forfeits": 5}, "chance of forfeits is 5"),
        ({"half_point_byes": "1%"}, "chance of half-point byes"),
        ({"ratings": [2000, 1900]}, "2 ratings for 10 players"),
        ({"ratings": range(2000, 1000)}, "from the lowest to the highest"),
        ({"ratings": 2000}, "from the lowest to the highest"),
        ({"ratings": range(10**12)}, "from 0 to 9999"),
        ({"scoring": "3,1,0"}, "Scoring"),
        ({"like": "open.trf"}, "The model must be"),
        ({"acceleration": "fast"}, "acceleration is 'fast'"),
        ({"acceleration": "baku", "scoring": Scoring(3, 1)}, "worth two draws"),
        ({"acceleration": "baku", "system": "simple"}, "does not allow"),
        ({"tiebreaks": ["BX"]}, "no tie-break 'BX'"),
        ({"late_entries": 0.1, "system": "round-robin"}, "has no late entries"),
    ],
)
def test_a_bad_option_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        simulate(10, 3, 0, **options)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda options: (main(["simulate", *options.split()]), capsys.readouterr().err)


def test_the_command_varies_and_records_its_seed(run):
    seed = run("--players 12 -o one.trf")[1].split()[-1].rstrip(".")
    assert run(f"--players 12 --seed {seed} -o two.trf") == (0, "")
    run("--players 12 -o other.trf")
    assert read("one.trf") == read("two.trf") != read("other.trf")
    assert read("one.trf").name.endswith(seed)


def test_the_command_passes_its_options_on(run):
    options = "--ratings 1600-2400 --forfeits 5% --draws 0,2 --scoring 3-1-0-1 --tiebreaks BH,SB"
    assert run(f"--players 20 --seed 1 {options} --acceleration Classic -o one.trf") == (0, "")
    assert read("one.trf") == simulate(
        20,
        None,
        1,
        ratings=range(1600, 2401),
        forfeits=0.05,
        draws=0.2,
        scoring=Scoring(3, 1, pairing_allocated_bye=1),
        tiebreaks=["BH", "SB"],
        acceleration="classic",
    )
    assert run("--like one.trf --tiebreaks none -o two.trf --seed 1")[0] == 0
    assert (read("two.trf").scoring.win, read("two.trf").tiebreaks) == (3, ())


def test_many_events_go_on_past_a_dead_end(run):
    status, said = run("--players 6 --rounds 4 --seed 0 --count 40 -o open.trf")
    assert (status, len(os.listdir()) + said.count("gives no file")) == (1, 40)
    last = max(Path().iterdir(), key=lambda path: int(path.stem.removeprefix("open-")))
    assert read(last) == simulate(6, 4, int(last.stem.removeprefix("open-")))


@pytest.mark.parametrize(
    "options",
    [
        "--forfeits 5",
        "--draws nan",
        "--ratings high",
        "--scoring 1,0",
        "--scoring 0,0,0",
        "--count 0",
    ],
)
def test_the_command_refuses_a_slip(run, options):
    assert (run(f"{options} -o open.trf")[0], os.listdir()) == (3, [])
