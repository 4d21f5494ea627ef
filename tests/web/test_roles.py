"""Every route of the desk and of the hall, as each role. The routes are found from the apps."""

import logging
import re
from itertools import product

import httpx
import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.browser import Server
from tests.web.phones import link_of
from upfloat import Player
from upfloat.desk.actions import ACTIONS
from upfloat.desk.hall.links import Links
from upfloat.desk.hall.public import public_event
from upfloat.web.hall.site import Site

DESK_SECRET = "s" * 43
BORN, FIDE_ID, SURNAME = "1987", "98765432", "Zwolinska"
GIVEN = ("Ana", "Ben", "Cy", "Di", "Eli", "Flo", "Gus", "Hal")
LINK = "/link/{name:str}/{code:str}"
ROLES = ("spectator", "revoked", "player", "volunteer")


@pytest.fixture
def arbiter(folder):
    """In round 2, with short names."""
    players = [
        Player(n, f"{SURNAME}, {it}", 2100 - n, fide_id=f"{FIDE_ID}{n}", birth=f"{BORN}-03-14")
        for n, it in enumerate(GIVEN, 1)
    ]
    arbiter = Arbiter(stored(folder, event(players, total_rounds=3)), who="Hildegard")
    arbiter("set-hall", is_open=True, short_names=True)
    arbiter.play_round()
    arbiter.start_round()
    return arbiter


@pytest.fixture
def codes(arbiter):
    """The secret of each role. The player is at table 1, and the volunteer has table 2."""
    white, black = arbiter.section.tournament.round(2).games[0][:2]
    paths = {"spectator": "/1-" + "A" * 32, "revoked": link_of(arbiter.file, black)}
    paths |= {"player": link_of(arbiter.file, white)}
    paths |= {"volunteer": link_of(arbiter.file, tables=(2, 2))}
    links = Links(arbiter.file)
    links.revoke(1, links.of_section(1)[0].salt)
    return {role: path.rpartition("/")[2] for role, path in paths.items()}


class Visitor(httpx.Client):
    def __init__(self, server):
        super().__init__(base_url=server.url, trust_env=False, timeout=30)
        self.app, self.headers["accept"] = server.app, "text/html, text/event-stream"

    def ask(self, method, url, **options):
        """The status, and all that it was told. Of a stream, that is the first of it."""
        with self.stream(method, url, **options) as answer:
            is_endless = "event-stream" in answer.headers.get("content-type", "")
            told = next(answer.iter_bytes()) if is_endless else answer.read()
        return answer.status_code, answer.headers.get("location", "") + told.decode("latin-1")


def addresses(app, **values):
    """Each route's method, path and addresses. A parameter that is not given is 1."""
    values = {"name": ["test-open"], "file_path": ["desk.css"]} | values
    for route in app.routes:
        names = re.findall(r"{(\w+):\w+}", route.path)
        for filling in product(*(values.get(it, [1]) for it in names)):
            url = re.sub(r"{\w+:\w+}", "{}", route.path).format(*filling)
            for method in sorted(route.methods - {"OPTIONS", "HEAD"}):
                yield method, route.path, url


def public_pages(arbiter):
    return list(Site(public_event(arbiter.file.state().event), None, {}).pages)


def forms(arbiter):
    """A result for each board of round 2."""
    for game in arbiter.section.tournament.round(2).games:
        board = {"round": 2, "white": game.white, "black": game.black}
        yield board | {"result": "0-1", "revision": arbiter.file.state().revision}


@pytest.mark.parametrize("role", ROLES)
def test_in_the_hall_a_role_sees_and_does_only_its_own(arbiter, codes, hall_server, role, caplog):
    caplog.set_level(logging.DEBUG, "upfloat")
    caplog.set_level(logging.DEBUG, "uvicorn")
    hidden = [BORN + "-", ">" + BORN, FIDE_ID, SURNAME, "Hildegard", str(arbiter.file.path.parent)]
    hidden += [code for other, code in codes.items() if other != role]
    before, changed, seen = arbiter.file.state().event, [], ""
    with Visitor(hall_server) as visitor:
        for method, path, url in addresses(
            visitor.app, code=[codes[role]], page=public_pages(arbiter)
        ):
            assert method == "GET" or path == LINK, "Only a link may write."
            for table, form in enumerate([None] if method == "GET" else forms(arbiter), 1):
                revision = arbiter.file.state().revision
                status, told = visitor.ask(method, url, data=form)
                assert status < 500, url
                assert not [it for it in hidden if it in told], url
                seen += told
                changed += [table] * (arbiter.file.state().revision - revision)
    assert "Ana Z." in seen
    assert changed == {"player": [1], "volunteer": [2]}.get(role, [])
    results = [it.result for it in arbiter.section.tournament.round(2).games]
    assert results == ["*", "0-1" if role == "volunteer" else "*", "*", "*"]
    assert arbiter.file.state().event.hall == before.hall
    assert codes[role] not in caplog.text


def test_a_draft_changes_nothing_that_the_hall_sees(arbiter, codes, hall_server):
    def everything():
        given = {"code": codes.values(), "page": [*pages, "1-round-3.html"]}
        asked = (url for method, _, url in addresses(visitor.app, **given) if method == "GET")
        told = {url: visitor.ask("GET", url) for url in asked}
        return {url: it for url, it in told.items() if not url.endswith("/live")}

    for game in arbiter.section.tournament.round(2).games:
        arbiter.enter(game, "1-0")
    pages = public_pages(arbiter)
    with Visitor(hall_server) as visitor:
        before = everything()
        arbiter("pair-round", round=3)
        assert everything() == before
        arbiter("publish-round", round=3)
        assert everything() != before


def test_an_event_that_is_off_does_not_exist(arbiter, codes, hall_server):
    with Visitor(hall_server) as visitor:
        assert visitor.ask("GET", "/events/test-open/index.html")[0] == 200
        arbiter("set-hall", is_open=False)
        before, form = arbiter.file.state(), list(forms(arbiter))[1]
        given = {"code": [codes["volunteer"]], "page": ["index.html"]}
        for method, _, url in addresses(visitor.app, **given):
            off = visitor.ask(method, url, data=form)
            assert off == visitor.ask(method, url.replace("test-open", "other"), data=form), url
            assert "Test open" not in off[1]
    assert arbiter.file.state() == before


def test_the_hall_has_none_of_the_desk(arbiter, hall_server, client):
    before, form = arbiter.file.state(), next(forms(arbiter))
    with Visitor(hall_server) as visitor:
        own = {(method, url) for method, _, url in addresses(visitor.app)}
        for method, _, url in addresses(client.app, action=ACTIONS):
            if (method, url) not in own:
                assert visitor.ask(method, url, data=form)[0] == 404, url
        for headers in {"Host": "rebound.example"}, {"Origin": "http://other.example"}:
            assert {visitor.ask(*it, headers=headers)[0] for it in own} == {403}
        assert visitor.get("/nowhere").headers["referrer-policy"] == "strict-origin"
    assert arbiter.file.state() == before


def test_no_link_opens_a_desk_that_is_on_the_network(arbiter, codes, folder):
    before = arbiter.file.state()
    with Server(folder, secret=DESK_SECRET) as server, Visitor(server) as visitor:
        for role, (method, path, url) in product(ROLES[2:], addresses(visitor.app)):
            code = codes[role]
            headers = {"Authorization": f"Bearer {code}"} if role == "player" else {}
            headers["Cookie"] = f"upfloat-key-{server.port}={code}"
            status, told = visitor.ask(method, url, params={"key": code}, headers=headers)
            assert status == 401 or path.startswith("/static"), url
            assert "Test open" not in told
    assert arbiter.file.state() == before


def test_the_desk_shows_a_secret_only_to_hand_it_out(arbiter, codes, folder, hall, listening):
    for role, form in zip(ROLES[2:], forms(arbiter), strict=False):
        assert hall.post(f"/link/test-open/{codes[role]}", data=form).status_code == 200
    latest, showing, seen = arbiter.file.state().revision, set(), ""
    given = {"number": [2], "entry": [latest], "what": ["trf", "json"], "page": ["index.html"]}
    with Server(folder, hall=listening) as server, Visitor(server) as visitor:
        for method, path, url in addresses(visitor.app, **given):
            told = visitor.ask(method, url)[1] if method == "GET" else ""
            seen += told
            showing |= {path for code in codes.values() if code in told}
    assert showing == {"/events/{name:str}/{section:int}/hall/links/{number:int}"}
    assert all(it in seen for it in (BORN, FIDE_ID, SURNAME, "by phone"))
    stored_bytes = arbiter.file.copy()
    assert not [it for it in codes.values() if it[-32:].encode() in stored_bytes]
