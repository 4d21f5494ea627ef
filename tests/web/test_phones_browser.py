"""The arbiter, a volunteer, two players and a spectator, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import Server, Steps
from tests.web.phones import link_of, report
from upfloat.desk.hall.links import Links


@pytest.fixture
def server(folder, listening):
    with Server(folder, hall=listening) as server:
        yield server


@pytest.fixture
def games(arbiter):
    arbiter("set-hall", is_open=True)
    return arbiter.start_round().games


def results(arbiter):
    return [game.result for game in arbiter.section.tournament.round(1).games]


def choose(phone, sentence, button):
    phone.get_by_role("radio", name=sentence).check()
    phone.get_by_role("button", name=button).click()


def test_the_arbiter_switches_on_gives_a_link_and_revokes_it(arbiter, page, steps, new_phone, axe):
    arbiter.start_round()
    page.goto("/events/test-open/1/hall")
    steps.check("Shorten names")
    steps.click("Switch phones on")
    assert arbiter.file.state().event.hall == (True, False, True)
    spectator = new_phone()
    spectator.goto(page.locator("#address").inner_text())
    expect(spectator.get_by_text("Player").first).to_be_attached()
    expect(spectator.locator("form[method=post], a[href*='/link/']")).to_have_count(0)
    axe(page)
    steps.fill("Volunteer’s name", "<b>Sam")
    steps.click("Make a link")
    volunteer = new_phone()
    volunteer.goto(page.get_by_label("The secret link").input_value())
    expect(volunteer.get_by_text("<b>Sam")).to_be_visible()
    steps.click("Revoke this link")
    volunteer.reload()
    expect(volunteer.get_by_text("This link does not work")).to_be_visible()
    steps.click("Switch phones off")
    assert spectator.reload().status == 404


def test_a_volunteer_whose_answer_is_lost_enters_once(arbiter, games, new_phone, axe):
    def lost(route):
        route.fetch()
        route.abort()

    phone, referrers = new_phone(), set()
    phone.on("request", lambda request: referrers.add(request.headers.get("referer", "")))
    phone.clock.install()
    phone.goto(link_of(arbiter.file, tables=(2, 3)))
    expect(phone.locator(".boards a")).to_have_count(2)
    Steps(phone).click(phone.get_by_role("link", name="Player 6"))
    axe(phone)
    revision = arbiter.file.state().revision
    phone.route("**/link/**", lost, times=1)
    choose(phone, "Player 2 won", "Save the result")
    expect(phone.get_by_text("Not saved yet.")).to_be_visible()
    expect(phone.get_by_text("Saved:")).to_have_count(0)
    phone.clock.run_for(3000)
    expect(phone.get_by_text("Saved: Player 2 beat Player 6.")).to_be_visible()
    expect(phone.get_by_text("Not saved yet.")).to_be_hidden()
    assert results(arbiter) == ["*", "0-1", "*", "*"]
    assert arbiter.file.state().revision == revision + 1
    assert not [it for it in referrers if "/link/" in it]


def test_players_confirm_or_disagree(arbiter, games, new_phone, page, steps, axe):
    one, other = new_phone(), new_phone(java_script_enabled=False)
    one.clock.install()
    one.goto(link_of(arbiter.file, 1))
    choose(one, "Player 1 won", "Send the result")
    expect(one.get_by_text("Waiting for your opponent.")).to_be_visible()
    axe(one)
    page.goto("/events/test-open/1/hall")
    expect(page.get_by_text("1-0, says Player 1")).to_be_visible()
    other.goto(link_of(arbiter.file, 5))
    other.get_by_role("button", name="Yes, that is right").click()
    expect(other.get_by_text("Saved: Player 1 beat Player 5.")).to_be_visible()
    one.clock.run_for(4000)
    expect(one.get_by_text("Saved: Player 1 beat Player 5.")).to_be_visible()

    one.goto(link_of(arbiter.file, 6))
    other.goto(link_of(arbiter.file, 2))
    choose(one, "Player 6 won", "Send the result")
    expect(one.get_by_text("Waiting for your opponent.")).to_be_visible()
    choose(other, "Draw", "Send the result")
    expect(other.get_by_text("The reported results do not match.")).to_be_visible()
    assert results(arbiter) == ["1-0", "*", "*", "*"]
    page.reload()
    steps.click(page.locator("#banners").get_by_role("link", name="Choose the correct result"))
    steps.click("Enter 1/2-1/2")
    assert (results(arbiter)[1], arbiter.section.disputes) == ("1/2-1/2", ())


def test_settled_reports_leave_the_list_and_an_open_board_can_be_reported_again(
    arbiter, games, hall, page
):
    for game, verdict in (games[0], "1-0"), (games[1], "*"):
        for player, result in (game.white, "1-0"), (game.black, "0-1"):
            report(hall, arbiter.file, link_of(arbiter.file, player), game, result)
        page.goto("/events/test-open/1/hall")
        expect(page.locator("#claims tbody tr")).to_have_count(1)
        banner = f"Table {games.index(game) + 1} has two different results."
        expect(page.locator("#banners")).to_contain_text(banner)
        arbiter.enter(game, verdict, "correct-result")
        expect(page.locator("#claims tbody tr")).to_have_count(0, timeout=20_000)
    for player, answer in (game.white, "Waiting for your opponent"), (game.black, "Saved:"):
        assert answer in report(hall, arbiter.file, link_of(arbiter.file, player), game, "1-0")


@pytest.mark.parametrize("ending", ["switched off", "revoked"])
def test_a_result_for_a_link_that_has_just_ended_is_told_not_saved(
    arbiter, games, new_phone, ending
):
    phone = new_phone()
    phone.goto(link_of(arbiter.file, 1))
    if ending == "revoked":
        Links(arbiter.file).revoke(1, None)
    else:
        arbiter("set-hall", is_open=False)
    choose(phone, "Player 1 won", "Send the result")
    expect(phone.get_by_role("alert").get_by_text("Your result was NOT saved.")).to_be_visible()
    assert results(arbiter)[0] == "*"


def test_a_phone_does_not_deny_a_result_whose_answer_was_lost(arbiter, games, new_phone):
    def lost(route):
        route.fetch()
        Links(arbiter.file).revoke(1, None)
        route.abort()

    phone = new_phone()
    phone.clock.install()
    phone.goto(link_of(arbiter.file, tables=(1, 1)) + "?round=1&white=1&black=5")
    phone.route("**/link/**", lost, times=1)
    choose(phone, "Player 1 won", "Save the result")
    expect(phone.get_by_text("Not saved yet.")).to_be_visible()
    phone.clock.run_for(3000)
    expect(phone.get_by_text("Your result may NOT have been saved.")).to_be_visible()
    assert results(arbiter)[0] == "1-0"


def test_a_choice_that_is_not_sent_stays_on_its_board_and_the_page_goes_on(
    arbiter, games, hall, new_phone
):
    phone = new_phone()
    phone.clock.install()
    phone.goto(link_of(arbiter.file, 1))
    phone.get_by_role("radio", name="Draw").check()
    report(hall, arbiter.file, link_of(arbiter.file, 5), games[0], "0-1")
    phone.clock.fast_forward(20_000)
    expect(phone.get_by_text("Your opponent reports:")).to_be_visible()
    expect(phone.get_by_role("radio", name="Draw")).to_be_checked()
    for game in games:
        arbiter.enter(game, "0-1")
    arbiter.start_round()
    phone.clock.fast_forward(20_000)
    expect(phone.get_by_text("Round 2 of 3")).to_be_visible()
    expect(phone.locator("input:checked")).to_have_count(0)
