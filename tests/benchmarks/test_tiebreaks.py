from collections import Counter

import pytest

from benchmarks import standings, tiebreaks
from upfloat.ranking import unplayed


@pytest.mark.parametrize("seed", range(10))
def test_values_and_ranks_are_those_of_gacrux(seed, tmp_path):
    compared = Counter()
    assert list(tiebreaks.differences(tiebreaks.case_of(seed), tmp_path, compared)) == []
    assert compared["values"] > 100


def test_a_wrong_rule_is_caught(monkeypatch, capsys):
    monkeypatch.setattr(unplayed, "LATEST", "never")
    assert tiebreaks.main(["--events", "2"]) == 1
    assert "BH of player" in capsys.readouterr().err


def test_the_speed_benchmark_compares_the_answers(capsys):
    standings.main(["--players", "20", "--largest", "40", "--repeats", "1"])
    assert "| Ranks unlike Gacrux's | at most 0 | 0 | met |" in capsys.readouterr().out


def test_koyas_limit_in_an_unfinished_round_robin_is_counted_apart(tmp_path):
    compared = Counter()
    assert list(tiebreaks.differences(tiebreaks.case_of(809), tmp_path, compared)) == []
    assert compared["koya"] == 11
