"""The pages for all sections together, in a real browser."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.several_sections import arbiter_of, enter_results, section, sections_of
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import Player
from upfloat.desk.event import Section

EVENT = "/events/test-open"


def started(folder, *sections):
    arbiter = arbiter_of(folder, *sections)
    arbiter("pair-all")
    arbiter("publish-all")
    return arbiter


def results(arbiter):
    return [
        " ".join(game.result.value for game in own.tournament.round(1).games)
        for own in sections_of(arbiter)
    ]


def page_texts(pdf):
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize("start", ["results", "3/round"])
def test_from_the_last_result_to_all_sections_printed_is_three_presses(folder, page, steps, start):
    arbiter = started(folder)
    enter_results(arbiter, 1, 2)
    page.goto(f"{EVENT}/{start}")
    steps.press("Enter", *"1111")
    steps.click("Pair all")
    steps.click("Publish all")
    with page.expect_download() as download:
        steps.click("Print all pairings")
    assert steps.count == 3
    texts = page_texts(download.value.path())
    for name, text in zip(("Ants", "Bees", "Cats"), texts, strict=True):
        assert f"{name} · Pairings" in text
        assert "Round 2 of 3" in text


def test_the_overview_is_live_and_links_to_a_section_that_is_left_out(folder, page, steps, axe):
    arbiter = started(folder)
    page.goto(EVENT)
    expect(page.locator("#section-2")).to_contain_text("Waiting for tables 5, 6, 7, 8")
    enter_results(arbiter, 1, 3)
    enter_results(arbiter, 2, result="-+")
    expect(page.locator("#section-2")).to_contain_text("lost the last round by forfeit")
    axe(page)
    steps.click("Pair 2 sections")
    expect(page.locator("#messages")).to_contain_text("Bees was left out.")
    steps.click("Publish 2 sections")
    steps.click(page.locator("#not-printed").get_by_role("link", name="Bees"))
    expect(page.get_by_role("button", name="Pair round 2")).to_be_visible()


def test_a_table_number_finds_its_section_and_undo_follows(folder, page, steps, axe):
    arbiter = started(folder)
    page.goto(f"{EVENT}/results")
    steps.press("9", "Enter")
    expect(page.locator("#echo")).to_contain_text("Table 9 (Cats): Cats 1")
    steps.press("1", "5", "=", "2", "Enter", "0")
    assert results(arbiter) == ["* 0-1 * *", "1/2-1/2 * * *", "1-0 * * *"]
    axe(page)
    steps.press("u")
    steps.press("u")
    steps.press("0")
    assert results(arbiter) == ["* * * *", "0-1 * * *", "1-0 * * *"]
    steps.press("9", "Enter", "0")
    expect(page.locator("#dialog")).to_contain_text("Cats")
    assert results(arbiter)[2] == "1-0 * * *"
    steps.press("y")
    expect(page.locator("#section-3-table-9")).to_have_attribute("data-result", "0-1")


def test_a_table_that_two_sections_have_is_asked_about(folder, page, steps, axe):
    other_room = section(2, "Bees", is_first_table_chosen=True)
    arbiter = started(folder, section(1, "Ants"), other_room)
    page.goto(f"{EVENT}/results")
    steps.press("3", "=", "1", "Enter")
    expect(page.locator("#dialog")).to_contain_text("Several sections have a table 3.")
    expect(page.locator("#typed-ahead")).to_be_visible()
    assert results(arbiter) == ["* * * *"] * 2
    axe(page)
    steps.press("b")
    expect(page.locator("#echo")).to_contain_text("Table 3 (Bees)")
    steps.press("0", "2", "Enter")  # the question waits until that result is saved
    expect(page.locator("#dialog")).to_contain_text("Several sections have a table 2.")
    expect(page.locator("#dialog")).to_be_visible()
    steps.press("Escape")
    assert results(arbiter) == ["* * * *", "* * 0-1 *"]
    expect(page.locator("#table-box")).to_be_focused()


def test_a_second_result_from_another_window_is_a_dispute_in_its_own_section(folder, page, steps):
    arbiter = started(folder)
    page.route("**/pulse*", lambda route: route.fulfill(status=204))
    page.goto(f"{EVENT}/results")
    arbiter.enter(sections_of(arbiter)[1].tournament.round(1).games[0], "1-0", section=2)
    steps.press("5", "Enter", "0")
    assert [len(own.disputes) for own in sections_of(arbiter)] == [0, 1, 0]
    steps.click(page.locator("#boards .notice button").first)
    assert not sections_of(arbiter)[1].disputes


def test_team_matches_of_all_sections_take_results_board_by_board(folder, page, steps):
    teams = (Section(place, name, team_event(4, roster=4)) for place, name in enumerate("AB", 1))
    arbiter = started(folder, *teams)
    page.goto(f"{EVENT}/results")
    steps.click(page.get_by_role("button", name="Use the usual line-ups").last)
    page.locator("#table-box").focus()
    steps.press("3", "Enter", "1", "1")
    expect(page.locator("#section-2-score-3")).to_contain_text("2")
    assert not sections_of(arbiter)[0].tournament.round(1).games


def test_search_and_check_in_reach_every_section(folder, page, steps, axe):
    arbiter = started(folder)
    page.goto(EVENT)
    steps.fill("Find a player", "bees 5")
    steps.press("Enter")
    expect(page.locator("#list tbody")).to_contain_text("table 5, Black, against Bees 1")
    axe(page)
    steps.click("Check-in")
    page.locator("#find").fill("3")
    steps.press("Enter")
    expect(page.locator(".problem")).to_contain_text("3 ")
    page.locator("#find").fill("cats 3")
    steps.press("Enter")
    steps.click(page.locator("#arrival-2-7"))
    assert [dict(own.checked_in) for own in sections_of(arbiter)] == [{}, {7: 2}, {3: 2}]
    axe(page)


def test_a_split_is_previewed_as_it_is_typed_and_its_sections_are_reordered(
    folder, page, steps, axe
):
    grades = ["K", "1", "2", "3", "4", ""]
    children = [Player(n, f"Child {n}", grade=grade) for n, grade in enumerate(grades, 1)]
    arbiter = Arbiter(stored(folder, event(children)))
    page.goto(f"{EVENT}/sections")
    steps.click("Split")
    steps.fill("Grades of each section", "K-2, 3-4")
    expect(page.get_by_role("region", name="Grades K–2")).to_contain_text("Child 3")
    lacking = page.get_by_role("region", name="Not given")
    expect(lacking).to_contain_text("Child 6")
    axe(page)
    steps.fill(lacking.get_by_label("Goes to the section"), "Grades 3–4")
    steps.click("Split into these sections")
    assert [len(own.tournament.players) for own in sections_of(arbiter)] == [3, 3]
    steps.click("Sections")
    steps.click("Move Grades 3–4 up")
    tabs = page.locator("#top").get_by_role("navigation", name="Sections").get_by_role("link")
    expect(tabs).to_have_text(["All sections", "Grades 3–4", "Grades K–2"])
    axe(page)


@pytest.mark.parametrize("name", ["slips", "names", "standings", "place-cards", "check-in"])
def test_every_section_starts_a_page_in_the_chosen_order(folder, client, name):
    started(folder)("move-section", section=3, place=1)
    texts = page_texts(client.get(f"{EVENT}/print/{name}.pdf").content)
    on_pages = [[own for own in ("Ants", "Bees", "Cats") if own in text] for text in texts]
    assert all(len(names) == 1 for names in on_pages)
    assert list(dict.fromkeys(names[0] for names in on_pages)) == ["Cats", "Ants", "Bees"]


def test_a_round_that_is_over_is_not_printed_with_the_new_ones(folder, client):
    enter_results(started(folder), 2)
    texts = page_texts(client.get(f"{EVENT}/print/pairings.pdf").content)
    assert len(texts) == 2
    assert "Bees" not in "".join(texts)


def test_the_public_pages_follow_the_order(folder, hall):
    arbiter = started(folder)
    arbiter("set-hall", is_open=True)
    arbiter("move-section", section=3, place=1)
    text = hall.get(f"{EVENT}/2-round-1.html").text.partition("segments")[2]
    assert text.index("Cats") < text.index("Ants") < text.index("Bees")


def test_undoing_a_split_leaves_the_overview_for_the_only_section(folder, page, steps):
    stored(
        folder,
        event([Player(number, f"Kid {number}", grade=str(number)) for number in range(1, 5)]),
    )
    page.goto(f"{EVENT}/1/players")
    steps.click("Split into sections")
    steps.click("Split into these sections")
    page.wait_for_url("**/overview")
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url("**/1/round")


def test_the_overview_leads_to_a_trophy_tie_and_past_an_empty_section(folder, page, steps):
    tied = section(2, "Bees", 2, {"total_rounds": 1}, prizes="1 trophy")
    arbiter = started(folder, section(1, "Ants", 0), tied, section(3, "Cats", 0))
    enter_results(arbiter, result="1/2-1/2")
    page.goto(EVENT)
    steps.click("Finish all")
    expect(page.get_by_role("link", name="Print the awards")).to_be_visible()
    steps.click(page.locator("#section-1").get_by_text("Remove this empty section"))
    assert [own.name for own in sections_of(arbiter)] == ["Bees", "Cats"]
    steps.click("Bees: See the prizes")
    expect(page.locator("#awards")).to_contain_text("A trophy depends on a tie.")


def test_the_list_of_all_players_has_the_columns_that_are_filled(folder, page):
    arbiter_of(folder)("edit-player", section=2, player=1, grade="4")
    page.goto(f"{EVENT}/players")
    expect(page.locator("#list thead th")).to_have_text(["Name", "Section", "Grade"])


def test_a_player_who_has_been_paired_is_moved_from_their_own_page(folder, page, steps):
    arbiter = started(folder, section(1, "Ants"), section(2, "Zebras"), section(3, "Bees"))
    page.goto(f"{EVENT}/1/players/1")
    steps.click("Move to another section…")
    expect(page.locator("[name=to] option")).to_have_text(["Zebras", "Bees"])
    steps.click("Move")
    expect(page.get_by_role("button", name="Return to the event")).to_be_visible()
    assert [len(own.tournament.players) for own in sections_of(arbiter)] == [8, 9, 8]


def test_a_move_from_a_players_page_before_round_1_can_be_undone(folder, page, steps):
    arbiter = arbiter_of(folder)
    page.goto(f"{EVENT}/1/players/1")
    steps.click("Move to another section…")
    steps.click("Move")
    page.wait_for_url("**/1/players")
    steps.click("Undo")
    assert [len(own.tournament.players) for own in sections_of(arbiter)] == [8, 8, 8]
