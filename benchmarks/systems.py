"""Time each individual FIDE system beside our Dutch 2026, and beside the peers that have it.

Exits 1 if a target is missed.
"""

import argparse
import resource
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import engines, report, stopwatch
from benchmarks.engines import Engine, NoAnswerError
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure, milliseconds
from benchmarks.stopwatch import Stopwatch
from upfloat import formats, simulate
from upfloat.model import Bye, ByeKind, Tournament
from upfloat.model.matches import games_a_match

DUTCH = "dutch-2026"
SYSTEMS = ("dutch-2017", "dutch-2012", "burstein", "dubov", "lim", "double-swiss")
_JUDGED_AT = 1000
_PEERS_MEMORY = 8 << 30  # bytes, so that a peer's table of all pairs cannot stall the machine


def _positions(system: str, size: int, options: argparse.Namespace) -> list[Tournament]:
    """An ordinary open before each round that needs pairing."""
    report.progress(f"{system}, {size:,} players")
    event = simulate(size, min(options.rounds, size // 3), options.seed, system=system)
    numbers = range(1, event.rounds_paired + 1, games_a_match(system))
    return [event.before_round(number) for number in numbers]


def _without_blanks(position: Tournament) -> Tournament:
    """py4swiss cannot read an absence that is left blank."""
    rounds = list(position.rounds)
    for number in range(1, position.rounds_paired + 1):
        absent = [Bye(player.id, ByeKind.ZERO_POINT) for player in position.unlisted(number)]
        rounds[number - 1] = rounds[number - 1].replace(byes=(*rounds[number - 1].byes, *absent))
    return position.replace(rounds=rounds)


class _Race:
    """One round, from the same file, as whole processes."""

    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self._environment = Stopwatch(folder, options).environment
        self._number, self._answer = 0, None
        self._trf, self._options = folder / "position.trf", options

    def ours(self, system: str, position: Tournament) -> float:
        self._trf.write_bytes(formats.dumps(_without_blanks(position), "trf16").encode())
        self._number = position.rounds_paired + 1
        runs = [self._run(engines.upfloat(system)) for _ in range(self._options.repeats)]
        self._answer = runs[0][1]
        return median(run.seconds for run, _ in runs)

    def peer(self, engine: Engine) -> tuple[float, bool, str]:
        """Its seconds, whether they are a lower bound, and what came of it."""
        try:
            run, answer = self._run(engine)
        except NoAnswerError as error:
            report.progress(str(error))
            return 0, False, "failed"
        if run.stopped:
            return run.seconds, True, "stopped"
        return run.seconds, False, "the same" if answer == self._answer else "another"

    def _run(self, engine: Engine) -> tuple[engines.Run, engines.Answer | None]:
        return engines.run(engine, self._trf, self._number, self._options.limit, self._environment)


def _size(size: int, race: _Race, options: argparse.Namespace) -> list[Target]:
    opens = {system: _positions(system, size, options) for system in (DUTCH, *options.systems)}
    calls = stopwatch.mean_calls(opens.values(), options.repeats if size <= _JUDGED_AT else 1)
    library = dict(zip(opens, calls, strict=True))
    rows, targets = [], []
    for system, positions in opens.items():
        ours, ratio = race.ours(system, positions[-3:][0]), library[system] / library[DUTCH]
        own = [system, milliseconds(library[system]), figure(ratio), milliseconds(ours)]
        peers = engines.peers_for(system, options)
        rows += [] if peers else [[*own, "", "", "", ""]]
        if size == _JUDGED_AT and system != DUTCH:
            targets.append(Target(f"{system}: library call over {DUTCH}", ratio, 5, "×"))
        for peer in peers:
            report.progress(f"{system}, {size:,} players: {peer.name}")
            seconds, at_least, outcome = race.peer(peer)
            shown = [milliseconds(seconds, at_least), "> " * at_least + figure(seconds / ours)]
            rows.append([*own, peer.name, *(shown if seconds else ["", ""]), outcome])
            own = [""] * len(own)
            if size == _JUDGED_AT and seconds:
                what = f"{system}: {peer.name} over whole process"
                targets.append(Target(what, seconds / ours, 20, "×", at_least=True))
    heads = ("System", "Library call", "Over Dutch", "Process", "Peer", "Its process", "Over ours")
    report.print_table(
        f"{size:,} players",
        (*heads, "Its answer"),
        rows,
        "Milliseconds. The library call is the mean round's, the processes the third from last's.",
    )
    return targets


def main(arguments: list[str] | None = None) -> int:
    parser = Parser("systems", __doc__)
    parser.add_argument(
        "--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS, help="default: all"
    )
    parser.number("--sizes", [100, 1000, 9999], kind=field_size, nargs="+")
    parser.number("--rounds", 9)
    parser.seed()
    parser.number("--repeats", 5, "runs behind each median")
    parser.number("--limit", 120, "seconds until a peer is stopped", float)
    engines.add_system_peer_options(parser)
    options = parser.parse_args(arguments, argparse.Namespace(bbp=None))
    report.print_machine([])
    with tempfile.TemporaryDirectory() as folder:
        race = _Race(Path(folder), options)
        found = [target for size in options.sizes for target in _size(size, race, options)]
    return report.print_targets(found)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (_PEERS_MEMORY, _PEERS_MEMORY))
    sys.exit(main())
