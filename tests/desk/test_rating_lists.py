"""Reading, indexing and searching rating lists."""

import io
import random
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from benchmarks.rating_lists import HEADER, players
from tests.rating_lists import NATIONAL, ROWS, fide_mock, load, row, single, text, xml, zipped
from upfloat import cli
from upfloat.desk.rating.lists.download import download
from upfloat.desk.rating.lists.index import ListEntry
from upfloat.desk.rating.lists.lookup import Lists
from upfloat.desk.rating.lists.store import RatingListStore
from upfloat.desk.records.ratings import RatingRules
from upfloat.errors import InputError, LimitError
from upfloat.formats import rating_lists

IDA = ListEntry(
    1002, "Bergman, Ida", "SWE", "w", "WGM", "1999", 2410, 10, 0, 0, 2300, 10, second_title="FM"
)
LEGACY = "".join(it[:109] + it[113:] for it in text().splitlines(keepends=True))


def entries(folder):
    with RatingListStore(folder).open() as indexes:
        return [each.by_fide_id(str(it[0])) for each in indexes.values() for it in ROWS]


def found(folder, typed, **rules):
    with RatingListStore(folder).open() as indexes:
        return Lists(indexes, RatingRules(**rules)).search(typed)


def ids(folder, typed):
    return [it.entry.fide_id or it.listed.national_id for it in found(folder, typed)]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    load(folder := tmp_path_factory.mktemp("small"))
    return folder


@pytest.fixture(scope="module")
def many():
    return list(players(12_000))


FORMS = {
    "zipped": zipped(text()),
    "xml": xml(),
    "zipped xml": zipped(xml(), "players_list_xml_foa.xml"),
    "legacy": LEGACY,
    "trimmed": "\n".join(it.rstrip() for it in text().splitlines()),
    "cr": text().replace("\r\n", "\r"),
    "bom and title": f"\ufeffThe list\r\n\r\n{text()}\r\n \r\n\x1a",
    "no-break spaces": text().replace(" ", "\xa0"),
    "utf-16": text().encode("utf-16"),
    "xml on one line": '<?xml version="1.0"?>' + xml().replace("\n", "").replace("'", "&apos;"),
    "xml, empty tags": xml().replace("<title></title>", "<title/>"),
    "xml, irregular": xml()
    .replace("<flag></flag>", "")
    .replace("Berg, Ake", "<![CDATA[Berg, Ake]]>"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_combined_list_gives_the_same_players(tmp_path, small, form):
    loaded, notes = load(tmp_path, FORMS[form])
    assert (loaded.name, loaded.players, notes) == ("fide", 8, [])
    assert entries(tmp_path) == entries(small)
    assert entries(tmp_path)[1] == IDA


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    ("name", "titles", "by_bytes"),
    [
        ("Berg, Åke", "", False),
        ("Berg, Åke", "", True),
        ("Berg, " + "Ake " * 16 + "X", "", False),
        ("Berg, Ake", "SI,FI,LSI,SLI,NA", False),
        ("Berg, Ake", "SI,FI,LSI,SLI,NA,IA,IO", False),
    ],
)
def test_a_field_that_overflows_moves_no_rating(tmp_path, encoding, name, titles, by_bytes):
    content = text([row(1001, name + " " * (len(name) > 60), 2105, 2050, 1990, o_title=titles)])
    content = content.replace("Åke ", "Åke") if by_bytes else content
    load(tmp_path, content.encode(encoding))
    assert entries(tmp_path)[0] == ListEntry(
        1001, name, "NOR", "m", "", "1990", 2105, 20, 2050, 20, 1990, 20
    )


def test_a_single_list_is_known_by_its_name_and_takes_over_its_rate(tmp_path):
    load(tmp_path)
    september = single([row(1001, "Berg, Ake", 2090)])
    with pytest.raises(InputError, match="standard, rapid or blitz"):
        load(tmp_path, september, "list.txt")
    loaded, _ = load(tmp_path, zipped(september, "rapid_sep26frl.txt"), "copy.zip")
    assert (loaded.name, loaded.date) == ("rapid", "2026-09")
    rated = [found(tmp_path, "1001", rate=it)[0].rating for it in ("standard", "rapid", "blitz")]
    assert rated == [2105, 2090, 1990]
    assert load(tmp_path, september, "list.txt", name="Blitz")[0].name == "blitz"


def test_a_list_of_an_earlier_month_is_stale(tmp_path):
    assert load(tmp_path, day=date(2020, 1, 31))[0].is_stale
    assert not load(tmp_path)[0].is_stale


WRONG = {
    "middle of a line": (text()[:-30], "ends in the middle of line 9"),
    "after the rating": (text()[:-8], "incomplete"),
    "header only": (HEADER, "no players"),
    "middle of the header": (HEADER[:90], "no column"),
    "no header": (text().split("\n", 1)[1], "lacks its header"),
    "other header": (text().replace("ID Number", "Nummer   "), "lacks its header"),
    "end of a line": (text(ROWS[:5]), "has 5 players, and the list that it would replace has 8"),
    "shifted": (text().replace("2105  0", "21x5  0"), "Line 2 has .21x5. where its rating"),
    "control character": (text().replace("Ake", "A\x01e"), "Line 2 .* where its name"),
    "hole": (text()[:400] + "\0" * 4000, "over 1,000 characters"),
    "xml": (xml()[:-200], "ends after 7 players"),
    "xml between players": (xml().removesuffix("</playerslist>\n"), "without </playerslist>"),
    "xml damaged": (xml().replace("<name>Kumar, K", "<nam>Kumar, K"), "damaged after 4 players"),
    "entities": ('<!DOCTYPE a [<!ENTITY b "c">]>' + xml(), "entities"),
    "other xml": ("<games></games>", "not FIDE's list"),
    "web page": ("<!DOCTYPE html><html>Not found</html>", "a web page"),
    "zip": (zipped(text())[:-40], "damaged or incomplete"),
    "zip changed": (zipped(text())[:150] + b"x" + zipped(text())[151:], "damaged"),
    "empty": ("", "empty"),
    "tournament": ("012 Open\n001    1      Berg, Ake    2105\n", "a tournament file"),
    "prose": ("Dear arbiter\nPlease enter me\n", "Nobody in it has a rating"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "players_list.txt"),
}


@pytest.mark.parametrize("kind", WRONG)
def test_a_truncated_or_wrong_file_is_refused_and_the_old_list_stays(tmp_path, kind):
    old, _ = load(tmp_path)
    with pytest.raises(InputError, match=WRONG[kind][1]):
        load(tmp_path, WRONG[kind][0])
    assert list(RatingListStore(tmp_path).path.iterdir()) == [old.path]
    assert ids(tmp_path, "berg") == [1002, 1001]


def test_a_long_list_that_is_cut_at_the_end_of_a_line_is_told_by_its_names(tmp_path, many):
    with pytest.raises(InputError, match=r"names stop at .* incomplete"):
        load(tmp_path, text(many[:10_500]))


def test_one_unreadable_line_in_a_long_list_is_left_out_and_named(tmp_path, many):
    loaded, notes = load(tmp_path, text([*many[:7000], ("x", *many[7000][1:]), *many[7001:]]))
    assert loaded.players == 11_999
    assert "Line 7,002" in notes[0]


def test_a_zip_is_held_to_the_limit_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(rating_lists, "LARGEST_LIST", 1000)
    with pytest.raises(LimitError):
        load(tmp_path, zipped(text()))


def test_the_old_list_serves_during_a_load_and_no_open_file_is_touched(tmp_path, monkeypatch):
    old, seen, shares = load(tmp_path)[0], set(), []
    unlink = Path.unlink

    def as_on_windows(path, **options):
        if path == old.path:
            raise PermissionError
        unlink(path, **options)

    def progress(share):
        shares.append(share)
        seen.add(found(tmp_path, "1001")[0].rating)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", as_on_windows)
        load(tmp_path, text([row(1001, "Berg, Ake", 2200), *ROWS[1:]]), progress=progress)
        assert (seen, found(tmp_path, "1001")[0].rating) == ({2105}, 2200)
        with pytest.raises(InputError, match="being read"):
            RatingListStore(tmp_path).remove("fide")
        assert found(tmp_path, "1001")[0].rating == 2200
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)
    RatingListStore(tmp_path).remove("fide")
    assert not list(RatingListStore(tmp_path).path.iterdir())


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("b", [1002, 1001]),
        ("ÅKE berg", [1001]),
        ("Müller, Jörg", [1006]),
        ("oneil", [1008]),
        ("O’Neill", [1008]),
        ("kumar", [1003, 1005, 1004]),
        ("kumar k", [1005, 1003, 1004]),
        ("anil kumar 2012", [1004]),
        (" 1007 ", [1007]),
        ("100", []),
        ('" OR * (', []),
        ("", []),
        ("9" * 40, []),
    ],
)
def test_search_ignores_accents_case_and_order_and_gives_the_strongest_first(
    small, typed, expected
):
    assert ids(small, typed) == expected


@pytest.mark.parametrize("form", [text, xml])
def test_search_agrees_with_reading_the_whole_list(tmp_path, many, form):
    assert load(tmp_path, form(many))[0].players == len(many)
    listed = [(it[1].lower().replace(",", "").split(), it[8] or max(it[11], it[14])) for it in many]
    for words, _ in random.Random(1).sample(listed, 8):
        typed = words[0][: len(words[1])]
        fitting = [rating for own, rating in listed if any(it.startswith(typed) for it in own)]
        strongest = sorted(fitting, reverse=True)[:8]
        each = [it.entry for it in found(tmp_path, typed)]
        assert [it.rating or max(it.rapid, it.blitz) for it in each] == strongest


def test_a_list_of_ones_own_is_read_from_csv_or_a_workbook(tmp_path):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for line, cells in enumerate(NATIONAL.splitlines()):
            sheet.write_row(line, 0, [int(it) if it.isdecimal() else it for it in cells.split(";")])
    load(tmp_path)
    for content, file in (
        (NATIONAL.encode("cp1252"), "Nordic.csv"),
        (data.getvalue(), "nordic.xlsx"),
    ):
        assert load(tmp_path, content, file)[0].players == 5
        assert len(RatingListStore(tmp_path).lists()) == 2
        assert (ids(tmp_path, "roy"), ids(tmp_path, "b2")) == (["E5", "D4"], ["B2"])
        (both,) = found(tmp_path, "ake berg", method="HBFN")
        assert (both.listed.fide.value, both.listed.national.value, both.rating) == (
            2105,
            2160,
            2160,
        )


def test_a_download_is_loaded_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("upfloat.desk.rating.lists.download._PAUSES", (0, 0))
    store, files = RatingListStore(tmp_path), {"/players_list.zip": zipped(text())}
    with pytest.raises(InputError, match="switched off"):
        download(store, "fide", float)
    with fide_mock(monkeypatch, files):
        loaded, _ = download(store, "fide", float)
        with pytest.raises(
            InputError, match=r"blitz_rating_list.zip could not be downloaded \(404"
        ):
            download(store, "blitz", float)
    with fide_mock(monkeypatch, files, missing=9), pytest.raises(InputError, match="was lost"):
        download(store, "fide", float)
    assert list(store.path.iterdir()) == [loaded.path]
    assert entries(tmp_path)[1] == IDA


def test_the_command_line(tmp_path, capsys):
    def run(*words):
        return cli.main(["rating-list", *words, "--data", str(tmp_path)]), *capsys.readouterr()

    (tmp_path / "list.zip").write_bytes(zipped(text()))
    (tmp_path / "cut.txt").write_text(text()[:500], "utf-8")
    assert "8 players" in run("load", str(tmp_path / "list.zip"))[1]
    status, _, said = run("load", str(tmp_path / "cut.txt"))
    assert (status, "incomplete" in said) == (3, True)
    assert run("search", "ida", "berg")[1].split()[-7:] == [
        "1002",
        "WGM/FM",
        "Bergman,",
        "Ida",
        "SWE",
        "1999",
        "2410",
    ]
    assert [run("search", "zz")[0], run("load", "none.zip")[0], run("download")[0]] == [1, 5, 3]
    assert run()[1].startswith("fide: 8 players")
    assert run("remove", "fide")[0] == 0
    assert run()[1].startswith("No list")
