"""Time the systems for teams: beside Gacrux, as the field grows, and on hard groups.

Exits 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean, median

from benchmarks import engines, report, stopwatch
from benchmarks.engines import GACRUX_AS_STATED, Answer, Engine
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure, milliseconds
from benchmarks.stopwatch import Stopwatch, timed_pair
from upfloat import Forbidden, Match, Round, Team, TeamRules, Tournament, formats, simulate

SWISS = "swiss-team"
SYSTEMS = (SWISS, "olympiad", "olympiad-2010")
_NEAR_LINEAR = 1.5  # times the growth of the field
_HARD_SECONDS = 1
_HARD_DOUBLING = 16  # the fourth power


class _Timer:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self._environment = Stopwatch(folder, options).environment
        self._trf, self._options = folder / "position.trf", options

    def positions(self, system: str, teams: int) -> list[Tournament]:
        """An event of 4 boards and a reserve, before its first, middle and last rounds."""
        report.progress(f"{system}, {teams} teams")
        rounds = min(self._options.rounds, teams // 3)
        event = simulate(teams, rounds, self._options.seed, system=system)
        return [event.before_round(n) for n in sorted({1, (rounds + 1) // 2, rounds})]

    def library(self, position: Tournament) -> float:
        """On a copy each time, so that the call has to make the table of teams."""
        copies = (position.replace(system=position.system) for _ in range(self._options.repeats))
        return median(timed_pair(copy)[0] for copy in copies)

    def processes(self, position: Tournament, *rivals: Engine) -> list[tuple[float, Answer | None]]:
        """Ours and then the rivals', in turns, from the same file."""
        formats.write(position, self._trf)
        everyone = engines.upfloat(position.system_key), *rivals
        given = self._trf, position.rounds_paired + 1, self._options.limit, self._environment
        runs = [[engines.run(it, *given)] for it in everyone]
        for _ in range(1, self._options.repeats):
            for engine, own in zip(everyone, runs, strict=True):
                if own[0][0].seconds < stopwatch.WORTH_REPEATING:
                    own.append(engines.run(engine, *given))
        return [(median(run.seconds for run, _ in own), own[0][1]) for own in runs]


def _race(timer: _Timer, teams: int) -> list[Target]:
    rows, times, unlike = [], [], 0
    for position in timer.positions(SWISS, teams):
        (ours, answer), (theirs, other) = timer.processes(position, GACRUX_AS_STATED)
        times.append((ours, theirs))
        unlike += answer != other
        outcome = "stopped" if other is None else "the same" if answer == other else "**another**"
        shown = map(milliseconds, (timer.library(position), ours, theirs))
        rows.append([position.rounds_paired + 1, *shown, figure(theirs / ours), outcome])
    heads = "Round", "Library call", "Process", "Gacrux", "Over ours", "Its answer"
    report.print_table(f"{SWISS}, {teams} teams", heads, rows, "Milliseconds.")
    least = min(theirs / ours for ours, theirs in times)
    return [
        Target("Gacrux over whole process, in the closest round", least, 5, "×", at_least=True),
        Target("Rounds without the same answer", unlike, 0, ""),
    ]


def _growth(timer: _Timer, sizes: list[int]) -> list[Target]:
    rows, targets = [], []
    for system in SYSTEMS:
        times = []
        for teams in sizes:
            positions = timer.positions(system, teams)
            library = mean(map(timer.library, positions))
            times.append((library, mean(timer.processes(it)[0][0] for it in positions)))
            rows.append([system, teams, *map(milliseconds, times[-1])])
        bound = _NEAR_LINEAR * sizes[-1] / sizes[0]
        for what, small, large in zip(
            ("library call", "process"), times[0], times[-1], strict=True
        ):
            name = f"{system}, from {sizes[0]} to {sizes[-1]} teams: {what}"
            targets.append(Target(name, large / small, bound, "×"))
    note = "Milliseconds, as the mean of the first, middle and last rounds."
    report.print_table("Growth", ("System", "Teams", "Library call", "Process"), rows, note)
    return targets


def hard_groups(size: int, seed: int) -> Iterator[tuple[str, Tournament]]:
    """Events whose top scoregroup has this even number of teams."""
    rng, half = Random(seed), size // 2

    def event(
        teams: int, rounds: list[list[tuple[int, int]]], lead: int, white: float
    ) -> Tournament:
        """The first of each pair leads by so many boards, and has White with that chance."""
        held = [
            Round(
                matches=[
                    Match(one, other, score=(2 + lead, 2 - lead))
                    if rng.random() < white
                    else Match(other, one, score=(2 - lead, 2 + lead))
                    for one, other in pairs
                ]
            )
            for pairs in rounds
        ]
        return Tournament(
            (),
            held,
            teams=[Team(number) for number in range(1, teams + 1)],
            team_rules=TeamRules(preferences="B"),
            total_rounds=len(rounds) + 3,
            initial_colour="white",
        )

    def across(side: int, rounds: int) -> list[list[tuple[int, int]]]:
        others = rng.sample(range(side + 1, 2 * side + 1), side)
        return [list(enumerate(others[n:] + others[:n], 1)) for n in range(rounds)]

    pivot, *ring = rng.sample(range(1, size + 1), size)
    turns = (ring[n:] + ring[:n] for n in rng.sample(range(size - 1), size - 1))
    circle = [[(pivot, it[0]), *((it[n], it[-n]) for n in range(1, half))] for it in turns]
    yield "Each has met half of the others", event(size, circle[:half], 0, 0.5)
    yield "Each has three opponents left", event(size, circle[:-3], 0, 0.5)
    yield "The halves have all but met", event(size, across(half, half - 1), 0, 0.5)
    yield "All won twice with White", event(2 * size, across(size, 2), 1, 1)
    yield "Most won with White", event(2 * size, across(size, 3), 1, 0.8)
    club = Forbidden(tuple(rng.sample(range(1, size + 1), 3 * size // 4)))
    lopsided = event(2 * size, across(size, 2), 1, 0.7)
    yield "Three in four may not meet", lopsided.replace(forbidden=[club])


def _hard(timer: _Timer, size: int, seed: int) -> list[Target]:
    report.progress(f"Hard groups of {size}")
    half, rows, times = size // 4 * 2, [], []
    for (kind, small), (_, large) in zip(
        *(hard_groups(n, seed) for n in (half, size)), strict=True
    ):
        for system in SYSTEMS:
            positions = [it.replace(system=system) for it in (small, large)]
            times.append([timer.library(it) for it in positions])
            outcome = "paired" if engines.pair_or_none(positions[1]) else "no legal pairing"
            rows.append([kind, system, *map(milliseconds, times[-1]), outcome])
    heads = "The group", "System", f"{half} teams", f"{size} teams", "Outcome"
    report.print_table("Hard groups", heads, rows, "Milliseconds for the library call.")
    slowest, steepest = max(it[1] for it in times), max(it[1] / it[0] for it in times)
    return [
        Target(f"Slowest group of {size}", slowest, _HARD_SECONDS, " s"),
        Target(f"Steepest rise from a group of {half} to {size}", steepest, _HARD_DOUBLING, "×"),
    ]


def main(arguments: list[str] | None = None) -> int:
    parser = Parser("teams", __doc__)
    parts = ("race", "growth", "hard")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts, help="default: all")
    parser.number("--teams", 200, "in the race with Gacrux", field_size)
    parser.number("--growth", [200, 500, 999], kind=field_size, nargs="+")
    parser.number("--group", 100, "12, 16 ... 100", choices=range(12, 101, 4))
    parser.number("--rounds", 11)
    parser.seed()
    parser.number("--repeats", 5, "runs behind each median")
    parser.number("--limit", 120, "seconds until a process is stopped", float)
    options = parser.parse_args(arguments, argparse.Namespace(bbp=None))
    report.print_machine([GACRUX_AS_STATED])
    targets = []
    with tempfile.TemporaryDirectory() as folder:
        timer = _Timer(Path(folder), options)
        targets += _race(timer, options.teams) if "race" in options.parts else ()
        targets += _growth(timer, sorted(options.growth)) if "growth" in options.parts else ()
        targets += _hard(timer, options.group, options.seed) if "hard" in options.parts else ()
    return report.print_targets(targets)


if __name__ == "__main__":
    sys.exit(main())
