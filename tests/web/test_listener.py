"""The hall's listener follows the switch, and the Share tab says where it is."""

import multiprocessing
import socket
import time

import httpx
import ifaddr
import pypdfium2
import pytest

from tests.web.client import words
from upfloat.cli import main
from upfloat.desk.hall.links import Links
from upfloat.desk.hall.switch import Switches
from upfloat.desk.storage import database
from upfloat.web import listener as listeners
from upfloat.web import networks
from upfloat.web.hall.process import serve_phones
from upfloat.web.listener import Listener

TAB = "/events/test-open/1/hall"


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It did not happen.")


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_it_follows_the_api_an_undo_a_crash_and_a_restart(arbiter, folder, client, monkeypatch):
    monkeypatch.setattr(listeners, "_PULSE", 0.02)
    monkeypatch.setattr(listeners, "_REST", 0)
    others = set(multiprocessing.active_children())
    with Listener(folder, "127.0.0.1", 0, serve_phones) as listener:
        assert listener.port is None
        order = {"do": {"action": "set-hall", "is_open": True}, "revision": 1}
        assert client.post("/api/events/test-open/actions", json=order).status_code == 200
        until(listener.link)
        port, [first] = listener.port, set(multiprocessing.active_children()) - others
        first.kill()
        until(lambda: listener._process not in (None, first))
        front = httpx.get(listener.link(), trust_env=False, follow_redirects=True, timeout=60)
        assert ("Test open" in front.text, listener.port) == (True, port)
        arbiter.file.undo(2, who="Arbiter")
        until(lambda: listener.port is None)
        assert not answers(port)
    arbiter("set-hall", is_open=True)
    with Listener(folder, "127.0.0.1", 0, serve_phones) as listener:
        assert (listener.port, answers(port)) == (port, True)
    assert (answers(port), set(multiprocessing.active_children())) == (False, others)
    with (
        socket.create_server(("127.0.0.1", port)),
        Listener(folder, "127.0.0.1", 0, serve_phones) as listener,
    ):
        assert listener.port not in (None, port)


def test_a_port_that_was_asked_for_and_is_taken_is_told(arbiter, folder, client, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(
            client.app.state.desk, "hall", Listener(folder, "127.0.0.1", port, serve_phones)
        )
        arbiter("set-hall", is_open=True)
        assert f"Port {port} is in use" in words(client.get(f"{TAB}/poster"))


@pytest.mark.parametrize("option", [["--hall-port", "70000"], ["--hall-host", " "]])
def test_bad_options_are_refused(tmp_path, capsys, option):
    assert main(["serve", "--data", str(tmp_path), *option]) == 3
    assert f"{option[0]} takes" in capsys.readouterr().err


def test_looking_for_open_events_touches_no_file(arbiter, folder):
    (folder.path / "broken.upfloat").write_text("no database", "utf-8")
    (folder.path / "old.upfloat").write_bytes(old := database.blank(1).serialize())
    arbiter("set-hall", is_open=True)
    assert Switches(folder).open_names() == ["test-open"]
    assert (folder.path / "old.upfloat").read_bytes() == old


def test_several_networks_and_none(arbiter, client, listening, monkeypatch):
    def adapters(**addresses):
        found = [ifaddr.Adapter(it, it, [ifaddr.IP(ip, 24, it)]) for it, ip in addresses.items()]
        monkeypatch.setattr(networks.ifaddr, "get_adapters", lambda: found)

    monkeypatch.setattr(client.app.state.desk, "hall", listening)
    monkeypatch.setattr(listening, "_host", "0.0.0.0")  # which only the page hears of
    client.do("set-hall", is_open="true")
    adapters(lo="127.0.0.1", eth0="169.254.3.4", six=("fd00::1", 0, 0))
    assert "This computer is not connected to a network" in words(client.get(TAB))
    adapters(docker0="172.17.0.1", vboxnet0="192.168.56.1", eth0="10.0.0.7", wlan0="192.168.1.5")
    assert [it.name for it in listening.networks()] == ["wlan0", "eth0", "vboxnet0", "docker0"]
    poster = pypdfium2.PdfDocument(client.get(f"{TAB}/poster").content)
    assert (
        f"192.168.1.5:{listening.port}/events/test-open"
        in poster[0].get_textpage().get_text_range()
    )
    assert "has changed." not in words(client.get(TAB)).replace("has been changed", "")
    assert client.send_form(f"{TAB}/network", address="192.168.1.6").status_code == 422
    client.send_form(f"{TAB}/network", address="10.0.0.7")
    said = words(client.get(TAB))
    assert f"http://10.0.0.7:{listening.port}/events/test-open" in said
    assert "The address has changed" in said


def test_making_links_twice_keeps_the_slips_good(arbiter, client, listening, monkeypatch):
    def slips():
        pages = pypdfium2.PdfDocument(client.get(f"{TAB}/slips").content)
        text = "".join(page.get_textpage().get_text_range() for page in pages)
        return text.count("Scan this"), links.codes(links.of_section(1))

    monkeypatch.setattr(client.app.state.desk, "hall", listening)
    links = Links(arbiter.file)
    arbiter("set-hall", is_open=True)
    client.send_form(f"{TAB}/players")
    count, codes = slips()
    client.send_form(f"{TAB}/players")
    client.send_form(f"{TAB}/player", player=3)
    assert (slips(), count, len(set(codes))) == ((count, codes), 8, 8)
    assert client.send_form(f"{TAB}/player", player=9).status_code == 404
    for name, last in ("Sam", 1), (" ", 4), ("Sam", "x"):
        sent = client.send_form(f"{TAB}/volunteers", name=name, first_table=2, last_table=last)
        assert sent.status_code == 400
    assert len(links.of_section(1)) == 8


@pytest.mark.parametrize("note", [b"", b"\xff", b"[1]", b'{"port": 70000}', b'{"printed": 1}'])
def test_a_damaged_note_is_forgotten(folder, note):
    (folder.path / ".hall").write_bytes(note)
    assert Listener(folder, "127.0.0.1", None, serve_phones).printed == ""
