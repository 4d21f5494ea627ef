"""Results from the keyboard, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from tests.web.browser import HeldBack
from upfloat import Player, Tournament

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
    expect(page.locator("#echo")).to_contain_text("There is no table 44.")


def test_typing_over_a_result_shows_what_moves_first(hall, page, steps, axe):
    steps.press("3", "Enter", "1", "3", "Enter", "0")
    expect(page.locator("dialog")).to_contain_text("Player 15")
    expect(page.locator("dialog")).to_contain_text("0 → 1")
    axe(page)
    steps.press("Escape")
    assert results(hall)[2] == "1-0"
    steps.press("3", "Enter", "0")
    expect(page.locator("dialog")).to_contain_text("Press Y to confirm")
    steps.press("y")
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


def without_pulse(page):
    """Load the round's page so that it hears of no change by itself."""
    page.route("**/pulse*", lambda route: route.fulfill(status=204))
    page.goto(ROUND)


def start_refresh(page):
    page.evaluate("() => { window.refreshed = Upfloat.refresh('[data-live]'); }")


def test_a_page_that_comes_late_does_not_bring_back_an_old_match_score(folder, page, steps):
    arbiter = Arbiter(stored(folder, team_event(4, roster=5)))
    arbiter.start_round()
    arbiter("fill-lineups", round=1)
    without_pulse(page)
    steps.press("1", "Enter", "1")
    old_page = HeldBack(page, f"**{ROUND}")
    start_refresh(page)
    old_page.reach_server()
    steps.press(*"1=0")
    old_page.release()
    page.evaluate("window.refreshed")
    assert page.locator("#score-1").inner_text() == "2.5 – 1.5"


def test_an_answer_that_comes_late_does_not_hide_a_newer_correction(hall, page, steps):
    without_pulse(page)
    answer = HeldBack(page, "**/result")
    page.keyboard.type("\n1")
    answer.reach_server()
    hall.enter(hall.section.tournament.round(1).games[0], "0-1", "correct-result")
    page.evaluate("Upfloat.refresh('[data-live]')")
    answer.release()
    steps.press()
    assert page.locator("#table-1").get_attribute("data-result") == "0-1"


def test_a_click_is_not_lost_when_the_boards_are_refreshed_under_it(hall, page, steps):
    without_pulse(page)
    page.locator("#table-2 [value='0-1']").hover()
    fresh_page = HeldBack(page, f"**{ROUND}")
    start_refresh(page)
    fresh_page.reach_server()
    page.mouse.down()
    with page.expect_request_finished():
        fresh_page.release()
    page.evaluate("new Promise((done) => requestIdleCallback(done))")
    page.mouse.up()
    steps.press()
    assert results(hall)[:3] == ["*", "0-1", "*"]


@pytest.mark.parametrize("reloads", [False, True])
def test_undo_takes_back_a_correction_and_names_it(hall, page, steps, reloads):
    steps.press("Enter", *"111", "Escape", "1", "Enter", "0")
    steps.click("Confirm")
    assert results(hall)[:3] == ["0-1", "1-0", "1-0"]
    if reloads:
        page.reload()
    steps.press("u")
    assert results(hall)[:3] == ["1-0", "1-0", "1-0"]
    expect(page.locator("#echo")).to_have_text(
        "Table 1: Undone: Round 1: Player 1 (1) against Player 13 (13) "
        "is corrected from 1-0 to 0-1."
    )
    steps.click(page.locator("#undo-result"))
    assert results(hall)[:3] == ["1-0", "1-0", "*"]
    steps.click("Redo")
    steps.press("u", "u")
    assert results(hall)[:3] == ["1-0", "*", "*"]


def test_undo_reaches_neither_other_peoples_results_nor_past_another_change(hall, page, steps):
    steps.press("Enter", "1")
    hall.enter(hall.section.tournament.round(1).games[5], "0-1")
    steps.press("u", "u")
    assert (results(hall)[0], results(hall)[5]) == ("*", "0-1")
    expect(page.locator("#echo")).to_contain_text("nothing in this round that could be undone")
    steps.press("1")
    Arbiter(hall.file, hall.file.history(1)[0].who)("withdraw", player=24)
    steps.press("u")
    assert results(hall)[0] == "1-0"
    expect(page.locator("#echo")).to_contain_text("Your last change was not on this page")


def test_a_held_undo_key_undoes_one_result(hall, page, steps):
    steps.press("Enter", *"111")
    for _repeat in range(3):
        page.keyboard.down("u")
    page.keyboard.up("u")
    steps.press()
    assert results(hall)[:3] == ["1-0", "1-0", "*"]


def test_a_key_typed_right_after_undo_goes_to_the_board_that_was_undone(hall, page, steps):
    steps.press("Enter", *"11")
    undo = HeldBack(page, "**/undo/*")
    page.keyboard.type("u0=")
    undo.release()
    steps.press()
    assert results(hall)[:4] == ["1-0", "0-1", "1/2-1/2", "*"]


@pytest.mark.parametrize(
    ("keys", "table"),
    [("Escape 1 2 Enter", 12), ("ArrowDown ArrowDown", 3), ("7 Backspace 4 Enter", 4)],
)
def test_keys_that_move_on_while_an_undo_is_on_its_way_are_kept(hall, page, steps, keys, table):
    steps.press("Enter", "1")
    undo = HeldBack(page, "**/undo/*")
    for key in "u", *keys.split(), "0":
        page.keyboard.press(key)
    undo.release()
    steps.press()
    entered = {number: result for number, result in enumerate(results(hall), 1) if result != "*"}
    assert entered == {table: "0-1"}


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("ahead", ["4\n1", "\n10", "1\n0 \n"])
def test_keys_typed_ahead_confirm_nothing_and_reach_no_board(hall, page, steps, ahead, is_slow):
    steps.press("2", "Enter", "1")
    if is_slow:
        question = HeldBack(page, "**/correct-result")
        page.keyboard.type("2\n0" + ahead)
        question.release()
    else:
        steps.press("2", "Enter", "0")
        expect(page.locator("dialog")).to_be_visible()
        page.keyboard.type(ahead)
    expect(page.locator("dialog").get_by_text("was ignored")).to_be_visible()
    steps.press("Escape", "7", "Enter", "0")
    expect(page.locator("#table-7 .state")).to_have_text("Saved")
    assert results(hall) == ["*", "1-0", *"****", "0-1", *"*****"]


def test_enter_in_a_boards_dialog_chooses_no_result(hall, page, steps):
    steps.press("3", "Enter", "m")
    expect(page.locator("dialog")).to_contain_text("Table 3")
    steps.press("Enter")
    expect(page.locator("dialog").get_by_text("was ignored")).to_be_visible()
    assert set(results(hall)) == {"*"}


def test_the_result_for_an_unknown_table_does_not_become_part_of_the_next_number(hall, page, steps):
    steps.press(*"44", "Enter", "1", "2", "Enter", "0")
    assert set(results(hall)) == {"*"}  # and table 12 has no 0-1
    steps.press("Escape", "2", "Enter", "0")
    assert results(hall)[1] == "0-1"


def test_the_recorded_result_over_a_late_correction_offers_to_withdraw_it(folder, page, steps):
    arbiter = in_fide_mode(folder)
    arbiter.play_round()
    arbiter.play_round()
    arbiter("correct-result", round=1, white=1, black=5, result="0-1")
    page.goto(f"{ROUND}/1")
    steps.press("1", "Enter", "1")
    expect(page.locator("dialog")).to_contain_text("The game will be rated with the result")
    assert arbiter.section.late_corrections
    steps.click("Cancel the correction")
    assert not arbiter.section.late_corrections
    expect(page.locator("#boards")).not_to_contain_text("corrected for rating")


def test_a_boards_dialog_names_the_players_in_the_order_of_its_results(folder, page, steps):
    arbiter = in_fide_mode(folder)
    arbiter.enter(arbiter.start_round().games[0], "?")
    arbiter.play_round()
    arbiter("swap-colours", round=1, white=1, black=5)
    page.goto(f"{ROUND}/1")
    steps.press("1", "Enter", "m")
    expect(page.locator("dialog h2")).to_have_text("Table 1: Player 1 – Player 5")
    expect(page.locator("dialog [value='1-0']")).to_contain_text("Player 1 beat Player 5")


def test_a_postponed_games_result_shows_the_places_first(hall, page, steps):
    steps.press("Enter", "p", *"1" * 11)
    hall.start_round()
    page.goto(f"{ROUND}/1")
    steps.press("1", "Enter", "0")
    row = page.locator("dialog tr", has_text="Player 13")
    expect(row).to_contain_text("0.5 → 1")
    assert results(hall)[0] == "?"
    steps.press("y")
    assert results(hall)[0] == "0-1"


def test_namesakes_are_told_apart_on_the_boards_and_in_the_dialogs(folder, page, steps):
    players = [Player(number, "Wei Li", 2000 - number) for number in (1, 2, 3, 4)]
    namesakes = Tournament(players, initial_colour="white", total_rounds=3)
    Arbiter(stored(folder, namesakes)).play_round()
    first, third = "Wei Li (rated 1999)", "Wei Li (rated 1997)"
    page.goto(ROUND)
    expect(page.locator("#table-1 .name")).to_have_text([first, third])
    steps.press("1", "Enter", "m")
    expect(page.locator("dialog")).to_contain_text(f"{third} beat {first}.")
    expect(page.locator("dialog [name=other] option")).to_have_text(
        ["Wei Li (rated 1996)", "Wei Li (rated 1998)"]
    )
    steps.press("Escape", "1", "Enter", "0")
    expect(page.locator("dialog tbody th").first).to_have_text(third)


def test_everybody_is_accounted_for_among_the_results(hall, page):
    hall("withdraw", player=1)
    hall("unseat-player", round=1, player=2)
    hall("add-player", name="Latecomer")
    page.reload()
    expect(page.locator("#table-1 .left").get_by_text("Withdrawn")).to_be_visible()
    expect(page.locator("#boards .notice")).to_contain_text("Player 2; Player 14")
    expect(page.get_by_role("list", name="Not playing")).to_contain_text("Latecomer")


@pytest.mark.parametrize("only_unfinished", [False, True])
def test_nothing_moves_under_the_pointer(arbiter, page, steps, only_unfinished):
    def place():
        return page.locator("#table-4").bounding_box()["y"]

    arbiter.start_round()
    page.goto(ROUND)
    page.locator("#only-open").set_checked(only_unfinished)
    before = place()
    for table in range(1, 5):
        steps.click(page.locator(f"#table-{table} [value='1-0']"))
        assert place() == pytest.approx(before, abs=1)
    expect(page.get_by_role("button", name="Pair round 2")).to_be_in_viewport()
    arbiter.enter(arbiter.section.tournament.round(1).games[0], "*", "correct-result")
    page.evaluate("Upfloat.pulse()")
    expect(page.get_by_role("button", name="Pair round 2")).to_be_hidden()
    assert place() == pytest.approx(before, abs=1)


def test_typing_on_confirms_no_question_on_other_pages_either(arbiter, page, steps):
    arbiter("add-section", name="Minor")
    page.goto("/events/test-open/1/settings/move")
    steps.check(page.locator("#move [name=players]").first)
    steps.click("Move")
    steps.press(*"Cy", "Enter")
    expect(page.locator("dialog").get_by_text("was ignored")).to_be_visible()
    assert len(arbiter.section.tournament.players) == 8
