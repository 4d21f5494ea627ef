"""Count the play-outs a second of the forecast command, on one core and on all.

Exits 1 if the two answers differ.
"""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import upfloat
from benchmarks import engines, report
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure
from upfloat.desk.processes import cores


def timed(event: Path, runs: int, jobs: int) -> tuple[float, str]:
    answer = event.with_name("answer.json")
    words = ("forecast", event, "--runs", runs, "--jobs", jobs, "-o", answer)
    return engines.completed([engines.PROGRAM, *words]).seconds, answer.read_text("utf-8")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("forecast", __doc__)
    parser.number("--players", 100, kind=field_size)
    parser.number("--rounds", 9)
    parser.number("--runs", 100, "of the whole event")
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
    report.print_table(
        f"Forecast of a Dutch open: {options.players:,} players, {options.rounds} rounds",
        ("Rounds left", "Runs", "One core", f"{cores()} cores"),
        rows,
        "Play-outs a second, of the whole process with its start-up.",
    )
    return report.print_targets([Target("Answers that change with the cores", unlike, 0, "")])


if __name__ == "__main__":
    sys.exit(main())
