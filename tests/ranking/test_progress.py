"""A round counts from its first result, and every table shows one set of points."""

from random import Random

import pytest

import upfloat
from upfloat import Player, Result, Tournament
from upfloat.model.details import Details
from upfloat.model.system import SYSTEMS
from upfloat.model.team import Team, TeamRules
from upfloat.ranking.counted_points import counted_points
from upfloat.ranking.progress import last_round_begun
from upfloat.ranking.tiebreaks import PLAYERS, TEAMS, TIEBREAKS

RESULTS = ("1-0", "0-1", "1/2-1/2", "1-0", "0-1", "+-")
MATCH_RESULTS = (["1-0", "1-0"], ["0-1", "1/2-1/2"], ["1-0", "0-1"], "2-0", "-+")


def field(count, **settings):
    return Tournament([Player(n, f"P{n}", 2100 - 20 * n) for n in range(1, count + 1)], **settings)


def teams(count, **settings):
    listed = [Team(n, f"T{n}", (2 * n - 1, 2 * n)) for n in range(1, count + 1)]
    return field(2 * count, teams=listed, team_rules=TeamRules(2), **settings)


def paired(event):
    return event.with_pairing(upfloat.pair(event))


def with_results(event, rng):
    number = event.rounds_paired
    whites = [game.white for game in event.entrants.unfinished(number)]
    if event.team_rules:
        return event.with_match_results(number, {w: rng.choice(MATCH_RESULTS) for w in whites})
    results = RESULTS[:2] if event.system == "knockout" else RESULTS
    return event.with_results(number, {white: rng.choice(results) for white in whites})


def withdrawn(event, entrant):
    kind = "teams" if event.team_rules else "players"
    listed = [
        each._replace(last_round=event.rounds_paired) if each.id == entrant else each
        for each in getattr(event, kind)
    ]
    return event.replace(**{kind: listed})


def rows(table):
    return [(row.rank, row.player.id, row.points, row.values) for row in table]


@pytest.mark.parametrize("system", SYSTEMS)
def test_pairing_a_round_moves_no_rank_under_any_system_and_tie_breaks(system):
    is_of_teams = SYSTEMS[system].for_teams
    left_out = PLAYERS if is_of_teams else TEAMS
    usable = [name for name, tiebreak in TIEBREAKS.items() if tiebreak.only_for != left_out]
    usable = [name for name in usable if not TIEBREAKS[name].boards]
    for seed in range(4):
        rng = Random(f"{system} {seed}")
        rounds = 4 if SYSTEMS[system].is_swiss else None
        event = (teams if is_of_teams else field)(11 + seed, system=system, total_rounds=rounds)
        for number in range(1, 5):
            tiebreaks = rng.sample(usable, 6)
            before, event = event, paired(event)
            expected = rows(upfloat.standings(before, tiebreaks))
            assert rows(upfloat.standings(event, tiebreaks)) == expected
            assert rows(upfloat.standings(event, tiebreaks, after=number)) == expected
            event = with_results(event, rng)
            table = upfloat.standings(event)
            assert table.after == number
            assert counted_points(event) == {row.player.id: row.points for row in table}
            if number == 1 and seed % 2 and system != "knockout":
                event = withdrawn(event, rng.randint(1, 11))


def test_a_round_counts_from_its_first_result_even_if_that_is_a_forfeit():
    event = paired(with_results(paired(field(7, total_rounds=3)), Random(1)))
    assert last_round_begun(event) == 1
    assert not upfloat.standings(event).open_games
    assert upfloat.standings(event, after=2).notes == (
        "Round 2 has no results yet, so it does not count here.",
    )
    white = event.round(2).games[0].white
    for result in (Result.DRAW, Result.WHITE_WINS_BY_FORFEIT, Result.ADJOURNED):
        assert upfloat.standings(event.with_results(2, {white: result})).after == 2


def test_a_team_round_counts_from_its_first_board_and_not_from_a_line_up():
    event = paired(teams(5, total_rounds=3))
    match = event.round(1).matches[0]
    event = event.with_lineup(1, match.white).with_lineup(1, match.black)
    assert upfloat.standings(event).after == upfloat.standings(event, individual=True).after == 0
    event = event.with_results(1, {event.round(1).games[0].white: "1-0"})
    assert upfloat.standings(event).after == 1


def test_annulled_games_are_in_nobody_s_points():
    event = paired(field(6, system="round-robin"))
    event = withdrawn(event.with_results(1, {1: "1-0", 2: "1-0", 3: "1/2-1/2"}), 6)
    assert counted_points(paired(event), 1) == {1: 0, 2: 1, 3: 0.5, 4: 0.5, 5: 0, 6: 0}


@pytest.mark.parametrize("start", ["", "some day", "2023"])
def test_the_first_round_s_date_gives_the_edition_if_the_start_date_does_not(start):
    details = Details(start_date=start, round_dates=("2023/03/01", "2023/09/02"))
    table = upfloat.standings(field(4, details=details))
    assert (table.edition, table.notes) == ("virtual", ())


def test_the_start_date_comes_before_the_first_round_s():
    details = Details(start_date="2024/09/01", round_dates=("2023/03/01",))
    assert upfloat.standings(field(4, details=details)).edition == "2024"
