"""Time the library call of two sources of Upfloat in turns, each in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

import upfloat
from upfloat.model import Tournament

_TIME_EACH_FILE = """
import sys, time, upfloat
for path in sys.stdin:
    position = upfloat.read(path.rstrip("\\n"), encoding="utf-8")
    start = time.process_time()
    upfloat.{call}
    print(time.process_time() - start, flush=True)
"""


def _start(source: Path, call: str) -> "subprocess.Popen[str]":
    if not (source / "upfloat").is_dir():  # or the installed one would be timed in its place
        raise SystemExit(f"{source} has no folder upfloat. Give the src folder of a checkout.")
    return subprocess.Popen(
        [sys.executable, "-c", _TIME_EACH_FILE.format(call=call)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(source)},
    )


def _seconds(process: "subprocess.Popen[str]", trf: Path) -> float:
    assert process.stdin
    assert process.stdout
    print(trf, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def mean_calls(
    earlier: Path,
    positions: Sequence[Tournament],
    folder: Path,
    repeats: int,
    call: str = "pair(position)",
) -> tuple[float, float]:
    """Return the seconds of the mean call for the earlier source, and for this one."""
    trf, rounds = folder / "earlier.trf", []
    with _start(earlier, call) as old, _start(Path(upfloat.__file__).parents[1], call) as new:
        for position in positions:
            upfloat.write(position, trf)
            runs = [(_seconds(old, trf), _seconds(new, trf)) for _ in range(repeats)]
            rounds.append([median(times) for times in zip(*runs, strict=True)])
    before, now = (mean(times) for times in zip(*rounds, strict=True))
    return before, now
