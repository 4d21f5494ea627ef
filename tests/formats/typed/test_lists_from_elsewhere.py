"""Headings, cells and layouts of other programs, federations and forms that are easily misread."""

import pytest

from tests.formats.typed.test_entry_lists import only, read
from upfloat import InputError, NationalRating, loads_typed


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Nombre;Elo;Año Nac.\nRuiz, Ana;0;2010", {"rating": None, "birth": "2010"}),
        ("Nombre;Fecha nac.\nRuiz, Ana;14/03/1988", {"birth": "1988-03-14", "national_ids": ()}),
        ("Nombre;Club o colegio\nRuiz, Ana;Sol", {"club": "Sol"}),
        ("Имя;Рейт.Межд.;Рейт.Нац.\n Липова Анна;2412;2390", {"rating": 2412}),
        ("Jméno;RtgM;RtgN\nČerná, Eva;2312;2290", {"rating": 2312}),
        ("Navn;Dansk rating;FIDE rating\nÅse Høj;1520;", {"rating": 1520, "fide_rating": 0}),
        ("Name;Rtg;rtg+/-\nEk, Per;2301;12", {"rating": 2301}),
        ("Name;DWZ\nAlt, Tim;1520 - 12", {"rating": 1520}),
        ("Name;DWZ\nAlt, Tim;Restp.", {"rating": None}),
        ("Name;original_standard;revised_standard\nAl Cox;1850;1862", {"rating": 1862}),
        ("Name;Regular Rating\nAl Cox;1850", {"rating": 1850, "fide_rating": 0}),
        (
            "Nom;Elo;Rapide\nRoux Zoé;1620 F;1540 N",
            {"rapid_rating": None, "national_ratings": (NationalRating("", 1540, "rapid"),)},
        ),
        ("Név;Nem\nKővári Éva;nő", {"sex": "w"}),
        ("Vardas;Pavardė;Reitingas\nEglė;Petraitė;1520", {"name": "Petraitė, Eglė"}),
        ("Buyer Name;Attendee Name\nMary Day;Jo Day", {"name": "Jo Day"}),
        ("Full name;Name of child\nMary Day;Jo Day", {"name": "Jo Day"}),
        ("First name;Last name;Child's name\nMary;Day;Jo Day", {"name": "Jo Day"}),
        ("First name;Surname;Student first name\nMary;Day;Jo", {"name": "Day, Jo"}),
        ("Name;Vorname;Name des Kindes;Vorname des Kindes\nAlt;Tim;Neu;Lea", {"name": "Neu, Lea"}),
        ("Segundo apellido;Primer apellido;Nombre\nGil;Ruiz;Ana", {"name": "Ruiz Gil, Ana"}),
        ("Name;surname;first name\nDay Jo;;", {"name": "Day Jo"}),
        ("Classement;Nom;Elo\n1;Roux Zoé;1500", {"rating": 1500}),
        ("Nom;Classement\nRoux Zoé;1500", {"rating": 1500}),
        ("Name;Club rating;Rating date\nAl Cox;1500;2026", {"rating": 1500}),
        ("Name;Payment method;Payment status\nAl Cox;Cash;Pending", {"paid": False}),
        ("Name;Rating\nAl Cox;I don't know", {"rating": None}),
        ("Name;What is your rating, if any?\nAl Cox;He has never played", {"rating": None}),
        ("Name;Rating\nAl Cox;1500\nLast update 12.10.2026;", {"name": "Al Cox"}),
        ("No;Name;Rating\n1;Al Cox;1500\nTotal;;1500", {"name": "Al Cox"}),
    ],
)
def test_one_player_is_read_rightly(text, right):
    player = only(text)
    assert {field: getattr(player, field) for field in right} == right


@pytest.mark.parametrize(
    "header",
    [
        "Name;Name of the player whom you enter",
        "Adult's name;Junior's name",
        "Child 1 name;Child 2 name",
    ],
)
def test_two_columns_that_may_hold_the_names_are_asked_about(header):
    text = f"{header}\nMary Day;Jo Day"
    with pytest.raises(InputError, match="may hold the players' names"):
        read(text)
    assert only(text, columns={"name": 2}).name == "Jo Day"


def test_a_range_is_no_rating_with_an_index():
    with pytest.raises(InputError, match='is "800-999"'):
        read("Name;Rating\nAl Cox;800-999")


def test_a_class_is_no_rating():
    listed = read("Jo Day\t5B\nAl Cox\t6A\nBo Lee\t5E")
    assert [player.rating for player in listed.players] == [None] * 3


def test_unread_numbers_are_pointed_out_if_nobody_is_rated():
    notes = read("Name;Zzz;Age\nAl Cox;1850;9\nJo Day;1520;8").notes
    assert any('No ratings are read, but "Zzz" may' in note for note in notes)


@pytest.mark.parametrize(
    ("text", "sections"),
    [
        ("Name;Rating\nOpen;\nAl;1900\nBo;1800\nU1600;\nCy;1500", ["Open", "Open", "U1600"]),
        (
            "Major;\nName;Rating\nAl;1900\nBo;1800\n;\nMinor;\nName;Rating\nCy;1500",
            ["Major", "Major", "Minor"],
        ),
        ("Cup;\nName;Rating\nAl;1900\nBo;\nName;Rating\nCy;1500", ["", "", ""]),
    ],
)
def test_headings_within_a_table_are_sections(text, sections):
    found = [(player.name, player.section) for player in read(text).players]
    assert found == list(zip(["Al", "Bo", "Cy"], sections, strict=True))


def test_an_unknown_word_beside_elo_is_a_header():
    assert [player.name for player in read("Wer,Elo\nAna,1500\nBen,1400").players] == ["Ana", "Ben"]


def test_results_may_repeat_a_players_whole_line():
    players = "Ana 1850 GER\nBen 1700*"
    event = loads_typed(players, "Ana 1850 GER, Ben 1700*, 0-1")
    assert event.rounds == loads_typed(players, "Ana, Ben, 0-1").rounds
    with pytest.raises(InputError, match="not in the list"):
        loads_typed(players, "Ana 1851, Ben, 0-1")
