from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.school_event import school
from tests.wall_chart import event
from upfloat import Player

PLAYERS = [Player(1, "Ann", birth="1980"), Player(2, "Bo", birth="2012")]
PRIZES = "/events/test-open/1/prizes"


def winner(page, award):
    return page.locator("#awards").get_by_role("row").filter(has_text=award)


def test_a_junior_prize_is_saved_and_the_page_asks_for_the_date(page, steps, folder, axe):
    stored(folder, event(PLAYERS, "1 1-0 2", total_rounds=1))
    page.goto(PRIZES)
    steps.click("Prize money…")
    page.get_by_label("Who can win it").select_option("age")
    expect(page.get_by_label("Highest rating")).to_be_hidden()
    page.get_by_label("Oldest age").fill("18")
    page.get_by_label("Amounts").fill("lots")
    page.get_by_label("Name of the award").fill("Junior")
    axe(page)
    steps.click("Save the award")
    expect(page.get_by_role("dialog")).to_contain_text("'lots' is not an amount")
    page.get_by_label("Amounts").fill("25")
    steps.click("Save the award")
    expect(page.locator("#awards")).to_contain_text("Some prizes depend on age")
    steps.fill("First day", "2027-01-09")
    steps.click("Save the date")
    expect(winner(page, "Junior 1st")).to_contain_text("Bo")


def test_a_tie_for_a_trophy_leads_to_settling_it(page, steps, folder, axe):
    stored(folder, event(PLAYERS, "1 = 2", total_rounds=1, tiebreaks=["SB"]))
    page.goto(PRIZES)
    steps.click("Top 3 overall")
    expect(winner(page, "Overall 1st")).to_contain_text("Depends on a tie: Ann (1); Bo (2)")
    axe(page)
    steps.click("Break the tie")
    steps.click("By hand")
    page.get_by_label("Ann").fill("2")
    page.get_by_label("Bo", exact=True).fill("1")
    steps.click("Save the order")
    expect(winner(page, "Overall 1st")).to_contain_text("Bo")
    expect(page.get_by_text("Ready to present")).to_be_visible()


def test_one_trophy_each_is_one_tick_and_a_second_window_follows(new_page, folder):
    players = [Player(1, "Ann", grade="3"), Player(2, "Bo", grade="3")]
    played = event(players, "1 1-0 2", total_rounds=1)
    stored(folder, played, prizes="Overall: 1 trophy\neach grade: 1 medal")
    first, second = new_page(), new_page()
    for window in first, second:
        window.goto(PRIZES)
        expect(winner(window, "Grade 3 1st")).to_contain_text("Ann")
    first.get_by_label("One trophy per player").check()
    for window in first, second:
        expect(winner(window, "Grade 3 1st")).to_contain_text("Bo")
    expect(second.get_by_label("One trophy per player")).to_be_checked()


def test_homeschool_is_left_out_from_the_team_standings(page, steps, folder):
    arbiter = Arbiter(stored(folder, school()))
    page.goto("/events/test-open/1/standings?view=clubs")
    expect(page.get_by_text("“Homeschool” is ranked as a team.")).to_be_visible()
    steps.click("Team score rules")
    page.get_by_label("Homeschool", exact=True).check()
    steps.click("Save the rules")
    expect(page.get_by_text("Not ranked as a team: Homeschool.")).to_be_visible()
    assert arbiter.section.tournament.ties.unranked_clubs == ("Homeschool",)


def test_third_place_in_a_knockout_is_settled_by_lots(page, steps, folder):
    played = event(4, "1 1-0 4, 2 1-0 3", "1 0-1 2", system="knockout", total_rounds=None)
    stored(folder, played, prizes="3 medals")
    page.goto(PRIZES)
    steps.click("Break the tie")
    steps.click("Draw lots")
    expect(page.get_by_text("Ready to present")).to_be_visible()


def test_the_organiser_puts_one_of_two_tied_schools_first(page, steps, folder):
    players = [Player(1, "Ann", club="Elm"), Player(2, "Bo", club="Oak, West")]
    stored(folder, event(players, "1 = 2", total_rounds=1, tiebreaks=["SB"]), prizes="Teams: cup")
    page.goto(PRIZES)
    steps.click("Put Oak, West first")
    expect(winner(page, "Teams 1st").get_by_role("cell").first).to_have_text("Oak, WestBo")
    steps.click("Rules and exclusions")
    page.get_by_label("Oak, West goes first if tied").uncheck()
    steps.click("Save the rules")
    expect(page.get_by_text("Tie to break")).to_be_visible()


def test_the_standings_can_be_narrowed_to_a_grade(page, steps, folder, axe):
    players = [Player(1, "Ann", grade="3"), Player(2, "Bo", grade="K"), Player(3, "Cy")]
    stored(folder, event(players, "1 1-0 2, 3 H"))
    page.goto("/events/test-open/1/standings")
    page.locator("#filters [name=grade]").select_option("K")
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page.locator("tbody tr")).to_have_count(1)
    assert page.locator("tbody tr > *").all_inner_texts()[:2] == ["1", "3"]
    expect(page.get_by_text("their grade is not known: Cy")).to_be_visible()
    axe(page)


def test_final_standings_rank_everybody_above_the_prizes(page, steps, folder):
    stored(folder, event(PLAYERS, "1 1-0 2", total_rounds=1))
    page.goto(PRIZES)
    steps.click("Top 3 overall")
    page.goto(PRIZES.replace("prizes", "standings"))
    steps.click("Make the standings final")
    expect(page.locator("table.standings td.name")).to_have_text(["Ann", "Bo"])
    expect(page.locator("#tables table").last).to_contain_text("Trophy")
