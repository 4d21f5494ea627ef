"""The desk keeps an event's web site up to date, on real servers and in a folder."""

import io
import logging
import re
import shutil
import stat
import sys
import time
import zipfile
from html import unescape

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.client import Client, words
from tests.web.hosts import PASSWORD, USER, FtpsHost, SftpHost
from upfloat import Player
from upfloat.desk.background import InlineRunner, default_runner
from upfloat.desk.storage.folder import Folder
from upfloat.desk.uploading import setups, transfer
from upfloat.desk.uploading.setups import Setups
from upfloat.web.app import create_app
from upfloat.web.hall import site_archive, uploader
from upfloat.web.hall.static_site import build_site
from upfloat.web.hall.uploader import Uploader

SITE = "/events/test-open/1/hall/site"
NAMES = ["Novak, Ana", "Berg, Bo", "Quist, Cy", "Dahl, Di"]
PLAYERS = [Player(number, name, 1500 - number) for number, name in enumerate(NAMES, 1)]


@pytest.fixture
def arbiter(folder):
    return Arbiter(stored(folder, event(PLAYERS, total_rounds=3)))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own passwords, no rests, and no process that is slow to start."""
    monkeypatch.setenv("UPFLOAT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(uploader, "_REST", 0)
    monkeypatch.setattr(uploader, "default_runner", InlineRunner)
    monkeypatch.setattr(site_archive, "default_runner", InlineRunner)


@pytest.fixture(params=[SftpHost, FtpsHost])
def host(request, tmp_path):
    with request.param(tmp_path / "host") as host:
        yield host


@pytest.fixture
def ftps(tmp_path):
    with FtpsHost(tmp_path / "host") as host:
        yield host


class Organiser:
    """Presses the buttons of an event's site, and lets the uploader take one turn."""

    def __init__(self, client, folder, name="test-open"):
        self.client, self.folder, self.name = client, folder, name
        self.url = f"/events/{name}/1/hall/site"
        self.restart()

    def restart(self):
        self.uploader = Uploader(self.folder)

    def wait(self):
        self.uploader.follow(self.name)
        for attempt in self.uploader._attempts.values():
            attempt.job.wait()
        for name in list(self.uploader._attempts):
            self.uploader._record(name, self.uploader._attempts.pop(name))
        return self.status

    @property
    def status(self):
        return words(self.client.get(f"{self.url}/status"))

    def press(self, button, **fields):
        answer = self.client.send_form(f"{self.url}/{button}", **fields)
        assert answer.status_code == 200, words(answer)
        return self.wait()

    def save(self, host, password=PASSWORD, **fields):
        usual = {"method": host.method, "server": "127.0.0.1", "port": host.port, "user": USER}
        usual |= {"base": "www/events", "folder": "open", "_password": password}
        self.site = host.root / "www/events" / (usual | fields)["folder"]
        return self.client.send_form(self.url, **usual | fields)

    def save_folder(self, base):
        base.mkdir(exist_ok=True)
        self.site = base / "open"
        return self.client.send_form(self.url, method="folder", base=str(base), folder="open")

    def accept(self):
        key = re.search('name="key"\\s+value="(.*?)"', self.client.get(self.url).text)[1]
        return self.press("key", key=unescape(key))

    def go_online(self, host):
        self.save(host)
        self.press("on")
        assert "Up to date" in self.accept()

    @property
    def is_current(self):
        """Whether the folder has just what a full build of the event gives."""
        file = self.folder.open(self.name)
        found = files(self.site)
        del found[transfer.OWNER_FILE]
        return found == build_site(file.state().event, file.as_published, {}).changed


@pytest.fixture
def organiser(client, folder, arbiter):
    return Organiser(client, folder)


@pytest.fixture
def in_folder(organiser, tmp_path):
    organiser.save_folder(tmp_path / "www")
    assert "Up to date" in organiser.press("on")
    return organiser


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def broken_links(site):
    """The missing files that a visitor can be led to from the index."""
    found, seen = files(site), set()
    waiting = {"index.html"} & set(found)
    while waiting:
        seen.add(name := waiting.pop())
        if name.endswith(".html") and name in found:
            links = re.findall(r'<\w+ [^>]*(?:href|src)="([\w.-]+)["#?]', found[name].decode())
            waiting |= set(links) - seen
    return seen - set(found)


def test_the_site_follows_rounds_results_and_undo(organiser, host, arbiter):
    organiser.go_online(host)
    assert organiser.is_current
    assert "Last updated" in organiser.status
    game = arbiter.start_round().games[0]
    organiser.wait()
    before, host.placed = files(organiser.site), []
    entered = arbiter.enter(game, "1-0")
    assert "Updating" in organiser.status
    organiser.restart()
    assert "Up to date" in organiser.wait()
    assert organiser.is_current
    changed = {name for name, text in files(organiser.site).items() if before.get(name) != text}
    assert sorted(host.placed) == sorted(changed)
    assert "upfloat-desk.css" in set(before) - changed
    arbiter.file.undo(entered.entry.revision, who="Arbiter")
    organiser.wait()
    assert organiser.is_current


def test_no_link_is_broken_after_any_step(organiser, host, arbiter):
    broken = set()
    host.after_change = lambda: broken.update(broken_links(organiser.site))
    organiser.go_online(host)
    assert [name for name in host.placed if name.endswith(".html")][-1] == "index.html"
    arbiter("pair-round", round=1)
    published = arbiter("publish-round", round=1)
    organiser.wait()
    assert "1-why-1.html" in files(organiser.site)
    arbiter.file.undo(published.entry.revision, who="Arbiter")
    arbiter("set-hall", short_names=True)
    organiser.wait()
    assert "1-why-1.html" not in files(organiser.site)
    assert b"Novak" not in b"".join(files(organiser.site).values())
    assert not broken


@pytest.mark.parametrize(("fault", "said"), [("cut", "was lost"), ("full", "may be full")])
def test_it_recovers_from_a_fault_in_mid_upload(organiser, host, arbiter, fault, said):
    organiser.go_online(host)
    arbiter.play_round()
    host.fail(fault, after_files=7)
    host.placed = []
    status = organiser.wait()
    assert said in status
    assert "will keep trying" in status
    assert "not being updated" in words(organiser.client.get("/events/test-open/1/players"))
    assert len(host.placed) == 7
    assert not broken_links(organiser.site)
    assert any(organiser.site.glob("*.part")) == (fault == "cut")
    assert all(b"</html>" in page.read_bytes() for page in organiser.site.glob("*.html"))
    host.fault = None
    assert "Up to date" in organiser.wait()
    assert organiser.is_current
    assert len(host.placed) == len(set(host.placed))
    assert "not being updated" not in words(organiser.client.get("/events/test-open/1/players"))


def test_no_password_is_sent_before_the_key_is_accepted_or_after_it_changes(
    organiser, host, arbiter
):
    organiser.save(host)
    assert "Updates are off" in organiser.wait()
    assert host.fingerprint in organiser.press("on")
    assert organiser.client.send_form(SITE + "/key", key="another").status_code == 409
    assert (host.passwords, files(host.root)) == ([], {})
    assert "Up to date" in organiser.accept()
    host.change_key()
    host.passwords.clear()
    arbiter.start_round()
    assert "has changed" in organiser.wait()
    assert host.fingerprint in organiser.press("retry")
    assert not host.passwords


def test_a_certified_server_needs_no_fingerprint_unless_its_name_is_wrong(
    organiser, ftps, tmp_path, monkeypatch
):
    ftps.authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    organiser.save(ftps)
    assert "Up to date" in organiser.press("on")
    ftps.passwords.clear()
    ftps.change_key("another.example")
    assert "has changed" in organiser.press("retry")
    assert not ftps.passwords


def test_a_server_without_encryption_gets_no_password(organiser, ftps):
    del ftps.handler.proto_cmds["AUTH"]
    ftps.handler.tls_control_required = False
    organiser.save(ftps)
    assert "does not offer an encrypted connection" in organiser.press("on")
    assert not ftps.passwords


def test_a_wrong_password_is_tried_once_and_passwords_stay_in_their_file(
    organiser, host, arbiter, tmp_path, caplog
):
    caplog.set_level(logging.DEBUG, "upfloat")
    organiser.save(host, "s3cret but wrong")
    organiser.press("on")
    assert "did not accept the user name club" in organiser.accept()
    arbiter.play_round()
    organiser.wait()
    assert host.passwords == ["s3cret but wrong"]
    organiser.save(host)
    assert "Up to date" in organiser.wait()
    refused = organiser.save(host, server="no such/name", htmx=False)
    assert "s3cret" not in refused.text + organiser.client.get(SITE).text + caplog.text
    kept = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in kept if b"s3cret" in path.read_bytes()] == [setups.logins_file()]
    assert sys.platform == "win32" or stat.S_IMODE(setups.logins_file().stat().st_mode) == 0o600
    organiser.client.send_form(SITE + "/forget", _confirmed="true")
    assert b"s3cret" not in setups.logins_file().read_bytes()


def test_other_peoples_files_are_neither_replaced_nor_removed(organiser, host, arbiter):
    organiser.go_online(host)
    theirs = {"photo.jpg": b"ours", "9-round.html": b"ours", "index.html": b"Our club"}
    for name, content in theirs.items():
        (organiser.site / name).write_bytes(content)
    before = files(organiser.site)
    arbiter.start_round()
    assert "index.html that Upfloat did not write" in organiser.wait()
    assert files(organiser.site) == before
    (organiser.site / "index.html").unlink()
    del theirs["index.html"]
    assert "Up to date" in organiser.press("retry")
    assert "Updates are off" in organiser.press("remove", _confirmed="true")
    assert files(organiser.site) == theirs


def test_a_simple_server_is_served_too_and_over_several_connections(
    organiser, host, arbiter, monkeypatch
):
    monkeypatch.setattr(transfer, "_FILES_PER_CONNECTION", 1)
    host.renames_over_files = False
    if host.method == "ftps":
        del host.handler.proto_cmds["MLSD"]
    organiser.go_online(host)
    assert len(host.passwords) == 4 + 4  # for the site, and then for the index of events
    arbiter.play_round()
    assert "Up to date" in organiser.wait()
    assert organiser.is_current


def test_a_server_may_end_its_listings_without_a_word(organiser, ftps):
    class Abrupt(ftps.handler.dtp_handler):
        def close(self):
            self._error = self._error or not self.receive  # which skips the goodbye of TLS
            super().close()

    ftps.handler.dtp_handler = Abrupt
    organiser.go_online(ftps)
    assert organiser.is_current


def test_a_server_that_does_not_answer_is_named(organiser, tmp_path):
    with FtpsHost(tmp_path / "host") as host:
        organiser.save(host)
    assert f"could not connect to 127.0.0.1 on port {host.port}" in organiser.press("on")


def test_the_next_event_reuses_the_account_in_its_own_folder(organiser, ftps, client, folder):
    organiser.go_online(ftps)
    stored(folder, name="Next open")
    following = Organiser(client, folder, "next-open")
    form = client.get(following.url).text
    assert all(f'value="{value}"' in form for value in ("www/events", USER, "next-open"))
    assert "Enter the password" in words(following.save(ftps, "", server="localhost"))
    following.save(ftps, "", folder="next-open")
    assert "Up to date" in following.press("on")
    assert following.is_current
    assert organiser.is_current


def test_a_duplicate_is_off_and_replaces_the_site_only_when_told(
    in_folder, client, folder, arbiter
):
    copy = Organiser(client, folder, folder.duplicate("test-open", "Twin", "Arbiter"))
    shutil.copy(arbiter.file.path, folder.path_of("copied"))
    assert list(Setups(folder).all()) == ["test-open"]
    copy.save_folder(in_folder.site.parent)
    assert "site of another event" in copy.press("on")
    assert "will be replaced" in words(client.send_form(copy.url + "/replace"))
    assert "site of another event" in copy.wait()
    assert in_folder.is_current
    assert "Up to date" in copy.press("replace", _confirmed="true")
    arbiter.start_round()
    assert "site of another event" in in_folder.wait()
    assert copy.is_current


def test_a_site_that_was_uploaded_by_hand_is_not_replaced_unasked(organiser, client, tmp_path):
    organiser.save_folder(tmp_path / "www")
    zipfile.ZipFile(io.BytesIO(client.get(SITE + "/zip").content)).extractall(organiser.site)
    assert not broken_links(organiser.site)
    assert b"Novak" in files(organiser.site)["index.html"]
    assert "site of another event" in organiser.press("on")


@pytest.mark.parametrize("how", ["restored", "older copy", "other event", "archived", "deleted"])
def test_updates_go_off_when_the_event_is_put_away_or_replaced(
    in_folder, folder, arbiter, tmp_path, how
):
    older = arbiter.file.copy()
    arbiter.play_round()
    in_folder.wait()
    before = files(in_folder.site)
    if how == "restored":
        folder.restore("test-open", folder.backups("test-open")[-1].path.name, "Arbiter")
    elif how == "older copy":
        arbiter.file.path.write_bytes(older)
    elif how == "other event":
        arbiter.file.path.write_bytes(stored(Folder(tmp_path / "other"), name="Other").copy())
    elif how == "archived":
        folder.set_archived("test-open", is_archived=True)
    else:
        folder.move_to_bin("test-open")
        in_folder.uploader.follow()
        folder.restore_from_bin("test-open")
    assert "Updates are off" in in_folder.wait()
    assert not Setups(folder).get("test-open").switched_on
    assert files(in_folder.site) == before


def test_nothing_is_sent_after_switching_off_or_to_a_new_place(in_folder, arbiter, tmp_path):
    in_folder.press("off")
    arbiter.start_round()
    in_folder.wait()
    assert not in_folder.is_current
    in_folder.press("on")
    assert in_folder.is_current
    in_folder.save_folder(tmp_path / "elsewhere")
    assert "Updates are off" in in_folder.wait()
    assert not files(tmp_path / "elsewhere")


@pytest.mark.parametrize(
    ("field", "text", "said"),
    [
        ("server", "sftp://example.org/www", "only the server’s name"),
        ("user", " ", "Enter the user name"),
        ("user", "club\nDELE x", "invisible character"),
        ("_password", "", "Enter the password"),
        ("folder", "../other", "letters, digits and hyphens"),
        ("folder", "All-Events", "keeps the list of your events"),
        ("address", "javascript:alert(1)", "whole address"),
        ("method", "folder", "folder that exists"),
        ("port", "70000", "65"),
    ],
)
def test_a_wrong_setting_is_explained(client, folder, arbiter, field, text, said):
    fields = {"server": "127.0.0.1", "user": USER, "_password": "x", "folder": "open"}
    assert said in words(client.send_form(SITE, **fields | {field: text}))
    assert not Setups(folder).all()


def test_another_computer_can_only_download_the_zip(in_folder, folder):
    secret = "k" * 40
    with Client(create_app(folder, host="0.0.0.0", secret=secret)) as other:
        other.get(f"/?key={secret}")
        tab = other.get("/events/test-open/1/hall")
        assert "Up to date" in words(tab)
        assert "Switch updates off" not in words(tab)
        assert other.get(SITE).status_code == 403
        for path in ("", "/on", "/off", "/retry", "/key", "/replace", "/remove", "/forget"):
            assert other.send_form(SITE + path, _confirmed="true").status_code == 403
        assert other.get(SITE + "/zip").status_code == 200


def test_another_process_builds_the_site_and_the_last_results_go_at_quitting(
    organiser, folder, arbiter, tmp_path, monkeypatch
):
    monkeypatch.setattr(uploader, "default_runner", default_runner)
    monkeypatch.setattr(uploader, "build_site", None)  # in this process
    monkeypatch.setattr(uploader, "_REST", 600)
    monkeypatch.setattr(uploader, "_LAST_CHANCE", 600)
    organiser.save_folder(tmp_path / "www")
    organiser.client.send_form(SITE + "/on")
    with Uploader(folder):
        while "Updating" in organiser.status:
            time.sleep(0.2)
        assert organiser.is_current
        arbiter.play_round()
    assert organiser.is_current


def test_switching_off_cancels_an_update_in_progress(organiser, host, arbiter):
    organiser.go_online(host)
    arbiter.play_round()
    host.placed = []

    def switch_off():
        host.after_change = lambda: None
        Setups(organiser.folder).request("test-open", switched_on=None)
        organiser.uploader.follow()

    host.after_change = switch_off
    assert "Updates are off" in organiser.wait()
    assert len(host.placed) == 1
    organiser.press("on")
    assert organiser.is_current


def test_it_is_set_up_in_a_browser_and_the_page_follows_by_itself(
    server, page, axe, folder, arbiter, ftps
):
    with Uploader(folder) as server.app.state.uploader:
        page.goto(server.url + "/events/test-open/1/hall")
        page.get_by_role("link", name="Set up automatic updates").click()
        page.get_by_label("Folder on this computer").check()
        assert page.locator("[name=server]").is_hidden()
        page.get_by_label("Web host, by FTPS").check()
        typed = {"server": "127.0.0.1", "port": str(ftps.port), "user": USER, "_password": PASSWORD}
        for name, text in typed.items():
            page.fill(f"#site-form [name={name}]", text)
        page.get_by_role("button", name="Save").click()
        page.get_by_role("button", name="Switch updates on").click()
        page.get_by_text(ftps.fingerprint).wait_for()
        axe(page)
        page.get_by_role("button", name="Accept this fingerprint").click()
        page.get_by_text("Up to date", exact=True).wait_for()
    assert (ftps.root / "test-open" / "index.html").exists()
