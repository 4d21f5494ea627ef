"""Scores in the results list, coloured results, fixed columns and the podium."""

import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from tests.web.screens import PHONE, played
from upfloat import Player

AT = "/events/test-open/1"


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_the_results_list_has_ratings_and_the_points_before_the_round(folder, page):
    players = [
        Player(1, "Ana", 2100, "FM"),
        Player(2, "Bo", 1900),
        Player(3, "Cy"),
        Player(4, "Di"),
    ]
    stored(folder, event(players, "1 1-0 3, 4 = 2", "2 1-0 1, 3 * 4"))
    page.goto(f"{AT}/round/2")
    assert texts(page, "#table-1 .side") == ["Bo 1900 0.5", "FM Ana 2100 1"]
    expect(page.locator("#entered")).to_have_js_property("position", 0.5)
    page.keyboard.type("2\n=")
    expect(page.locator("#entered")).to_have_js_property("position", 1)


@pytest.mark.parametrize(
    ("tournament", "wins", "draws", "losses"),
    [
        (event(5, "1 1-0 3, 4 = 2, 5 U", "2 +- 1, 5 * 4, 3 H"), "+ 1", "= =", "- 0"),
        (team_event(4, "1 2.5-1.5 3, 4 2-2 2"), "2.5", "2.0 2.0", "1.5"),
        (
            played(event(2, system="double-round-robin", total_rounds=2), 2, ["1-0"]),
            "1 1",
            "",
            "0 0",
        ),
    ],
)
def test_a_coloured_result_also_has_its_sign(folder, page, tournament, wins, draws, losses):
    stored(folder, tournament)
    page.goto(f"{AT}/crosstable")
    for style, signs in ("win", wins), ("draw", draws), ("loss", losses):
        assert sorted(texts(page, f".played .{style}")) == signs.split()


def test_name_and_points_stay_in_view_across_25_rounds_on_a_phone(folder, new_page, new_phone):
    rounds = [", ".join(f"{n + 1} 1-0 {26 + (n + r) % 25}" for n in range(25)) for r in range(25)]
    Arbiter(stored(folder, event(50, *rounds, total_rounds=25)))("set-hall", is_open=True)
    for phone, address in (
        (new_page(viewport=PHONE), f"{AT}/crosstable"),
        (new_phone(), f"{AT}-standings-crosstable.html"),
    ):
        phone.goto(address)
        row = phone.locator("tbody tr").first
        row.evaluate("row => row.scrollIntoView({block: 'center', inline: 'start'})")
        for distance in 0, 500, 5000:
            phone.locator(".table-wrap").evaluate(f"box => box.scrollLeft = {distance}")
            for column in ".seed", ".name", ".score":
                expect(row.locator(column)).to_be_in_viewport(ratio=0.95)
        expect(row.locator(".played").first).not_to_be_in_viewport()


@pytest.mark.parametrize(
    ("tournament", "steps"),
    [
        (
            event(4, "1 1-0 3, 4 0-1 2", "2 = 1, 3 1-0 4", total_rounds=2, tiebreaks=("WIN",)),
            ["Player 1 Player 2 1st place (shared) Points: 1.5", "Player 3 3rd place Points: 1"],
        ),
        (
            event(6, "1 = 4, 5 = 2, 3 = 6", total_rounds=1),
            ["Player 1 Player 2 Player 3 Player 4 and 2 more 1st place (shared) Points: 0.5"],
        ),
        (
            team_event(2, "1 1-3 2", total_rounds=1),
            ["Team 2 1st place Match points: 2", "Team 1 2nd place Match points: 0"],
        ),
        (
            event(4, "1 1-0 4, 2 0-1 3", "3 1-0 1", system="knockout", total_rounds=2),
            ["Player 3 1st place", "Player 1 2nd place", "Player 2 Player 4 3rd place (shared)"],
        ),
    ],
    ids=["a tie", "all tied", "teams", "knockout"],
)
def test_the_podium_comes_with_the_finish(folder, page, new_phone, tournament, steps):
    arbiter = Arbiter(stored(folder, tournament))
    page.goto(f"{AT}/standings")
    assert not texts(page, ".podium")
    arbiter("finish-section")
    arbiter("set-hall", is_open=True)
    page.reload()
    assert texts(page, ".podium li") == steps
    phone = new_phone()
    phone.goto(f"{AT}-standings.html")
    assert texts(phone, ".podium li") == steps
