"""The desk and the public pages behind a reverse proxy, with a public address."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.web.caddy import caddy, free_port
from tests.web.client import Client, words
from upfloat.cli import main
from upfloat.desk.uploading.setups import Setups
from upfloat.errors import InputError
from upfloat.web.app import create_app
from upfloat.web.public_url import parse_public_url

SECRET = "s" * 32
EVENT = "/events/test-open"


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("https://Example.org/", "https://example.org"),
        ("https://example.org:443/Club/chess/", "https://example.org/Club/chess"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_the_public_address_is_written_as_a_browser_sends_it(typed, link):
    assert parse_public_url(typed).link == link


@pytest.mark.parametrize(
    "typed",
    [
        *("", "example.org", "http://example.org", "https://me@example.org"),
        *(f"https://example.org{rest}" for rest in (":99999", "/?a=1", "/a/../b", "/a b", "//a")),
    ],
)
def test_an_unusable_public_address_is_refused_in_words(typed, tmp_path, capsys):
    assert main(["serve", "--data", str(tmp_path), "--port", "0", "--public-url", typed]) != 0
    assert "cannot be the public address" in capsys.readouterr().err


def test_a_desk_with_a_public_address_must_have_a_secret(folder):
    with pytest.raises(InputError, match="needs a secret"):
        create_app(folder, public_url=parse_public_url("https://example.org"))


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP"])
def test_a_desk_without_a_secret_refuses_what_a_proxy_passes_on(client, header):
    answer = client.get("/", headers={header: "127.0.0.1"})
    assert (answer.status_code, "behind a proxy" in answer.text) == (403, True)


def test_a_proxy_on_loopback_is_not_the_computer_of_a_desk_on_the_network(folder):
    app = create_app(folder, host="0.0.0.0", secret=SECRET)
    app.state.stop = lambda: None
    transport = httpx.ASGITransport(app, client=("127.0.0.1", 1))

    async def statuses():
        key = {"Authorization": f"Bearer {SECRET}"}
        async with httpx.AsyncClient(transport=transport, headers=key) as visitor:
            return [
                (await visitor.get("http://127.0.0.1/quit", headers=headers)).status_code
                for headers in ({}, {"X-Forwarded-For": "127.0.0.1"})
            ]

    with Client(app) as client:
        assert client.blocking_portal.call(statuses) == [200, 404]


def test_a_desk_at_the_root_answers_to_its_public_name_only(folder, arbiter):
    app = create_app(folder, secret=SECRET, public_url=parse_public_url("https://example.org"))
    with Client(app, "https://example.org") as organiser:
        assert organiser.get("/").status_code == 401
        assert "Test open" in words(organiser.get(f"/?key={SECRET}"))
        assert organiser.get("/", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 200
        assert organiser.get("/", headers={"Host": "other.example"}).status_code == 403
        for origin, status in ("http://example.org", 403), ("https://example.org", 200):
            form, headers = {"csrf": organiser.token, "name": "Mia"}, {"Origin": origin}
            assert organiser.post("/who", data=form, headers=headers).status_code == status


def test_the_organiser_of_a_hosted_desk_can_upload_but_not_write_to_the_server(
    folder, arbiter, tmp_path, monkeypatch
):
    monkeypatch.setenv("UPFLOAT_HOME", str(tmp_path / "home"))
    app = create_app(folder, secret=SECRET, public_url=parse_public_url("https://example.org"))
    site = f"{EVENT}/1/hall/site"
    host = {"method": "sftp", "server": "127.0.0.1", "user": "club", "_password": "word"}
    with Client(app, "https://example.org") as organiser:
        assert organiser.send_form(site, folder="open", **host).status_code == 401
        organiser.get(f"/?key={SECRET}")
        assert "Folder on this computer" not in words(organiser.get(site))
        local = organiser.send_form(site, method="folder", base=str(tmp_path), folder="open")
        assert (local.status_code, Setups(folder).get("test-open")) == (403, None)
        organiser.send_form(site, folder="open", **host)
    assert Setups(folder).get("test-open").destination.user == "club"


@contextmanager
def upfloat(folder, link, desk_port=0, hall_port=0):
    """Run `upfloat serve` as the manual does, and give all that it prints as it starts."""
    command = [sys.executable, "-m", "upfloat", "serve", "--data", str(folder.path)]
    command += ["--public-url", link, "--port", str(desk_port), "--hall-port", str(hall_port)]
    source = {"PYTHONPATH": str(Path(__file__).parents[2] / "src")}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | source
    ) as process:
        try:
            yield "".join(process.stdout.readline() for _line in range(5))
            process.send_signal(signal.SIGTERM)
            process.wait(60)
        finally:
            process.kill()


def send(visitor, url, **fields):
    """Send a form as a browser does, and give the page that it leads to."""
    token = re.search('data-csrf="(.*?)"', visitor.get(EVENT).text)[1]
    origin = str(visitor.base_url.join("/")).rstrip("/")
    return visitor.post(url, data={"csrf": token, **fields}, headers={"Origin": origin})


def secret_link(page):
    return re.search(r'id="link"[^>]*>\s*(\S+)</textarea>', page.text)[1]


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
def test_the_manuals_example_works_in_caddy_and_outlasts_a_restart(folder, arbiter, tmp_path):
    games, port = arbiter.start_round().games, free_port()
    link, scratch = f"https://127.0.0.1:{port}/chess", tmp_path / "caddy"
    scratch.mkdir()
    ports = free_port(), free_port()

    def result(game):
        board = {"round": 1, "white": game.white, "black": game.black, "result": "1-0"}
        return board | {"revision": arbiter.file.state().revision}

    with caddy(scratch, port, *ports) as trust:
        options = {"base_url": link, "follow_redirects": True, "trust_env": False, "timeout": 90}
        organiser, helper, parent = (httpx.Client(verify=trust, **options) for _ in range(3))
        with organiser, helper, parent:
            with upfloat(folder, link, *ports) as printed:
                key_file = Path(re.search("in the file (.*)", printed)[1])
                key_link = key_file.read_text("utf-8").strip()
                assert (key_file.stat().st_mode & 0o77, "key=" in printed) == (0, False)
                assert parent.get(link).status_code == 401
                assert parent.get(f"/hall{EVENT}").status_code == 404
                assert "Test open" in words(organiser.get(key_link))
                assert organiser.get("/quit").status_code == 404
                send(organiser, f"{EVENT}/do/set-hall", is_open="true", revision=3)
                assert f'href="{link}/hall{EVENT}"' in organiser.get(f"{EVENT}/1/hall").text

                public = parent.get("/hall")
                assert str(public.url).startswith(f"{link}/hall{EVENT}/")
                for address in re.findall('(?:src|href)="(/[^"]*)"', public.text):
                    assert address.startswith("/chess/hall/")
                    assert parent.get(public.url.join(address)).status_code == 200
                stream = {"Accept": "text/event-stream"}
                with parent.stream("GET", f"/hall{EVENT}/live", headers=stream) as news:
                    assert next(news.iter_lines()).startswith("data:")

                tables = {"name": "Volunteer", "first_table": 1, "last_table": 4}
                slip = secret_link(send(organiser, f"{EVENT}/1/hall/volunteers", **tables))
                origin = {"Origin": f"https://127.0.0.1:{port}"}
                assert parent.post(slip, data=result(games[0]), headers=origin).status_code == 200

                invitation = secret_link(send(organiser, f"{EVENT}/1/hall/arbiters", name="Mia"))
                assert invitation.startswith(f"{link}/join/")
                assert helper.get(invitation).status_code == 200
                cookies = [*organiser.cookies.jar, *helper.cookies.jar]
                assert {(cookie.secure, cookie.path) for cookie in cookies} == {(True, "/chess/")}

            # Caddy logs these two failures.
            assert {parent.get(secret).status_code for secret in (key_link, invitation)} == {502}
            with upfloat(folder, link, *ports):
                assert organiser.get("/").status_code == 200
                send(helper, f"{EVENT}/do/enter-result", **result(games[1]))
        with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
            httpx.get(link, trust_env=False)

    entered = [game.result for game in arbiter.section.tournament.round(1).games]
    assert (entered, arbiter.file.history(1)[0].who) == (["1-0", "1-0", "*", "*"], "Mia")
    log = (scratch / "caddy.log").read_text("utf-8")
    assert "502" in log
    assert key_link[-32:] not in log
    assert invitation[-32:] not in log
