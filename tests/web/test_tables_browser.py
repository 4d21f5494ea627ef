from playwright.sync_api import expect

from tests.web.test_tables import AT, at_the_desk


def test_from_the_standings_to_terms_card_prizes_and_a_late_result(page, steps, axe, folder):
    arbiter = at_the_desk(folder)
    page.goto(f"{AT}/standings")
    axe(page)
    value = page.locator('a[href*="terms/50"]').first
    value.focus()
    steps.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Buchholz, without the lowest")
    steps.press("Escape")
    expect(value).to_be_focused()
    arbiter.enter(arbiter.section.tournament.round(2).games[0], "1-0")
    expect(page.get_by_role("heading", level=1)).to_have_text("Standings", timeout=10_000)
    steps.click("Ed")
    expect(page.get_by_role("img", name="The score after each round: 1, 1.")).to_be_visible()
    axe(page)
    steps.click("Prizes")
    axe(page)
    arbiter("set-prizes", prizes="100\nU1800: 25")
    page.reload()
    expect(page.get_by_role("cell", name="U1800 1st")).to_be_visible()
    axe(page)
