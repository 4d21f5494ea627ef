"""Two windows on one event: each is wholly in one state, and acts on what it shows."""

import random

import pytest
from playwright.sync_api import expect

from tests.web.browser import settle
from upfloat.desk.rounds import roll_call

ROUND = "/events/test-open/1/round"
KEYS = {"1": "1-0", "0": "0-1", "=": "1/2-1/2"}
SHOWN_BOARDS = """rows => rows.map(row =>
    [Number(row.dataset.white), Number(row.dataset.black), row.dataset.result])"""


def catch_up(window):
    settle(window)
    window.evaluate("Upfloat.pulse()")
    settle(window)


def button(window, name):
    return window.get_by_role("button", name=name, exact=True)


def stored_results(arbiter):
    return {
        (number, game.white, game.black): game.result.value
        for number, held in enumerate(arbiter.section.tournament.rounds, 1)
        for game in held.games
    }


def shown_results(window):
    """Return what the window shows, by the round in its heading and the players of each board."""
    number = int(window.locator("h1").inner_text().split()[1])
    boards = window.locator("#boards tr[data-white]").evaluate_all(SHOWN_BOARDS)
    return {(number, white, black): result for white, black, result in boards}


def confirm_if_asked(window):
    settle(window)
    if window.locator("dialog").is_visible():
        window.locator("dialog .actions button").first.click()
        settle(window)


def test_a_window_follows_into_the_next_round_and_acts_on_it(arbiter, page, steps):
    arbiter.play_round()
    page.goto(ROUND)
    arbiter("pair-round", round=2)
    catch_up(page)
    expect(button(page, "Publish")).to_be_visible()
    arbiter("publish-round", round=2)
    catch_up(page)
    expect(button(page, "Publish")).to_have_count(0)
    steps.press("Enter", "0")
    game = arbiter.section.tournament.round(2).games[0]
    assert game.result == "0-1"
    steps.click(page.locator("#table-1 [value='']"))
    expect(page.locator("dialog h2")).to_have_text(
        f"Table 1: Player {game.white} – Player {game.black}"
    )


def test_a_window_that_was_opened_on_the_draft_takes_results(arbiter, page, steps):
    arbiter("pair-round", round=1)
    page.goto(ROUND)
    arbiter("publish-round", round=1)
    catch_up(page)
    steps.press("Enter", "1")
    assert arbiter.section.tournament.round(1).games[0].result == "1-0"


@pytest.mark.parametrize("change", ["next round", "other players"])
def test_a_key_is_not_taken_once_its_board_has_become_another(arbiter, page, steps, change):
    if change == "next round":
        arbiter.play_round()
    else:
        arbiter.start_round()
    page.goto(ROUND)
    steps.press("1", "Enter")
    if change == "next round":
        arbiter.start_round()
    else:
        arbiter("exchange-players", round=1, player=1, other=2)
    catch_up(page)
    before = stored_results(arbiter)
    steps.press("0")
    assert stored_results(arbiter) == before
    expect(page.locator("#echo")).to_contain_text("Press Esc to go on")


def test_a_refresh_that_fails_is_tried_again(arbiter, page):
    game = arbiter.start_round().games[0]
    page.goto(ROUND)
    page.route(f"**{ROUND}", lambda route: route.abort(), times=1)
    arbiter.enter(game, "1-0")
    expect(page.locator("#table-1")).to_have_attribute("data-result", "1-0", timeout=15_000)


def act_at_random(chance, window):
    """Do something that the window offers, though it may be out of date."""
    tables = window.locator("#boards tr[data-white]").count()
    next_step = window.locator("#disputes button, .next-step button.primary:enabled")
    roll = chance.random()
    if next_step.count() and (roll < 0.7 or not tables):
        next_step.first.click()
    elif not window.locator("#table-box").count():
        window.reload()
    elif roll < 0.45:
        still_open = window.locator("#boards tr.is-open").count()
        window.locator("#table-box").fill("")
        window.keyboard.type("\n" + "1" * still_open)
    elif roll < 0.75:
        window.locator("#table-box").fill(str(chance.randint(1, tables)))
        window.keyboard.type("\n" + chance.choice("10=p"))
    elif roll < 0.85:
        window.locator("#undo-result").click()
    elif roll < 0.95 and button(window, "Unpair round").count():
        button(window, "Unpair round").click()
    else:
        window.reload()
    confirm_if_asked(window)
    if window.locator("dialog").is_visible():  # with a refusal
        window.keyboard.press("Escape")
    if "/round" not in window.url:  # the event is finished
        window.goto(ROUND)


def check_window(chance, arbiter, window):
    """Assert that it shows what is stored, and that a key changes only the board that it shows."""
    catch_up(window)
    before, shown = stored_results(arbiter), shown_results(window)
    number = int(window.locator("h1").inner_text().split()[1])
    assert shown == {board: result for board, result in before.items() if board[0] == number}
    is_draft = arbiter.section.draft and number == roll_call.current_round(arbiter.section)
    if not is_draft:
        expect(button(window, "Publish")).to_have_count(0)
    if not shown or arbiter.section.is_finished:
        return
    table, board = chance.choice(list(enumerate(shown, 1)))
    key = chance.choice([key for key, result in KEYS.items() if result != shown[board]])
    window.locator("#table-box").fill(str(table))
    window.keyboard.type("\n" + key)
    confirm_if_asked(window)
    said = window.locator("#echo, #messages, dialog[open]").all_inner_texts()
    assert stored_results(arbiter) == before | {board: KEYS[key]}, said


@pytest.mark.parametrize(("seed", "is_one_browser"), [(1, True), (3, False)])
def test_two_windows_stay_consistent_whatever_is_done_in_either(
    arbiter, page, new_page, seed, is_one_browser
):
    chance = random.Random(seed)
    arbiter.start_round()
    windows = [page, page.context.new_page() if is_one_browser else new_page()]
    for window in windows:
        window.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
        window.goto(ROUND)  # it now catches up only when the test says so
    rounds_seen = set()
    for _turn in range(4):
        for _action in range(3):
            act_at_random(chance, chance.choice(windows))
        for window in chance.sample(windows, 2):
            check_window(chance, arbiter, window)
        rounds_seen.add(arbiter.section.tournament.rounds_paired)
    assert len(rounds_seen) > 1
