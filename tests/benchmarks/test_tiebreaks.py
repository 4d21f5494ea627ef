from collections import Counter

import pytest

import upfloat
from benchmarks import standings, tiebreak_events, tiebreaks
from tests.ranking.charts import places, played, withdrawn
from upfloat.ranking import own_record, unplayed
from upfloat.ranking.result_table import ResultTable


def differences(case):
    counts = Counter()
    return list(tiebreaks.differences(case, counts)), counts


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("maker", [tiebreaks.our_case, tiebreaks.gacrux_case])
def test_values_and_ranks_are_those_of_gacrux(maker, seed, tmp_path):
    found, counts = differences(maker(seed, tmp_path))
    assert found == []
    assert counts["values"] > 100


def test_a_wrong_rule_is_caught(monkeypatch, capsys):
    monkeypatch.setattr(unplayed, "LATEST", "never")
    assert tiebreaks.main(["--events", "2"]) == 1
    assert "BH of number" in capsys.readouterr().err


def test_the_speed_benchmark_compares_the_answers(capsys):
    standings.main(["--players", "20", "--largest", "40", "--repeats", "1"])
    assert "| Ranks unlike Gacrux's | at most 0 | 0 | met |" in capsys.readouterr().out


@pytest.fixture
def seven(tmp_path):
    """Seven players, of whom G beats B, loses to C and withdraws."""
    event = played(
        "A B C D E F G",
        "B 0-1 G, C = F, D = E",
        "F = D, G 0-1 C, A = B",
        "C 0-1 A, D +- G, E = F",
        "G -+ E, A 1-0 D, B 1-0 C",
        "D 0-1 B, E = A, F +- G",
        "A = F, B 1-0 E, C = D",
        "E = C, F 1-0 B, G -+ A",
        system="round-robin",
        total_rounds=7,
    )
    trf = tiebreak_events.as_trf(withdrawn(event, "G", 2), "2026", tmp_path / "seven.trf")
    lists = (["DE", "WIN", "SB", "KS"], ["WON"])
    return tiebreaks.Case(trf, upfloat.read(trf), 7, "2026", None, lists)


def test_annulled_games_count_in_no_tiebreak_though_gacrux_gives_first_place_by_them(seven):
    table = upfloat.standings(seven.event, seven.lists[0])
    assert places(table).startswith("1.B 2.A ")
    assert [row.values for row in table[:2]] == [(0, 3, 6.75, 0.5), (0, 2, 7.25, 1)]
    theirs = tiebreaks.gacrux(seven, ["WIN", "SB"])
    assert [theirs[1], theirs[2]] == [(1, [3.5, 3, 11.25]), (2, [3.5, 3, 10.25])]
    found, counts = differences(seven)
    assert (found, counts["Annulled games"], counts["Forfeit wins"]) == ([], 1, 1)


def test_a_known_reading_excuses_no_other_fault_in_its_tiebreak(seven, monkeypatch):
    monkeypatch.setattr(own_record, "_is_game_won", lambda _, mark: mark.points > 0)
    assert any(text.startswith("WON of number") for text in differences(seven)[0])


def test_a_koya_limit_that_counts_the_annulled_games_is_caught(seven, monkeypatch):
    monkeypatch.setattr(ResultTable, "scheduled_games", 6)
    found, _ = differences(seven._replace(lists=(["KS/L+1"],)))
    assert found
    assert all(text.startswith("without the annulled games") for text in found)
