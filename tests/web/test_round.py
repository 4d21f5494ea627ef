"""The round's pages, at each stage."""

import re

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event, shown
from tests.web.client import words
from upfloat import Player

ROUND = "/events/test-open/1/round"
DEAD_END = ("1 = 4, 2 = 5, 3 = 6", "5 = 1, 6 = 2, 4 = 3", "1 = 6, 4 = 2, 5 = 3")


@pytest.fixture
def at(folder):
    return lambda tournament, **more: Arbiter(stored(folder, tournament, **more))


def text(client, path=""):
    answer = client.get(ROUND + path)
    assert answer.status_code == 200, words(answer)
    assert not re.search(r"(?<![\w-])--[a-z]", words(answer))
    return words(answer)


def submit(client, page, label):
    """Sends the form of a page that has this button, as it stands."""
    form = next(it for it in page.text.split("<form")[1:] if f">{label}</button>" in it)
    fields = {}
    for name, value in re.findall(r'"hidden" name="(.*?)" value="(.*?)"', form.split("</form")[0]):
        fields.setdefault(name, []).append(value)
    answer = client.send_form(re.search('action="(.*?)"', form)[1], **fields)
    assert answer.status_code == 200, words(answer)
    return answer


def press(client, label, path=""):
    return submit(client, client.get(ROUND + path), label)


@pytest.mark.parametrize(
    "start",
    [
        event(5, total_rounds=2),
        event(3, system="round-robin", total_rounds=None),
        event(5, system="knockout", total_rounds=None),
        event(5, system="double-swiss", total_rounds=4),
        team_event(5, roster=4, total_rounds=2),
    ],
    ids=lambda it: it.entrants.system or "dutch",
)
def test_two_presses_publish_each_round_and_one_finishes(client, at, start):
    arbiter, number, has_teams = at(start), 0, bool(start.teams)
    while "That was the last round" not in text(client):
        number += 1
        press(client, f"Pair round {number}")
        assert "Draft" in text(client)
        text(client, f"/{number}/marks")
        press(client, "Publish")
        assert "Revision" in text(client)
        assert f"Pair round {number + 1}" not in text(client)
        for path in "names", "boards", "chosen?p=1&p=2", "why?p=1", "why?p=3&ask=colour":
            text(client, f"/{number}/{path}")
        for game in arbiter.section.tournament.entrants.round(number).games:
            arbiter.enter(game, "3-1" if has_teams else "1-0", is_match=has_teams)
    assert number >= 2
    assert press(client, "Finish").headers["HX-Redirect"].endswith("/standings")
    assert "Final standings" in text(client)


def test_no_shows_and_open_games_are_each_settled_in_one_press(client, at):
    arbiter = at(event(8, "1 +- 5, 6 -- 2, 3 * 7, 8 1-0 4"))
    assert 'id="pair" disabled' in client.get(ROUND + "/2").text
    for label in "Pair again", "Absent", "Withdraw", "Postpone":
        press(client, label, "/2")
    page = text(client)
    assert "To be paired 6 Absent 1 Withdrawn 1 On the list 8" in page
    assert "by forfeit. They will be paired" not in page
    assert "Postponed: counts as a draw for pairing" in page
    press(client, "Pair round 2")
    assert len(arbiter.section.draft.pairing.boards) == 3


def test_a_stale_draft_is_paired_again_in_one_press_with_its_pins(client, arbiter):
    arbiter("pair-round", round=1, pins=((1, 2),))
    arbiter("book-bye", round=1, player=8)
    assert "The draft is out of date" in text(client)
    press(client, "Pair round 1 again")
    assert shown(arbiter.section.draft.pairing).startswith("1-2")
    assert "Automatic pairing Player 1 – Player 4" in text(client)


def test_a_breach_is_shown_before_the_change_and_can_be_overruled(client, arbiter):
    arbiter.play_round()
    arbiter("pair-round", round=2)
    before = arbiter.file.state()
    preview = client.send_form(ROUND + "/2/move", p=[1, 5], do="seat")
    assert "This breaks a rule. Player 5 (5) and Player 1 (1) played each other" in words(preview)
    assert arbiter.file.state() == before
    submit(client, preview, "Change it anyway")
    assert "5-1" in shown(arbiter.section.draft.pairing)


def test_a_published_round_is_changed_only_after_a_look(client, arbiter):
    arbiter.start_round()
    preview = client.send_form(ROUND + "/1/move", p=[5, 2], do="swap")
    assert "After the change 1. Player 1 – Player 2 2. Player 6 – Player 5" in words(preview)
    assert not arbiter.section.published[1].by_hand
    submit(client, preview, "Make the change")
    assert "Changed by hand after it was published" in text(client)
    assert "The automatic pairing gives White against Player 5" in text(client, "/1/why?p=1")


@pytest.mark.parametrize("way", ["Use these pairings", "Pair by hand"])
def test_a_dead_end_offers_its_ways_on(client, at, way):
    arbiter = at(event(6, *DEAD_END, total_rounds=5))
    page = text(client)
    for said in (
        "Round 4 cannot be paired within the rules",
        "can meet only each other",
        "Finish after round 3",
    ):
        assert said in page
    press(client, way)
    assert arbiter.section.draft.by_hand
    assert ("Not paired yet" in text(client)) == (way == "Pair by hand")


def test_the_safer_round_is_offered_before_a_dead_end(client, at):
    at(event(6, "1 1-0 4, 5 1-0 2, 3 1-0 6", "3 1-0 1, 4 1-0 5, 2 1-0 6", total_rounds=5))
    press(client, "Pair round 3")
    assert "round 4 cannot be paired, whatever the results" in text(client)
    press(client, "Use this pairing instead")
    assert "cannot be paired" not in text(client)


def test_what_stops_the_pairing_is_said_in_advance(client, at):
    at(event(4, system="dubov"))
    assert "This system needs ratings" in text(client)


def test_names_stay_text(client, at):
    arbiter = at(event([Player(n, f"<b>{n}</b>") for n in range(1, 6)]))
    arbiter.play_round()
    arbiter("pair-round", round=2)
    for path in "", "/1/names", "/1/boards", "/2/marks", "/2/chosen?p=1", "/2/why?p=1&p=2":
        page = client.get(ROUND + path).text
        assert "&lt;b&gt;" in page
        assert not re.search(r"<b>\d", page)


def test_addresses_of_rounds_that_are_not_there(client, arbiter):
    for path in "/0", "/7", "/1/names", "/1/boards":
        assert "Pair round 1" in text(client, path)
    for path in "/1/why?p=1", "/0/chosen?p=1", "/9/marks":
        assert client.get(ROUND + path).status_code == 409
    arbiter.start_round()
    assert client.get(ROUND + "/1/why?p=99&p=x").status_code == 422
    assert client.send_form(ROUND + "/1/move", p=1, do="pin").status_code == 409
