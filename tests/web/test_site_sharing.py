"""Text for a chat, the poster, the embedded table, and pages of a site that update themselves."""

import re
from contextlib import contextmanager
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from tests.wall_chart import event
from tests.web.client import words
from tests.web.test_uploading import Organiser, files
from upfloat import Player
from upfloat.desk.background import InlineRunner
from upfloat.web.hall import uploader
from upfloat.web.hall.static_site import build_site, publish

AT = "/events/test-open/1/hall/announce"
NAMES = ["Novak, Ana", "Berg, Bo", "Quist, Cy", "Dahl, Di", "Eng, <b>Ed"]
PLAYERS = [Player(number, name, 1500 - number) for number, name in enumerate(NAMES, 1)]


@pytest.fixture
def arbiter(folder):
    return Arbiter(stored(folder, event(PLAYERS, "1 1-0 3, 4 * 2, 5 U", total_rounds=3)))


def box(answer, name):
    return unescape(re.search(f'(?s)<textarea name="{name}".*?>\n(.*?)</textarea>', answer.text)[1])


def test_the_chat_text_has_the_published_round_under_public_names(client, arbiter):
    arbiter("set-hall", short_names=True)
    text = box(client.get(AT, params={"address": "https://example.org/open"}), "_text")
    assert text.splitlines() == [
        *("Test open", "Round 1 of 3", "The player with White is named first.", ""),
        *("1: Ana N. (1499) – Cy Q. (1497)  1-0", "2: Di D. (1496) – Bo B. (1498)", ""),
        *("<b>Ed E.: Bye", "", "https://example.org/open/1-round-1.html"),
    ]


def test_a_draft_is_not_offered_as_text(client, folder):
    Arbiter(stored(folder))("pair-round", round=1)
    assert "No round is published yet" in words(client.get(AT, params={"round": 1}))


def test_the_chat_text_of_a_team_event_has_the_matches(client, folder):
    stored(folder, team_event(4, "1 3-1 3, 4 * 2"))
    assert "1: Team 1 – Team 3  3 – 1\n2: Team 4 – Team 2" in box(client.get(AT), "_text")


def test_an_address_gives_a_poster_and_the_code_to_embed(client, arbiter):
    answer = client.get(AT, params={"address": " https://example.org/a&b/index.html "})
    assert 'src="https://example.org/a&amp;b/1-embed.html"' in box(answer, "_frame")
    poster = unescape(re.search('href="([^"]*announce/poster.*?)"', answer.text)[1])
    assert client.get(poster).content.startswith(b"%PDF")


@pytest.mark.parametrize("address", ["example.org/open", "javascript:alert(1)", "https://a b"])
def test_an_incomplete_address_is_explained(client, arbiter, address):
    answer = client.get(AT, params={"address": address})
    assert "Enter the whole address" in words(answer)
    assert "_frame" not in answer.text


class CachingHost(SimpleHTTPRequestHandler):
    """Lets browsers keep every file for a day, and itself keeps its first answer to an address."""

    def do_GET(self):
        if self.path not in self.server.kept:
            try:
                with open(self.translate_path(self.path), "rb") as file:
                    self.server.kept[self.path] = file.read()
            except OSError:
                self.send_error(404)
                return
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(self.path.partition("?")[0]))
        self.send_header("Cache-Control", "max-age=86400")
        self.end_headers()
        self.wfile.write(self.server.kept[self.path])

    def log_message(self, *_arguments):
        pass


@contextmanager
def hosted(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(CachingHost, directory=root)) as server:
        server.kept = {}
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("place", ["host", "disk"])
def test_open_pages_pick_up_a_new_round(arbiter, browser, tmp_path, place):
    root, failed = tmp_path / "www", []

    def upload():
        publish(arbiter.file.state().event, arbiter.file.as_published, root / "club" / "open")

    def wait_for_news():
        with page.expect_request(re.compile("upfloat-news")):
            page.clock.run_for(16_000)

    upload()
    (root / "home.html").write_text('<iframe src="club/open/1-embed.html"></iframe>', "utf-8")
    with hosted(root) as origin, browser.new_context() as context:
        top = origin if place == "host" else root.as_uri()
        page = context.new_page()
        page.on("pageerror", failed.append)
        page.clock.install()
        page.goto(f"{top}/club/open/1-round-1.html")
        expect(page.locator("h1")).to_have_text("Round 1 of 3")
        page.get_by_role("link", name="Dahl, Di").click()
        expect(page.locator("#rank")).to_have_text(re.compile("[3-5]"))
        page.wait_for_load_state("networkidle")
        arbiter.enter(arbiter.section.tournament.round(1).games[1], "1-0")
        arbiter.start_round()
        upload()
        wait_for_news()
        expect(page.locator("#seat h2")).to_have_text("Round 2 of 3")
        expect(page.locator("#rank")).to_have_text(re.compile("[1-3]"))
        page.get_by_role("link", name="Pairings").click()  # which both caches have from before
        expect(page.locator("h1")).to_have_text("Round 2 of 3")
        page.goto(f"{top}/home.html")
        expect(page.frame_locator("iframe").locator("tbody tr")).to_have_count(5)
    assert not failed


@pytest.fixture
def organiser(client, folder, arbiter, tmp_path, monkeypatch):
    monkeypatch.setenv("UPFLOAT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(uploader, "default_runner", InlineRunner)
    return Organiser(client, folder)


def test_the_index_lists_only_the_events_that_are_online(client, folder, organiser, tmp_path):
    organiser.save_folder(tmp_path / "www")
    organiser.press("on")
    index = tmp_path / "www" / "all-events" / "index.html"
    for title in "Spring cup", "Secret cup":
        stored(folder, name=title)
    spring, secret = (Organiser(client, folder, name) for name in ("spring-cup", "secret-cup"))
    for other in spring, secret:
        client.send_form(other.url, method="folder", base=str(tmp_path / "www"), folder=other.name)
    spring.press("on")
    links = re.findall(r'href="(\.\./.*?)"', index.read_text("utf-8"))
    assert links == ["../open/index.html", "../spring-cup/index.html"]
    assert all((index.parent / link).exists() for link in links)
    organiser.press("remove", _confirmed=1)
    assert "Test open" not in index.read_text("utf-8")
    spring.press("remove", _confirmed=1)
    assert not index.exists()


def test_an_event_cannot_unlist_the_one_that_took_its_folder(client, folder, organiser, tmp_path):
    stored(folder, name="Spring cup")
    spring = Organiser(client, folder, "spring-cup")
    for other in organiser, spring:
        other.save_folder(tmp_path / "www")
        other.press("on")
    spring.press("replace", _confirmed=1)
    assert "another event" in organiser.press("remove", _confirmed=1)
    assert "Spring cup" in (tmp_path / "www/all-events/index.html").read_text("utf-8")


@pytest.mark.parametrize("button", ["delete", "archive"])
def test_putting_an_event_away_says_that_its_site_stays(
    client, folder, organiser, tmp_path, button
):
    organiser.save_folder(tmp_path / "www")
    organiser.press("on")
    assert "will stay online" in words(client.send_form(f"/events/test-open/{button}"))
    assert (folder.names(), list(folder.archived_names())) == (["test-open"], [])
    organiser.press("remove", _confirmed=1)
    assert "has been moved" in words(client.send_form(f"/events/test-open/{button}", htmx=False))


def test_the_poster_is_for_all_sections(client, arbiter):
    arbiter("add-section", name="Juniors")
    poster = client.get(f"{AT}/poster", params={"address": "https://example.org/cup/"})
    text = pypdfium2.PdfDocument(poster.content)[0].get_textpage().get_text_range()
    assert text.splitlines()[0] == "Test open"


def test_the_list_of_names_says_which_round_when_sections_differ(arbiter):
    arbiter("add-section", name="Juniors")
    site = build_site(arbiter.file.state().event, arbiter.file.as_published, {}).changed
    assert "Open · Round 1 of 3 · 1499" in site["index.html"].decode()


def test_the_index_leaves_somebody_elses_folder_alone(organiser, tmp_path):
    (own := tmp_path / "www" / "all-events").mkdir(parents=True)
    (own / "index.html").write_text("Ours", "utf-8")
    organiser.save_folder(tmp_path / "www")
    assert "Up to date" in organiser.press("on")
    assert files(own) == {"index.html": b"Ours"}
