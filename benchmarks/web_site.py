"""Measure a full build of the web site, and the update after one more result.

Each build runs in a new process, as it does at the desk, and is timed in CPU seconds.
Exits 1 if a target is missed.
"""

import argparse
import multiprocessing
import random
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import upfloat
from benchmarks import report
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure, megabytes
from upfloat.desk.actions import ACTIONS
from upfloat.desk.event import Event, Section
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.folder import Folder

USUAL = "A result in mid-round"


class Build(NamedTuple):
    seconds: float
    """From opening the event's file to having the files in memory."""
    start_up: float
    """Starting Python and importing Upfloat."""
    files: int
    size: int
    fingerprints: dict[str, str]


def _build(path: Path, known: Mapping[str, str]) -> Build:
    from upfloat.web.hall.static_site import build_site

    start, file = time.process_time(), EventFile(path)
    site = build_site(file.state().event, file.as_published, known)
    seconds, size = time.process_time() - start, sum(map(len, site.changed.values()))
    return Build(seconds, start, len(site.changed), size, site.fingerprints)


def measured(file: EventFile, known: Mapping[str, str]) -> Build:
    """Build the site in a new process."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_build, (file.path, known))


class Round:
    """A stored event whose last round has just been published."""

    def __init__(self, folder: Folder, players: int, options: argparse.Namespace) -> None:
        report.progress(f"Simulating {players:,} players")
        played = upfloat.simulate(players, options.rounds - 1, options.seed)
        section = Section(1, "Open", played.replace(total_rounds=options.rounds))
        self.file = folder.open(folder.create(Event("Open", "club", (section,)), "A", "Simulated."))
        self._number, self._chance = options.rounds, random.Random(options.seed)
        self._do("pair-round")
        self._do("publish-round")
        self.open_games = list(self.file.state().event.sections[0].tournament.rounds[-1].games)
        self._chance.shuffle(self.open_games)

    def _do(self, name: str, **fields: object) -> None:
        action = ACTIONS[name](round=self._number, **fields)
        self.file.apply(action, who="A", revision=self.file.state().revision)

    def enter(self, count: int) -> None:
        """Enter this many more results."""
        for _result in range(count):
            game, result = self.open_games.pop(), self._chance.choice(("1-0", "1/2-1/2", "0-1"))
            self._do("enter-result", white=game.white, black=game.black, result=result)

    def update(self, known: Mapping[str, str]) -> Build:
        """Enter one more result, and measure the update of a site that had all the others."""
        self.enter(1)
        return measured(self.file, known)


def _median(builds: Sequence[Build]) -> Build:
    return builds[-1]._replace(
        seconds=median(build.seconds for build in builds),
        start_up=median(build.start_up for build in builds),
        size=round(median(build.size for build in builds)),
    )


def measure(folder: Folder, options: argparse.Namespace) -> dict[str, Build]:
    """Return the two full builds, and then the updates of the smaller site."""
    small, large = (Round(folder, players, options) for players in (options.players, options.large))
    first = small.update(measured(small.file, {}).fingerprints)
    small.enter(len(small.open_games) // 2)
    large.enter(1)
    fulls, larges, updates = [], [], []
    for _repeat in range(options.repeats):  # in turns, so that a busy spell slows all alike
        report.progress("Building")
        fulls.append(measured(small.file, {}))
        updates.append(small.update(fulls[-1].fingerprints))
        larges.append(measured(large.file, {}))
    small.enter(len(small.open_games) - 1)
    last = small.update(measured(small.file, updates[-1].fingerprints).fingerprints)
    return {
        f"Full build, {options.large:,} players": _median(larges),
        f"Full build, {options.players:,} players": _median(fulls),
        USUAL: _median(updates),
        "The round’s first result": first,
        "The round’s last result": last,
    }


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("web_site", __doc__)
    parser.number("--players", 1000, kind=field_size)
    parser.number("--large", 9999, "to compare", field_size)
    parser.number("--rounds", 9, kind=int, choices=range(2, 14))
    parser.number("--repeats", 3, "behind each median")
    parser.seed()
    options = parser.parse_args(arguments)
    report.print_machine([])
    with tempfile.TemporaryDirectory() as scratch:
        builds = measure(Folder(Path(scratch)), options)
    large, full, usual, *_others = builds.values()
    report.print_table(
        f"The web site in round {options.rounds}",
        ("Build", "Files", "MB", "Share", "CPU seconds", "Share", "Start-up"),
        [
            (
                what,
                f"{build.files:,}",
                megabytes(build.size),
                f"{figure(100 * build.size / full.size)}%",
                figure(build.seconds),
                f"{figure(100 * build.seconds / full.seconds)}%",
                figure(build.start_up),
            )
            for what, build in builds.items()
        ],
        "Shares are of the smaller full build. Start-up, in seconds, comes on top of each build.",
    )
    return report.print_targets(
        [
            Target(f"{USUAL}: bytes", 100 * usual.size / full.size, 5, "%"),
            Target(f"{USUAL}: CPU time", 100 * usual.seconds / full.seconds, 20, "%"),
            Target("Growth of a full build", large.seconds / full.seconds, 10, "×"),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
