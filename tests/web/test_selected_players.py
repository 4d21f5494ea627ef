"""Sorting the list of players, and changing several of them at once."""

import re

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import Player

LIST = "/events/test-open/1/players"
CHILDREN = [
    Player(1, "Ann", club="Oak", grade="10", category="U16", note="Nut allergy"),
    Player(2, "Ben", grade="K", category="U8", paid=True),
    Player(3, "Cy", club="elm"),
    Player(4, "Di", club="Pine", grade="9"),
]


@pytest.fixture
def school(folder):
    return Arbiter(stored(folder, event(CHILDREN, total_rounds=3, system="club")))


@pytest.mark.parametrize(
    ("order", "names"),
    [
        ("grade", "Ben Di Ann Cy"),
        ("-grade", "Ann Di Ben Cy"),
        ("club", "Cy Ann Di Ben"),
        ("category", "Ben Ann Cy Di"),
        ("paid", "Ann Cy Di Ben"),
        ("-number", "Di Cy Ben Ann"),
        ("nonsense", "Ann Ben Cy Di"),
    ],
)
def test_the_list_is_sorted_by_a_column_with_blanks_last(client, school, order, names):
    page = client.get(LIST, params={"order": order}).text
    assert re.findall(r'aria-label="Select ([A-Z]\w+)"', page) == names.split()


def test_columns_that_are_empty_for_everybody_are_left_out(client, arbiter):
    assert re.findall(r"order=-?(\w+)", client.get(LIST).text) == ["number", "name"]


def test_several_players_are_changed_from_the_list(page, server, school, axe):
    school("add-section", name="Minor")
    page.goto(server.url + LIST)

    def select(*names):
        expect(page.locator("#selection.has-selection")).to_have_count(0)
        for name in names:
            page.get_by_label(f"Select {name}").check()

    def choose(task):
        page.get_by_text("More actions").click()
        page.get_by_role("button", name=task).click()

    select("Ann", "Cy")
    expect(page.locator("#selected-count")).to_have_text("2")
    axe(page)
    page.get_by_role("button", name="Mark as paid").click()
    expect(page.locator("#count")).to_contain_text("3 paid")
    select("Cy", "Di")
    choose("Set grade")
    page.locator("#dialog").get_by_label("Grade").fill("4")
    page.keyboard.press("Enter")
    select("Ben")
    choose("Move to another section")
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.locator("#count")).to_contain_text("3 players")
    main, minor = (section.tournament.players for section in school.file.state().event.sections)
    assert [(player.grade, player.paid) for player in main] == [
        ("10", True),
        ("4", True),
        ("4", False),
    ]
    assert [(player.name, player.grade, player.paid) for player in minor] == [("Ben", "K", True)]
