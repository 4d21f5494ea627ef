"""Importing a newer copy of a list that names no sections, after its players were split."""

import pytest

from tests.desk.test_importing_lists import started

LIST = """\
Name;FIDE rating;National rating;Byes
Adler, Zeno;2300;2310;
Zobel, Yara;2200;2210;
Moser, Xaver;2150;2160;
Varma, Anil;1700;1710;2
Ito, Flo;1600;1610;
Lee, Ann;1500;1510;
Chen, Bo;1450;1460;
"""


@pytest.fixture(params=["split-section", "move-players"])
def desk(folder, request):
    desk = started(folder, LIST)
    if request.param == "split-section":
        desk("split-section", by="rating", limits="1800")
    else:
        desk("add-section", name="Under 1800")
        desk("move-players", to=2, below=1800)
    return desk


def test_those_who_were_moved_do_not_count_as_changed_or_added_by_hand(desk):
    newer = LIST.replace("1710;2", "1755;3").replace("Lee, Ann;1500;1510;\n", "")
    assert desk.proposals(newer) == {
        ("Varma, Anil", "national_rating"): True,
        ("Varma, Anil", "bye"): True,
        ("Lee, Ann", "remove"): True,
    }


def test_newcomers_join_the_lowest_section_that_has_somebody_as_strong(desk):
    desk.load(LIST + "Weak, Wu;1650;;\nNew, Nia;;;\nBetween, Bea;1850;;\nTop, Tom;2500;;\n")
    upper, lower = (set(names) for names in desk.names().values())
    assert {"Weak, Wu", "New, Nia"} <= lower
    assert {"Between, Bea", "Top, Tom"} <= upper


def test_a_list_of_only_newcomers_is_for_the_section_that_it_is_imported_into(desk):
    desk.load("Name;FIDE rating\nWeak, Wu;1650\n")
    assert desk.find("Weak, Wu")[0].id == 1


def test_a_newcomers_section_can_be_chosen(desk):
    newer = LIST + "Between, Bea;1750;;\n"
    _listed, comparison = desk.compare(newer)
    desk.load(newer, answers={comparison.section_answer_key(7): "2"})
    assert desk.find("Between, Bea")[0].name == "Under 1800"
