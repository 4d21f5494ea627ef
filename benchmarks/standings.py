"""Time the standings as a whole process: beside Gacrux, and as the field grows.

Exits 1 if a target is missed or the ranks differ.
"""

import argparse
import csv
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import median

import upfloat
from benchmarks import engines, report, tiebreaks
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure, milliseconds
from upfloat import Result, Round, Tournament
from upfloat.analysis.simulate import Chances, play_out, random_players

TIEBREAKS = ("BH/C1", "BH", "SB", "DE", "ARO")


def open_of(size: int, options: argparse.Namespace) -> Tournament:
    report.progress(f"Playing an open of {size:,} players")
    rng = Random(options.seed + size)
    rounds = min(options.rounds, size // 2)
    event = Tournament(random_players(size, rng), total_rounds=rounds, initial_colour="white")
    return play_out(event, Chances(), rng)


def all_drawn(event: Tournament) -> Tournament:
    """Nearly the whole field is then one tied group when direct encounter is applied."""
    return event.replace(
        rounds=[
            Round([game._replace(result=Result.DRAW) for game in held.games], held.byes)
            for held in event.rounds
        ]
    )


class Timer:
    def __init__(self, folder: Path, repeats: int) -> None:
        self._trf, self._ours, self._theirs = folder / "e.trf", folder / "e.csv", folder / "e.json"
        self._repeats = repeats
        self._environment = engines.cached_in(folder)

    def _process(self, *command: object) -> float:
        return engines.completed(command, self._environment).seconds

    def _upfloat(self) -> float:
        words = ("standings", self._trf, "--tiebreaks", ",".join(TIEBREAKS), "-o", self._ours)
        return self._process(engines.PROGRAM, *words)

    def _gacrux(self) -> float:
        words = ("-i", self._trf, "-o", self._theirs, "-s", "-t", "PTS", *TIEBREAKS)
        return self._process(sys.executable, "-m", tiebreaks.GACRUX_MODULE, *words)

    def _library(self, event: Tournament) -> float:
        start = time.process_time()
        upfloat.standings(event, TIEBREAKS)
        return time.process_time() - start

    def medians(self, event: Tournament, with_gacrux: bool = False) -> list[float]:
        """The library call, our process and Gacrux's, in turns. A first turn warms the caches."""
        upfloat.write(event, self._trf)
        clocks = [lambda: self._library(event), self._upfloat, *[self._gacrux] * with_gacrux]
        turns = [[clock() for clock in clocks] for _ in range(self._repeats + 1)]
        return [median(seconds) for seconds in zip(*turns[1:], strict=True)]

    def ranks_that_differ(self) -> int:
        theirs = tiebreaks.read_answer(self._theirs)
        rows = csv.DictReader(self._ours.read_text("utf-8-sig").splitlines())
        ours = {int(row["number"]): int(row["rank"]) for row in rows}
        return sum(ours.get(number) != rank for number, (rank, _) in theirs.items())


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("standings", __doc__)
    parser.number("--players", 1000, "beside Gacrux", field_size)
    parser.number("--largest", 9999, kind=field_size)
    parser.number("--rounds", 9)
    parser.number("--repeats", 5, "behind each median")
    parser.seed()
    options = parser.parse_args(arguments)
    report.print_machine([engines.GACRUX])
    small, large = open_of(options.players, options), open_of(options.largest, options)
    with tempfile.TemporaryDirectory() as folder:
        timer = Timer(Path(folder), options.repeats)
        library, ours, theirs = timer.medians(small, with_gacrux=True)
        unlike = timer.ranks_that_differ()
        grown, tied = timer.medians(large), timer.medians(all_drawn(large))
    report.print_table(
        f"Standings by {', '.join(TIEBREAKS)}",
        ("Players", "Library call", "Upfloat", "Gacrux"),
        [
            (f"{options.players:,}", *map(milliseconds, (library, ours, theirs))),
            (f"{options.largest:,}", *map(milliseconds, grown), "not run"),
            (f"{options.largest:,}, every game drawn", *map(milliseconds, tied), "not run"),
        ],
        "Milliseconds. The library call is processor time, and the others are whole processes.",
    )
    times = options.largest / options.players
    growth = f"Library call, for {figure(times)} times the players"
    return report.print_targets(
        [
            Target("Faster than Gacrux, whole process", theirs / ours, 20, "×", at_least=True),
            Target(growth, grown[0] / library, 2 * times, "×"),
            Target("Library call, for one tied group", tied[0] / grown[0], 3, "×"),
            Target("Ranks unlike Gacrux's", unlike, 0, ""),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
