"""Time a "why not", the reasons for everyone, and the checker beside Gacrux's.

Exits 1 if a target is missed.
"""

import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import upfloat
from benchmarks import engines, report
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, milliseconds
from benchmarks.standings import open_of
from benchmarks.stopwatch import percentile_95
from upfloat import Tournament

_GACRUX_CHECKER = (*engines.GACRUX.command[:3], "-c", "-m", "dutch", "-dT")


def why_not_seconds(event: Tournament, number: int, rng: Random) -> float:
    """One random question, with the making of the explanation."""
    playing = [player for game in event.round(number).games for player in game[:2]]
    player, other = rng.sample(playing, 2)
    question: dict[str, Any] = rng.choice(
        [{"against": other}] * 3 + [{"colour": "white"}, {"colour": "black"}, {"bye": True}]
    )
    start = time.perf_counter()
    upfloat.explain(event, number).why_not(player, **question)
    return time.perf_counter() - start


def reasons_seconds(event: Tournament, number: int) -> float:
    start = time.perf_counter()
    explanation = upfloat.explain(event, number)
    for player in event.players:
        explanation.reasons(player.id)
    return time.perf_counter() - start


def checkers(event: Tournament, folder: Path, limit: float) -> tuple[float, engines.Run]:
    """The median of our process, and one run of Gacrux's. Both must find nothing wrong."""
    trf, out = folder / "event.trf", folder / "answer.txt"
    environment = engines.cached_in(folder)
    ours = [engines.PROGRAM, "check", str(trf)]
    theirs = [*_GACRUX_CHECKER, "-i", str(trf), "-o", str(out)]
    upfloat.write(upfloat.simulate(6, 1, 1), trf)  # to warm the caches
    for command in (ours, theirs):
        engines.launch(command, 600, environment)
    out.unlink()
    upfloat.write(event, trf)
    runs = [engines.completed(ours, environment) for _ in range(5)]
    report.progress("Waiting for Gacrux's checker")
    peer = engines.launch(theirs, limit, environment)
    if not peer.stopped and not (out.exists() and "Check: True" in out.read_text("latin-1")):
        raise engines.NoAnswerError(f"Gacrux does not pass the event: {peer.said}")
    return median(run.seconds for run in runs), peer


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("explain", __doc__)
    parser.number("--players", 600, "to explain", field_size)
    parser.number("--checked", 1000, "to check", field_size)
    parser.number("--rounds", 9)
    parser.number("--questions", 30, "a round")
    parser.seed()
    parser.number("--limit", 130, "seconds for Gacrux", float)
    options = parser.parse_args(arguments)
    report.print_machine([engines.GACRUX])
    event, rng = open_of(options.players, options), Random(options.seed)
    numbers = range(1, event.rounds_paired + 1)
    asked = [[why_not_seconds(event, n, rng) for _ in range(options.questions)] for n in numbers]
    reasons = [reasons_seconds(event, number) for number in numbers]
    report.print_table(
        f"Explanations for {options.players:,} players",
        ("Round", "Why not, median", "Why not, slowest", "Reasons for everyone"),
        [
            (number, *map(milliseconds, (median(seconds), max(seconds), everyone)))
            for number, seconds, everyone in zip(numbers, asked, reasons, strict=True)
        ],
        "Milliseconds in process, each with the making of the explanation.",
    )
    with tempfile.TemporaryDirectory() as folder:
        ours, peer = checkers(open_of(options.checked, options), Path(folder), options.limit)
    report.print_table(
        "Checking a whole event",
        ("Players", "Upfloat", "Gacrux"),
        [(f"{options.checked:,}", milliseconds(ours), milliseconds(peer.seconds, peer.stopped))],
        "Milliseconds, as whole processes.",
    )
    slow = percentile_95([each for seconds in asked for each in seconds])
    faster = "Checker faster than Gacrux's" + (", which was stopped" if peer.stopped else "")
    return report.print_targets(
        [
            Target("One why not, 95th percentile", 1000 * slow, 200, " ms"),
            Target("Reasons for everyone, slowest round", 1000 * max(reasons), 1000, " ms"),
            Target(faster, peer.seconds / ours, 100, "×", at_least=True),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
