from collections import Counter

import pytest

from benchmarks import team_tiebreaks, tiebreaks
from upfloat.ranking import unplayed


def counts_of(seed, folder):
    counts = Counter()
    assert list(tiebreaks.differences(team_tiebreaks.team_case(seed, folder), counts)) == []
    return counts


@pytest.mark.parametrize("seed", range(4))
def test_values_and_ranks_are_those_of_gacrux(seed, tmp_path):
    assert counts_of(seed, tmp_path)["values"] > 20


@pytest.mark.parametrize(
    ("seed", "reading"),
    [(196, "Empty board"), (215, "No divisor"), (319, "Koya's limit"), (39, "Annulled games")],
)
def test_known_differences_are_counted_by_reading(seed, reading, tmp_path):
    assert counts_of(seed, tmp_path)[reading] == 1


def test_a_wrong_rule_is_caught(monkeypatch, capsys):
    monkeypatch.setattr(unplayed, "LATEST", "never")
    assert team_tiebreaks.main(["--events", "2"]) == 1
    assert "BH:GP of number" in capsys.readouterr().err
