from pathlib import Path

import pytest

import upfloat
from upfloat.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
PLAYERS, RESULTS = str(EXAMPLES / "players.txt"), str(EXAMPLES / "results.txt")
CONVERT = ["convert", "--players", PLAYERS, "--results", RESULTS, "--system", "dutch"]


@pytest.mark.parametrize("form", ["trf", "trf16", "json"])
def test_by_suffix_or_by_format(form, tmp_path, capsys):
    path = tmp_path / f"event.{form}"
    expected = upfloat.read_typed(PLAYERS, RESULTS, system="dutch")
    assert main([*CONVERT, "-o", str(path)]) == 0
    assert upfloat.read(path) == expected
    assert upfloat.read(path).total_rounds is None
    assert main(["convert", str(path), "--format", form]) == 0
    assert capsys.readouterr().out == upfloat.dumps(expected, form) == path.read_bytes().decode()


def test_a_suffix_that_names_no_format(tmp_path, capsys):
    assert main([*CONVERT, "-o", str(tmp_path / "event.xlsx")]) == 3
    assert "does not say which format" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
