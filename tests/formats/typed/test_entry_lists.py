"""Entry lists as other programs, forms and people make them."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

import upfloat
from tests.formats.typed.test_spreadsheet import xlsx
from upfloat import ByeKind, InputError, NationalId, NationalRating, Player, loads_typed
from upfloat.cli import main
from upfloat.formats import rating_lists
from upfloat.reports.typed import as_typed

LISTS = Path(__file__).parent.parent / "lists"
HALF, ZERO = ByeKind.HALF_POINT, ByeKind.ZERO_POINT


def national(rating, federation=""):
    return (NationalRating(federation, rating),)


# For each file, some fields of its first players.
RIGHT = {
    "birth-dates.csv": {"birth": ["2008-03-14", "2013-11-25", "2011-07-25", "2009-03-14"]},
    "chess-results-pt.csv": {"club": ["Porto Velho", "Olmo"], "fide_id": ["44700111", ""]},
    "cp1250.csv": {"name": ["Javořák, Jiří", "Wałecka, Łucja"]},
    "cp1251.csv": {"name": ["Клёнов, Пётр", "Липова, Анна"]},
    "es.csv": {"name": ["Ferrol Lamas, Juan", "Ruedo Mirlo, Ana"], "rating": [1450, 1620]},
    "fide-columns.csv": {
        "rating": [2190, 1420],
        "rapid_rating": [2100, None],
        "blitz_rating": [2050, None],
        "fide_id": ["910001", "910002"],
    },
    "form.csv": {
        "name": ["Zeno Adler"],
        "fide_id": ["25100111"],
        "birth": ["2012-03-04"],
        "club": ["Harbour"],
    },
    "german-list.csv": {
        "rating": [2305, 1910],
        "sex": ["m", "w"],
        "birth": ["1985", "2010"],
        "title": ["FM", ""],
        "federation": ["GER", "GER"],
        "national_ratings": [national(2210, "GER")],
    },
    "names.txt": {
        "name": ["Adler, Zeno", "Zobel, Yara", "Xaver Moser", "Dorn, Wim"],
        "title": ["GM", "WFM", "", ""],
        "rating": [2510, 2100, 1850, 1700],
        "federation": ["", "", "GER", ""],
    },
    "namesakes.csv": {"name": ["Varma, Anil", "Varma, Anil"], "rating": [1650, 1502, 1700, 1800]},
    "nl.csv": {"name": ["van der Beuk, Jan", "de Wilg, Eva"]},
    "placeholders.csv": {
        "rating": [1650, None, None, None],
        "fide_id": ["25100111", "", "", ""],
        "birth": ["1990-03-04", "", "1971-09-21", "2011-02-13"],
    },
    "rtng.csv": {"rating": [2190, 1420]},
    "russian.csv": {"rating": [1150, 1620, 1080, 1510], "birth": ["2012", "2009"]},
    "school-form.csv": {
        "name": ["Simpson, Jonathan"],
        "grade": ["2", "6", "1", "K"],
        "section": ["K-3", "K-8", "K-1"],
        "national_ids": [(NationalId("USA", "31885302"),)],
        "club": ["Riverside Prep", "Homeschool"],
    },
    "sections.csv": {
        "name": ["ZENO ADLER", "YARA ZOBEL"],
        "title": ["GM", "IM", ""],
        "section": ["Open", "Open", "U1400", "U1400"],
    },
    "sharly.csv": {"birth": ["1985-02-03", "2010", "1950", "2014-05-06"]},
    "standard_rating_list.txt": {"rating": [1850, 1746, 2010], "birth": ["1972"] * 3},
    "swiss-manager-de.txt": {
        "name": ["Adler, Zeno", "Zobel, Yara"],
        "rating": [1420, 2190, 1805, 2040],
        "fide_rating": [0, None],
        "national_ratings": [national(1420), ()],
        "birth": ["2013-06-30"],
        "club": ["Ulme", "Hafen"],
        "fide_id": ["", "1600111"],
    },
    "swiss-manager-en.txt": {
        "rating": [2410, 2050, 1861, 1497],
        "fide_rating": [None, None, 0, 0],
        "national_ratings": [(), national(1716), national(1861), national(1497)],
    },
    "swiss-perfect.txt": {
        "name": ["Adler, Zeno"],
        "rating": [None] * 4,
        "national_ids": [(NationalId("", "1794"),)],
    },
    "uscf.csv": {"rating": [1250, 640], "grade": ["5", "4"], "fide_rating": [0, 0]},
    "wall-chart.csv": {"name": ["Zeno Adler", "Yara Zobel", "Xaver Moser"], "rating": [1250]},
}


def read(data, **options):
    return upfloat.read_entry_list(
        io.BytesIO(data.encode() if isinstance(data, str) else data), **options
    )


def only(text, **options):
    (player,) = read(text, **options).players
    return player


def test_every_sample_has_its_right_values():
    assert sorted(RIGHT) == sorted(path.name for path in LISTS.iterdir())


@pytest.mark.parametrize("name", RIGHT)
def test_a_sample_gives_its_right_values(name):
    players = upfloat.read_entry_list(LISTS / name).players
    for field, values in RIGHT[name].items():
        assert [getattr(player, field) for player in players][: len(values)] == values, field


@pytest.mark.parametrize("name", RIGHT)
def test_the_command_line_gives_the_same_players(name, capsys):
    listed = upfloat.read_entry_list(LISTS / name)
    found = []
    for section in listed.sections or [None]:
        more = ["--section", section] if section else []
        assert main(["convert", "--players", str(LISTS / name), "--format", "json", *more]) == 0
        found += upfloat.from_dict(json.loads(capsys.readouterr().out)).players
    assert {player._replace(id=0) for player in found} == {
        player._replace(id=0) for player in listed.players
    }


@pytest.mark.parametrize("name", [name for name in RIGHT if name.endswith(".csv")])
def test_a_sample_is_the_same_however_it_is_saved(name):
    data = (LISTS / name).read_bytes()
    text = data.decode(name.removesuffix(".csv") if name.startswith("cp") else "utf-8")
    rows = list(csv.reader(text.splitlines(), delimiter=";" if ";" in text[:8] else ","))
    untidy = [["Spring Open 2027"], [], [cell.upper() for cell in rows[0]], *rows[1:], [""] * 3]
    saved = [xlsx(Sheet1=rows), xlsx(Sheet1=[["", *row] for row in untidy])]
    for separator, encoding in (",", "utf-8-sig"), (";", "utf-8"), ("\t", "utf-16"):
        csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(untidy)
        saved.append(buffer.getvalue().encode(encoding))
    right = [player._replace(id=0) for player in read(data).players]
    for copy in saved:
        assert [player._replace(id=0) for player in read(copy).players] == right


def test_national_ratings_stay_out_of_the_fide_column_of_a_trf():
    event = upfloat.read_typed(LISTS / "swiss-manager-en.txt", system="dutch", total_rounds=3)
    lines = [line for line in upfloat.dumps(event, "trf").splitlines() if line.startswith("001")]
    assert [(line[14:20], line[48:52].strip(" 0") and line[48:52]) for line in lines] == [
        ("Moser,", "2410"),
        ("Adler,", "2050"),
        ("Zobel,", ""),
        ("Dorn, ", ""),
    ]


@pytest.mark.parametrize(
    ("name", "ratings"),
    [("german-list.csv", [2210, 1788]), ("standard_rating_list.txt", [1850, 1746, 2010])],
)
def test_a_sample_as_a_rating_list(name, ratings):
    with rating_lists.open_rating_list(LISTS / name, name, lambda _done: None) as listed:
        assert [rating for batch in listed.batches for rating in batch["rating"]] == ratings


@pytest.mark.parametrize(
    ("headings", "fields"),
    [
        (
            "NAME;COUNTRY;BIRTHDAY;G;TITLE;IDFIDE;ELOFIDE;IDNAT;ELONAT;K;ORIGIN",
            "name federation birth sex title fide_id fide_rating national_id national_rating - "
            "club",
        ),
        (
            "No.;Name;FideID;FED;RtgI;RtgN;Typ;Club/City",
            "- name fide_id federation fide_rating national_rating category club",
        ),
        (
            "ZPS;Mgl-Nr;Status;Spielername;Letzte-Auswertung;DWZ;Index",
            "- national_id - name - national_rating -",
        ),
        (
            "NrFFE;Nom;Prénom;Né le;Cat;Elo;Rapide;Blitz;Fédé;Ligue",
            "national_id surname given birth category fide_rating rapid_rating blitz_rating "
            "federation -",
        ),
        (
            "Name;ID;Rating;Team;Grade;Byes;State;Exp1",
            "name national_id rating team grade byes state expires",
        ),
        (
            "ECF code;Full name;ECF rapid;ECF rating;Rating change;Year group",
            "national_id name national_rapid national_rating - grade",
        ),
        (
            "Фамилия;Имя;Отчество;Дата рождения;Пол;Рейтинг ФШР",
            "surname given given birth sex national_rating",
        ),
        (
            "Student first name;Student last name;Parent first name;Parent phone;Place of birth",
            "given surname - - -",
        ),
    ],
)
def test_what_headings_mean(headings, fields):
    listed = read(
        f"{headings}\n"
        + ";".join(
            field * 2 if field in ("name", "surname", "given") else "" for field in fields.split()
        )
    )
    assert [field or "-" for _heading, field in listed.columns] == fields.split()


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("FIDE", "1850", "rating", 1850),
        ("FIDE", "25100111", "fide_id", "25100111"),
        ("FIDE ID", "https://ratings.fide.com/profile/25100111", "fide_id", "25100111"),
        ("USCF", "31885302", "national_ids", (NationalId("USA", "31885302"),)),
        ("USCF", "1250P12", "rating", 1250),
        ("Elo", "1399 E", "fide_rating", 0),
        ("Year", "7", "grade", "7"),
        ("Year", "2014", "birth", "2014"),
        ("Born", "1990/00/00", "birth", "1990"),
        ("Born", "25.07.11", "birth", "2011-07-25"),
        ("Title", "Mr", "title", ""),
        ("Título", "MI", "title", "IM"),
        ("Paid?", "£15", "paid", True),
        ("Bezahlt", "nein", "paid", False),
        (
            "Notes",
            "Leaves at 4, call 07700 900123 or eva@example.org",
            "note",
            "Leaves at 4, call or",
        ),
        ("Are you a member of our club?", "Yes", "club", ""),
    ],
)
def test_the_cells_show_what_a_column_holds(heading, cell, field, value):
    assert getattr(only(f"Name;{heading}\nAna;{cell}"), field) == value


@pytest.mark.parametrize(
    ("cells", "sexes"),
    [("M F", "m w"), ("M H", "w m"), ("G F", "m w"), ("G B", "w m"), ("J M", "m w")],
)
def test_the_letters_of_a_column_show_which_sex_is_which(cells, sexes):
    one, other = cells.split()
    assert [
        player.sex for player in read(f"Name,Sex\nAna,{one}\nBen,{other}").players
    ] == sexes.split()


def test_a_date_is_read_as_the_others_in_its_column_or_else_the_doubt_is_named():
    text = "Name,Born\nAna,04/05/2012\nBen,{}"
    assert read(text.format("25/12/2010")).players[0].birth == "2012-05-04"
    assert read(text.format("12/25/2010")).players[0].birth == "2012-04-05"
    listed = read(text.format("2010"))
    assert listed.players[0].born.date == (2012, 0, 0)
    assert [note.code for note in listed.notes] == ["birth-ambiguous"]


@pytest.mark.parametrize(
    ("heading", "cell", "byes"),
    [
        ("Byes", "Rounds 1 and 3", [(1, HALF), (3, HALF)]),
        ("Byes", "1z 4", [(1, ZERO), (4, HALF)]),
        ("Byes", "2-3", [(2, HALF), (3, HALF)]),
        ("1/2 point byes", "Round 2 (Sat 14 Nov, 1:30 pm)", [(2, HALF)]),
        ("Byes", "No byes", []),
        ("Bye R3", "x", [(3, HALF)]),
        ("Bye R3", "1", [(3, HALF)]),
    ],
)
def test_requested_byes(heading, cell, byes):
    assert list(read(f"Name;{heading}\nAna;{cell}").entries[0].byes) == byes


def test_a_requested_bye_is_booked_unless_the_results_say_otherwise():
    text = "Name,Byes\nAna,1\nBen,\nCara,2\nDev,"
    event = loads_typed(text, system="club")
    pairing = upfloat.pair(event)
    assert 1 not in {player for board in pairing.boards for player in (board.white, board.black)}
    played = loads_typed(text, "Round 1\nBen, Cara, 1-0\nDev, bye", system="club")
    assert played.scores() == {1: 0.5, 2: 1, 3: 0, 4: 1}
    assert [bye.player for bye in played.round(2).byes] == [3]
    came = loads_typed(text, "Round 1\nBen, Cara, 1-0\nDev, Ana, 1-0", system="club")
    assert came.scores()[1] == 0


def test_every_column_that_is_not_read_is_named_and_nothing_private_is_quoted():
    listed = read("Name,Sandwich,E-mail,,Rating\nAna,Egg,ana@example.org,+44 7700 900123,900")
    assert listed.players == (Player(1, "Ana", 900),)
    assert [note.params["columns"] for note in listed.notes] == [
        ('"Sandwich"',),
        ('"E-mail"', "column 4"),
    ]


def test_where_nothing_decides_between_two_ratings_it_asks(tmp_path, capsys):
    path = tmp_path / "list.csv"
    path.write_text("Name,Rating 2025,Rating 2026\nAna,900,1100\n", "utf-8")
    assert main(["convert", "--players", str(path), "--format", "json"]) != 0
    assert "--column rating=2" in capsys.readouterr().err
    assert (
        main(
            [
                "convert",
                "--players",
                str(path),
                "--format",
                "json",
                "--column",
                "rating=rating 2026",
            ]
        )
        == 0
    )
    assert json.loads(capsys.readouterr().out)["players"][0]["rating"] == 1100


def test_a_column_can_be_named_numbered_or_left_out():
    text = "Name,Elo,DWZ,Verein\nAna,1800,1700,Ulme"
    assert only(text, columns={"rating": "dwz", "club": None}) == Player(
        1, "Ana", 1700, fide_rating=1800
    )
    assert only("Ana Novak;Kings", columns={"club": 2}).club == "Kings"
    with pytest.raises(InputError, match=r'no column "ECF"\. The list has "Name", "Elo"'):
        read(text, columns={"rating": "ECF"})
    with pytest.raises(InputError, match="no field 'shoe'"):
        read(text, columns={"shoe": "Elo"})


def test_sections_are_never_mixed_unasked():
    text = "Name,Section\nAna,U1400\nBen,Open\nCara,u 1400\nDev,"
    with pytest.raises(InputError, match="has the sections Open and U1400"):
        loads_typed(text)
    event = loads_typed(text, section="u1400")
    assert [player.name for player in event.players] == ["Ana", "Cara"]
    assert "row-without-section" in [note.code for note in event.notes]
    assert len(loads_typed(text, columns={"section": None}).players) == 4


def test_a_sheet_can_be_chosen():
    book = xlsx(Juniors=[["Name"], ["Ana"]], Seniors=[["Name"], ["Ben"]])
    assert only(book, sheet="seniors").name == "Ben"
    with pytest.raises(InputError, match="The workbook has Juniors and Seniors"):
        read(book, sheet="Adults")


def test_typed_results_tell_namesakes_apart_also_after_a_late_entry():
    text = "Name,Born,Rating\nAnil,1990,\nAnil,2012,\nBen,2000,1500\nCara,2000,1400\n"
    event = loads_typed(text, system="club")
    results = as_typed(event, upfloat.pair(event)).replace(", \n", ", 1-0\n")
    later = loads_typed(text + "Dev,2000,2000", results, system="club")

    def scores(event):
        return {(player.name, player.birth): event.scores()[player.id] for player in event.players}

    assert scores(later) == scores(loads_typed(text, results, system="club")) | {("Dev", "2000"): 0}
    with pytest.raises(InputError, match=r'called "Anil". Write Anil \(1990\) or Anil \(2012\)'):
        loads_typed(text, "Anil, Ben, 1-0")


def test_one_person_twice_is_refused():
    with pytest.raises(InputError, match='line 3: "Ana" is also on line 2'):
        read("Name,FIDE ID,Rating\nAna,25100111,1500\nAna,25100111,1510")


def test_results_may_repeat_a_title_that_was_in_the_name():
    event = loads_typed("GM Zeno Adler\nIM SOO JIN", "GM Zeno Adler, IM SOO JIN, 1-0")
    assert [(player.name, event.scores()[player.id]) for player in event.players] == [
        ("Zeno Adler", 1),
        ("IM SOO JIN", 0),
    ]


def document():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "seems"),
    [
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (document(), "a document"),
        (b"SQLite format 3\0", "an event file"),
        ('[Event "Open"]\n[White "Ana"]\n1. e4 e5', "a PGN file"),
        ("<!DOCTYPE html>\n<html><p>Ana</p></html>", "a web page"),
        ("Round,White,Black,Result\n1,Ana,Ben,1-0", "of results"),
        (
            "Dear parents,\nwe are glad to say that the club meets again on the first day.",
            "running text",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_that_is_no_list_is_told_what_it_seems_to_be(data, seems):
    with pytest.raises(InputError, match=seems):
        read(data)
