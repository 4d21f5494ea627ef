"""Nobody but the arbiter's own pages and programs gets in, on any route."""

import re
import socket
from hashlib import sha256

import httpx
import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.browser import Server
from tests.web.client import Client, words
from upfloat.errors import InputError
from upfloat.formats.rating_lists import LARGEST_LIST
from upfloat.web.app import create_app
from upfloat.web.guards import REQUEST_LIMIT, UPLOAD_LIMIT

SECRET = "s" * 43
PAIR = "/events/test-open/do/pair-round"


def routes(app, *methods):
    """Each as a method and an address, with likely values for its parameters."""
    for route in app.routes:
        url = route.path.replace("{name:str}", "test-open")
        url = re.sub("{.*?}", "1", url.replace("{file_path:path}", "desk.css"))
        for method in sorted(route.methods - {"OPTIONS", "HEAD"}):
            if not methods or method in methods:
                yield method, url


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example:8064"},
        {"Host": "localhost@rebound.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_other_sites_are_refused_everywhere(arbiter, client, headers):
    token = {"X-CSRF-Token": client.token}
    for method, url in [*routes(client.app), ("OPTIONS", "/api"), ("GET", "/nowhere")]:
        response = client.request(method, url, headers=headers | token)
        assert response.status_code == 403, url
        assert "Test open" not in response.text


def test_another_site_may_link_here_but_not_post(arbiter, client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    link["Sec-Fetch-Dest"] = "document"
    assert client.get("/events/test-open/history", headers=link).status_code == 200
    form = {"csrf": client.token, "round": 1, "revision": 1}
    assert client.post(PAIR, data=form, headers=link).status_code == 403


@pytest.mark.parametrize("token", ["", "é", "0" * 64])
def test_every_form_needs_its_token_and_the_api_needs_json(arbiter, client, token):
    assert client.token != token
    for method, url in routes(client.app, "POST", "PUT", "PATCH", "DELETE"):
        response = client.request(method, url, data={"csrf": token, "revision": 1})
        assert response.status_code == (415 if url.startswith("/api") else 403), url


def test_a_token_outlives_the_server_and_serves_one_browser(arbiter, client, folder):
    form = {"csrf": client.token, "round": 1, "revision": 1}
    with Client(create_app(folder)) as later:
        assert later.post(PAIR, data=form).status_code == 403
        later.cookies = client.cookies
        later.post(PAIR, data=form)
    assert arbiter.section.draft


def test_names_stay_text_and_every_answer_has_the_policies(client, folder):
    evil = "<script>x()</script>\"'; DROP TABLE facts; --"
    start = event(8, total_rounds=3)
    players = [it._replace(name=f"{evil}{it.id}", club=evil) for it in start.players]
    file = stored(folder, start.replace(players=players, name=evil), name=evil)
    Arbiter(file, evil).play_round()
    shown = 0
    for _, url in [*routes(client.app, "GET"), ("GET", "/nowhere")]:
        response = client.get(url.replace("test-open", file.path.stem))
        assert response.status_code < 500, url
        assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["cross-origin-resource-policy"] == "same-origin"
        assert not any(name.startswith("access-control") for name in response.headers)
        if "html" in response.headers.get("content-type", ""):
            assert "<script>" not in response.text, url
            assert not re.search(r"<[^>]*\s(style|on[a-z]+|hx-on\S*)=", response.text), url
            shown += evil in words(response)
    assert shown > 3


@pytest.mark.parametrize("secret", [None, "", "short"])
def test_there_is_no_app_beyond_loopback_without_a_long_secret(folder, secret):
    with pytest.raises(InputError, match="secret"):
        create_app(folder, host="0.0.0.0", secret=secret)


def test_with_a_secret_only_static_files_are_public(arbiter, folder):
    with Client(create_app(folder, host="0.0.0.0", secret=SECRET)) as client:
        for method, url in routes(client.app):
            for headers in {}, {"Authorization": f"Bearer {SECRET[1:]}"}:
                response = client.request(method, f"{url}?key=wrong", headers=headers)
                assert (response.status_code == 401) != url.startswith("/static"), url
                assert "Test open" not in response.text
        url = "/events/test-open/history"
        assert client.get(url, headers={"Authorization": f"Bearer {SECRET}"}).status_code == 200
        exchanged = client.get(f"/?key={SECRET}", follow_redirects=False)
        assert exchanged.headers["location"] == "/"
        assert all("HttpOnly" in it for it in exchanged.headers.get_list("set-cookie"))
        assert client.get(url).status_code == 200
        assert client.get(url, headers={"Host": "rebound.example"}).status_code == 403


def test_too_much_is_refused_before_it_has_all_been_sent(arbiter, folder):
    def status(url, framing, body=b""):
        kind = "json" if url.startswith("/api") else "x-www-form-urlencoded"
        head = f"POST {url} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/{kind}\r\n"
        head += f"Cookie: upfloat-browser={'0' * 64}\r\n"
        head += f"X-CSRF-Token: {sha256(b'0' * 64).hexdigest()}\r\n"
        with socket.create_connection(("127.0.0.1", server.port), 20) as connection:
            connection.sendall(f"{head}{framing}\r\n\r\n".encode() + body)
            return int(connection.recv(100).split()[1])

    with Server(folder) as server:
        for _, url in routes(create_app(folder), "POST"):
            limit = LARGEST_LIST if url == "/rating-lists/upload" else UPLOAD_LIMIT
            assert status(url, f"Content-Length: {limit + 1}") == 413, url
        unfinished = b"%x\r\n" % (2 * REQUEST_LIMIT) + b"a" * (REQUEST_LIMIT + 1)
        assert status(PAIR, "Transfer-Encoding: chunked", unfinished) == 413
        told = httpx.post(server.url + PAIR, content=b"a" * (REQUEST_LIMIT + 1), trust_env=False)
        assert "The limit is 4 MB." in told.text


def test_the_cookie_is_of_no_use_to_another_server_that_receives_it(arbiter, folder):
    app, url = create_app(folder, host="0.0.0.0", secret=SECRET), "/events/test-open/history"
    gate, sender = app.asgi_handler, "laptop"

    async def from_sender(scope, receive, send):
        await gate(scope | {"client": (sender, 50000)}, receive, send)

    app.asgi_handler = from_sender
    with Client(app) as client:
        client.get(f"/?key={SECRET}")
        assert client.get(url).status_code == 200
        as_secret = {"Authorization": f"Bearer {client.cookies['upfloat-key-80']}"}
        assert client.get(url, headers=as_secret).status_code == 401
        sender = "another computer"
        assert client.get(url).status_code == 401
