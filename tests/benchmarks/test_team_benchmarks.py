"""The benchmarks for teams run, and their checks can fail."""

from collections import Counter

import pytest

pytest.importorskip("resource", reason="the benchmarks need POSIX")

from benchmarks import team_conformance, teams
from tests.benchmarks.test_benchmarks import rows


def test_random_events_are_paired_as_gacrux_pairs_them(capsys):
    assert team_conformance.main(["--events", "12"]) == 0
    table = rows(capsys.readouterr().out)
    found = {row[0]: row[1] for row in table}
    assert ["Gacrux", found["Rounds"], "0", "0"] in table
    assert sum("colour preferences" in kind for kind in found) == 3
    assert "Rounds of events with Baku acceleration" in found


def test_a_planted_fault_is_laid_at_our_door(capsys):
    assert team_conformance.main(["--events", "1", "--seed", "2", "--plant"]) == 1
    first = next(row for row in rows(capsys.readouterr().out) if row[0] == "seed-2-round-1")
    assert first[-1] == "Gacrux"


def test_every_part_of_the_timed_run_reports(capsys):
    sizes = "--teams", "7", "--growth", "6", "9", "--group", "12"
    teams.main([*sizes, "--rounds", "1", "--repeats", "1"])
    verdicts = {row[0]: row[-1] for row in rows(capsys.readouterr().out)}
    assert verdicts["Rounds without the same answer"] == "met"
    assert {"olympiad-2010, from 6 to 9 teams: process", "Slowest group of 12"} <= verdicts.keys()


def test_the_hard_groups_are_whole_scoregroups():
    for kind, event in teams.hard_groups(20, 1):
        assert max(Counter(event.entrants.scores().values()).items())[1] == 20, kind
