"""Hunt for the rounds that Upfloat is slowest to pair, and run the peers on the worst.

With --hunt-only, which needs no peer, it can hunt under every Swiss system.
Exits 1 if one is slower than the faster peer by more than Upfloat's start-up, or with --hunt-only
if one of 9,999 players takes over 10 times as long as the mean round of an ordinary open.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks import engines, report, stopwatch
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, milliseconds
from benchmarks.stopwatch import START_UP, Measurement, Stopwatch, timed_pair
from upfloat import formats
from upfloat.analysis.simulate import Chances, random_players, with_absences, with_random_results
from upfloat.analysis.simulate.teams import with_rosters
from upfloat.model import Forbidden, Scoring, TeamRules, Tournament
from upfloat.model.matches import games_a_match
from upfloat.model.system import SYSTEMS


class Kind(NamedTuple):
    name: str
    chances: Chances = Chances()
    rounds: int = 9
    clubs: tuple[float, ...] = ()
    """Each club's share of the field. Its members may not meet."""
    acceleration: str | None = None
    each_round_as_last: bool = False
    sizes: tuple[int, ...] = ()
    """If the kind has sizes of its own."""
    scoring: Scoring = Scoring()
    is_rated: bool = True
    as_teammates: bool = False
    """Whether US Chess keeps the clubs apart as teammates, which they may be at a last resort."""


_MOST_TEAMS, _MOST_PLAYERS = 999, 9999  # that a TRF holds
_MOST_OVER_ORDINARY = 10
_ALL_PRESENT = Chances(forfeit=0, half_point_bye=0, zero_point_bye=0, withdrawal=0)
_WHITE_WINS = Chances(draw=0.05, white_advantage=1500)
KINDS = (
    Kind("no draws", _ALL_PRESENT._replace(draw=0)),
    Kind("very few draws", _ALL_PRESENT._replace(draw=0.01)),
    Kind("many draws", Chances(draw=1)),
    Kind("many forfeits", Chances(forfeit=0.3, half_point_bye=0.1, zero_point_bye=0.05)),
    Kind("all draws", _ALL_PRESENT._replace(draw=1, white_advantage=0), is_rated=False),
    Kind("all forfeits", _ALL_PRESENT._replace(forfeit=1)),
    Kind("unrated", is_rated=False),
    Kind("three for a win", scoring=Scoring(3, 1, 0)),
    Kind("many scores", scoring=Scoring(1, "0.41", "0.03", black_win="1.107", black_draw="0.6")),
    Kind("small clubs", clubs=(0.002,) * 500),
    Kind("ten clubs", clubs=(0.1,) * 10),
    Kind("three clubs", clubs=(1 / 3,) * 3),
    Kind("two clubs", _ALL_PRESENT, clubs=(0.5, 0.5)),
    Kind("a club of nearly half", clubs=(0.45,)),
    Kind("a club of over half", clubs=(0.6,)),
    Kind("a school of over half", clubs=(0.6,), as_teammates=True),
    Kind("lopsided colours", _WHITE_WINS),
    Kind("acceleration", acceleration="baku"),
    Kind("20 rounds", rounds=20),
    Kind("last rounds", _WHITE_WINS._replace(white_advantage=400), each_round_as_last=True),
    Kind("tight", rounds=30, sizes=(10, 15, 24, 31)),
)

SWISS = [
    name
    for name, it in SYSTEMS.items()
    if it.is_swiss and name not in ("dutch-2026", "olympiad-2022")
]


class Cliff(NamedTuple):
    kind: str
    position: Tournament
    seconds: float
    stopped: bool

    def cells(self) -> list[object]:
        position = self.position
        round_ = f"{position.rounds_paired + 1} of {position.total_rounds}"
        return [self.kind, f"{len(position.entrants.players):,}", round_]


def entry_list(kind: Kind, size: int, rng: Random, system: str = "dutch") -> Tournament:
    size = min(size, _MOST_TEAMS) if SYSTEMS[system].for_teams else size
    players = random_players(size, rng)
    shuffled = sorted((player.id for player in players), key=lambda _: rng.random())
    edges = [round(size * sum(kind.clubs[:n])) for n in range(len(kind.clubs) + 1)]
    clubs = [sorted(shuffled[start:end]) for start, end in pairwise(edges)]
    if not kind.is_rated:
        players = [player._replace(rating=None) for player in players]
    has_teammates = kind.as_teammates and SYSTEMS[system].is_us_chess
    if has_teammates:
        schools = {member: f"School {club[0]}" for club in clubs for member in club}
        players, clubs = (
            [player._replace(club=schools.get(player.id, "")) for player in players],
            [],
        )
    event = Tournament(
        players,
        name=kind.name,
        system=system,
        total_rounds=min(kind.rounds, size - 1) * games_a_match(system),
        initial_colour="white",
        scoring=kind.scoring,
        acceleration=kind.acceleration if SYSTEMS[system].accelerates else None,
        forbidden=[Forbidden(tuple(club)) for club in clubs if len(club) > 1],
    )
    if has_teammates:
        event = event.with_options(teammates="never")
    return with_rosters(event, TeamRules(boards=1), rng) if SYSTEMS[system].for_teams else event


def _rounds(kind: Kind, size: int, seed: int, limit: float, system: str) -> Iterator[Cliff]:
    rng = Random(seed)
    event = entry_list(kind, size, rng, system)
    for number in range(1, event.total_rounds + 1):
        event = with_absences(event, kind.chances, rng)
        last = event.replace(total_rounds=number + -number % games_a_match(system))
        as_last = [last] if kind.each_round_as_last else []
        for position in (*as_last, event):
            try:
                with engines.time_limit(limit):
                    seconds, pairing = timed_pair(position)
            except TimeoutError:
                yield Cliff(kind.name, position, limit, stopped=True)
                return
            if seconds < 0.05:  # or the slowest would be whichever was interrupted
                seconds = min(seconds, timed_pair(position)[0])
            if position is not event or not as_last:
                yield Cliff(kind.name, position, seconds, stopped=False)
        if pairing is None:
            return
        event = with_random_results(event.with_pairing(pairing), kind.chances, rng)


def hunt(options: argparse.Namespace, system: str = "dutch") -> Iterator[Cliff]:
    """The slowest round of each kind and size, by the time of the library call."""
    for kind in KINDS:
        if options.kinds and _slug(kind.name) not in options.kinds:
            continue
        for size in kind.sizes or options.cliff_sizes:
            report.progress(f"hunting: {system}, {kind.name}, {size:,} players")
            seeds = range(options.seed, options.seed + max(1, options.effort // size))
            rounds = (
                each for seed in seeds for each in _rounds(kind, size, seed, options.limit, system)
            )
            worst = max(rounds, key=lambda cliff: cliff.seconds)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                name = f"{system}-{_slug(kind.name)}-{size}.trf"
                formats.write(worst.position, options.keep / name)
            yield worst


def _slug(name: str) -> str:
    return name.replace(" ", "-")


def excess(found: Measurement) -> float:
    """Seconds by which Upfloat's whole process is behind the faster peer's plus our start-up."""
    return found.ours.seconds - found.faster_peer.seconds - found.processes[START_UP].seconds


def compare(watch: Stopwatch, options: argparse.Namespace) -> list[Target]:
    """Print the worst rounds beside the peers' times."""
    names = [engines.UPFLOAT.name, START_UP, *(peer.name for peer in watch.peers)]
    rows, excesses, call_excesses, disputes = [], [], [], 0
    for cliff in hunt(options):
        if cliff.stopped:
            rows.append([*cliff.cells(), milliseconds(cliff.seconds, True), *"-" * len(names)])
            rows[-1] += ["-", "**stopped**"]
            excesses.append(cliff.seconds)
            call_excesses.append(cliff.seconds)
            continue
        found = watch.measure(cliff.position, watch.peers, only_to_beat_us=True)
        times = [found.processes[name] for name in names]
        behind = excess(found)
        excesses.append(behind)
        call_excesses.append(behind - found.ours.seconds + found.library)
        disputes += bool(found.differed)
        rows.append(
            [
                *cliff.cells(),
                milliseconds(found.library),
                *(milliseconds(time.seconds, time.lower_bound) for time in times),
                found.agreement,
                f"**missed** by {milliseconds(behind)} ms" if behind > 0 else "met",
            ]
        )
    report.print_table(
        "The slowest rounds found",
        ("Kind", "Players", "Round", "Library call", *names, "Answers", "No cliff"),
        rows,
        "Milliseconds. Start-up is Upfloat's whole process on a file of two players. "
        "A peer marked > was stopped, being already slower than Upfloat or the other peer.",
    )
    beyond = "beyond the faster peer plus our start-up"
    return [
        Target(f"Slowest rounds: whole process {beyond}", max(excesses) * 1000, 0, " ms"),
        Target(f"Slowest rounds: library call {beyond}", max(call_excesses) * 1000, 0, " ms"),
        Target("Slowest rounds: answers that differ", disputes, 0, ""),
    ]


def against_ordinary(options: argparse.Namespace) -> list[Target]:
    """Print each system's worst rounds, also as multiples of its ordinary round of that size."""

    @cache
    def ordinary(system: str, size: int) -> float:
        rounds = _rounds(Kind("ordinary"), size, options.seed, options.limit, system)
        return mean(each.seconds for each in rounds)

    rows, targets = [], []
    for system in options.systems:
        for cliff in hunt(options, system):
            size = len(cliff.position.entrants.players)
            ratio = cliff.seconds / ordinary(system, size)
            time = milliseconds(cliff.seconds, cliff.stopped)
            rows.append([system, *cliff.cells(), time, f"{report.figure(ratio)}×"])
            if size >= _MOST_PLAYERS:
                what = f"{system}, {cliff.kind}, {size:,} players: over an ordinary round"
                targets.append(Target(what, ratio, _MOST_OVER_ORDINARY, "×"))
    report.print_table(
        "The slowest rounds found",
        ("System", "Kind", "Players", "Round", "Library call, ms", "Over an ordinary round"),
        rows,
    )
    return targets


def add_options(parser: Parser) -> None:
    slugs = [_slug(kind.name) for kind in KINDS]
    about = f"of the hunt for slow rounds: {', '.join(slugs)}"
    parser.add_argument("--kinds", nargs="+", choices=slugs, metavar="KIND", help=about)
    parser.number("--cliff-sizes", [40, 151, 1000], kind=field_size, nargs="+")
    parser.number("--effort", 300, "of each kind and size, play events with N players in all")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the slowest rounds here")


def main(arguments: list[str] | None = None) -> int:
    parser = Parser("cliffs", __doc__)
    parser.add_argument("--hunt-only", action="store_true", help="time the library call alone")
    parser.add_argument(
        "--systems", nargs="+", choices=SWISS, default=SWISS, help="with --hunt-only; default: all"
    )
    stopwatch.add_options(parser)
    add_options(parser)
    options = parser.parse_args(arguments)
    if options.hunt_only:
        targets = against_ordinary(options)
        return report.print_targets(targets) if targets else 0
    report.print_machine(engines.peers_of(options))
    with tempfile.TemporaryDirectory() as folder:
        return report.print_targets(compare(Stopwatch(Path(folder), options), options))


if __name__ == "__main__":
    sys.exit(main())
