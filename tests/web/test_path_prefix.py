"""The desk in a subfolder of a site gives no address outside that subfolder."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from litestar.testing import TestClient

from upfloat.web.render import STATIC

PREFIX = "/chess%20club/desk"
ADDRESS = re.compile(r'([\w-]+)="(/[^"]*|\?[^"]*)"')
FOLLOWED = {"href", "src", "hx-get"}
ADVICE = "Write desk_url('/path') in Python or a template, and Upfloat.deskUrl in a script."


@pytest.fixture
def prefixed(client):
    with TestClient(client.app, base_url="http://127.0.0.1", root_path="/chess club/desk") as ours:
        ours.follow_redirects = False
        yield ours


def kind_of(address):
    """Addresses that differ only in numbers or values lead to the same template."""
    _scheme, _host, path, query, _anchor = urlsplit(address)
    path = re.sub("/manual/.*", "/manual/page", path.removeprefix(PREFIX))
    return re.sub(r"\d+", "1", path), re.sub(r"(?<!view)=[^&]*", "", query)


def crawl(prefixed, *starts):
    """Return the kinds of page that were seen, and every address that leaves the prefix."""
    waiting, seen, outside = [PREFIX + start for start in starts], set(), set()
    while waiting:
        address = waiting.pop()
        if kind_of(address) in seen or re.search(r"/static/|pdf|xlsx|zip|/live", address):
            continue
        seen.add(kind_of(address))
        answer = prefixed.get(address)
        assert answer.status_code < 500, address
        is_html = "html" in answer.headers.get("content-type", "")
        found = ADDRESS.findall(answer.text) if is_html else []
        found += [("href", answer.headers["location"])] if answer.is_redirect else []
        for attribute, written in found:
            target = urljoin(address, unescape(written))
            if not f"{target}/".startswith(f"{PREFIX}/"):
                outside.add((address, attribute, written))
            elif attribute in FOLLOWED:
                waiting.append(target)
    return {path for path, _query in seen}, outside


def test_no_page_leads_outside_the_prefix(prefixed, arbiter):
    arbiter.play_round()
    arbiter("pair-round", round=2)
    seen, outside = crawl(prefixed, "/", "/no-such-page", "/manual?find=bye")
    assert not outside, ADVICE
    assert {"/quick", "/rating-lists", "/manual/page", "/events/test-open/1/players"} <= seen


def test_no_template_or_script_has_a_literal_address():
    """This also covers the dialogs and states that the crawl does not reach."""
    literal = re.compile(
        r"""(?:(?:href|src|action|hx-get|hx-post)=|(?:\.post|fetch|ask|assign)\()["'`]/"""
    )
    files = [*STATIC.glob("*.js"), *STATIC.with_name("templates").rglob("*.html")]
    on_phones = {"phones", "public"}  # the hall's own server has no prefix
    found = [
        file.name
        for file in files
        if file.parent.name not in on_phones and literal.search(file.read_text("utf-8"))
    ]
    assert not found, ADVICE


def test_forms_redirects_and_cookies_stay_inside_the_prefix(prefixed):
    home = prefixed.get(f"{PREFIX}/")
    assert f"Path={PREFIX}/;" in home.headers["set-cookie"]
    token = re.search('data-csrf="(.*?)"', home.text)[1]
    made = prefixed.post(f"{PREFIX}/new", data={"csrf": token, "players": "Ann\nBen", "name": "A"})
    assert made.headers["location"] == f"{PREFIX}/events/a/1/round"
    named = prefixed.post(f"{PREFIX}/who", data={"csrf": token, "next": "/elsewhere"})
    assert named.headers["location"] == f"{PREFIX}/"
    assert prefixed.get(f"{PREFIX}/api/events").headers["content-type"] == "application/json"
