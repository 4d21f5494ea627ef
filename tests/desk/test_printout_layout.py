"""Where things stand on the paper, in A4 and in Letter."""

import pytest

from tests.desk.test_printouts import job_of, made, named, rows
from tests.paper import pages, places
from tests.wall_chart import event
from upfloat import Player
from upfloat.desk.standings.tables import Choice
from upfloat.reports.links import Link, links_report
from upfloat.reports.pdf import as_pdf
from upfloat.reports.table import Column, Report, Table

pytestmark = pytest.mark.parametrize("paper", ["a4", "letter"])
POINTS_IN_A_MM = 72 / 25.4


def test_a_long_address_stands_beside_its_qr_code(paper):
    link = Link("Ana", "Scan this.", f"http://192.168.178.123:8065/link/{'spring-open-' * 6}")
    pdf = as_pdf(links_report("Open", "Links", [link]), "links", paper=paper).content
    end_of_code = places(pdf, "Ana")[0] + 34 * POINTS_IN_A_MM
    assert places(pdf, "http")[0] > end_of_code


def test_a_number_on_a_slip_stays_with_its_label(paper):
    for length in range(24, 38):
        job = job_of(named("Bo " + "n" * (length - 14) + " Fernandezz", "Cy"))
        pdf = made("slips", job, paper=paper)
        left, bottom, right, top = places(pdf, "No. 1")
        assert right - left > 17, length
        assert top - bottom < 10, length


def test_the_key_never_has_a_sheet_to_itself(paper):
    key = [f"Line {number} of the key" for number in range(6)]
    for count in [*range(36, 52, 2), *range(76, 90, 2)]:
        table = Table([Column("name", "Name")], [[f"Row {number}"] for number in range(count)])
        sheets = pages(as_pdf(Report(["Open", "Standings"], [table], key), paper=paper).content)
        assert f"Row {count - 2} Row {count - 1} {' '.join(key)}" in sheets[-1]
        assert count > 42 or len(sheets) == 1


def test_a_club_s_players_have_room_on_one_line(paper):
    players = [Player(n, f"Christina Lind{n}", club=f"School {n % 2}") for n in range(1, 9)]
    job = job_of(event(players, "1 1-0 2, 3 1-0 4, 5 1-0 6, 7 1-0 8"))
    pdf = made("standings", job._replace(choice=Choice("clubs")), paper=paper)
    bottoms = {round(places(pdf, f"Lind{number}")[1]) for number in (1, 3, 5, 7)}
    assert len(bottoms) == 1


def test_pairings_have_titles_and_federations_but_csv_keeps_its_columns(paper):
    players = [Player(1, "Ana", 2500, "GM", "NOR"), Player(2, "Bo", 2300, "WIM", "IND")]
    job = job_of(event(players, "1 * 2"))
    [sheet] = pages(made("pairings", job, paper=paper))
    assert "1 GM Ana NOR 2500 0 2 WIM Bo IND 2300 0" in sheet
    assert list(rows("pairings", job)[0])[:4] == [
        "board",
        "white_number",
        "white_name",
        "white_rating",
    ]


def test_a_column_is_in_the_same_place_on_every_card(paper):
    heads = [Column("opponent_name", "Opponent"), Column("result", "Result")]
    short = Table(heads, [["Al", "Won"], ["Bo", "Won"]], "First")
    long = Table(heads, [["Christina Lindqvist-Andersson", "Lost"], ["Di", "Drew"]], "Second")
    pdf = as_pdf(Report(["Open", "Cards"], [short, long]), "cards", paper=paper).content
    assert places(pdf, "Won")[0] == pytest.approx(places(pdf, "Lost")[0], abs=2)
    assert places(pdf, "Christina")[1] > places(pdf, "Di")[3]
    assert places(pdf, "Bo")[1] > places(pdf, "Second")[3]


def test_a_card_that_is_longer_than_a_page_repeats_its_heading_and_loses_no_row(paper):
    heads = [Column("round", "Round"), Column("opponent_name", "Opponent")]
    season = Table(heads, [[number, f"Rival{number}x"] for number in range(1, 100)], "Ana")
    cards = [Table(heads, [], "Newcomer", "No games."), season]
    first, second = pages(as_pdf(Report(["Open", "Cards"], cards), "cards", paper=paper).content)
    assert "Newcomer No games. Ana Round Opponent" in first
    assert "Ana Round Opponent" in second
    assert all(f"Rival{number}x" in first + second for number in range(1, 100))
