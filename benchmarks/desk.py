"""Time the desk's actions and pages in the last round of a big open, over HTTP on loopback.

Exits 1 if a target is missed.
"""

import argparse
import gc
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import median

import httpx

import upfloat
from benchmarks import engines, report
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure, milliseconds
from benchmarks.stopwatch import percentile_95
from upfloat.desk.event import Event, Section
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.folder import Folder

SAVING = "Save a result"
_QUESTIONS = 6  # for each draft, since their times differ widely
_PRIZES = "1000, 700, 500, 300, 200\nU2000: 200, 100\nU1600: 100, 50"


class Visitor:
    """Asks as the pages do, on one connection, and keeps the seconds of every answer."""

    def __init__(self, client: httpx.Client, name: str) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self._client, self._event = client, f"/events/{name}/"
        self._token = re.findall('data-csrf="(.*?)"', client.get(self._event + "history").text)[0]

    def _timed(self, what: str, request: httpx.Request) -> httpx.Response:
        start = time.perf_counter()
        answer = self._client.send(request)
        self.seconds[what].append(time.perf_counter() - start)
        if answer.status_code != 200:
            raise engines.NoAnswerError(f"{what}: {request.url} answers {answer.status_code}")
        return answer

    def look(self, what: str, path: str) -> None:
        url = path if path.startswith("/") else self._event + path
        self._timed(what, self._client.build_request("GET", url))

    def revision(self) -> int:
        return int(self._client.get(self._event + "pulse").headers["Upfloat-Revision"])

    def send(self, what: str, path: str, *, saves: bool = True, **fields: object) -> None:
        before, headers = self.revision(), {"HX-Request": "true", "X-CSRF-Token": self._token}
        form = {"revision": before, **fields}
        url = self._event + path
        self._timed(what, self._client.build_request("POST", url, data=form, headers=headers))
        if self.revision() != before + saves:
            raise engines.NoAnswerError(f"{what}: {'nothing' if saves else 'something'} was saved")


@contextmanager
def served(folder: Path, *more: str) -> Iterator[httpx.Client]:
    options = ["--data", str(folder), "--port", "0", "--no-browser", *more]
    command = [engines.PROGRAM, "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = (it for line in server.stdout or () for it in re.findall(r"http://\S+", line))
            if (link := next(links, None)) is None:
                raise engines.NoAnswerError("The desk did not start.")
            with httpx.Client(base_url=link, timeout=600, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def _pairing(visitor: Visitor, number: int, questions: list[list[int]]) -> None:
    visitor.look("Round to be paired", f"1/round/{number}")
    visitor.look("Check-in", "1/players/check-in")
    visitor.send("Pair", "do/pair-round", section=1, round=number)
    visitor.look("Draft", f"1/round/{number}")
    for one, other in questions:
        visitor.look("Why not these two?", f"1/round/{number}/why?p={one}&p={other}")
    visitor.send("Publish", "do/publish-round", section=1, round=number)


def _pages(visitor: Visitor, number: int, player: int) -> None:
    pages = {
        "First page": "/",
        "Players": "1/players",
        "Round with its results": f"1/round/{number}",
        "Pairings by name": f"1/round/{number}/names",
        "Edit or explain pairings": f"1/round/{number}/boards",
        "Standings": "1/standings",
        "Crosstable": "1/crosstable",
        "Card": f"1/card/{player}",
        "Prizes": "1/prizes",
        "Settings": "1/settings",
        "History": "history",
        "Print": "1/print",
        "TRF file": "1/export/trf",
    }
    for what, path in pages.items():
        visitor.look(what, path)


def work(visitor: Visitor, file: EventFile, options: argparse.Namespace) -> Iterator[None]:
    """Pairs and publishes the last round, then enters results and opens pages in between."""
    rng, number, repeats = Random(options.seed), options.rounds, options.repeats
    before = file.state().event.sections[0].tournament.round(number - 1).games
    seated = [int(player) for game in before for player in game[:2]]
    for repeat in range(repeats):
        if repeat:
            visitor.send("Undo publishing", f"undo/{visitor.revision()}", _confirmed=1)
            visitor.send("Discard the draft", "do/discard-draft", section=1)
        _pairing(visitor, number, [rng.sample(seated, 2) for _ in range(_QUESTIONS)])
        yield
    games = file.state().event.sections[0].tournament.round(number).games
    games = tuple(rng.sample(games, min(options.results, len(games))))
    for repeat in range(repeats):
        for game in games[repeat::repeats]:
            board = {"round": number, "white": game.white, "black": game.black}
            visitor.send(SAVING, "1/result", result="1-0", **board)
        visitor.send("Undo a result", f"undo/{visitor.revision()}", _confirmed=1)
        _pages(visitor, number, rng.choice(seated))
        game = rng.choice(before)
        board = {"section": 1, "round": number - 1, "white": game.white, "black": game.black}
        other = "0-1" if game.result == "1-0" else "1-0"
        visitor.send(
            "Preview a correction", "do/correct-result", saves=False, result=other, **board
        )
        yield


def _stored(folder: Folder, players: int, options: argparse.Namespace) -> str:
    report.progress(f"Simulating {players:,} players")
    played = upfloat.simulate(players, options.rounds - 1, options.seed)
    section = Section(1, "Open", played.replace(total_rounds=options.rounds), prizes=_PRIZES)
    return folder.create(Event("Open", "club", (section,)), "Arbiter", "Simulated.")


def measure(sizes: Sequence[int], options: argparse.Namespace) -> list[dict[str, list[float]]]:
    """Each size has its own server. They take turns, so that a busy spell slows them alike."""
    visitors, turns = [], []
    with ExitStack() as stack:
        for players in sizes:
            folder = Folder(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            name = _stored(folder, players, options)
            visitors.append(Visitor(stack.enter_context(served(folder.path)), name))
            turns.append(work(visitors[-1], folder.open(name), options))
        gc.disable()  # this process's pauses are not the server's
        stack.callback(gc.enable)
        for _turn in zip(*turns, strict=True):
            pass
    return [visitor.seconds for visitor in visitors]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("desk", __doc__)
    parser.number("--players", 1000, kind=field_size)
    parser.number("--large", 9999, "to compare", field_size)
    parser.number("--rounds", 9, kind=int, choices=range(2, 14))
    parser.number("--results", 100, "to save")
    parser.number("--repeats", 5, "of all else")
    parser.seed()
    options = parser.parse_args(arguments)
    report.print_machine([])
    sizes = (options.players, options.large)
    small, large = measure(sizes, options)
    growth = {what: median(large[what]) / median(small[what]) for what in small}
    rows = []
    for what, times in growth.items():
        seconds = (sum_up(each[what]) for each in (small, large) for sum_up in (median, max))
        rows.append((what, *map(milliseconds, seconds), f"{figure(times)}×"))
    report.print_table(
        f"The desk in round {options.rounds} of a Dutch open",
        ("Request", *(f"{n:,}, {of}" for n in sizes for of in ("median", "slowest")), "Growth"),
        rows,
        "Milliseconds until the whole answer has arrived, without the browser’s drawing. "
        "The event changes between two requests for a page. Growth compares the medians.",
    )
    slowest = max(small, key=lambda what: max(small[what]))
    steepest = max(growth, key=growth.__getitem__)
    linear = 1.2 * options.large / options.players
    return report.print_targets(
        [
            Target(f"{SAVING}, 95th percentile", 1000 * percentile_95(small[SAVING]), 50, " ms"),
            Target(f"Slowest request ({slowest})", 1000 * max(small[slowest]), 500, " ms"),
            Target(f"Steepest growth ({steepest})", growth[steepest], linear, "×"),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
