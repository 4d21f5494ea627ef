"""A forecast's estimate improves on the page and in the API, and is never passed off as current."""

import time

import msgspec
import pytest
from playwright.sync_api import expect

import upfloat
from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from upfloat.desk import background
from upfloat.desk.hall.public import public_event
from upfloat.desk.standings.forecasts import FORECASTS
from upfloat.web.api.answer_shapes import ForecastJson
from upfloat.web.hall.public_forecasts import Made

AT = "/events/test-open/1/forecast"
SLOW = {"timeout": 60_000}
CHANGED = "The event has changed since this forecast"


@pytest.fixture
def large(folder):
    """An event whose forecast outlasts the test, and the games of its first round."""
    arbiter = Arbiter(stored(folder, event(400)))
    yield arbiter, arbiter.start_round().games
    if job := FORECASTS.latest((arbiter.file.path, 1)):
        job.stop()


def test_two_windows_see_it_improve_and_go_out_of_date(large, new_page):
    (arbiter, games), page, other = large, new_page(), new_page()
    page.goto(AT)
    page.get_by_role("button", name="Make a forecast").click()
    caption = page.locator("main caption")
    expect(caption).to_contain_text("Estimate so far", **SLOW)
    expect(caption).not_to_have_text(caption.inner_text(), **SLOW)
    other.goto(AT)
    entered = arbiter.enter(games[0], "1-0")
    for window in page, other:
        expect(window.locator("main")).to_contain_text(CHANGED, **SLOW)
        expect(window.get_by_role("button", name="Make a forecast")).to_be_visible(**SLOW)
    arbiter.file.undo(entered.entry.revision, who="Arbiter")
    expect(page.locator("main")).not_to_contain_text(CHANGED, **SLOW)
    expect(page.get_by_role("button", name="Make a forecast")).to_be_hidden(**SLOW)
    page.get_by_role("button", name="Stop").click()
    for window in page, other:
        expect(window.locator("main")).to_contain_text("The forecast was stopped", **SLOW)
        expect(window.locator("main caption")).to_contain_text("Estimate so far")
    arbiter.enter(games[1], "0-1")
    expect(other.locator("main")).to_contain_text(CHANGED, **SLOW)


def test_the_api_gives_the_leaders_so_far_and_nothing_once_a_result_is_corrected(large, client):
    arbiter, games = large
    arbiter.enter(games[0], "1-0")
    assert client.get(f"/api{AT}").json()["forecast"] is None
    state = client.post(f"/api{AT}", json={}).json()
    while state["is_running"] and not state["forecast"]:
        time.sleep(0.05)
        state = client.get(f"/api{AT}").json()
    so_far = msgspec.convert(state["forecast"], ForecastJson)
    assert (state["is_complete"], state["is_stale"], len(so_far.prospects)) == (False, False, 10)
    arbiter.enter(games[0], "0-1", "correct-result")
    state = client.get(f"/api{AT}").json()
    assert (state["is_stale"], state["forecast"]) == (True, None)


def test_the_api_gives_the_librarys_answer_with_the_callers_ids(client, folder):
    players = [{"id": f"id-{n}", "name": f"P{n}", "rating": 2000 - 50 * n} for n in range(6)]
    given = {"total_rounds": 1, "initial_colour": "white", "players": players}
    tournament = upfloat.from_dict(given)
    answer = client.post("/api/forecast?runs=30&seed=4&top=2", json=given).json()
    expected = upfloat.forecast(tournament, runs=30, seed=4, top=2)
    assert answer["prospects"] == upfloat.to_dict(expected, tournament)["prospects"]
    msgspec.convert(answer, ForecastJson)
    assert client.post("/api/forecast?top=7", json=given).status_code == 422

    client.post("/api/events", json={"name": "Test open", "tournament": given, "keep_ids": True})
    client.post(f"/api{AT}", json={"top": 1})
    FORECASTS.latest((folder.open("test-open").path, 1)).wait()
    state = client.get(f"/api{AT}").json()
    assert (state["is_complete"], state["percent"], state["problem"]) == (True, 100, None)
    expected = upfloat.to_dict(upfloat.forecast(tournament, top=1), tournament)
    assert state["forecast"]["prospects"] == expected["prospects"]


def finished_forecast(client, arbiter):
    client.send_form(AT)
    job = FORECASTS.latest((arbiter.file.path, 1))
    job.wait()
    return job.found


@pytest.mark.parametrize("condition", [{"spare": 9}, {"apart": ((1, 5),)}])
def test_certain_boards_are_those_that_the_desk_pairs(client, folder, monkeypatch, condition):
    monkeypatch.setattr(background, "RUNS_INLINE", True)
    monkeypatch.setattr("upfloat.analysis.forecast._USUAL_RUNS", (20,))
    arbiter = Arbiter(stored(folder, event(9, total_rounds=2), **condition))
    found = finished_forecast(client, arbiter)
    assert CHANGED not in client.get(AT).text
    paired = arbiter.start_round()
    assert set(found.boards) == {game.sides for game in paired.games}
    byes = {bye.player for bye in paired.byes if bye.kind is upfloat.ByeKind.PAIRING_ALLOCATED}
    assert {own.player.id for own in found.prospects if own.bye.chance} == byes
    finished_forecast(client, arbiter)
    arbiter("set-spare", player=8)
    assert CHANGED in client.get(AT).text


def test_a_penalty_puts_the_phones_forecast_out_of_date(arbiter):
    arbiter.play_round()
    [before] = public_event(arbiter.file.state().event).sections
    arbiter("adjust-score", player=1, points="-1")
    [after] = public_event(arbiter.file.state().event).sections
    made = Made(before.tournament, None)
    assert (made.is_stale(before), made.is_stale(after)) == (False, True)
