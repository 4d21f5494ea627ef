from collections import Counter
from random import Random

import pytest

from upfloat import check, standings
from upfloat.analysis.simulate import (
    Chances,
    play_out,
    random_players,
    simulate,
    with_absences,
)
from upfloat.errors import InputError, LimitError, NoLegalPairingError
from upfloat.model import ByeKind, Forbidden, Result, Tournament
from upfloat.systems import pair

NO_ABSENCES = Chances(half_point_bye=0, zero_point_bye=0, withdrawal=0)


@pytest.fixture(scope="module")
def big_open():
    return simulate(301, 7, seed=1)


def entry_list(players, rounds, **options):
    return Tournament(random_players(players, Random(0)), total_rounds=rounds, **options)


def games_of(event):
    return [game for held in event.rounds for game in held.games]


def test_a_seed_gives_one_event_everywhere():
    event = simulate(8, 3, seed=7)
    assert [player.rating for player in event.players[:4]] == [2244, 2008, 1888, 1781]
    assert [game[:2] for game in event.round(3).games] == [(2, 1), (6, 4), (5, 7)]


def test_another_seed_gives_another_event():
    assert simulate(20, 3, seed=1).rounds != simulate(20, 3, seed=2).rounds


def test_the_event_is_finished_and_can_be_paired_again(big_open):
    assert big_open.rounds_paired == big_open.total_rounds == 7
    assert big_open.initial_colour is not None
    assert Result.PENDING not in {game.result for game in games_of(big_open)}
    for number, held in enumerate(big_open.rounds, 1):
        boards = pair(big_open.before_round(number)).boards
        assert [(b.white, b.black) for b in boards] == [(g.white, g.black) for g in held.games]


def test_the_higher_rated_player_usually_wins(big_open):
    results = Counter(
        game.result.outcomes[game.black < game.white].value for game in games_of(big_open)
    )
    assert results["win"] > 2 * results["loss"] > 0
    assert 0.1 < results["draw"] / results.total() < 0.35


def test_a_few_players_forfeit_ask_for_byes_and_withdraw(big_open):
    byes = [bye.kind for held in big_open.rounds for bye in held.byes]
    assert 0 < sum(game.result.is_forfeit for game in games_of(big_open)) < 50
    assert 0 < byes.count(ByeKind.HALF_POINT) < 60
    assert 0 < sum(player.last_round is not None for player in big_open.players) < 30


def test_progress_is_told_after_each_round():
    calls = []
    simulate(12, 3, seed=0, progress=lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((1, 3, 0), InputError, "number of players is 1"),
        (("8", 3, 0), InputError, "number of players is '8'"),
        ((8, 0, 0), InputError, "number of rounds is 0"),
        ((8, 3, -1), InputError, "seed is -1"),
        ((8, 3, None), InputError, "seed is None"),
        ((10**12, 3, 0), LimitError, "players"),
        ((8, 1000, 0), LimitError, "rounds"),
    ],
)
def test_bad_arguments_are_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        simulate(*arguments)


def test_an_unknown_system_is_refused():
    with pytest.raises(InputError, match="dutch"):
        simulate(8, 3, 0, system="danish")


def test_too_many_rounds_reach_a_dead_end():
    with pytest.raises(NoLegalPairingError):
        simulate(4, 9, seed=0)


def test_playing_out_follows_the_chances():
    chances = NO_ABSENCES._replace(draw=0, forfeit=0, white_advantage=10**6)
    event = play_out(entry_list(40, 3), chances, Random(0))
    assert [game.result for game in games_of(event)] == [Result.WHITE_WINS] * 60


def test_playing_out_keeps_what_was_arranged():
    club = tuple(range(1, 21, 2))[:8]
    start = entry_list(20, 4, forbidden=[Forbidden(club)]).with_bye(3, 2, ByeKind.FULL_POINT)
    event = play_out(start, Chances(), Random(0))
    assert not [game for game in games_of(event) if game.white in club and game.black in club]
    assert (2, ByeKind.FULL_POINT) in event.round(3).byes


def test_playing_out_needs_the_number_of_rounds():
    with pytest.raises(InputError, match="number of rounds"):
        play_out(entry_list(8, None), Chances(), Random(0))


def test_two_players_always_stay():
    event = with_absences(entry_list(9, 3), Chances(half_point_bye=1), Random(0))
    assert len(event.to_be_paired(1)) == 2


@pytest.mark.parametrize("seed", range(40))
def test_a_schedule_is_played_to_its_end(seed):
    knockout = simulate(9, 30, seed, system="knockout")
    assert knockout.rounds_paired == knockout.total_rounds < 30
    assert [row.rank for row in standings(knockout)[:2]] == [1, 2]
    round_robin = simulate(6, 5, seed, system="round-robin")
    assert [len(held.games) for held in round_robin.rounds] == [3] * 5
    assert check(round_robin).agrees
