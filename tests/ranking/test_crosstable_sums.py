"""What a reader adds up in a table gives the total that the table shows."""

import re
from fractions import Fraction
from random import Random

import pytest

import upfloat
from tests.ranking.test_progress import field, paired, teams, with_results, withdrawn
from upfloat.model import Adjustment
from upfloat.reports.crosstable import crosstable_report
from upfloat.reports.team_players import clubs_report

WORTH = {"1": 1, "+": 1, "=": Fraction(1, 2), "0": 0, "-": 0, "x": 0, "*": 0}


def records(report):
    [table] = report.tables
    keys = [column.key for column in table.columns]
    return [dict(zip(keys, row, strict=True)) for row in table.rows]


def as_read(key, cell):
    """Return the points that a reader takes from a cell, leaving out what is in brackets."""
    if key == "other_points":
        return cell or 0
    if key.startswith("round_"):
        if cell in ("bye", "."):
            return int(cell == "bye")
        cell = re.sub(r"^\d+[wb ]", "", cell)
    elif not key.startswith("against_"):
        return 0
    return sum(WORTH[sign] for sign in re.sub(r"\(.*?\)", "", cell))


@pytest.mark.parametrize("system", ["round-robin", "double-round-robin", "dutch", "club"])
@pytest.mark.parametrize("seed", range(6))
def test_every_row_of_a_crosstable_adds_up(system, seed):
    rng = Random(seed)
    event = field(9 + seed % 2, system=system, total_rounds=None if "robin" in system else 5)
    event = event.replace(adjustments=[Adjustment(rng.randint(1, 9), Fraction(-1, 2), 2)])
    for number in range(1, 6):
        event = with_results(paired(event), rng)
        if number == 1 + seed % 4:
            event = withdrawn(event, rng.randint(1, 9))
        for row in records(crosstable_report(upfloat.standings(event))):
            assert sum(as_read(key, cell) for key, cell in row.items()) == row["points"]


def test_an_annulled_result_stays_in_the_crosstable_in_brackets():
    event = paired(field(6, system="round-robin"))
    event = withdrawn(event.with_results(1, {1: "1-0", 2: "1-0", 3: "1-0"}), 6)
    table = upfloat.standings(event)
    report = crosstable_report(table)
    by_number = {row["number"]: row for row in records(report)}
    assert (by_number[1]["against_6"], by_number[6]["against_1"]) == ("(1)", "(0)")
    assert "A result in brackets is annulled" in report.tables[0].remark
    for_programs = {row["number"]: row for row in records(crosstable_report(table, bare=True))}
    assert for_programs[1]["round_1"] == "6w(1)"


def test_an_annulled_match_keeps_its_score_in_brackets():
    event = paired(teams(6, system="team-round-robin"))
    event = withdrawn(event.with_match_results(1, {1: "1.5-0.5", 2: "2-0", 3: "1-1"}), 6)
    by_number = {row["number"]: row for row in records(crosstable_report(upfloat.standings(event)))}
    assert (by_number[1]["against_6"], by_number[1]["match_points"]) == ("(1.5)", 0)


def test_a_club_s_average_rating_is_an_average():
    event = field(4, total_rounds=3, tiebreaks=["ARO", "BH"])
    event = event.replace(players=[p._replace(club="AB"[p.id > 2]) for p in event.players])
    event = paired(event)
    event = event.with_results(1, {game.white: "1/2-1/2" for game in event.round(1).games})
    clubs = upfloat.club_standings(event, 2)
    assert [(club.name, club.values) for club in clubs] == [("B", (2070, 1)), ("A", (2030, 1))]
    remark = clubs_report(upfloat.standings(event), clubs, 2).tables[0].remark
    assert "For ARO, their average is used instead." in remark
