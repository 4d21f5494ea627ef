"""What a user does with an installed Upfloat, from installing it to removing it, on any system."""

import json
import re
import shutil
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from installers.project import FILE_LIST, ROOT, VERSION, BuildError

PATIENCE = 180
ON_LOOPBACK = ["--port", "0", "--hall-host", "127.0.0.1", "--hall-port", "0"]
NAMES = ["Иван Петров", "محمد علي", "Zoë Müller", "Ana", "Ben", "Cy"]
HOME = "Zoë Петрова & co"
"""The name of the user's home folder, which every script has to quote and to encode."""


def require(is_so: object, problem: str) -> None:
    """Raise `BuildError` with the problem unless the condition holds."""
    if not is_so:
        raise BuildError(problem)


def until(is_so: Callable[[], object], problem: str) -> None:
    """Wait until the condition holds, and raise `BuildError` if that takes too long."""
    end = time.monotonic() + PATIENCE
    while not is_so():
        require(time.monotonic() < end, problem)
        time.sleep(0.2)


def contents(folder: Path) -> dict[Path, bytes]:
    """Return every file in a folder, with its content."""
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def write_script(path: Path, line: str) -> None:
    """Write a shell script that stands in for one of the desktop's programs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{line}\n", "utf-8")
    path.chmod(0o755)


class System(ABC):
    """A computer on which Upfloat is installed. Its browser only notes the links that it gets."""

    name: str
    home: Path
    program: Path
    """The folder of Python and the libraries, once they are installed."""

    def __init__(self, scratch: Path) -> None:
        self.scratch, self._links = scratch, scratch / "links.txt"
        self.browser = scratch / "desktop" / "xdg-open"
        write_script(self.browser, f"echo \"$1\" >> '{self._links}'")
        self._links.touch()

    def passed(self, step: str) -> None:
        """Say that a step has passed."""
        print(f"{self.name}: {step}", flush=True)

    def link_opened_by(self, action: Callable[[], object]) -> str:
        """Do the action, and return the link with which it opens the browser."""
        self._links.write_text("")
        action()
        until(self._links.read_text, "The browser was not opened.")
        return self._links.read_text().strip()

    @abstractmethod
    def install(self) -> bool:
        """Install or upgrade without questions, and return whether that worked."""

    @abstractmethod
    def uninstall(self) -> None:
        """Remove Upfloat, and check that the menu and the file type have gone."""

    @abstractmethod
    def start(self, *arguments: str | Path) -> "subprocess.Popen[bytes]":
        """Start the program that the menu entry names."""

    @abstractmethod
    def open_menu_entry(self) -> None:
        """Open the menu entry itself, while a desk is running."""

    @abstractmethod
    def double_click(self, file: Path) -> None:
        """Open a file with the program that is registered for it."""

    @abstractmethod
    def command(self, *arguments: str | Path) -> "subprocess.Popen[bytes]":
        """Start the command line, with pipes for its input and output."""

    @abstractmethod
    def failure(self, *arguments: str | Path) -> str:
        """Start the menu's program, and return the text of the window that says why it failed."""


class Desk:
    """A running desk, as a browser sees it."""

    def __init__(self, link: str, process: "subprocess.Popen[bytes]") -> None:
        self.link, self.process = link, process
        self.site = "/".join(link.split("/")[:3])
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(self, url: str, body: bytes | None = None, kind: str | None = None) -> bytes:
        """Return the answer to a request for a link, or for a path of the desk."""
        url = self.site + url if url.startswith("/") else url
        request = Request(url, body, {"Content-Type": kind} if kind else {})
        try:
            with self._browser.open(request, timeout=PATIENCE) as answer:
                return bytes(answer.read())
        except OSError as error:
            raise BuildError(f"{url}: {error}") from error

    def require(self, url: str, text: str) -> None:
        """Check that a page has this text."""
        require(text in self.fetch(url).decode(), f"{url} does not say {text!r}.")

    def api(self, path: str, body: object = None) -> Any:
        """Return an answer of the JSON API."""
        sent = None if body is None else json.dumps(body).encode()
        return json.loads(self.fetch(f"/api{path}", sent, "application/json"))

    def do(self, event: str, action: str, **fields: object) -> None:
        """Do an action in the event with this path."""
        order = {"do": {"action": action, **fields}, "revision": self.api(event)["revision"]}
        self.api(f"{event}/actions", order)

    def press(self, url: str, workbook: Path | None = None) -> str:
        """Send a form that has no fields, or only a workbook, and return the next page."""
        token = re.findall(r'data-csrf="(\w+)"', self.fetch("/").decode())[0]
        if workbook is None:
            return self.fetch(url, urlencode({"csrf": token}).encode()).decode()
        field = "--upfloat\r\nContent-Disposition: form-data; name="
        start = f'{field}"csrf"\r\n\r\n{token}\r\n{field}"file"; filename="names.xlsx"\r\n\r\n'
        body = start.encode() + workbook.read_bytes() + b"\r\n--upfloat--\r\n"
        return self.fetch(url, body, "multipart/form-data; boundary=upfloat").decode()

    def require_ended(self) -> None:
        """Wait for the program to end, and check that it ended well."""
        until(lambda: self.process.poll() is not None, "The desk did not end.")
        require(self.process.returncode == 0, f"The desk gave {self.process.returncode}.")


@contextmanager
def running_desk(system: System, *arguments: str | Path) -> Iterator[Desk]:
    """Start the desk as the menu does. By the end of the block it must have been told to quit."""
    started = []
    link = system.link_opened_by(lambda: started.append(system.start(*arguments, *ON_LOOPBACK)))
    desk = Desk(link, started[0])
    try:
        yield desk
    except BaseException:
        system.command("serve", "--quit").communicate()
        raise
    desk.require_ended()


def answer_of(system: System, *arguments: str | Path) -> str:
    """Return what a command prints, and check that it succeeds."""
    process = system.command(*arguments)
    said = process.communicate(timeout=PATIENCE)[0].decode()
    require(process.returncode == 0, f"upfloat {arguments} gave {process.returncode}:\n{said}")
    return said


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _use_command_line(system: System) -> Path:
    """Pair a file, and return a workbook of names that the command line has written."""
    require(VERSION in answer_of(system, "--version"), "The version differs.")
    trf = Path(shutil.copy(ROOT / "examples/harbour-open.trf", system.home / "Köln.trf"))
    require("Lindström, Maja" in answer_of(system, "pair", trf), "The file was not paired.")
    names, workbook = system.home / "names.txt", system.home / "names.xlsx"
    names.write_text("\n".join(NAMES), "utf-8")
    answer_of(system, "print", "entries", "--players", names, "-o", workbook)
    names.write_text("\n".join(["Иван Петров", "Мария Иванова", "Сергей Смирнов"]), "cp1251")
    require("Иван Петров" in answer_of(system, "pair", "--players", names), "Cyrillic is garbled.")
    system.passed("the command line pairs, and guesses an encoding")
    return workbook


def _run_event(system: System, desk: Desk, workbook: Path) -> tuple[str, int]:
    """Play a game and use each child process. Return the event's path and the phones' port."""
    tournament = {"total_rounds": 3, "players": NAMES}
    event = "/events/" + desk.api("/events", {"tournament": tournament, "name": "Night"})["name"]
    desk.do(event, "pair-round", round=1)
    board = desk.api(event)["sections"][0]["draft"]["boards"][0]
    desk.do(event, "publish-round", round=1)
    players = {colour: board[colour]["id"] for colour in ("white", "black")}
    desk.do(event, "enter-result", round=1, result="0-1", **players)
    leader = desk.api(f"{event}/1/standings")["standings"][0]
    require((leader["id"], leader["points"]) == (players["black"], 1), f"The leader is {leader}.")
    for tab in "round", "players", "standings", "print", "hall", "settings":
        desk.require(f"{event}/1/{tab}", 'id="quit"')
    desk.require("/manual/installing", "Installing")
    require(desk.api("/openapi.json")["paths"], "The API has no description.")
    pdf = desk.fetch(f"{event}/1/print/pairings.pdf")
    require(pdf.startswith(b"%PDF") and b"NotoSansArabic" in pdf, "The PDF lacks its fonts.")
    system.passed("serves an event, saves a result and prints a PDF")

    require(NAMES[0] in desk.press("/open", workbook), "The workbook was not read.")
    desk.press(f"{event}/1/forecast")
    until(lambda: b"?player=" in desk.fetch(f"{event}/1/forecast"), "There was no forecast.")
    desk.do(event, "set-hall", is_open=True)
    until((note := system.home / "Upfloat Events/.hall").exists, "The phones were not served.")
    port = json.loads(note.read_bytes())["port"]
    desk.require(f"http://127.0.0.1:{port}{event}/1-round-1.html", NAMES[0])
    system.passed("reads a workbook, makes a forecast and serves phones")
    return event, port


def _open_files(system: System, desk: Desk, event: str) -> None:
    again = system.link_opened_by(system.open_menu_entry)
    require(again == desk.link, f"A second start opened {again}, not {desk.link}.")
    inside = system.home / "Upfloat Events" / "night.upfloat"
    link = system.link_opened_by(lambda: system.double_click(inside))
    require(link == desk.site + event, f"A double click opened {link}.")
    outside = Path(shutil.copy(inside, system.home / "Köln #1.upfloat"))
    desk.do(event, "rename-event", name="Club night")
    desk.require(system.link_opened_by(lambda: system.double_click(outside)), "an older copy")
    require(len(list(inside.parent.glob("*.upfloat"))) == 1, "The event was doubled.")
    system.passed("a second start and a double click open the desk that is running")


def _show_failures(system: System) -> None:
    (junk := system.home / "Zoë.upfloat").write_text("no event")
    said = system.failure(junk)
    require("Zoë.upfloat is not an Upfloat event file" in said, f"A bad file gave {said!r}.")
    library = next(system.program.glob("**/site-packages/msgspec"))
    library.rename(aside := system.scratch / "msgspec")
    said = system.failure(*ON_LOOPBACK)
    aside.rename(library)
    require("msgspec" in said, f"A missing library gave {said!r}.")
    system.passed("shows why it cannot start")


def _upgrade(system: System, event: str) -> None:
    """Install again while the desk runs, over a copy with a file that the new one lacks."""
    events, listed = system.home / "Upfloat Events", system.program / FILE_LIST
    page = next(line for line in listed.read_text().splitlines() if line.endswith("quitting.py"))
    listed.write_text(page.replace("quitting.py", "former.html") + "\n" + listed.read_text())
    former = next(system.program.rglob("quitting.py")).with_name("former.html")
    former.touch()

    with system.command("pair", "-") as waiting:
        assert waiting.stdin is not None
        waiting.stdin.write(b" " * 300_000)  # more than a pipe holds, so it has started by then
        waiting.stdin.flush()
        require(not system.install() and former.exists(), "It replaced a program that was in use.")
        waiting.communicate()

    with running_desk(system, events / "night.upfloat") as desk:
        require(desk.link.endswith(event), f"A start with a file opened {desk.link}.")
        desk.require(event, "Club night")
        before = (events / "night.upfloat").read_bytes()
        require(system.install(), "The upgrade failed.")
    require(not former.exists(), "The upgrade left a file of the earlier version.")
    require((events / "night.upfloat").read_bytes() == before, "The upgrade changed the event.")
    system.passed("upgrades while the desk runs, and refuses while a command runs")


def check(system: System) -> None:
    """Install, use, upgrade and remove Upfloat. Raise `BuildError` at the first failure."""
    events = system.home / "Upfloat Events"
    for folder in system.program, system.program.parent:  # the user's own files, in the way
        (folder / "bin").mkdir(parents=True, exist_ok=True)
        for name in "mine.upfloat", "bin/mine.txt":
            (folder / name).write_text("Do not delete")
    own_files = contents(system.program.parent)
    require(system.install(), "The installation failed.")
    installed = set(system.program.rglob("*"))
    require((system.program / "Licences/README.txt") in installed, "The licences are missing.")
    system.passed("installs into a folder that holds other files")

    workbook = _use_command_line(system)
    with running_desk(system) as desk:
        event, phones = _run_event(system, desk, workbook)
        _open_files(system, desk, event)
        require("Upfloat has stopped" in desk.press("/quit"), "Quit did not answer.")
    until(lambda: not _listens(phones), "The phones' process outlived the desk.")
    added = set(system.program.rglob("*")) - installed
    require(not added, f"Running it wrote {added}, so some bytecode is missing.")
    system.passed("quits")

    _show_failures(system)
    _upgrade(system, event)
    with running_desk(system) as desk:
        require(
            desk.api(f"{event}/1/standings")["standings"][0]["points"] == 1, "A result is lost."
        )
        before = {file: data for file, data in contents(events).items() if file.name != ".port"}
        system.uninstall()
    require(contents(events) == before, "Removing it changed the events.")
    left = contents(system.program.parent)
    lost = [file for file in own_files if left.get(file) != own_files[file]]
    require(not lost, f"Removing it deleted {lost}.")
    ours = {path for path in system.program.rglob("*") if path.name != "bin"} - set(own_files)
    require(not ours, f"Removing it left {sorted(ours)[:5]}.")
    system.passed("uninstalls while the desk runs, and keeps events and other files")
