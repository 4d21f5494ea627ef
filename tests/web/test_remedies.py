"""Advice fits the place where it is read, and users' own words are never taken for advice."""

import re
from html import unescape

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.client import words
from upfloat import Player, to_dict
from upfloat.web import quick

FLAG = re.compile(r"(?<![\w-])--[a-z]")
FOUR = ["Ann", "Bo", "Cy", "Di"]
OPEN_ROUND = to_dict(event(4, "1 * 3, 4 1-0 2", total_rounds=3))


@pytest.mark.parametrize(
    ("route", "body", "advice"),
    [
        ("pair", {"players": FOUR}, "The field is total_rounds"),
        ("pair", OPEN_ROUND, "The parameter is adjourn=true"),
        ("pair?adjourn=true", OPEN_ROUND | {"total_rounds": 1}, "The field is total_rounds"),
        ("pair?system=monrad", {"players": FOUR}, "Choose one of dutch, "),
        ("pair", {"players": [*FOUR, "Ed", "Flo"], "total_rounds": 5}, "The field is system"),
        ("standings?tiebreaks=ARO", {"players": FOUR}, "parameter is unrated, in the query"),
    ],
)
def test_the_api_names_its_own_fields_in_problems_and_notes(client, route, body, advice):
    answer = client.post(f"/api/{route}", json=body).json()
    said = " ".join(answer.get("problems") or answer["notes"])
    assert advice in said
    assert not FLAG.search(said)


def test_the_api_of_a_stored_event_names_an_action(folder, client):
    Arbiter(
        stored(
            folder,
            event([Player(n, f"P{n}") for n in range(1, 5)], tiebreaks=["ARO"], total_rounds=3),
        )
    )
    [note] = client.get("/api/events/test-open/1/standings").json()["notes"]
    assert note.endswith("The action is set-tie-ratings.")


def test_a_name_that_looks_like_an_option_stays_on_the_pages(folder, client):
    players = [Player(n, name) for n, name in enumerate(["Team --rounds", *FOUR[1:]], 1)]
    Arbiter(stored(folder, event(players, total_rounds=3))).start_round()
    why = words(client.get("/events/test-open/1/round/1/why?p=1"))
    assert "Team --rounds (1) is 1st in the top half" in why
    assert "Settings" not in why
    twice = "Al --system, Bo, 1-0\nAl --system, Bo, 1-0"
    page = unescape(quick.answer("Al --system\nBo\nCy\nDi", twice, "simple", ""))
    assert "Al --system and Bo also meet on line 1." in page


def test_an_error_page_keeps_what_was_typed_and_shows_no_internal_field(client):
    files = {"file": ("notes.trf", b"no tournament")}
    refused = client.send_form("/open", files=files, htmx=False, is_unrated="false")
    assert refused.status_code == 422
    assert "is_unrated" not in words(refused)
    typed = {"players": "Ann\nBo", "results": "Ann, Bem, 1-0", "system": "simple"}
    said = words(client.send_form("/quick/keep", htmx=False, **typed))
    assert "What you typed Players Ann Bo Results Ann, Bem, 1-0 All events" in said
