"""A grand prix is set up in a browser, printed, and kept up to date on the club's web site."""

import io
import re
import zipfile
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.club_grand_prix import ID, Secretary
from tests.desk_events import Arbiter
from tests.web.client import words
from tests.web.hosts import FtpsHost
from tests.web.test_uploading import Organiser, home  # noqa: F401
from upfloat.desk.club.actions.grand_prix import CategoryChoice

HERE = f"/club/grand-prix/{ID}"
PAGE = f"grand-prix-{ID}.html"


@pytest.fixture
def secretary(folder):
    return Secretary(folder)


def text_of(content):
    return " ".join(unescape(re.sub("<[^>]*>", " ", content.decode())).split())


def test_it_is_set_up_in_a_browser(secretary, server, page, axe):
    page.goto(f"{server.url}/club")
    page.get_by_role("link", name="Grand prix").click()
    page.get_by_role("link", name="New grand prix").click()
    page.get_by_label("Name of the grand prix").fill("Autumn cup")
    for name in "September", "October", "November":
        page.get_by_role("checkbox", name=name).check()
    page.get_by_label("Points for first place").fill("10, six")
    page.get_by_label("Best results that count").fill("2")
    page.get_by_label("Who is in it").first.fill("50+")
    axe(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("six")
    page.get_by_label("Points for first place").fill("10, 6, 4, 3")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="50+")).to_be_visible()
    expect(page.get_by_role("row").nth(2)).to_contain_text(re.compile(r"2\s*Di Dahl.*\[3\].*14"))
    axe(page)
    [setup] = secretary.club.grands_prix.values()
    page.get_by_role("link", name="Events and rules").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("There was nothing to change.")).to_be_visible()
    assert list(secretary.club.grands_prix.values()) == [setup]


def test_it_prints_and_is_saved_as_a_spreadsheet(secretary, client):
    secretary.save()
    assert client.get(f"{HERE}/print").content.startswith(b"%PDF")
    with zipfile.ZipFile(io.BytesIO(client.get(f"{HERE}/print?format=xlsx").content)) as book:
        assert "Di Dahl" in book.read("xl/sharedStrings.xml").decode()
    row = next(
        line for line in client.get(f"{HERE}/print?format=csv").text.split("\n") if "Di" in line
    )
    assert sorted(row.split(",")) == sorted(["", "2", "Di Dahl", "[3]", "4", "10", "14", "17", "1"])


def test_a_missing_event_leaves_no_table_to_see_or_print(secretary, client, folder):
    secretary.save()
    folder.move_to_bin("october")
    for address in HERE, f"{HERE}/print", f"{HERE}/zip":
        said = words(client.get(address))
        assert ("October is in the bin" in said, "Ann Novak" in said) == (True, False)
    assert "October This is no longer there." in words(client.get(f"{HERE}/setup"))


def test_the_public_page_has_short_names_if_an_event_has_and_nothing_private(
    secretary, client, folder
):
    secretary.save(categories=(CategoryChoice("", "women"),))
    assert "their sex is not known: Ann Novak" in words(client.get(HERE))
    Arbiter(folder.open("october"))("set-hall", is_open=False, short_names=True)
    with zipfile.ZipFile(io.BytesIO(client.get(f"{HERE}/zip").content)) as site:
        page = site.read("index.html")
        assert set(re.findall(r'href="([^"]+)"', page.decode())) <= set(site.namelist())
    assert ("Ann N." in text_of(page), b"noindex" in page) == (True, True)
    private = "Novak", "1961", "Owes", "not known", str(secretary.id_of("Ann Novak"))
    assert [secret for secret in private if secret in page.decode()] == []


class Site(Organiser):
    """The web site of September, which carries the club's grand prix."""

    def __init__(self, client, folder):
        super().__init__(client, folder, "september")

    def index(self):
        """Let the uploader catch up, and return the files of the list of events."""
        self.wait()
        self.uploader.follow()
        if job := self.uploader.grands_prix._job:
            job.wait()
        return {
            path.name: path.read_bytes() for path in self.site.with_name("all-events").iterdir()
        }


def test_it_is_kept_up_to_date_beside_the_events(secretary, client, folder, tmp_path):
    secretary.save()
    site = Site(client, folder)
    with FtpsHost(tmp_path / "host") as host:
        site.go_online(host)
        assert PAGE not in site.index()

        secretary.save(is_public=True)
        files = site.index()
        assert PAGE.encode() in files["index.html"]
        assert set(re.findall(r'href="([^"]+)"', files[PAGE].decode())) <= files.keys()
        assert "1 Ann Novak" in text_of(files[PAGE])

        logins = len(host.passwords)
        secretary.add("Eve Newcomer")
        site.restart()
        assert (site.index(), len(host.passwords)) == (files, logins)

        november = Arbiter(folder.open("november"))  # whose own site is not online
        november("correct-result", round=1, white=1, black=2, result="0-1")
        assert "3 Cy Quist" in text_of(site.index()[PAGE])

        Arbiter(folder.open("september"))("rename-event", name="Harvest")
        files = site.index()
        assert (b"Harvest" in files["index.html"], b"Harvest" in files[PAGE]) == (True, True)

        folder.move_to_bin("october")
        assert "cannot be calculated" in text_of(site.index()[PAGE])

        secretary("remove-grand-prix", grand_prix=ID)
        files = site.index()
        assert (PAGE in files, PAGE.encode() in files["index.html"]) == (False, False)


def test_it_goes_only_where_the_clubs_own_events_go(secretary, client, folder, tmp_path):
    site = Site(client, folder)
    site.save_folder(tmp_path / "www")
    site.press("on")
    secretary.save(is_public=True)
    assert PAGE in site.index()
    secretary("drop-event", event=secretary.club.event_id("september"))
    assert PAGE not in site.index()


def test_a_failed_upload_is_shown_and_overwrites_nothing(
    secretary, client, folder, tmp_path, monkeypatch
):
    site = Site(client, folder)
    monkeypatch.setitem(client.app.state, "uploader", site.uploader)
    secretary.save(is_public=True)
    assert "switch on the web site of one" in words(client.get(HERE))
    site.save_folder(tmp_path / "www")
    secretary.save()
    site.press("on")
    site.index()
    (tmp_path / "www/all-events" / PAGE).write_text("Ours", "utf-8")
    secretary.save(is_public=True)
    assert site.index()[PAGE] == b"Ours"
    assert f"{PAGE} that Upfloat did not write" in words(client.get(HERE))


def test_a_removed_member_leaves_the_uploaded_page_even_if_updates_are_off(
    secretary, client, folder, tmp_path, monkeypatch
):
    site = Site(client, folder)
    monkeypatch.setitem(client.app.state, "uploader", site.uploader)

    def remove(name, **answer):
        address = f"/club/members/{secretary.id_of(name)}/remove"
        return words(client.send_form(address, revision=secretary.revision, **answer))

    secretary.save(is_public=True)
    assert "Autumn cup" not in remove("Bo Berg")
    site.save_folder(tmp_path / "www")
    site.press("on")
    assert b"Bo Berg" in site.index()[PAGE]
    remove("Bo Berg", _confirmed="")
    assert b"Bo Berg" not in site.index()[PAGE]
    assert "still online" not in words(client.get(HERE))

    site.press("off")
    files = site.index()
    Arbiter(folder.open("november"))("rename-event", name="Winter")
    assert site.index() == files
    assert "Autumn cup is on your web site" in remove("Cy Quist")
    remove("Cy Quist", _confirmed="")
    assert "still lists a member who has been removed" in words(client.get(HERE))
    site.restart()
    files = site.index()
    assert (b"Cy Quist" in files[PAGE], b"Ann Novak" in files[PAGE]) == (False, True)
    assert "still lists a member" not in words(client.get(HERE))
    Arbiter(folder.open("november"))("rename-event", name="Advent")
    assert site.index() == files


def test_days_are_written_as_the_reader_writes_them(secretary, client):
    Arbiter(secretary.folder.open("october"))("set-details", start_date="2026-10-09")
    secretary("change-club", has_rating=True)
    member = f"/club/members/{secretary.id_of('Bo Berg')}"
    for address, days in {
        "/club": ["23.07.1961"],
        member: ["23.07.1961", "09.10.2026"],
        "/club/events": ["October 09.10.2026"],
        "/club/grand-prix/new": ["October 09.10.2026"],
    }.items():
        said = words(client.get(f"{address}?lang=de"))
        assert [day for day in days if day in said] == days
        assert not re.search(r"\d{4}-\d\d-\d\d", said)


def test_events_with_one_title_are_told_apart_when_one_is_chosen(secretary, client, folder):
    for title in "Blitz", "Blitz", "Rapid":
        folder.duplicate("october", title, "Organiser")
    options = re.findall(r'<option value="([^"]+)">([^<]+)', client.get("/club/events").text)
    assert dict(options) == {
        "blitz": "Blitz · blitz.upfloat",
        "blitz-2": "Blitz · blitz-2.upfloat",
        "rapid": "Rapid",
    }
