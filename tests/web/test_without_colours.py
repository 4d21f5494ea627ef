"""Where the system gives no colours, no table for people names one."""

import re

import pytest

from tests.desk.test_printouts import job_of, made, rows
from tests.desk_events import Arbiter, stored
from tests.paper import pages
from tests.wall_chart import event
from tests.web.client import words
from tests.web.phones import link_of
from tests.web.test_public import crawl
from upfloat.analysis.forecast import forecast
from upfloat.cli import main
from upfloat.desk.output.printouts import PRINTOUTS
from upfloat.reports.forecast import forecast_report
from upfloat.reports.text import as_text

COLOUR = re.compile(r"\b(white|black|colour)\b", re.IGNORECASE)
SIMPLE = event(5, "1 1-0 2, 3 = 4, 5 U", "1 0-1 5, 3 * 2, 4 U", system="simple")


def test_no_public_page_or_link_names_a_colour(folder, hall):
    file = stored(folder, SIMPLE)
    Arbiter(file)("set-hall", is_open=True)
    for name, page in crawl(hall).items():
        if "why" not in name:
            assert not COLOUR.search(re.sub("<[^>]*>", " ", page)), name
            assert 'class="colour' not in page, name
    assert "Table 2 Player Player 3 Opponent Player 2" in words(hall.get(link_of(file, 3)))


@pytest.mark.parametrize("name", PRINTOUTS)
def test_no_printout_names_a_colour(name):
    assert not COLOUR.search(" ".join(pages(made(name, job_of(SIMPLE, is_finished=True)))))


def test_the_command_line_names_none_and_programs_keep_their_keys(tmp_path, capsys):
    (players := tmp_path / "players.txt").write_text("Ana\nBen\n", "utf-8")
    assert main(["pair", "--players", str(players)]) == 0
    assert "Board No. Player Pts Result No. Opponent Pts" in " ".join(
        capsys.readouterr().out.split()
    )
    assert main(["pair", "--players", str(players), "--format", "csv"]) == 0
    assert capsys.readouterr().out.startswith("board,white_number,white_name,")
    assert rows("names", job_of(SIMPLE))[0]["colour"] == "White"


@pytest.mark.parametrize("player", [None, 1])
def test_the_tables_of_a_forecast_name_none(player):
    report = forecast_report(SIMPLE, forecast(SIMPLE, runs=20), player)
    tables = as_text(report._replace(footer=()))
    assert "possible opponents" in tables
    assert not COLOUR.search(tables)
