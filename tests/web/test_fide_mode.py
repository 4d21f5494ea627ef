"""FIDE mode on the pages, in the API and from the keyboard."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.desk_events import in_fide_mode
from tests.wall_chart import event
from tests.web.client import words
from upfloat import formats
from upfloat.desk.fide import mode

AT = "/events/test-open/1"
FAULTY = event(4, "1 1-0 3, 4 0-1 2", "3 1-0 1, 2 1-0 4", total_rounds=3)


@pytest.fixture
def fide(folder):
    return in_fide_mode(folder, event(12, total_rounds=5))


def confirm(client, question):
    """Sends the form that it holds."""
    url, form = re.search(
        r'<form method="post" action="(.*?)"(.*?)</form>', question.text, re.S
    ).groups()
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', form):
        fields.setdefault(name, []).append(unescape(value))
    return client.post(url, data=fields)


def test_every_page_shows_that_fide_mode_was_left(client, fide):
    fide.play_round()
    first = client.do("leave-fide-mode")
    second = confirm(client, first)
    assert "You cannot switch FIDE mode on again" in words(first)
    assert ("Confirm once more" in words(second), mode.is_on(fide.section)) == (True, True)
    assert "data-undo>" not in confirm(client, second).text
    for page in "players", "round", "standings", "settings", "fide-mode", "../history":
        assert "This section left FIDE mode in round 1." in words(client.get(f"{AT}/{page}"))
    assert "### The section left FIDE mode in round 1." in client.get(f"{AT}/export/trf").text


def test_no_field_switches_a_warning_off(client, fide):
    fide.play_round()
    fide("pair-round", round=2)
    before = fide.file.state()
    sure = {"_confirmed": "true", "_accepted": ["true", "*", "all"]}
    answers = (
        client.do("correct-result", round=1, white=1, black=7, result="0-1", **sure),
        client.do("seat-players", round=2, white=7, black=1, overrule="true", **sure),
        client.send_form("/events/test-open/undo/4", **sure),
    )
    assert all('data-level="3"' in it.text for it in answers)
    assert fide.file.state() == before


def test_a_correction_is_asked_about_once(client, fide):
    fide.play_round()
    question = client.do("correct-result", round=1, white=1, black=7, result="0-1")
    assert "Places" in words(question)
    assert "The TRF will have a comment" in words(question)
    confirm(client, question)
    assert fide.section.tournament.round(1).games[0].result == "0-1"
    assert "is corrected from 1-0 to 0-1" in words(client.get(f"{AT}/fide-mode"))


def test_a_correction_is_stated_once_in_an_event_of_several_sections(client, fide):
    fide("add-section", name="Minor")
    fide.play_round()
    question = client.do("correct-result", round=1, white=1, black=7, result="0-1")
    assert words(question).count("is corrected from 1-0 to 0-1") == 1


def test_a_refusal_has_nothing_to_confirm(client, fide):
    assert "disabled" not in "".join(re.findall("<fieldset.*?>", client.get(f"{AT}/settings").text))
    fide.start_round()
    assert 'aria-label="Points" disabled' in client.get(f"{AT}/settings").text
    answer = client.do("set-scoring", win="3", _confirm="Change the rule")
    assert "FIDE mode does not allow this" in words(answer)
    assert "_accepted" not in answer.text
    assert f'href="{AT}/fide-mode"' in answer.text


def test_the_api_gives_the_warnings_and_takes_their_keys(client, fide):
    def act(confirmed=(), **do):
        order = {"revision": fide.file.state().revision, "do": do, "confirmed": confirmed}
        return client.post("/api/events/test-open/actions", json=order)

    bye = {"action": "book-bye", "player": 1, "round": 1, "kind": "full-point"}
    asked = act(**bye)
    [warning] = asked.json()["warnings"]
    assert (asked.status_code, asked.json()["error"]) == (428, "fide_mode")
    assert (warning["item"], warning["level"], warning["is_comment"]) == (35, 2, True)
    entry = act([warning["key"]], **bye).json()["revision"]
    [again] = client.post("/api/events/test-open/undo", json={"entry": entry}).json()["warnings"]
    undo = {"entry": entry, "confirmed": [again["key"]]}
    assert client.post("/api/events/test-open/undo", json=undo).status_code == 200
    assert act(action="set-scoring", draw="1").json()["warnings"][0]["level"] == 5
    [section] = client.get("/api/events/test-open").json()["sections"]
    assert (section["fide_mode"], [it["item"] for it in section["incidents"]]) == ("on", [35, 35])


def test_the_api_asks_about_a_faulty_import(client):
    new = {"tournament": formats.to_dict(FAULTY), "preset": "fide"}
    keys = [it["key"] for it in client.post("/api/events", json=new).json()["warnings"]]
    [section] = client.post("/api/events", json=new | {"confirmed": keys}).json()["sections"]
    assert [(it["item"], it["round"]) for it in section["incidents"]] == [(12, 2)]


def test_a_faulty_file_is_confirmed_without_choosing_it_again(folder, page, steps, axe, tmp_path):
    (path := tmp_path / "Faulty open.trf").write_text(formats.dumps(FAULTY, "trf"), "utf-8")
    page.goto("/")
    steps.upload(page.locator("[type=file]"), path)
    steps.click(page.locator("form[action='/open'] button"))
    expect(page.locator("[data-level]")).to_contain_text(
        "Round 2 differs from the automatic pairing"
    )
    assert folder.names() == []
    axe(page)
    steps.click("Confirm")
    expect(page.locator("h1")).to_contain_text("Round 2")
    [section] = folder.open("faulty-open").state().event.sections
    assert len(mode.comments(section)) == 1


def test_the_keyboard_shows_a_warning_and_loses_no_result(fide, page, steps, axe):
    def results():
        return " ".join(game.result for game in fide.section.tournament.round(1).games)

    fide.start_round()
    page.goto(f"{AT}/round")
    dialog, held = page.locator("dialog"), []
    page.route("**/result", lambda route: held.append(route), times=1)
    steps.press("Enter")
    page.keyboard.type("p10")  # two more before the answer to the first
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(dialog).to_contain_text("is adjourned")
    page.keyboard.type("4\n")  # by somebody who has not looked up
    expect(dialog.get_by_text("was ignored")).to_be_visible()
    assert results() == "* * * * * *"
    axe(page)
    steps.click("Confirm")
    assert results() == "? 1-0 0-1 * * *"

    page.keyboard.press("p")
    expect(dialog).to_be_visible()
    steps.press("Escape")
    expect(page.locator("#table-4 .state")).to_have_text("NOT saved")
    page.keyboard.press("u")
    expect(dialog).to_contain_text("is cleared")
    steps.press("y")
    steps.press("=")
    assert results() == "? 1-0 1/2-1/2 * * *"


def test_a_published_round_is_changed_and_the_manual_pairing_ended(fide, page, steps, axe):
    fide.start_round()
    page.goto(f"{AT}/round/1/boards")
    for name in "Player 7", "Player 9":
        steps.check(page.get_by_label(name, exact=True))
    steps.click("Swap them")
    expect(page.locator("dialog")).to_contain_text("Manual pairing of round 1 is started")
    steps.click("Make the change")
    steps.click("End manual pairing")
    axe(page)
    steps.click("End manual pairing of round 1")
    expect(page.locator("dialog")).to_contain_text("Automatic pairing: Player 1 (1) - Player 7 (7)")
    steps.click("Confirm")
    axe(page)
    assert mode.open_by_hand(fide.section) == [1]
    steps.click("Confirm again")
    expect(page.locator("#banners")).to_be_empty()
    assert len(mode.comments(fide.section)) == 2


def test_the_forms_for_a_round_robins_numbers_and_for_barring_byes(client, folder):
    fide = in_fide_mode(folder, event(3, total_rounds=2))
    assert "Disallow half-point byes" in words(client.get(f"{AT}/players/1"))
    client.do("allow-half-byes", player=1, is_allowed="false")
    assert "No half-point byes" in words(client.get(f"{AT}/players/1"))
    fide("set-pairing-rules", system="round-robin", cycles=2)
    text = words(client.get(f"{AT}/settings/schedule"))
    assert "Set the numbers by hand" in text
    assert "Do not swap them" in text
    client.do("number-round-robin", players=[1, 2, 3], numbers=[2, 3, 1])
    assert [it.id for it in fide.section.tournament.players] == [3, 1, 2]


def test_what_would_be_refused_is_not_offered(client, fide):
    offers = {
        "players/1": (
            "Keep apart from",
            "Remove adjustment",
            'value="half-point">Half-point bye (',
        ),
        "players/apart": ("Keep them apart", "Save choices"),
        "round/1/chosen?p=1": ("Swap colours",),
    }

    def offered():
        pages = {path: client.get(f"{AT}/{path}").text for path in offers}
        return [it in pages[path] for path, texts in offers.items() for it in texts]

    fide("adjust-score", player=1, points="1")
    fide("pair-round", round=1)
    assert all(offered())
    fide("allow-half-byes", player=1, is_allowed=False)
    fide.play_round()
    fide.play_round()
    assert not any(offered())


def test_the_draft_of_round_1_says_what_publishing_locks(client, fide):
    fide("pair-round", round=1)
    draft = words(client.get(f"{AT}/round"))
    assert "FIDE mode locks the rules when you publish this round" in draft
    assert "5 rounds · No acceleration" in draft
    fide("leave-fide-mode")
    assert "locks the rules" not in words(client.get(f"{AT}/round"))


def test_the_rules_of_other_systems_can_be_had_from_the_settings(client, fide):
    [url] = re.findall(r'href="([^"]*)"[^>]*>The rules of each', client.get(f"{AT}/settings").text)
    rules = words(client.get(url))
    assert "The top half of the remaining players meets the bottom half" in rules
    assert "A win in rounds 1 and 2" in rules


def test_a_file_can_be_opened_without_fide_mode(client, folder):
    files = {"file": ("club.trf", formats.dumps(FAULTY).encode())}
    client.send_form("/open", files=files, htmx=False, is_unrated="true")
    [name] = folder.names()
    assert folder.open(name).state().event.sections[0].fide_mode is None


def test_a_late_correction_is_told_as_commented_and_only_the_report_is_offered(client, fide):
    fide.play_round()
    fide.play_round()
    fide("correct-result", round=1, white=1, black=7, result="0-1")
    assert fide.warnings[0].is_comment
    fide("finish-section")
    offered = words(client.get(f"{AT}/standings"))
    assert ("Rating report" in offered, "Download TRF" in offered) == (True, False)
