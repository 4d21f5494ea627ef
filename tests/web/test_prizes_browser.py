from playwright.sync_api import expect

from tests.desk_events import stored
from tests.wall_chart import event
from upfloat import Player

PLAYERS = [Player(1, "Ann", birth="1980"), Player(2, "Bo", birth="2012")]
PRIZES = "/events/test-open/1/prizes"


def test_a_junior_prize_is_saved_and_the_page_asks_for_the_date(page, steps, folder):
    stored(folder, event(PLAYERS, "1 1-0 2", total_rounds=1))
    page.goto(PRIZES)
    steps.fill("Prize list", "100\nJunior = U18: 25")
    steps.click("Save the prizes")
    expect(page.locator("#awards")).to_contain_text("Some prizes go by age")
    page.reload()
    expect(page.get_by_label("Prize list")).to_have_value("100\nJunior = U18: 25")
    steps.fill("First day", "2027-01-09")
    steps.click("Save the date")
    expect(page.get_by_role("row").filter(has_text="Bo")).to_contain_text("Junior 1st")
    expect(page.get_by_text("Not saved yet")).to_be_hidden()


def test_a_refused_list_is_still_there_on_coming_back(page, steps, folder):
    stored(folder, event(PLAYERS, "1 1-0 2", total_rounds=1))
    page.goto(PRIZES)
    steps.fill("Prize list", "100\nclub Elm Mount: 25")
    steps.click("Save the prizes")
    expect(page.get_by_text("No player has the club")).to_be_visible()
    steps.click("Crosstable")
    steps.click("Prizes")
    expect(page.get_by_label("Prize list")).to_have_value("100\nclub Elm Mount: 25")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
