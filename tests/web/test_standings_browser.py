"""The desk and the public pages tell the same true story as an event goes on."""

from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat import standings
from upfloat.desk.rounds import review

DESK, PUBLIC = "/events/test-open/1", "/events/test-open"


def rows(page):
    return page.locator("main table").first.locator("tbody tr").all_inner_texts()


def test_publishing_a_round_changes_no_row_of_the_standings(folder, page, new_phone):
    played = "1 1-0 4, 5 1-0 2, 3 = 6, 7 U"
    arbiter = Arbiter(stored(folder, event(7, played, total_rounds=4)))
    arbiter("set-hall", is_open=True)
    phone = new_phone()
    page.goto(f"{DESK}/standings")
    phone.goto(f"{PUBLIC}/1-standings.html")
    before = rows(page), rows(phone)
    assert len(before[0]) == len(before[1]) == 7

    arbiter.start_round()
    page.reload()
    phone.goto(f"{PUBLIC}/1-round.html")
    expect(phone.locator("h1")).to_contain_text("Round 2")
    phone.goto(f"{PUBLIC}/1-standings.html")
    assert (rows(page), rows(phone)) == before
    expect(phone.locator("main")).to_contain_text("after round 1")


def test_the_reasons_tell_of_a_correction_at_the_desk_and_on_a_phone(
    arbiter, page, steps, new_phone
):
    arbiter("set-hall", is_open=True)
    arbiter.play_round()
    arbiter.start_round()
    phone = new_phone()
    phone.goto(f"{PUBLIC}/1-why-1.html")
    expect(phone.locator("#why")).to_contain_text("the group with 1 point")

    arbiter.enter(arbiter.section.tournament.round(1).games[0], "0-1", "correct-result", round=1)
    page.goto(f"{DESK}/round/2/boards")
    steps.check("Player 1")
    phone.reload()
    for each in (page, phone):
        expect(each.locator("#why")).to_contain_text("Player 1 (1) had 1 (now 0)")


def test_a_withdrawal_that_annuls_games_is_announced_before_it_is_made(folder, page, steps, axe):
    arbiter = Arbiter(stored(folder, event(6, system="round-robin", total_rounds=5)))
    arbiter.play_round()
    arbiter.start_round()
    page.goto(f"{DESK}/players/6")
    steps.click("Withdraw")
    dialog = page.locator("dialog")
    expect(dialog).to_contain_text("Player 6 (6) has played fewer than half of their games")
    expect(dialog).to_contain_text("Round 1: loss against Player 1")
    expect(dialog).not_to_contain_text("another opponent")
    axe(page)
    assert arbiter.section.tournament.player(6).last_round is None
    steps.click("Confirm")
    assert arbiter.section.tournament.player(6).last_round == 2

    for game in arbiter.section.tournament.unfinished(2):
        arbiter.enter(game, "-+" if game.white == 6 else "0-1")
    arbiter.start_round()
    page.goto(f"{DESK}/crosstable")
    expect(page.get_by_role("row").filter(has_text="Player 1")).to_contain_text("(1)")
    points = {row.player.id: row.points for row in standings(arbiter.section.tournament)}
    on_the_boards = review.sheet(arbiter.section, 3).entrants()
    assert {entrant.player.id: entrant.points for entrant in on_the_boards} == points
    assert points[1] == 0
