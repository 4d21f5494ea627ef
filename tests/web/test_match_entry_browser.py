"""Scores and line-ups of team matches, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from upfloat import board_standings

AT = "/events/test-open/1"


@pytest.fixture
def league(folder, page):
    """Team 1 plays team 3 at table 1, on four boards. Each team has a reserve."""
    arbiter = Arbiter(stored(folder, team_event(4, "1 * 3, 4 * 2", roster=5, total_rounds=1)))
    page.goto(f"{AT}/round")
    return arbiter


def first_match(arbiter):
    return arbiter.section.tournament.round(1).matches[0]


def open_first_match(page, steps):
    steps.click(page.locator("#table-1 button"))


def bring_in_reserve(page, steps, team):
    lineup = page.get_by_role("group", name=f"Team {team}")
    steps.choose(lineup.get_by_label("Board 4"), f"{team}5")


def test_both_lineups_are_saved(league, page, steps, axe):
    open_first_match(page, steps)
    bring_in_reserve(page, steps, 1)
    bring_in_reserve(page, steps, 3)
    axe(page)
    steps.click(page.locator("dialog").get_by_role("button", name="line-up").first)
    assert first_match(league).lineups == ((1, (11, 12, 13, 15)), (3, (31, 32, 33, 35)))
    steps.press("u")
    assert first_match(league).lineups == ((1, ()), (3, ()))


def test_a_lineup_is_saved_with_the_score(league, page, steps):
    open_first_match(page, steps)
    bring_in_reserve(page, steps, 3)
    steps.fill("Score of the match", "3-1")
    steps.click("Save the score")
    steps.click("Confirm")
    match = first_match(league)
    assert (match.score, match.black_lineup) == ((3, 1), (31, 32, 33, 35))


def test_an_impossible_score_is_refused_and_a_short_one_is_asked_about(league, page, steps):
    open_first_match(page, steps)
    steps.fill("Score of the match", "2.7-1.3")
    steps.press("Enter")
    expect(page.locator("dialog")).to_contain_text("2.7-1.3, which is impossible on 4 boards")
    steps.fill("Score of the match", "2.5-0.5")
    steps.press("Enter")
    expect(page.locator("dialog")).to_contain_text("adds up to only 3, and 4 would be usual")
    assert first_match(league).score is None
    steps.click("Confirm")
    assert (first_match(league).score, first_match(league).white_lineup) == ((2.5, 0.5), ())


def test_the_usual_lineups_leave_a_scored_match_alone(league, page, steps):
    open_first_match(page, steps)
    steps.fill("Score of the match", "3-1")
    steps.click("Save the score")
    steps.click("Use the usual line-ups")
    steps.press("Enter", *"1111")
    games = league.section.tournament.round(1).games
    assert {game.white: game.result for game in games} == {
        41: "1-0",
        22: "0-1",
        43: "1-0",
        24: "0-1",
    }


def test_final_standings_own_up_to_boards_without_a_result(league, page):
    league("fill-lineups", round=1, team=1)
    for white, black in (1, 3), (4, 2):
        league("enter-result", round=1, white=white, black=black, result="3-1", is_match=True)
    league("finish-section")
    page.goto(f"{AT}/standings")
    expect(page.locator(".notice.good")).to_contain_text("4 boards have no result of their own")


def test_a_contradiction_is_told_as_it_was_clicked(league, page, steps):
    league("fill-lineups", round=1)
    league("enter-result", round=1, white=1, black=3, result="0-4", is_match=True)
    page.reload()
    steps.click(page.locator("[id='table-1.2'] [value='1-0']"))
    expect(page.locator("#disputes")).to_contain_text("Table 1.2:")
    expect(page.locator("#disputes")).to_contain_text("Player 12 against Player 32 as 1-0")
    expect(page.locator("#echo")).to_contain_text("Player 12 (2) against Player 32 (12)")
    expect(page.locator("[id='table-1.2'] .state")).to_have_text("disputed")
    steps.click("Change to 1-0")
    expect(page.locator("dialog .lead")).to_have_text("Round 1: Player 12 (2) 1-0 Player 32 (12).")
    steps.click("Confirm")
    expect(page.locator("[id='table-1.2']")).to_have_attribute("data-result", "1-0")
    league("enter-result", round=1, white=1, black=3, result="-+", is_match=True)
    page.reload()
    expect(page.locator("#disputes button")).to_have_text(
        ["Keep what was entered", "Change to a win by forfeit for Team 3"]
    )


def test_rosters_of_different_sizes_ask_for_the_number_of_boards(folder, page, steps):
    sizes = {"Ash": 5, "Elm": 5, "Fir": 5, "Oak": 5, "Yew": 3}
    names = ["Al", "Bo", "Cy", "Di", "Ed"]
    rosters = [
        f"{team}: " + ", ".join(f"{name} {team}son" for name in names[:size])
        for team, size in sizes.items()
    ]
    page.goto("/")
    steps.fill(page.locator("[name=players]"), "\n".join(rosters))
    steps.click("Make this a team event")
    steps.click("Pair round 1")
    expect(page.get_by_role("alert")).to_contain_text("The teams have from 3 to 5 players")
    expect(page.get_by_label("Boards in a team match")).to_be_focused()
    assert folder.names() == []
    steps.press("4", "Enter")
    expect(page.locator("h1")).to_contain_text("Round 1")
    [section] = folder.open(*folder.names()).state().event.sections
    assert section.tournament.team_rules.boards == 4


def test_an_olympiad_roster_does_not_move_the_board_prizes_unasked(folder, page, steps):
    def boards():
        return {row.player.id: row.board for row in board_standings(arbiter.section.tournament)}

    event = team_event(4, "1 * 3, 4 * 2", roster=5, system="olympiad")
    arbiter = Arbiter(stored(folder, event.with_match_results(1, {1: ["1-0"] * 4, 4: "2-2"})))
    before = boards()
    page.goto(f"{AT}/players/1")
    steps.click("Move Player 11 down")
    expect(page.locator("dialog")).to_contain_text(
        "Player 11 would compete for the prize of board 2, not board 1."
    )
    assert boards() == before
    steps.click("Confirm")
    assert boards() == before | {11: 2, 12: 1}
