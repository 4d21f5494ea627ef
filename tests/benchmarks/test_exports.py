"""Gacrux's checkers on the files of random events, and that the comparison can fail."""

from benchmarks import exports
from upfloat.formats.trf import ranks, writer


def test_gacrux_accepts_every_file_of_a_few_events(capsys):
    assert exports.main(["--events", "5"]) == 0
    said = capsys.readouterr().out
    assert said.count("| 5 | 5 |") == 4
    for feature in "Baku", "estimates", "late entries", "withdrawals", "a tie-break by rating":
        assert f"| {feature} |" in said


def test_ranks_that_ignore_the_tiebreaks_are_refused(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(
        ranks, "ranks_to_write", lambda _, scores, most: ranks.ranks_by_points(scores)
    )
    assert exports.main(["--events", "1", "--keep", str(tmp_path)]) == 1
    assert capsys.readouterr().out.count("| 1 | 0 |") == 4
    assert (tmp_path / "0-report.trf").exists()


def test_pairings_with_the_wrong_colours_are_refused(monkeypatch, capsys):
    add_game = writer._Table._add_game

    def turned_in_round_2(table, number, game):
        turned = game._replace(white=game.black, black=game.white)
        add_game(table, number, turned if number == 2 and game.result == "1/2-1/2" else game)

    monkeypatch.setattr(writer._Table, "_add_game", turned_in_round_2)
    assert exports.main(["--events", "1"]) == 1
    assert "refuses the pairings in report.trf" in capsys.readouterr().err
