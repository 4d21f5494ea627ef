"""Markdown for standard output, and progress for standard error."""

import os
import platform
import subprocess
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from benchmarks.engines import GACRUX, Engine


class Target(NamedTuple):
    what: str
    measured: float
    bound: float
    unit: str
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.measured >= self.bound if self.at_least else self.measured <= self.bound

    def row(self) -> list[str]:
        gap = figure(abs(self.measured - self.bound)) + self.unit
        return [
            self.what,
            f"{'at least' if self.at_least else 'at most'} {figure(self.bound)}{self.unit}",
            figure(self.measured) + self.unit,
            "met" if self.met else f"**missed** by {gap}",
        ]


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 2):.3g}"


def milliseconds(seconds: float, lower_bound: bool = False) -> str:
    return ("> " if lower_bound else "") + figure(seconds * 1000)


def megabytes(size: int) -> str:
    return figure(size / 1e6)


def print_table(
    title: str, heads: Sequence[str], rows: Iterable[Sequence[object]], note: str = ""
) -> None:
    print(f"## {title}\n")
    if note:
        print(f"{note}\n")
    for row in (heads, ["---"] * len(heads), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)


def print_targets(targets: Sequence[Target]) -> int:
    """Returns the exit code."""
    print_table("Targets", ("Measure", "Target", "Found", "Verdict"), map(Target.row, targets))
    return int(not all(target.met for target in targets))


def print_machine(peers: Iterable[Engine]) -> None:
    rows = [
        ("Processor", f"{_processor()}, {os.cpu_count()} cores"),
        ("Load average at the start", f"{os.getloadavg()[0]:.2f}"),
        ("System", f"{platform.system()} {platform.machine()}"),
        ("Python", f"{platform.python_implementation()} {platform.python_version()}"),
        ("Upfloat", version("upfloat")),
        *((peer.name, _version(peer)) for peer in peers),
    ]
    print_table("Machine", ("Part", "Version"), rows)


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or "unknown")


def _version(peer: Engine) -> str:
    if peer.name == GACRUX.name:
        return version("gacrux")
    banner = subprocess.run(peer.command[:1], capture_output=True, text=True).stdout
    return banner.rpartition(" - ")[2].partition(" (")[0]
