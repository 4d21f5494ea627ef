"""Time every engine on one position, in turns, so that a busy moment slows them all alike."""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from benchmarks import engines
from benchmarks.engines import UPFLOAT, Engine, Run
from benchmarks.options import Parser
from upfloat import formats
from upfloat.model import Pairing, Player, Tournament

BARE_PYTHON, START_UP = "python -c pass", "start-up"
WORTH_REPEATING = 1.0
"""Seconds. A longer run has averaged out the noise by itself."""


class Time(NamedTuple):
    seconds: float
    peak_bytes: int = 0
    lower_bound: bool = False


class Measurement(NamedTuple):
    library: float
    processes: dict[str, Time]
    """By the engine's name, and BARE_PYTHON and START_UP."""
    faster_peer: Time | None
    agreed: list[str]
    differed: list[str]

    @property
    def ours(self) -> Time:
        return self.processes[UPFLOAT.name]

    @property
    def agreement(self) -> str:
        if self.differed:
            return f"**not as {' or '.join(self.differed)}**"
        peers = [name for name in self.agreed if name != UPFLOAT.name]
        return f"as {' and '.join(peers)}" if peers else "no peer finished"


def add_options(parser: Parser) -> None:
    engines.add_peer_option(parser)
    parser.seed()
    parser.number("--repeats", 5, "runs behind each median")
    parser.number("--limit", 60, "seconds on one round until any engine is stopped", float)
    parser.number("--patience", 1, "seconds until a peer too slow to matter is stopped", float)


def percentile_95(seconds: Sequence[float]) -> float:
    return sorted(seconds)[ceil(0.95 * len(seconds)) - 1]


def timed_pair(position: Tournament) -> tuple[float, Pairing | None]:
    start = time.perf_counter()
    pairing = engines.pair_or_none(position)
    return time.perf_counter() - start, pairing


def mean_calls(events: Iterable[Sequence[Tournament]], repeats: int) -> list[float]:
    """Of each event's positions. The calls are interleaved, so that noise hits all alike."""
    rounds = []
    for positions in zip(*events, strict=False):
        runs = [[timed_pair(position)[0] for position in positions] for _ in range(repeats)]
        rounds.append([median(times) for times in zip(*runs, strict=True)])
    return [mean(times) for times in zip(*rounds, strict=True)]


class Stopwatch:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.peers = engines.peers_of(options)
        self._options = options
        self._trf = folder / "position.trf"
        self._smallest = folder / "smallest.trf"
        self.environment = engines.cached_in(folder)
        two = Tournament([Player(1, "A"), Player(2, "B")], total_rounds=1, initial_colour="white")
        formats.write(two, self._smallest)
        for engine in (UPFLOAT, *self.peers):
            engines.run(engine, self._smallest, 1, 600, self.environment)
        self.least_peak = engines.launch(["/bin/sh", "-c", ":"], 600).peak_bytes

    def measure(
        self, position: Tournament, peers: Sequence[Engine], *, only_to_beat_us: bool = False
    ) -> Measurement:
        """Medians of whole processes and of the library call, all from the same file.

        A peer is stopped once it is slower than the one before it or, if `only_to_beat_us`, than
        Upfloat.
        """
        formats.write(position, self._trf)
        position = formats.read(self._trf)
        number = position.rounds_paired + 1
        runs: dict[str, list[Run]] = defaultdict(list)
        calls, answers = [], {}
        for turn in range(self._options.repeats):
            if not turn or calls[0] < WORTH_REPEATING:
                seconds, pairing = timed_pair(position)
                calls.append(seconds)
            runs[BARE_PYTHON].append(
                engines.launch([sys.executable, "-c", "pass"], 600, self.environment)
            )
            runs[START_UP].append(engines.run(UPFLOAT, self._smallest, 1, 600, self.environment)[0])
            rivals = [UPFLOAT, *peers] if only_to_beat_us else peers
            for engine in (UPFLOAT, *peers):
                firsts = [runs[rival.name][0].seconds for rival in rivals if runs[rival.name]]
                if turn and not _worth_repeating(engine, runs[engine.name][0], firsts):
                    continue
                limit = self._options.limit
                if not turn and firsts and engine != UPFLOAT:
                    limit = min(limit, max(self._options.patience, min(firsts)))
                done, answer = engines.run(engine, self._trf, number, limit, self.environment)
                runs[engine.name].append(done)
                if answer is not None:
                    answers[engine.name] = answer
        expected = engines.answer_of(position, pairing)
        times = {name: _median(each) for name, each in runs.items()}
        return Measurement(
            library=median(calls),
            processes=times,
            faster_peer=min((times[peer.name] for peer in peers), default=None),
            agreed=[name for name, answer in answers.items() if answer == expected],
            differed=[name for name, answer in answers.items() if answer != expected],
        )


def _worth_repeating(engine: Engine, first: Run, rivals_firsts: list[float]) -> bool:
    in_the_race = engine == UPFLOAT or first.seconds < 2 * min(rivals_firsts)
    return in_the_race and not first.stopped and first.seconds < WORTH_REPEATING


def _median(runs: list[Run]) -> Time:
    return Time(
        median(run.seconds for run in runs),
        max(run.peak_bytes for run in runs),
        any(run.stopped for run in runs),
    )
