from collections import defaultdict
from itertools import product
from math import prod, sqrt
from random import Random

import pytest

import upfloat
from upfloat import Game, InputError, LimitError, Player, Round, Tournament, forecast
from upfloat.analysis.forecast import _wilson, usual_runs
from upfloat.analysis.forecast.play_out import PlayOut
from upfloat.analysis.simulate import random_players
from upfloat.model.system import SYSTEMS

RESULTS = ("1-0", "1/2-1/2", "0-1")


def field(count, **settings):
    return Tournament([Player(n, f"P{n}") for n in range(1, count + 1)], **settings)


def running(players, open_boards, seed=1, result="*"):
    """An open in its third round of five, and the games that are still going."""
    whole = upfloat.simulate(players, 5, seed)
    event = whole.before_round(4)
    games = event.round(3).games[:open_boards]
    return event.with_results(3, {game.white: result for game in games}), games


def odds(lead):
    """The model as the manual gives it."""
    expected = 0.5 + (lead + 35) / (2 * sqrt((lead + 35) ** 2 + 320**2))
    draw = 0.7 * min(expected, 1 - expected)
    return dict(zip(RESULTS, (expected - draw / 2, draw, 1 - expected - draw / 2), strict=True))


def endings(event, games):
    tables = [odds(event.player(g.white).rating - event.player(g.black).rating) for g in games]
    for results in product(RESULTS, repeat=len(games)):
        ended = {game.white: result for game, result in zip(games, results, strict=True)}
        chance = prod(table[result] for table, result in zip(tables, results, strict=True))
        yield event.with_results(event.rounds_paired, ended), chance


def by_id(found):
    return {own.player.id: own for own in found.prospects}


@pytest.mark.parametrize(("players", "seed", "result"), [(11, 1, "*"), (16, 2, "?"), (25, 3, "*")])
def test_a_few_open_games_give_exact_chances_and_certain_boards(players, seed, result):
    event, games = running(players, 3, seed, result)
    chances, rounds = defaultdict(float), []
    for ended, chance in endings(event, games):
        pairing = upfloat.pair(ended)
        rounds.append({(board.white, board.black) for board in pairing.boards})
        for seat in (*rounds[-1], (pairing.bye, None)):
            chances[seat] += chance
    found = forecast(event, runs=1)
    assert (found.round, found.combinations) == (4, 27)
    assert set(found.boards) == set.intersection(*rounds) != set.union(*rounds)
    for player, own in by_id(found).items():
        assert own.bye == pytest.approx([chances[player, None]] * 3)
        for other in by_id(found):
            both = chances[player, other] + chances[other, player]
            assert own.opponents.get(other, [0] * 3) == pytest.approx([both] * 3)
            assert own.with_white.get(other, 0) == pytest.approx(chances[player, other])


def test_with_no_open_game_the_next_round_is_known():
    event, _ = running(15, 0)
    found, pairing = forecast(event, runs=1), upfloat.pair(event)
    assert found.combinations == 1
    assert set(found.boards) == {(board.white, board.black) for board in pairing.boards}


def test_many_open_games_are_sampled_and_nothing_is_certain():
    event, _ = running(30, 12)
    found = forecast(event, runs=20)
    assert found.combinations is None
    for player, own in by_id(found).items():
        assert all(it.low < it.high for it in (*own.opponents.values(), own.bye))
        plays = event.number(player) - 1 in event.to_be_paired(4)
        total = own.bye.chance + sum(it.chance for it in own.opponents.values())
        assert total == pytest.approx(int(plays))


def test_the_runs_agree_with_every_ending_of_a_last_round():
    event = Tournament(random_players(6, Random(4)), total_rounds=1)
    event = event.with_pairing(upfloat.pair(event))
    firsts = defaultdict(float)
    for ended, chance in endings(event, event.round(1).games):
        firsts[upfloat.standings(ended, "RTNG/R")[0].player.id] += chance
    found = forecast(event, "RTNG/R", runs=2000)
    assert (found.round, found.boards) == (None, ())
    for player, own in by_id(found).items():
        assert own.first.chance == pytest.approx(firsts[player], abs=0.035)


@pytest.mark.parametrize("system", [name for name, it in SYSTEMS.items() if not it.for_teams])
@pytest.mark.parametrize("players", [7, 8])
def test_the_chances_add_up_in_every_system(system, players):
    rounds = None if "robin" in system or system == "knockout" else 3
    event = field(players, system=system, total_rounds=rounds)
    event = event.replace(players=[player._replace(rating=1800) for player in event.players])
    for state in (event, event.with_pairing(upfloat.pair(event))):
        found = forecast(state, runs=20)
        assert found.dead_ends == 0
        assert sum(own.first.chance for own in found.prospects) == pytest.approx(1)
        assert sum(own.top.chance for own in found.prospects) == pytest.approx(3)


def test_unrated_players_are_taken_as_equal():
    found = forecast(field(4, total_rounds=3), runs=20)
    assert any("all players are assumed to be equally strong" in note for note in found.notes)


def test_a_decided_leader_and_the_wilson_interval():
    event = field(4, total_rounds=3, adjustments=[upfloat.Adjustment(4, 5, 0)])
    leader, *rest = forecast(event, runs=100).prospects
    assert leader.player.id == 4
    assert leader.first == pytest.approx((1, 0.963, 1), abs=1e-3)
    assert rest[0].first == pytest.approx((0, 0, 0.037), abs=1e-3)


def test_a_dead_end_is_counted_and_a_shared_rank_is_split():
    event = field(2, rounds=[Round([Game(1, 2, "1/2-1/2")])], total_rounds=2)
    found = forecast(event, runs=5)
    assert (found.dead_ends, found.boards) == (5, ())
    assert [(own.first.chance, own.top.chance) for own in found.prospects] == [(0.5, 1)] * 2
    assert found.notes[0] == "Round 2 cannot be paired."


def test_a_knockout_replays_level_matches_past_its_stated_rounds():
    event = field(2, rounds=[Round([Game(1, 2)])], system="knockout", total_rounds=1)
    found = forecast(event, runs=1)
    assert by_id(found)[1].opponents[2].chance == pytest.approx(odds(0)["1/2-1/2"])
    winners = {forecast(event, runs=1, seed=seed).prospects[0].first.chance for seed in range(20)}
    assert winners == {1}


def test_a_knockout_match_that_a_draw_would_end_may_still_go_on():
    event = field(2, rounds=[Round([Game(1, 2, "1-0")]), Round([Game(2, 1)])], system="knockout")
    assert by_id(forecast(event, runs=1))[1].opponents[2].chance == pytest.approx(odds(0)["1-0"])


def test_a_knockout_that_waits_for_an_absent_player_is_a_dead_end():
    event = field(2, system="knockout").with_bye(1, 2, "zero-point")
    assert forecast(event, runs=3).dead_ends == 3


def test_a_round_robin_is_certain_however_many_games_are_open():
    event = field(24, system="round-robin")
    found = forecast(event.with_pairing(upfloat.pair(event)), runs=1)
    assert (found.round, found.combinations, len(found.boards)) == (2, 1, 12)


def test_booked_byes_and_withdrawals_are_kept():
    players = [*field(7).players, Player(8, last_round=0)]
    event = Tournament(players, total_rounds=2).with_bye(1, 7, "zero-point")
    found = by_id(forecast(event.with_bye(2, 7, "zero-point"), runs=50))
    assert [(found[n].opponents, found[n].top.chance) for n in (7, 8)] == [({}, 0)] * 2


def test_unrated_players_among_rated_ones():
    event = Tournament([Player(1, rating=1500), Player(2)], total_rounds=1)
    assert any("assumed to have a rating of 1500" in note for note in forecast(event, runs=1).notes)
    assert forecast(event, runs=50, unrated=2500).prospects[0].player.id == 2


def test_only_the_seed_decides_whatever_the_order_of_the_work():
    def backwards(work, batches):
        assert len(batches) != 1
        return reversed([work(batch) for batch in reversed(batches)])

    event, _ = running(30, 12)
    steps = []
    found = forecast(event, runs=40, progress=lambda *step: steps.append(step))
    assert found == forecast(event, runs=40, spread=backwards)
    assert found.prospects != forecast(event, runs=40, seed=1).prospects
    assert steps[0] < steps[-1] == (40, 40)


@pytest.mark.parametrize(
    ("event", "options", "error", "words"),
    [
        (field(4), {}, InputError, "Give the number of rounds"),
        (field(1, total_rounds=1), {}, InputError, "two players"),
        (field(10_001, total_rounds=1), {}, LimitError, "10,000"),
        (field(2, rounds=[Round([Game(1, 2, "1-0")])], total_rounds=1), {}, InputError, "is over"),
        (field(2, rounds=[Round([Game(1, 2, "1-0")])], system="knockout"), {}, InputError, "over"),
        (field(4, total_rounds=2), {"top": 5}, InputError, "from 1 to 4"),
        (field(4, total_rounds=2), {"runs": 0}, InputError, "number of runs"),
        (field(4, total_rounds=2), {"runs": 10**7}, LimitError, "1,000,000"),
        (field(4, total_rounds=2), {"seed": "x"}, InputError, "seed"),
        (field(4, total_rounds=2), {"tiebreaks": "XYZ"}, InputError, "XYZ"),
        ("open.trf", {}, InputError, "takes a Tournament"),
    ],
)
def test_refusals(event, options, error, words):
    with pytest.raises(error, match=words):
        forecast(event, **options)


@pytest.mark.parametrize("seed", range(12))
def test_a_run_ranks_as_the_standings_do(seed):
    event = upfloat.simulate(12, 3, seed)
    last = event.round(3).games[-1]
    found = forecast(event.with_results(3, {last.white: "*"}), top=5, runs=1)

    def shares(result):
        ranks = {
            row.player.id: row.rank
            for row in upfloat.standings(event.with_results(3, {last.white: result}))
        }
        level = list(ranks.values()).count
        return {player: max(0, min(1, (6 - rank) / level(rank))) for player, rank in ranks.items()}

    assert {player: own.top.chance for player, own in by_id(found).items()} in map(shares, RESULTS)


def test_each_estimate_so_far_is_that_of_its_runs_and_watching_changes_nothing():
    event, _ = running(30, 12)
    seen = []
    assert forecast(event, runs=100, so_far=seen.append) == forecast(event, runs=100)
    assert len(seen) > 1
    assert [step.runs for step in seen] == sorted({step.runs for step in seen} - {100})
    for step in seen:
        shorter = forecast(event, runs=step.runs)
        assert [own[:4] for own in step.prospects] == [own[:4] for own in shorter.prospects]
        assert (step.round, step.boards) == (None, ())


@pytest.mark.parametrize(("players", "rounds"), [(300, 1), (300, 22), (1000, 9)])
def test_by_default_any_chance_is_within_three_points(players, rounds):
    runs = usual_runs(field(players, total_rounds=rounds))
    for chance, low, high in (_wilson(hits, runs) for hits in range(runs + 1)):
        assert chance - 0.025 < low <= high < chance + 0.025  # which leaves room for rounding


def test_the_default_for_a_larger_event_is_fewer_runs():
    assert usual_runs(field(10_000, total_rounds=9)) == 100
    assert forecast(field(300, rounds=[Round([Game(1, 2)])], total_rounds=1)).runs == 1600


@pytest.mark.parametrize("system", [name for name, spec in SYSTEMS.items() if not spec.for_teams])
def test_a_play_out_is_paired_as_a_checked_event_is(system):
    spec, rng = SYSTEMS[system], Random(3)
    rounds = None if spec.is_predetermined or spec.is_knockout else 6
    start = Tournament(random_players(15, rng), system=system, total_rounds=rounds)
    if rounds:
        start = start.with_bye(3, start.players[0].id, "half-point")
        start = start.with_bye(4, start.players[0].id, "half-point")
    shared = PlayOut.of(start)
    for _run in range(2):
        checked, played = start, shared
        for number in range(1, (rounds or 3) + 1):
            pairing = upfloat.pair(checked)
            assert upfloat.pair(played) == pairing
            results = [upfloat.Result(rng.choice(RESULTS)) for _ in pairing.boards]
            whites = [board.white for board in pairing.boards]
            by_white = dict(zip(whites, results, strict=True))
            checked = checked.with_pairing(pairing).with_results(number, by_white)
            played = played.with_played(pairing, results)
        assert checked.rounds == played.rounds
