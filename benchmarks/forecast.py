"""Count the play-outs a second of the forecast command, on one core and on all.

With --earlier, also compare the library call with that of another source.
Exits 1 if the answers differ with the cores, or if a target is missed.
"""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import upfloat
from benchmarks import earlier, engines, report
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure
from upfloat.desk.processes import cores


def timed(event: Path, runs: int, jobs: int) -> tuple[float, str]:
    answer = event.with_name("answer.json")
    words = ("forecast", event, "--runs", runs, "--jobs", jobs, "-o", answer)
    return engines.completed([engines.PROGRAM, *words]).seconds, answer.read_text("utf-8")


def against_earlier(folder: Path, options: argparse.Namespace) -> list[Target]:
    """The play-outs a second of this source and of an earlier one, with much and little left."""
    rows, found = [], []
    for players in options.compared:
        event = upfloat.simulate(players, options.rounds, options.seed)
        for left in sorted({options.rounds, min(2, options.rounds), 1}, reverse=True):
            report.progress(f"{players} players, rounds left: {left}")
            position = event.before_round(options.rounds - left + 1)
            runs = options.runs * options.rounds // left
            call = f"forecast(position, runs={runs})"
            before, now = earlier.mean_calls(options.earlier, [position], folder, 3, call)
            rows.append((players, left, figure(runs / before), figure(runs / now)))
            what = f"{players} players, {left} left: play-outs over the earlier source's"
            found.append(Target(what, before / now, 3, "×", True))
    report.print_table(
        "Against the earlier source",
        ("Players", "Rounds left", "Earlier", "Now"),
        rows,
        "Play-outs a second of CPU time, of the library call on one core.",
    )
    return found


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("forecast", __doc__)
    parser.number("--players", 100, kind=field_size)
    parser.number("--rounds", 9)
    parser.number("--runs", 100, "of the whole event")
    parser.number("--compared", [100, 300], "the fields for --earlier", field_size, nargs="+")
    parser.add_argument("--earlier", type=Path, metavar="SRC", help="compare with this source too")
    parser.seed()
    options = parser.parse_args(arguments)
    report.print_machine([])
    event = upfloat.simulate(options.players, options.rounds, options.seed)
    rows, unlike = [], 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.json")
        for left in sorted({options.rounds, 1}, reverse=True):
            report.progress(f"Rounds left: {left}")
            upfloat.write(event.before_round(options.rounds - left + 1), path)
            runs = options.runs * options.rounds // left
            (one, first), (many, second) = (timed(path, runs, jobs) for jobs in (1, cores()))
            rows.append((left, runs, figure(runs / one), figure(runs / many)))
            unlike += first != second
        found = against_earlier(Path(folder), options) if options.earlier else []
    report.print_table(
        f"Forecast of a Dutch open: {options.players:,} players, {options.rounds} rounds",
        ("Rounds left", "Runs", "One core", f"{cores()} cores"),
        rows,
        "Play-outs a second, of the whole process with its start-up.",
    )
    return report.print_targets(
        [Target("Answers that change with the cores", unlike, 0, ""), *found]
    )


if __name__ == "__main__":
    sys.exit(main())
