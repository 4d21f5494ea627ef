"""Only a person at this computer switches phones on, and they go off again by themselves."""

import shutil
import time

import pytest

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.client import Client, words
from upfloat.desk.hall.switch import Switches
from upfloat.desk.storage import permits
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.folder import Folder
from upfloat.web.app import create_app
from upfloat.web.hall.process import serve_phones
from upfloat.web.listener import Listener

TAB = "/events/test-open/1/hall"
SECRET = "s" * 32


def open_names(folder):
    """Return the events that a desk that has just been started would show to phones."""
    return Switches(Folder(folder.path)).open_names()


@pytest.fixture
def wait(monkeypatch):
    """Give a function that puts the permits' clock forward by some hours."""

    class Clock:
        ahead = 0

        def time(self):
            return time.time() + self.ahead

        def __call__(self, hours):
            self.ahead += hours * 3600

    monkeypatch.setattr(permits, "time", clock := Clock())
    return clock


def test_a_file_that_appears_in_the_folder_switches_nothing_on(arbiter, folder, hall):
    arbiter("set-hall", is_open=True)
    switched_on = arbiter.file.copy()
    arbiter("set-hall", is_open=False)
    for name in "test-open-LAPTOP2", "test-open":
        folder.path_of(name).write_bytes(switched_on)
        with Listener(folder, "127.0.0.1", 0, serve_phones) as listener:
            assert (listener.names, listener.port) == ([], None)
        assert hall.get(f"/events/{name}").status_code == 404


def test_a_whole_folder_from_another_computer_switches_nothing_on(
    arbiter, folder, tmp_path, monkeypatch
):
    arbiter("set-hall", is_open=True)
    assert open_names(folder) == ["test-open"]
    monkeypatch.setenv("UPFLOAT_HOME", str(tmp_path / "another computer"))
    assert open_names(folder) == []


def test_an_event_that_arrives_on_is_off_until_the_button_is_pressed(client, folder, tmp_path):
    elsewhere = Arbiter(stored(Folder(tmp_path / "elsewhere")))
    elsewhere("set-hall", is_open=True)
    folder.take_in(elsewhere.file.copy())
    assert (open_names(folder), "Phones are off" in words(client.get(TAB))) == ([], True)
    client.do("set-hall", short_names="true")
    assert open_names(folder) == []
    assert "Phones are on." in words(client.do("set-hall", is_open="true"))
    assert open_names(folder) == ["test-open"]


def test_phones_stay_off_if_the_permit_cannot_be_kept(arbiter, client, monkeypatch):
    monkeypatch.setenv("UPFLOAT_HOME", str(arbiter.file.path))  # which is no folder
    assert "Phones stay off, because" in words(client.do("set-hall", is_open="true"))
    assert arbiter.file.state().revision == 1


def test_an_undo_switches_phones_off_but_never_on(arbiter, folder):
    switched_on = arbiter("set-hall", is_open=True).entry
    undone = arbiter.file.undo(switched_on.revision, who="Arbiter").entry
    assert open_names(folder) == []
    redone = arbiter.file.undo(undone.revision, who="Arbiter").entry
    assert (open_names(folder), "Phones stay off" in redone.summary) == ([], True)


@pytest.mark.parametrize("is_by_hand", [False, True])
def test_an_older_copy_switches_phones_off_rather_than_show_full_names(
    arbiter, folder, hall, is_by_hand
):
    arbiter("set-hall", is_open=True)
    arbiter.start_round()
    arbiter("set-hall", short_names=True)
    assert hall.get("/events/test-open").status_code == 200
    [backup] = folder.backups("test-open")
    if is_by_hand:
        shutil.copy(backup.path, arbiter.file.path)
    else:
        folder.restore("test-open", backup.path.name, "Arbiter")
    assert (hall.get("/events/test-open").status_code, open_names(folder)) == (404, [])


def test_phones_go_off_after_three_days_without_a_change(arbiter, folder, wait):
    arbiter("set-hall", is_open=True)
    wait(71)
    Arbiter(EventFile(arbiter.file.path)).start_round()
    wait(71)
    assert open_names(folder) == ["test-open"]
    wait(2)
    arbiter("rename-event", name="A change does not bring them back")
    assert open_names(folder) == []
    arbiter("set-hall", is_open=True)
    assert open_names(folder) == ["test-open"]


def test_phones_go_off_twelve_hours_after_the_finish(folder, wait):
    arbiter = Arbiter(stored(folder, event(4, total_rounds=1)))
    arbiter("set-hall", is_open=True)
    arbiter.play_round()
    arbiter("finish-section")
    wait(11)
    assert open_names(folder) == ["test-open"]
    wait(2)
    assert open_names(folder) == []


@pytest.mark.parametrize(("address", "is_here"), [("192.0.2.7", False), ("127.0.0.1", True)])
def test_a_browser_on_another_computer_cannot_switch_them_on(arbiter, folder, address, is_here):
    app = create_app(folder, host="0.0.0.0", secret=SECRET)
    guarded = app.asgi_handler

    async def from_the_address(scope, receive, send):
        await guarded(scope | {"client": (address, 50_000)}, receive, send)

    app.asgi_handler = from_the_address
    order = {"do": {"action": "set-hall", "is_open": True}, "revision": 1}
    with Client(app) as client:
        client.headers["Authorization"] = f"Bearer {SECRET}"
        assert ("Switch phones on" in words(client.get(TAB))) == is_here
        by_api = client.post("/api/events/test-open/actions", json=order)
        by_form = client.do("set-hall", is_open="true")
        assert {by_api.status_code, by_form.status_code} == {200 if is_here else 422}
        assert open_names(folder) == (["test-open"] if is_here else [])
        arbiter("set-hall", is_open=True)
        client.do("set-hall", is_open="false")
        assert open_names(folder) == []
