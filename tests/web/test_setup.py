import pytest
from playwright.sync_api import expect

from tests.desk_events import stored
from tests.wall_chart import event
from tests.web.client import words
from upfloat.desk.setup.setup_rules import systems
from upfloat.desk.storage.event_file import read
from upfloat.model import Team, TeamRules

SETTINGS = "/events/test-open/1/settings"


@pytest.mark.parametrize("teams", [0, 4])
def test_the_page_opens_for_every_system_and_an_empty_section(client, folder, teams):
    kind = {"teams": [Team(n + 1) for n in range(teams)], "team_rules": TeamRules()}
    tournament = event(8, **kind if teams else {})
    stored(folder, tournament)
    client.do("add-section", name="Empty")
    for key, title in systems(tournament).items():
        for section in 1, 2:
            assert client.do("set-pairing-rules", section=section, system=key).status_code == 200
            text = client.get(f"/events/test-open/{section}/settings").text
            assert f'<option value="{key}" selected>{title}<' in text


def test_the_page_names_the_default_tiebreaks_and_offers_a_round_robin(client, arbiter):
    assert "round robin instead" not in words(client.get(SETTINGS))
    client.do("set-pairing-rules", rounds=6)
    text = words(client.get(SETTINGS))
    assert "these apply: Buchholz, without the lowest" in text
    assert "Play a round robin instead" in text


def test_the_copy_is_the_event(client, arbiter, tmp_path):
    (tmp_path / "copy").write_bytes(client.get("/events/test-open/copy").content)
    assert read(tmp_path / "copy") == arbiter.file.state()


def test_saving_the_forms_untouched_changes_nothing(arbiter, page, steps):
    arbiter("set-pairing-rules", system="dutch")
    before = arbiter.file.state()
    page.goto(SETTINGS)
    for what in "pairing rules", "points", "tie-breaks", "details", "section":
        steps.click(f"Save the {what}")
        expect(page.locator("#messages")).to_contain_text("Nothing needed changing")
    assert arbiter.file.state() == before


def test_a_rule_asks_first_once_a_round_is_paired(arbiter, page, steps, axe):
    arbiter.play_round()
    page.goto(SETTINGS)
    axe(page)
    page.get_by_label("Tie-break 1").select_option(label="Number of wins (C.07 7.1)")
    page.get_by_text("Type codes instead").click()
    steps.fill("Codes", "bh/m2")
    steps.click("Save the tie-breaks")
    expect(page.get_by_role("dialog")).to_contain_text("may change places")
    assert not arbiter.section.tournament.tiebreaks
    steps.click("Change the rule")
    assert arbiter.section.tournament.tiebreaks == ("WIN", "BH/M2")
    expect(page.get_by_label("Tie-break 2")).to_have_value("BH/M2")
    expect(page.locator("#codes input")).to_have_value("")


def test_ticked_players_move_to_a_new_section(arbiter, page, steps):
    page.goto(SETTINGS)
    steps.fill("Name of a new section", "Minor")
    steps.click("Add the section")
    steps.click("Move players")
    steps.check("Player 7")
    steps.click("Move")
    steps.click("Move them")
    assert [it.name for it in arbiter.file.state().event.section(2).tournament.players] == [
        "Player 7"
    ]
