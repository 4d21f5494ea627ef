"""Reports are worded for whoever reads them, in every form."""

import io
import zipfile

import pytest

from upfloat import Player, Tournament, pair
from upfloat.language import Reader, reading
from upfloat.messages import Message
from upfloat.reports.csv import as_csv
from upfloat.reports.pairings import pairings_report
from upfloat.reports.table import Column, Report, Table
from upfloat.reports.text import as_text
from upfloat.reports.xlsx import as_xlsx


class Shouting(Reader):
    """Stands in for a language, by putting the words of a template in capitals."""

    def translate(self, text):
        return text if "{" in text else text.upper()


def xlsx_strings(report):
    return zipfile.ZipFile(io.BytesIO(as_xlsx(report))).read("xl/sharedStrings.xml").decode()


@pytest.mark.parametrize("written", [as_text, as_csv, xlsx_strings])
def test_a_message_in_a_cell_is_translated_and_a_name_is_not(written):
    columns = [Column("name", "Name"), Column("note", "Why")]
    report = Report([], [Table(columns, [["Ana", Message("name-reason", "absent")]])])
    with reading(Shouting()):
        text = written(report)
    assert "ABSENT" in text
    assert "Ana" in text


def test_the_headings_of_pairings_are_translated_and_their_keys_are_not():
    event = Tournament([Player(number, f"Ana {number}") for number in (1, 2, 3)], total_rounds=3)
    with reading(Shouting()):
        report = pairings_report(event, pair(event))
    headings = {column.key: column.heading for column in report.tables[0].columns}
    assert (headings["board"], headings["white_name"]) == ("BOARD", "WHITE")
    assert report.tables[1].rows[0][-1] == "PAIRING-ALLOCATED BYE"


def test_only_plain_text_breaks_a_footer_into_lines():
    paragraph = "word " * 40 + "end"
    report = Report([], [], [paragraph], wraps_footer=True)
    assert len(as_text(report).splitlines()) == 3
    assert paragraph in xlsx_strings(report)
