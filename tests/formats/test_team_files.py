"""Team events survive every format, and other programs' files of them are read right."""

import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from tests.formats.team_events import any_team_event
from upfloat import InputError, Match, Player, Round, Team, TeamRules, Tournament, pair, standings
from upfloat.errors import LimitError
from upfloat.formats import FORMATS, dumps, loads, read
from upfloat.model import TeamAdjustment
from upfloat.model.team.checks import doubts

SAMPLES = Path(__file__).parent / "samples"
CUP = read(SAMPLES / "teams.json")
WITH_TOTALS = ["real-trf/trial-2024-fide-trf25-teams.trf", "tiebreak-exercises/team-swiss.trf"]
WITH_013 = {"real-trf/2010-armstrong-team-league.trf": 8, "real-trf/2024-crete-team-swiss.trf": 6}


@pytest.mark.parametrize("format", FORMATS)
def test_any_team_event_is_read_back_unchanged_and_without_a_repair(format):
    for seed in range(100):
        event = any_team_event(seed)
        back = loads(dumps(event, format).encode())
        assert back == event, seed
        repairs = [note for note in back.notes if "has no teams" not in note]
        assert len(repairs) == len(doubts(event)), seed


@pytest.mark.parametrize(
    ("name", "format"), [("teams-2026.trf", "trf"), ("teams-trf16.trf", "trf16")]
)
def test_the_samples_are_what_we_write_and_read(name, format):
    assert dumps(CUP, format).encode() == (SAMPLES / name).read_bytes()
    assert read(SAMPLES / name) == CUP


def test_team_records_among_the_other_records_of_json_stay_there():
    event = loads('{"players": ["Ann"], "details": {"other_records": ["310 Rooks"]}}')
    assert (event.teams, event.details.other_records) == ((), ("310 Rooks",))


@pytest.mark.parametrize("name", WITH_TOTALS)
def test_real_files_give_the_totals_that_they_state(shared, name):
    path = shared / "data" / name
    lines = [line for line in path.read_text("utf-8").splitlines() if line.startswith("310")]
    stated = {int(it[4:7]): (Fraction(it[54:60]), Fraction(it[61:67])) for it in lines}
    event = read(path)
    assert event.team_scores() == stated
    assert list(event.notes) == doubts(event)
    assert "\r\n801 " not in dumps(event)
    assert [loads(dumps(event, format)) for format in FORMATS] == [event] * 3


@pytest.mark.parametrize(("name", "boards"), WITH_013.items())
def test_real_files_with_013_give_teams_their_players_points(shared, name, boards):
    event = read(shared / "data" / name)
    scores, teams = event.scores(), event.team_scores()
    assert event.team_rules == TeamRules(boards)
    assert any(f"the {boards} boards" in note for note in event.notes)
    assert {it.id: sum(map(scores.get, it.players)) for it in event.teams} == {
        team: both[1] for team, both in teams.items()
    }


def test_a_custom_team_swiss_has_standings_but_is_not_paired_unasked():
    event = loads(dumps(CUP).replace("FIDE_TEAM_TYPEA_MP_GP", "CUSTOM_TEAM_SWISS_GP"))
    assert event.team_rules.primary == "game points"
    assert len(standings(event)) == 5
    with pytest.raises(InputError, match=r"CUSTOM_TEAM_SWISS_GP.*Choose one of"):
        pair(event, adjourn=True)


def test_a_trf_holds_999_teams():
    with pytest.raises(LimitError, match="999 teams"):
        dumps(Tournament([], teams=map(Team, range(1000)), team_rules=TeamRules()))


def test_an_individual_file_imports_nothing_about_teams():
    code = "import sys, upfloat; [*map(upfloat.read, sys.argv[1:])]; print(*sys.modules)"
    files = SAMPLES / "trf-2026.trf", SAMPLES / "version-1.json"
    modules = subprocess.check_output(
        [sys.executable, "-c", code, *files], encoding="utf-8"
    ).split()
    assert "upfloat.formats.trf.reader" in modules
    assert [it for it in modules if "formats" in it and "teams" in it] == []


def played_event(seed):
    """With reserves, empty and forfeited boards, a forfeited match, byes and a penalty."""
    rng = random.Random(seed)
    teams = [Team(n, f"Team {n}", tuple(range(6 * n - 5, 6 * n + 1))) for n in range(1, 11)]
    event = Tournament(
        [Player(n, f"Player {n}", 2400 - n) for n in range(1, 61)],
        teams=teams,
        team_rules=TeamRules(win=rng.choice([2, 3])),
        team_adjustments=[TeamAdjustment(3, -1, Fraction(-1, 2), 2)],
        total_rounds=5,
        initial_colour="white",
    )
    for number in range(1, 5):
        order = [1 + (number + n) % 10 for n in range(10)]
        matches = [Match(order[n], order[7 - n]) for n in range(4)]
        event = event.replace(rounds=[*event.rounds, Round(matches=matches)])
        event = event.with_bye(number, order[8], "pairing-allocated")
        event = event.with_bye(
            number, order[9], rng.choice(["half-point", "full-point", "zero-point"])
        )
        unplayed = matches.pop()
        event = event.with_lineup(number, unplayed.white).with_lineup(number, unplayed.black)
        results = {unplayed.white: rng.choice(["+-", "-+", "--"])}
        for match in matches:
            boards = rng.choices(["1-0", "0-1", "1/2-1/2", "+-"], k=4)
            lineups = [sorted(rng.sample(event.team(it).players, 4)) for it in match[:2]]
            if rng.random() < 0.3:
                lineups[1][2], boards[2] = None, "+-"
            elif rng.random() < 0.3:
                lineups[0].reverse()
            for team, lineup in zip(match[:2], lineups, strict=True):
                event = event.with_lineup(number, team, lineup)
            results[match.white] = boards
        event = event.with_match_results(number, results)
    return event


@pytest.mark.parametrize("seed", range(3))
def test_gacrux_reads_our_files_and_agrees_on_the_scores(seed, tmp_path):
    event, path = played_event(seed), tmp_path / "teams.trf"
    path.write_text(dumps(event), newline="", encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "gacrux.tiebreakchecker",
        "-i",
        path,
        "-dT",
        "-t",
        "MPTS",
        "GPTS",
    ]
    said = subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=60, check=False
    ).stdout
    rows = [row.split() for row in said.splitlines() if row[:1].isdigit()]
    assert {int(row[0]): tuple(map(Fraction, row[2:])) for row in rows} == event.team_scores(), said
