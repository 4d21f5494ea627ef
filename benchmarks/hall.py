"""Time a published round on its way to every phone, and the arbiter's results meanwhile.

Each phone does as the page's script does: it holds a stream, which brings its own player's page
with a new round, and fetches that page after results. All of it runs on loopback. Exits 1 if a
target is missed.
"""

import argparse
import asyncio
import gc
import gzip
import multiprocessing
import os
import re
import resource
import socket
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from statistics import median

import httpx

import upfloat
from benchmarks import engines, report
from benchmarks.desk import SAVING, Visitor, served
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, milliseconds
from benchmarks.stopwatch import percentile_95
from upfloat.desk.actions.hall import SetHall
from upfloat.desk.event import Event, Section
from upfloat.desk.hall.links import Links, Scope
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.folder import Folder
from upfloat.model import Board
from upfloat.web.hall.phones import link_path

SENDING = "A volunteer sends a result"
_HOST = "127.0.0.1"
_PATIENCE = 120  # seconds


class Phone:
    def __init__(self, port: int, event: str, player: int, always_fetches: bool) -> None:
        self._always_fetches = always_fetches
        self._port, self._event, self._page = port, event, f"1-player-{player}.html"
        self._tag, self._rng = "", Random(player)
        self._fetching: set[asyncio.Task[None]] = set()
        self._waiting: asyncio.TimerHandle | None = None
        self.round, self.since, self.fetches = -1, 0.0, 0

    async def _ask(
        self, name: str, *headers: str
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection(_HOST, self._port)
        lines = (f"GET /events/{self._event}/{name} HTTP/1.1", f"Host: {_HOST}", *headers, "", "")
        writer.write("\r\n".join(lines).encode())
        return reader, writer

    async def listen(self) -> None:
        name = "live" if self._always_fetches else f"live?page={self._page}"
        reader, _writer = await self._ask(name, "Accept: text/event-stream")
        seen = b""
        while True:
            message = await reader.readuntil(b"\n\n")
            news, _, page = message.partition(b"data: ")[2].partition(b"\n")
            mark, spread = news.split()
            if mark == seen:
                continue
            if page.strip():
                self._stop_waiting()
                self._show(page)
            elif not seen or spread == b"0":
                self._refresh()
            elif self._waiting is None:
                delay = self._rng.random() * int(spread) / 1000
                self._waiting = asyncio.get_running_loop().call_later(delay, self._refresh)
            seen = mark

    def _show(self, page: bytes) -> None:
        if (number := int(re.findall(rb'data-round="(\d+)"', page)[0])) != self.round:
            self.round, self.since = number, time.monotonic()

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        self._waiting = None

    def _refresh(self) -> None:
        self._stop_waiting()
        self._fetching.add(task := asyncio.create_task(self._fetch()))
        task.add_done_callback(self._fetching.discard)

    async def _fetch(self) -> None:
        """On a new connection, since the last one would have been closed by then."""
        headers = "Accept-Encoding: gzip", "Connection: close", f"If-None-Match: {self._tag}"
        reader, writer = await self._ask(self._page, *headers)
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        self.fetches += 1
        if head.startswith(b"HTTP/1.1 200"):
            self._tag = re.findall(rb"(?i)etag: (\S+)", head)[0].decode()
            self._show(gzip.decompress(body) if b"content-encoding: gzip" in head.lower() else body)


def _phones(port: int, event: str, players: list[int], fetch: bool, pipe: Connection) -> None:
    """In a process of their own. Given a round, it answers when each of them first showed it."""

    async def run() -> None:
        phones = [Phone(port, event, player, fetch) for player in players]
        listening = [asyncio.create_task(phone.listen()) for phone in phones]
        while (number := await asyncio.to_thread(pipe.recv)) is not None:
            while any(phone.round != number for phone in phones):
                await asyncio.sleep(0.05)
            pipe.send(([it.since for it in phones], sum(it.fetches for it in phones)))
        del listening

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * len(players) + 256), most))
    gc.disable()  # this process's pauses are not the server's
    asyncio.run(run())


def _shown(pipe: Connection, number: int) -> tuple[list[float], int]:
    pipe.send(number)
    if not pipe.poll(_PATIENCE):
        raise engines.NoAnswerError(f"Not every phone came to show round {number}.")
    return pipe.recv()


def _wait_for(port: int) -> None:
    for _try in range(10 * _PATIENCE):
        with socket.socket() as trial:
            if trial.connect_ex((_HOST, port)) == 0:
                return
        time.sleep(0.1)
    raise engines.NoAnswerError("The hall did not start.")


class Arbiter(Visitor):
    def enter(self, revision: int, number: int, board: Board) -> None:
        """Others write too, so the revision does not show that it was saved. `_work` checks."""
        headers = {"HX-Request": "true", "X-CSRF-Token": self._token}
        form, url = _form(revision, number, board), self._event + "1/result"
        self._timed(SAVING, self._client.build_request("POST", url, data=form, headers=headers))


def _form(revision: int, number: int, board: Board) -> dict[str, object]:
    game = {"round": number, "white": board.white, "black": board.black}
    return {"revision": revision, "result": "1-0", **game}


def _volunteer(link: str, number: int, boards: Sequence[Board], pause: float) -> list[float]:
    """Opens the link, and sends a result. The seconds are those until the page that follows."""
    seconds, rng = [], Random(str(boards))
    with httpx.Client(timeout=_PATIENCE, trust_env=False, follow_redirects=True) as client:
        for board in boards:
            time.sleep(rng.uniform(0, 2 * pause))
            page = client.get(link, params=_form(0, number, board) | {"result": ""}).text
            revision = int(re.findall(r'name="revision" value="(\d+)"', page)[0])
            start = time.perf_counter()
            client.post(link, data=_form(revision, number, board)).raise_for_status()
            seconds.append(time.perf_counter() - start)
    return seconds


def _links(file: EventFile, port: int, options: argparse.Namespace) -> list[str]:
    """For the tables after the arbiter's."""
    links, names = Links(file), map(str, range(options.volunteers))
    tables = options.results + 1, options.results + options.results // 4
    links.make(Scope(1, None, name, *tables) for name in names)
    paths = (link_path(file.path.stem, code) for code in links.codes(links.of_section(1)))
    return [f"http://{_HOST}:{port}{path}" for path in paths]


def _work(
    visitor: Arbiter,
    file: EventFile,
    links: list[str],
    pipe: Connection,
    options: argparse.Namespace,
) -> tuple[list[float], int]:
    """The seconds until each phone had the round, and all their fetches once it was published."""
    number, waits, fetches = options.rounds, [], 0
    for repeat in range(options.repeats):
        if repeat:
            visitor.send("Take back", "do/unpair-round", section=1, round=number, _confirmed=1)
        before = _shown(pipe, number - 1)[1]
        visitor.send("Pair", "do/pair-round", section=1, round=number)
        boards = file.state().event.sections[0].draft.pairing.boards
        start = time.monotonic()
        visitor.send("Publish", "do/publish-round", section=1, round=number)
        own, others = boards[: options.results], boards[options.results :][: options.results // 4]
        revision, pause = visitor.revision(), 4 * len(links) * options.pause
        with ThreadPoolExecutor(len(links) or 1) as pool:
            sending = [
                pool.submit(_volunteer, link, number, others[place :: len(links)], pause)
                for place, link in enumerate(links)
            ]
            for board in own:
                visitor.enter(revision, number, board)
                time.sleep(options.pause)
        sent = [seconds for each in sending for seconds in each.result()]
        visitor.seconds[SENDING] += sent
        left = file.state().event.sections[0].tournament.unfinished(number)
        if len(left) != len(boards) - len(own) - len(sent):
            raise engines.NoAnswerError("Not every result was saved.")
        times, after = _shown(pipe, number)
        waits += [it - start for it in times]
        fetches += after - before
    return waits, fetches


def measure(options: argparse.Namespace) -> tuple[list[float], int, dict[str, list[float]]]:
    report.progress(f"Simulating {options.players:,} players")
    played = upfloat.simulate(options.players, options.rounds - 1, options.seed)
    section = Section(1, "Open", played.replace(total_rounds=options.rounds))
    players = [1 + it % options.players for it in range(options.phones)]
    with socket.create_server((_HOST, 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch))
        name = folder.create(Event("Open", "club", (section,)), "Arbiter", "Simulated.")
        os.environ["UPFLOAT_HOME"] = scratch  # which then has this computer's permit for phones
        folder.open(name).apply(SetHall(is_open=True), who="Arbiter", revision=1)
        with served(folder.path, "--hall-host", _HOST, "--hall-port", str(port)) as client:
            visitor, context = Arbiter(client, name), multiprocessing.get_context("spawn")
            _wait_for(port)
            ours, theirs = context.Pipe()
            given = port, name, players, options.fetch, theirs
            phones = context.Process(target=_phones, args=given)
            phones.start()
            try:
                file = folder.open(name)
                links = _links(file, port, options)
                return *_work(visitor, file, links, ours, options), visitor.seconds
            finally:
                phones.kill()
                phones.join()


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("hall", __doc__)
    parser.number("--players", 1000, kind=field_size)
    parser.number("--phones", 1000)
    parser.number("--rounds", 9, kind=int, choices=range(2, 14))
    parser.number("--results", 100, "each time")
    parser.number("--volunteers", 4, kind=int, choices=range(21))
    parser.number("--pause", 0.15, "seconds after a result", float)
    parser.number("--repeats", 3, "of publishing")
    parser.add_argument("--fetch", action="store_true", help="phones fetch a new round’s page too")
    parser.seed()
    options = parser.parse_args(arguments)
    report.print_machine([])
    waits, fetches, seconds = measure(options)
    saves = seconds[SAVING]
    rows = {"From Publish to a phone’s page": waits, SAVING: saves, SENDING: seconds[SENDING]}
    report.print_table(
        f"{options.phones:,} phones in round {options.rounds} of {options.players:,} players",
        ("Milliseconds", "Count", "Median", "95th percentile", "Slowest"),
        [
            (what, len(times), *(milliseconds(of(times)) for of in (median, percentile_95, max)))
            for what, times in rows.items()
            if times
        ],
        "Results begin as soon as the round is published. Volunteers send one for every four of "
        f"the arbiter’s. The phones made {fetches:,} fetches.",
    )
    return report.print_targets(
        [
            Target("The last phone has the round", 1000 * max(waits), 2000, " ms"),
            Target(f"{SAVING}, 95th percentile", 1000 * percentile_95(saves), 100, " ms"),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
