"""A rating list's second titles, month and encoding, and downloads that go wrong."""

import io
import sqlite3
import ssl
import zipfile
from contextlib import closing
from datetime import date

import pytest

from tests.desk.test_ratings import ask, desk, refresh
from tests.rating_lists import ROWS, fide_mock, load, row, single, text, xml, zipped
from upfloat import Player, RatingPeriod
from upfloat.desk.errors import StorageError
from upfloat.desk.rating import reporting
from upfloat.desk.rating.lists import download as downloading
from upfloat.desk.rating.lists.download import download
from upfloat.desk.rating.lists.store import RatingListStore
from upfloat.desk.rating.official import with_official_data
from upfloat.errors import InputError
from upfloat.formats import files

IDA = row(1002, "Bergman, Ida", 2310, sex="F", title="FM", w_title="WIM")
LIST = "/players_list.zip"


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(downloading, "_PAUSES", (0, 0, 0))


def with_a_typed_wim(folder):
    return desk(folder, [Player(1, "Bergman, Ida", 2310, "WIM", fide_id="1002"), Player(2, "Bo")])


@pytest.mark.parametrize("layout", [text, xml])
def test_a_refresh_keeps_both_of_a_womans_titles(folder, layout):
    load(folder.path, layout([IDA]))
    arbiter = with_a_typed_wim(folder)
    refresh(folder, arbiter)
    assert arbiter.section.tournament.player(1).titles == ("FM", "WIM")
    assert ask(folder, arbiter, "proposals") == []


def test_an_index_that_was_stored_with_one_title_still_serves_and_takes_none_away(folder):
    loaded, _notes = load(folder.path, text([IDA]))
    with closing(sqlite3.connect(loaded.path)) as database:
        database.executescript(
            "ALTER TABLE players DROP COLUMN second_title; PRAGMA user_version = 1;"
        )
    with RatingListStore(folder.path).open() as indexes:
        assert [entry.fide_id for _fit, entry in indexes[loaded].search("ida berg", 1)] == [1002]
    arbiter = with_a_typed_wim(folder)
    refresh(folder, arbiter)
    assert arbiter.section.tournament.player(1).titles == ("FM", "WIM")


def test_in_a_long_event_a_new_title_counts_from_its_round(folder):
    load(folder.path, text([IDA]))
    arbiter = with_a_typed_wim(folder)
    arbiter("set-rating-rules", is_long=True)
    refresh(folder, arbiter, 3)
    ida = with_official_data(arbiter.section).player(1)
    assert (ida.titles, ida.periods) == (("WIM",), (RatingPeriod(3, 2310, 20, "FM", "WIM"),))
    assert reporting.as_rated(arbiter.section, 3).player(1).title == "FM"
    assert ask(folder, arbiter, "proposals", 3) == []


def names(folder):
    with RatingListStore(folder).open() as indexes:
        [index] = indexes.values()
        return [name for (name,) in index.database.execute("SELECT name FROM players")]


@pytest.mark.parametrize("layout", [text, xml])
def test_the_named_encoding_is_used_for_fides_layouts(tmp_path, layout):
    content = layout([row(1, "Dvořák, Jiří", 2000)]).encode("cp1250")
    assert "was read as Windows-" in load(tmp_path, content)[1][0]
    assert load(tmp_path, zipped(content), encoding="cp1250")[1] == []
    assert names(tmp_path) == ["Dvořák, Jiří"]
    with pytest.raises(InputError, match="not utf-8 text"):
        load(tmp_path, content, encoding="utf-8")
    with pytest.raises(InputError, match="no text encoding 'klingon'"):
        load(tmp_path, content, encoding="klingon")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_an_accent_far_into_a_list_is_read(tmp_path, encoding):
    rows = [*(row(number, f"Name, {number}") for number in range(1, 4000)), row(9999, "Öz, Jörg")]
    load(tmp_path, text(rows).encode(encoding))
    assert names(tmp_path)[-1] == "Öz, Jörg"


def zipped_on(day, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo("players_list_foa.txt", (*day, 22, 3, 26)), content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("day", "heading", "month"),
    [((2026, 12, 31), "JAN27", "2027-01"), ((2026, 12, 30), "DEC26", "2026-12")],
)
def test_at_the_turn_of_a_month_a_download_takes_its_month_from_a_single_list(
    tmp_path, monkeypatch, day, heading, month
):
    blitz = zipped(single().replace("SEP26", heading))
    with fide_mock(monkeypatch, {LIST: zipped_on(day, text()), "/blitz_rating_list.zip": blitz}):
        loaded, notes = download(RatingListStore(tmp_path), "fide", float)
    assert (loaded.months, notes) == ((month,), [])


def test_in_the_middle_of_a_month_one_download_is_enough(tmp_path, monkeypatch):
    with fide_mock(monkeypatch, {LIST: zipped_on((2026, 12, 15), text())}) as asked:
        assert download(RatingListStore(tmp_path), "fide", float)[0].months == ("2026-12",)
    assert asked == [LIST]


def test_a_file_of_the_turn_of_a_month_asks_for_its_month(tmp_path):
    loaded, [note] = load(tmp_path, day=date(2026, 12, 31))
    assert loaded.months == ("2026-12", "2027-01")
    assert note.endswith("Load it again and enter its month.")
    loaded, notes = load(tmp_path, day=date(2026, 12, 31), month="2027-01")
    assert (loaded.months, notes) == (("2027-01",), [])
    with pytest.raises(InputError, match="such as 2026-11"):
        load(tmp_path, month="January")


@pytest.mark.parametrize(
    ("mishaps", "can_resume", "requests"),
    [
        (["busy"], True, [LIST, LIST]),
        (["cut", "busy", "cut"], True, [LIST, *[f"{LIST} from 100"] * 2, f"{LIST} from 200"]),
        (["cut"], False, [LIST, f"{LIST} from 100"]),
    ],
)
def test_a_download_is_tried_again_from_where_it_broke_off(
    tmp_path, monkeypatch, mishaps, can_resume, requests
):
    served = {LIST: zipped_on((2026, 12, 15), text())}
    with fide_mock(monkeypatch, served, mishaps=mishaps, can_resume=can_resume) as asked:
        assert download(RatingListStore(tmp_path), "fide", float)[0].players == len(ROWS)
    assert asked == requests


def test_a_server_that_stays_busy_is_not_blamed_on_the_connection(tmp_path, monkeypatch):
    with (
        fide_mock(monkeypatch, {LIST: b""}, mishaps=["busy"] * 9) as asked,
        pytest.raises(InputError, match=r"\(503\). Try again later"),
    ):
        download(RatingListStore(tmp_path), "fide", float)
    assert len(asked) == 4


def test_an_answer_in_plain_text_is_called_no_rating_list(tmp_path, monkeypatch):
    with (
        fide_mock(monkeypatch, {LIST: b"Down for maintenance"}),
        pytest.raises(InputError, match="answered with something that is not a rating list"),
    ):
        download(RatingListStore(tmp_path), "fide", float)


def test_downloads_have_roots_to_trust_where_the_system_has_none(monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_purpose: None)
    context = downloading.trusted_roots()
    assert context.cert_store_stats()["x509_ca"] > 50
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


def test_a_new_list_waits_for_a_program_that_has_its_file_open(tmp_path, monkeypatch):
    replace, refusals = files.os.replace, [PermissionError()] * 2

    def when_free(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    load(tmp_path)  # so that all is imported before the platform is changed
    monkeypatch.setattr(files.sys, "platform", "win32")
    monkeypatch.setattr(files, "_PAUSES", (0, 0))
    monkeypatch.setattr(files.os, "replace", when_free)
    assert (load(tmp_path)[0].players, refusals) == (len(ROWS), [])
    refusals += [PermissionError()] * 9
    with pytest.raises(StorageError, match="another program has its file open"):
        load(tmp_path)
