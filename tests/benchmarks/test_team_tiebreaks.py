from collections import Counter

import pytest

from benchmarks import team_tiebreaks
from upfloat.ranking import unplayed


@pytest.mark.parametrize("seed", range(8))
def test_values_and_ranks_are_those_of_gacrux(seed, tmp_path):
    compared = Counter()
    assert list(team_tiebreaks.differences(team_tiebreaks.case_of(seed), tmp_path, compared)) == []
    assert compared["values"] > 20


@pytest.mark.parametrize(
    ("seed", "cause"), [(110, "fore"), (196, "boards"), (267, "koya"), (270, "unanswered")]
)
def test_known_differences_are_counted_apart(seed, cause, tmp_path):
    compared = Counter()
    assert list(team_tiebreaks.differences(team_tiebreaks.case_of(seed), tmp_path, compared)) == []
    assert compared[cause]


def test_a_wrong_rule_is_caught(monkeypatch, capsys):
    monkeypatch.setattr(unplayed, "LATEST", "never")
    assert team_tiebreaks.main(["--events", "2"]) == 1
    assert "BH:GP of team" in capsys.readouterr().err
