"""An arbiter who joins by a link gets one event, under a fixed name, within the link's limits."""

import os
import re
import shutil
import time
from html import unescape
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, in_fide_mode, stored
from tests.file_names import names_take_accents
from tests.team_chart import team_event
from tests.web.browser import Server, watched
from tests.web.client import Client, words
from upfloat.desk.actions import ACTIONS
from upfloat.desk.hall.links import Links
from upfloat.desk.storage import permits
from upfloat.desk.storage.folder import Folder
from upfloat.web import rights
from upfloat.web.app import create_app
from upfloat.web.guards import join_path
from upfloat.web.hall.process import serve_arbiters
from upfloat.web.listener import ArbiterListener

EVENT = "/events/test-open"
LEVELS = pytest.mark.parametrize("results_only", [True, False])
# These are written apart from the table of rights, so that a slip in that table is noticed.
NEVER = re.compile(
    r"^(/api)?/(events|open)?$|/(hall|backups|restore|copy|duplicate|(un)?archive|(un)?delete|notices"
    r"|quit|who|opened|new|quick|rating-lists|shelves|projector|live)(/|$)"
)
FOR_RESULTS = {"enter-result", "correct-result", "set-lineup", "set-lineups", "fill-lineups"}


@pytest.fixture(scope="module")
def _network_app(tmp_path_factory):
    return create_app(Folder(tmp_path_factory.mktemp("unused")), secret="s" * 32)


def invite(file, name="Mia", *, results_only=False):
    links = Links(file)
    permit = links.add_arbiter(name, results_only=results_only)
    return join_path(file.path.stem, links.arbiter_codes()[permit])


@pytest.fixture
def visitor(_network_app, folder):
    """Somebody on the network, who does not have the desk's secret."""
    _network_app.state.desk.folder = folder
    with Client(_network_app) as visitor:
        yield visitor


def board(game, result="1-0"):
    return {"round": 1, "white": game.white, "black": game.black, "result": result}


def act(visitor, arbiter, action, who="", **fields):
    order = {"do": {"action": action, **fields}, "revision": arbiter.file.state().revision}
    return visitor.post(f"/api{EVENT}/actions", json=order | {"who": who})


def routes_of(app):
    """Every route that needs a secret, as its method and its path with `{parameters}`."""
    return {
        (method, route.path_format)
        for route in app.routes
        for handler in route.route_handlers
        for method in handler.http_methods
        if method != "OPTIONS" and not handler.opt.get("public")
    }


@LEVELS
def test_every_route_is_refused_unless_it_is_listed(visitor, arbiter, folder, results_only):
    stored(folder, name="Other")
    visitor.get(invite(arbiter.file, results_only=results_only))
    visitor.headers["X-CSRF-Token"], visitor.follow_redirects = visitor.token, False

    def status(method, route, name):
        path = re.sub(r"\{\w+\}", "1", route.replace("{name}", name))
        return visitor.request(method, path, json={} if method == "POST" else None).status_code

    assert visitor.get("/").headers["Location"] == EVENT
    routes = routes_of(visitor.app) - {("GET", "/")}
    statuses = {route: status(*route, "test-open") for route in routes}
    let_in = {route for route in routes if statuses[route] != 403}
    listed = {
        (method, route)
        for method in ("GET", "POST")
        for route in rights.allowed(method, results_only=results_only)
    }
    # Entry 1 is the event's start, which no link may undo.
    assert let_in == listed - {("POST", "/events/{name}/undo/{entry}")}
    assert not [route for _method, route in listed if NEVER.search(route)]
    assert not [route for route in routes if statuses[route] in (401, 500)]
    assert {status(*route, "other") for route in routes if "{name}" in route[1]} == {403}
    assert len(routes) > 150


@LEVELS
def test_every_action_is_refused_unless_it_is_listed(visitor, arbiter, results_only):
    visitor.get(invite(arbiter.file, results_only=results_only))
    token = visitor.token
    refused = {
        action
        for action in ACTIONS
        if visitor.post(f"{EVENT}/do/{action}", data={"csrf": token}).status_code == 403
    }
    listed = rights.allowed("actions", results_only=results_only) - {"phone-result"}
    assert ACTIONS.keys() - refused == listed
    assert "set-hall" in refused
    assert (listed == FOR_RESULTS) is results_only


def test_the_api_and_previews_have_the_same_limits(visitor, arbiter):
    visitor.get(invite(arbiter.file, results_only=True))
    assert act(visitor, arbiter, "pair-round", round=1).status_code == 403
    assert visitor.do("pair-round", round=1, _confirm="Yes").status_code == 403
    visitor.get(invite(arbiter.file, "Noor"))
    assert act(visitor, arbiter, "set-hall", short_names=True).status_code == 403
    assert arbiter.file.state().revision == 1
    assert act(visitor, arbiter, "pair-round", round=1).status_code == 200


def test_the_history_has_the_name_of_the_link_whatever_is_claimed(visitor, arbiter):
    games = arbiter.start_round().games
    visitor.get(invite(arbiter.file, results_only=True))
    visitor.cookies.set("upfloat-name", "Arbiter")
    visitor.do("enter-result", **board(games[0]))
    entry = act(visitor, arbiter, "enter-result", "Arbiter", **board(games[1])).json()["revision"]
    visitor.post(f"/api{EVENT}/undo", json={"entry": entry, "who": "Arbiter"})
    assert [entry.who for entry in arbiter.file.history(4)] == ["Mia", "Mia", "Mia", "Arbiter"]


@pytest.mark.parametrize("by_api", [True, False])
def test_undo_reaches_no_further_than_the_link(visitor, arbiter, by_api):
    def undo(revision):
        if by_api:
            return visitor.post(f"/api{EVENT}/undo", json={"entry": revision}).status_code
        return visitor.send_form(f"{EVENT}/undo/{revision}").status_code

    games = arbiter.start_round().games
    others = arbiter.enter(games[0], "1-0").entry.revision
    own = Arbiter(arbiter.file, "Mia").enter(games[1], "1-0").entry.revision
    namesakes = Arbiter(arbiter.file, "Mia")("rename-event", name="Renamed").entry.revision
    sharing = arbiter("set-hall", short_names=True).entry.revision
    sharing_undone = arbiter.file.undo(sharing, who="Arbiter").entry.revision
    visitor.get(invite(arbiter.file, results_only=True))
    assert [undo(others), undo(namesakes), undo(own)] == [403, 403, 200]
    visitor.get(invite(arbiter.file, "Noor"))
    assert [undo(sharing), undo(sharing_undone), undo(others)] == [403, 403, 200]


@LEVELS
def test_pages_offer_nothing_that_is_refused_and_name_no_folder(
    visitor, arbiter, folder, results_only
):
    arbiter.play_round()
    arbiter("pair-round", round=2)
    visitor.get(invite(arbiter.file, results_only=results_only))
    waiting, seen = ["/"], set()
    while waiting:
        page = visitor.get(address := waiting.pop())
        assert page.status_code != 403, address
        assert str(folder.path) not in page.text, address
        assert not (results_only and "Publish" in words(page).replace("Published", ""))
        for link in map(unescape, re.findall('(?:href|hx-get)="(/[^"#?.]*)["?]', page.text)):
            kind = re.sub(r"\d+$", "", link)
            if kind not in seen and not link.startswith("/manual"):
                seen.add(kind)
                waiting.append(link)
    assert len(seen) > (2 if results_only else 15)


@LEVELS
def test_a_correction_shows_the_draft_only_to_who_may_see_it(visitor, arbiter, results_only):
    arbiter.play_round()
    arbiter("pair-round", round=2)
    game = arbiter.section.tournament.round(1).games[0]
    visitor.get(invite(arbiter.file, results_only=results_only))
    question = words(visitor.do("correct-result", **board(game, "0-1")))
    assert "The draft of round 2 will have to be paired again." in question
    assert ("Pairings before this change" in question) is not results_only


@LEVELS
def test_links_about_pairings_are_only_for_who_may_pair(visitor, folder, results_only):
    arbiter = in_fide_mode(folder)
    arbiter.start_round()
    arbiter("leave-fide-mode")
    arbiter("unseat-player", round=1, player=1)
    arbiter("set-details", is_chess960=True)
    visitor.get(invite(arbiter.file, results_only=results_only))
    page = visitor.get(f"{EVENT}/1/round/1")
    assert "Without a game in this round" in words(page)
    for link in "round/1/boards", "fide-mode", "report/start-position":
        assert (f"{EVENT}/1/{link}" in page.text) is not results_only


def test_the_history_offers_to_undo_only_what_the_link_allows(visitor, arbiter):
    sharing = arbiter("set-hall", short_names=True).entry.revision
    pairing = arbiter("pair-round", round=1).entry.revision
    visitor.get(invite(arbiter.file))
    page = visitor.get(f"{EVENT}/history").text
    assert [f"{EVENT}/undo/{entry}" in page for entry in (sharing, pairing)] == [False, True]


def test_a_wrong_link_or_cookie_lets_nobody_in(visitor, arbiter, folder):
    link, other = invite(arbiter.file), stored(folder, name="Other")
    invite(other)
    for wrong in link[:-1], f"{link}é", link.replace("test-open", "other"), "/join/none/1":
        assert "This link does not work" in words(visitor.get(wrong))
    assert visitor.get(EVENT).status_code == 401
    visitor.get(link)
    for cookie in visitor.cookies.jar:
        assert link[-32:] not in cookie.value
        cookie.value = cookie.value.replace("test-open", "other")
    assert visitor.get("/events/other").status_code == 401


@names_take_accents
def test_an_event_file_with_an_unusual_name_can_be_joined(visitor, arbiter, folder):
    shutil.copy(arbiter.file.path, folder.path_of("Städte; 50% off"))
    assert visitor.get(invite(folder.open("Städte; 50% off"))).status_code == 200


def test_revoking_shuts_out_that_arbiter_at_once_and_no_backup_brings_it_back(
    client, visitor, arbiter, folder
):
    link, kept = invite(arbiter.file), invite(arbiter.file, "Noor")
    game = arbiter.start_round().games[0]
    visitor.get(link)
    client.send_form(f"{EVENT}/1/hall/arbiters/revoke", link=Links(arbiter.file).arbiters()[0].salt)
    assert visitor.do("enter-result", **board(game)).status_code == 401
    folder.restore("test-open", folder.backups("test-open")[0].path.name, "Arbiter")
    assert [visitor.get(address).status_code for address in (EVENT, link, kept)] == [401, 401, 200]


def test_a_request_that_was_under_way_is_refused_once_its_link_is_revoked(arbiter):
    links = Links(arbiter.file)
    joined = rights.JoinedArbiter("test-open", links.add_arbiter("Mia", results_only=True))
    links.revoke_arbiter(joined.permit.salt)
    with pytest.raises(rights.RefusedError, match="no longer lets you in"):
        joined.require_action(arbiter.file, "enter-result")


@pytest.mark.parametrize("ending", ["archived", "deleted", "lapsed", "replaced"])
def test_a_link_ends_with_its_event(visitor, arbiter, folder, tmp_path, ending):
    link = invite(arbiter.file)
    if ending == "archived":
        folder.set_archived("test-open", is_archived=True)
    elif ending == "deleted":
        folder.restore_from_bin(folder.move_to_bin("test-open"))
    elif ending == "lapsed":
        os.utime(permits._permit(arbiter.file.path, "arbiters"), (1, 1))
        arbiter("pair-round", round=1)
    else:
        other = stored(Folder(tmp_path / "elsewhere"))
        with other.disk.writing() as connection:
            connection.execute("UPDATE history SET time = '2001-01-01T00:00:00'")
        shutil.copy(other.path, arbiter.file.path)
    assert visitor.get(link).status_code == 401


def test_archiving_asks_before_it_ends_the_links(client, arbiter):
    invite(arbiter.file)
    assert "those links end" in words(client.send_form(f"{EVENT}/archive"))
    assert len(Links(arbiter.file).arbiters()) == 1


def test_a_change_puts_off_the_lapse(arbiter):
    invite(arbiter.file)
    permit, soon = permits._permit(arbiter.file.path, "arbiters"), time.time() + 3600
    os.utime(permit, (soon, soon))
    arbiter("pair-round", round=1)
    assert permit.stat().st_mtime > soon + 29 * 24 * 3600


def test_no_secret_is_in_the_folder_of_events(visitor, arbiter, folder):
    link = invite(arbiter.file)
    visitor.get(link)
    visitor.do("pair-round", round=1)
    assert folder.backups("test-open")
    stored_bytes = b"".join(file.read_bytes() for file in folder.path.rglob("*") if file.is_file())
    assert link[-32:].encode() not in stored_bytes
    assert Links(arbiter.file).arbiters()[0].salt.encode() not in stored_bytes
    assert not Links(folder.open(folder.duplicate("test-open", "Copy", "Arbiter"))).arbiters()


def test_names_must_be_given_and_must_differ(client, arbiter):
    def add(name, **more):
        return client.send_form(f"{EVENT}/1/hall/arbiters", name=name, **more)

    assert [add(name).status_code for name in (" ", "<b>Mia", "<b>Mia")] == [400, 200, 200]
    assert "has a link already" in words(add("<b>mia", results_only="true"))
    assert client.get(f"{EVENT}/1/hall").text.count("<strong>&lt;b&gt;Mia") == 1


def test_the_desk_listens_only_while_there_is_a_link_and_again_after_a_restart(
    client, arbiter, folder, monkeypatch
):
    with ArbiterListener(folder, "127.0.0.1", 0, serve_arbiters) as listener:
        monkeypatch.setattr(client.app.state.desk, "arbiters", listener)
        assert "Open on this network" not in words(client.get(f"{EVENT}/1/hall"))
        assert listener.port is None
        page = words(client.send_form(f"{EVENT}/1/hall/arbiters", htmx=False, name="Mia"))
        assert "Upfloat now accepts connections from this network." in page
        assert "Open on this network" in words(client.get(f"{EVENT}/1/hall"))
    link = re.search(r"http://\S+", page)[0]
    with (
        ArbiterListener(folder, "127.0.0.1", 0, serve_arbiters) as listener,
        httpx.Client(trust_env=False, timeout=120, follow_redirects=True) as laptop,
    ):
        monkeypatch.setattr(client.app.state.desk, "arbiters", listener)
        assert laptop.get(link.partition("/join")[0]).status_code == 401
        token = re.search('data-csrf="(.*?)"', (joined := laptop.get(link)).text)[1]
        form = {"csrf": token, "revision": 1, "round": 1}
        laptop.post(joined.url.join(f"{EVENT}/do/pair-round"), data=form)
        assert "Mia" in words(client.get(f"{EVENT}/history"))
        salt = Links(arbiter.file).arbiters()[0].salt
        client.send_form(f"{EVENT}/1/hall/arbiters/revoke", link=salt)
        assert "no longer lets you in" in words(laptop.get(joined.url))
        assert "Open on this network" not in words(client.get(f"{EVENT}/1/hall"))
        listener._wanted_until -= 60
        listener.follow()
        assert listener.port is None


def test_in_a_browser_an_arbiter_enters_a_result_and_is_told_of_revoking(
    browser, page, server, arbiter, folder, axe
):
    complaints = []
    with Server(folder, secret="s" * 32) as network:
        listener = ArbiterListener(folder, "127.0.0.1", 0, serve_arbiters)
        listener._start = lambda: setattr(listener, "port", network.port)
        server.app.state.desk.arbiters = listener
        page.goto(f"{EVENT}/1/hall")
        page.get_by_label("Arbiter’s name").fill("Mia")
        page.get_by_label("What they can do").select_option(label="Only enter results")
        page.get_by_role("button", name="Invite the arbiter").click()
        link = page.locator("#link").input_value()
        axe(page)
        laptop = watched(browser, network, complaints)
        laptop.goto(urlsplit(link).path)
        expect(laptop.get_by_text("No round is being played")).to_be_visible()
        arbiter.start_round()
        expect(laptop.locator("#boards")).to_be_visible(timeout=15_000)
        laptop.keyboard.press("Enter")
        laptop.keyboard.press("1")
        expect(laptop.get_by_text("Saved", exact=True)).to_be_visible(timeout=15_000)
        assert arbiter.file.history(1)[0].who == "Mia"
        page.get_by_role("button", name="Revoke this link").click()
        expect(laptop.locator("#banners")).to_contain_text("no longer lets you", timeout=15_000)
        laptop.context.close()
    assert not complaints


def test_a_team_match_can_be_entered_with_a_link_for_results(visitor, folder):
    arbiter = Arbiter(stored(folder, team_event(4, "1 * 3, 4 * 2", roster=5, total_rounds=1)))
    match = arbiter.section.tournament.round(1).matches[0]
    visitor.get(invite(arbiter.file, results_only=True))
    assert visitor.do("fill-lineups", round=1).status_code == 200
    assert visitor.get(f"{EVENT}/1/round/1/table/1").status_code == 200
    teams = {"round": 1, "white": match.white, "black": match.black}
    visitor.send_form(f"{EVENT}/1/match", result="3-1", **teams)
    assert [entry.who for entry in arbiter.file.history(3)] == ["Mia", "Mia", "Arbiter"]


def test_several_sections_open_at_all_their_results_for_such_a_link(visitor, arbiter):
    arbiter("add-section", name="Juniors")
    arbiter.start_round()
    page = visitor.get(invite(arbiter.file, results_only=True))
    assert page.url.path == f"{EVENT}/results"
    for link in set(re.findall('href="(/events/[^"#]*)', page.text)):
        assert visitor.get(link).status_code == 200, link
