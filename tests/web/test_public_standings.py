"""The public's standings: after any round, as printed, and readable on a phone."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import Player
from upfloat.cli import main
from upfloat.desk.event import Event, Section
from upfloat.desk.output.printouts import PRINTOUTS
from upfloat.desk.output.printouts.job import Job
from upfloat.desk.standings.tables import Choice
from upfloat.model.details import Details
from upfloat.reports.cells import shown

AT = "/events/test-open"
ROUNDS = "1 1-0 4, 5 = 2, 3 +- 6, 7 U", "2 0-1 1, 7 = 3, 4 1-0 5, 6 H", "1 * 3, 2 * 7, 6 * 4, 5 U"
EVENTS = {
    "players": event(7, *ROUNDS),
    "older rules": event(7, *ROUNDS, details=Details(round_dates=("2022-05-01",))),
    "teams": team_event(4, "1 3-1 3, 4 2-2 2", "2 1-3 1, 3 4-0 4", "1 * 4, 2 * 3"),
}


def rows_of(page):
    rows = re.findall("<tr>(<td.*?)</tr>", page)
    cells = (re.findall("<td.*?>(.*?)</td>", row) for row in rows)
    return [tuple(unescape(re.sub("<.*?>", "", cell)) for cell in row) for row in cells]


def printed_rows(file, name, after):
    whole = file.state().event
    report = PRINTOUTS[name].build(Job(whole, whole.sections[0], choice=Choice(after=after)))
    [(_table, columns)] = shown(report)
    return list(zip(*(column.texts for column in columns), strict=True))


@pytest.mark.parametrize("kind", EVENTS)
def test_phones_and_the_site_have_the_printed_standings_of_every_round(
    folder, hall, tmp_path, kind
):
    file, site = stored(folder, EVENTS[kind]), tmp_path / "site"
    Arbiter(file)("set-hall", is_open=True)
    for _ in range(2):  # the second time, it must know the pages as its own
        assert main(["publish", str(file.path), "-o", str(site)]) == 0
    for printout, stem in ("standings", "1-standings"), ("crosstable", "1-standings-crosstable"):
        latest = hall.get(f"{AT}/{stem}.html").text
        assert rows_of(latest) == printed_rows(file, printout, 2)
        for after in 1, 2:
            name = f"{stem}-{after}.html"
            assert f'href="{name}"' in latest
            for page in hall.get(f"{AT}/{name}").text, (site / name).read_text("utf-8"):
                assert f"Standings after round {after}" in page
                assert rows_of(page) == printed_rows(file, printout, after)


def test_a_phone_shows_the_numbers_that_the_crosstable_refers_to(folder, new_phone, axe):
    Arbiter(stored(folder, EVENTS["players"]))("set-hall", is_open=True)
    phone = new_phone()
    phone.goto(f"{AT}/1-standings-crosstable.html")
    cells = phone.locator("tr", has_text="Player 4").locator("td:visible")
    assert cells.all_inner_texts()[1:4] == ["4", "Player 4", "1b0"]
    axe(phone)


def test_the_tabs_lead_to_the_section_of_the_name_that_was_found(folder, new_phone):
    juniors = event([Player(1, "Mia"), Player(2, "Noah")], "1 * 2")
    sections = Section(1, "Open", event(4)), Section(2, "Juniors", juniors, first_table=3)
    file = folder.open(folder.create(Event("Test open", "club", sections), "Arbiter", "Started."))
    Arbiter(file)("set-hall", is_open=True)
    phone = new_phone()
    phone.goto("/")
    phone.get_by_label("Find your name").fill("mia")
    expect(phone.get_by_role("link", name="Pairings")).to_have_attribute("href", "2-round.html")
    phone.keyboard.press("Enter")
    expect(phone.locator("h1")).to_have_text("Mia")
    phone.get_by_role("link", name="Find me").click()
    expect(phone.locator("#mine")).to_contain_text("Mia")
    phone.get_by_role("link", name="Pairings").click()
    expect(phone.locator(".pairs")).to_contain_text("Noah")
