"""CSV files as spreadsheets open them."""

import csv
import io

import pytest

import upfloat
from upfloat import Player, Tournament
from upfloat.cli import main


def csv_file(tmp_path, name, command="standings"):
    event = Tournament([Player(1, name), Player(2, "Cy")], total_rounds=1, initial_colour="white")
    upfloat.write(event, tmp_path / "event.json")
    assert main([command, str(tmp_path / "event.json"), "-o", str(tmp_path / "table.csv")]) == 0
    return (tmp_path / "table.csv").read_bytes()


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("name", ["=1+1", "Bo;=1+1;x", "Bo; @A1", 'Bo;"+1', "Bo\t-1", "Bo,=1+1"])
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_uses(tmp_path, name, separator):
    text = csv_file(tmp_path, name).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))] == []


@pytest.mark.parametrize("command", ["standings", "crosstable", "pair"])
def test_a_file_says_that_it_is_utf_8_and_keeps_ordinary_names(tmp_path, command):
    content = csv_file(tmp_path, "Müller-Løw; Jo", command)
    assert content.startswith(b"\xef\xbb\xbf")
    assert "Müller-Løw; Jo" in content.decode()
