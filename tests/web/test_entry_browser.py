"""Results from the keyboard, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event

ROUND = "/events/test-open/1/round"


@pytest.fixture
def hall(folder, page):
    """Twelve boards, none of which has a result."""
    arbiter = Arbiter(stored(folder, event(24, total_rounds=3)))
    arbiter.start_round()
    page.goto(ROUND)
    return arbiter


def results(arbiter):
    return [game.result.value for game in arbiter.section.tournament.round(1).games]


def test_in_board_order_a_result_is_one_key(hall, page, steps, axe):
    steps.press("Enter")
    steps.press(*"10=5+-xp1")
    assert results(hall)[:10] == ["1-0", "0-1", *["1/2-1/2"] * 2, "+-", "-+", "--", "?", "1-0", "*"]
    expect(page.locator("#echo")).to_have_text("Table 9: Player 9 beat Player 21.")
    expect(page.locator("#open-count")).to_have_text("3")
    axe(page)
    steps.press("u")
    assert results(hall)[8] == "*"
    steps.press(*"0001")
    assert results(hall)[8:] == ["0-1", "0-1", "0-1", "1-0"]
    expect(page.get_by_role("button", name="Pair round 2")).to_be_visible()


def test_out_of_order_it_is_the_number_and_two_keys(hall, page, steps):
    steps.press("1", "0", "Enter", "1", "1", "Enter", "0", "7", "=", "4", "4", "Enter", "1")
    assert {n: it for n, it in enumerate(results(hall), 1) if it != "*"} == {
        1: "0-1",
        7: "1/2-1/2",
        10: "1-0",
    }
    expect(page.locator("#echo")).to_have_text("There is no table 44.")


def test_typing_over_a_result_shows_what_moves_first(hall, page, steps, axe):
    steps.press("3", "Enter", "1", "3", "Enter", "0")
    expect(page.locator("dialog")).to_contain_text("Player 15")
    expect(page.locator("dialog")).to_contain_text("0 → 1")
    axe(page)
    steps.press("Escape")
    assert results(hall)[2] == "1-0"
    steps.press("0")
    expect(page.get_by_role("button", name="Confirm")).to_be_focused()
    steps.press("Enter")
    assert results(hall)[2] == "0-1"


def test_two_people_with_different_results_are_both_told(hall, page, new_page, steps):
    other = new_page()
    other.route("**/pulse*", lambda route: route.fulfill(status=204))  # it hears nothing in time
    other.goto(ROUND)
    steps.click(page.locator("#table-2 [value='1-0']"))
    other.locator("#table-2 [value='0-1']").click()
    for each in other, page:
        expect(each.locator("#disputes")).to_contain_text("is entered as 1-0, but")
    assert results(hall)[1] == "1-0"
    steps.click("Change to 0-1")
    steps.click("Confirm")
    assert (results(hall)[1], hall.section.disputes) == ("0-1", ())


def test_results_typed_while_the_server_is_down_are_sent_once_it_is_back(hall, page, server, steps):
    server.stop()
    page.keyboard.type("\n10")
    expect(page.locator("#boards [data-state=unsaved]")).to_have_count(2)
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    expect(page.locator("#table-2")).to_have_attribute("data-result", "0-1")
    steps.press()
    assert (results(hall)[:3], hall.file.state().revision) == (["1-0", "0-1", "*"], 5)


def test_in_a_match_the_keys_are_for_the_team_on_the_left(folder, page, steps, axe):
    arbiter = Arbiter(stored(folder, team_event(4, roster=5)))
    arbiter.start_round()
    page.goto(ROUND)
    steps.click("Use the usual line-ups")
    steps.press("1", "Enter", *"11=0")
    expect(page.locator("#score-1")).to_have_text("2.5 – 1.5")
    axe(page)
    steps.click(page.locator("#table-2 button"))
    steps.fill("Score of the match", "1½:2½")
    steps.click("Save the score")
    scores = arbiter.section.tournament.team_scores()
    assert scores == {1: (2, 2.5), 3: (0, 1.5), 4: (0, 1.5), 2: (2, 2.5)}
