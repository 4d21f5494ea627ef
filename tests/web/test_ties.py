"""Ties and late corrections on the pages."""

import pytest
from playwright.sync_api import expect

import upfloat
from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.wall_chart import event
from tests.web.client import words

AT = "/events/test-open/1"


def finished(folder):
    """1, 3, 6 and 8 have a point, and the others none."""
    start = event(8, total_rounds=1, initial_colour="white", tiebreaks=["BH", "ARO"])
    arbiter = Arbiter(stored(folder, start))
    arbiter.play_round()
    arbiter("finish-section")
    return arbiter


def test_a_tie_is_settled_from_the_final_standings(page, steps, axe, folder):
    arbiter = finished(folder)
    page.goto(f"{AT}/standings")
    steps.click("Break the tie: Places 1–4")
    steps.click("Play-off")
    steps.fill("Player 8", "2")
    steps.fill("Player 3", "2")
    steps.click("Save the order")
    expect(page.get_by_role("alert")).to_contain_text("do not break the tie")
    steps.fill("Player 3", "½")
    axe(page)
    steps.click("Save the order")
    expect(page.locator(".ranked tbody tr").first).to_contain_text("Player 8")
    expect(page.get_by_text("Places 1-2 are settled by a play-off")).to_be_visible()
    steps.click("Break the tie: Places 3–4")
    steps.click("Draw lots")
    steps.click("Ties and play-offs")
    axe(page)
    assert [it.method for it in arbiter.section.tournament.ties.settled] == ["play-off", "lots"]


def test_a_late_correction_is_made_like_any_other_and_marked(page, steps, folder):
    arbiter = in_fide_mode(folder)
    arbiter.play_round()
    arbiter.play_round()
    before = arbiter.section.tournament
    page.goto(f"{AT}/round/1")
    page.locator("#table-1").hover()
    steps.click(page.locator('#table-1 button[value="0-1"]'))
    expect(page.get_by_role("dialog")).to_contain_text("pairings and prizes do not change")
    steps.click("Confirm")
    expect(page.locator("#table-1")).to_contain_text("† corrected for rating")
    expect(page.locator("#table-1 b")).to_have_text("1-0")
    assert arbiter.section.tournament == before
    assert arbiter.section.late_corrections


def test_a_late_correction_shows_wherever_the_game_does(client, folder):
    arbiter = in_fide_mode(folder)
    arbiter.play_round()
    arbiter.play_round()
    white, black = arbiter.section.tournament.round(1).games[0][:2]
    arbiter("swap-colours", round=1, white=white, black=black)
    one, other = f"Player {white}", f"Player {black}"
    a, b = f"{one} ({white})", f"{other} ({black})"
    for where in "round/1", "standings", "crosstable", f"card/{white}":
        note = f"† Round 1: {a} 1-0 {b} stands here, but is rated as {b} 0-1 {a}."
        assert note in words(client.get(f"{AT}/{where}")), where
    assert f"Table 1: {other} – {one}" in words(client.get(f"{AT}/round/1/table/1/1"))
    told = words(client.get(f"/events/test-open/history/{arbiter.file.state().revision}"))
    assert f"Played: {other} – {one}: 0-1" in told


def test_a_lapsed_settlement_and_the_expelled_are_shown(client, folder):
    arbiter = finished(folder)
    arbiter("draw-lots", player=1)
    arbiter("expel", player=3)
    told = words(client.get(f"{AT}/standings"))
    assert "have changed since you broke them" in told
    assert "Player 3 (expelled)" in told


@pytest.mark.parametrize("system", ["dutch", "round-robin", "knockout", "swiss-team", None])
def test_the_page_of_ties_opens_in_any_event(client, folder, system):
    rounds = None if system in ("round-robin", "knockout") else 1
    stored(folder, upfloat.simulate(8, rounds, 1, system=system) if system else event(0))
    assert "Shared places" in words(client.get(f"{AT}/standings/ties"))
