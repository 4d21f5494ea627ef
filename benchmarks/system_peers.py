"""Pair fresh random events by Dutch 2017 and Dubov, and compare every round with a peer.

Exits 1 if a peer differs in any round. The Dubov events have no forfeits and no absences, after
which py4swiss departs from the rules or from our reading.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import engines, report
from benchmarks.options import Parser
from tests.events import positions
from upfloat import Scoring, formats, pair, simulate
from upfloat.model import Tournament

_ALL_PLAY = dict.fromkeys(("forfeits", "withdrawals", "late_entries", "unusual_results"), 0)
_ALL_PLAY |= dict.fromkeys(("half_point_byes", "zero_point_byes", "full_point_byes"), 0)


def _positions(system: str, seed: int) -> Iterator[Tournament]:
    if system == "dutch-2017":
        yield from positions(seed, 40, pair, fewest_players=4, portable=True, system=system)
        return
    plain = {"scoring": Scoring(), "acceleration": "none", "tiebreaks": [], "unrated_games": 0}
    event = simulate(15 + seed % 30, None, seed, system=system, **plain, **_ALL_PLAY)
    yield from (event.before_round(number) for number in range(1, event.rounds_paired + 1))


def _compare(system: str, peer: engines.Engine, seeds: range, trf: Path) -> tuple[int, list[str]]:
    """The number of rounds, and those that differ."""
    rounds, different = 0, []
    for seed in seeds:
        report.progress(f"{system}, seed {seed}")
        for position in _positions(system, seed):
            rounds, number = rounds + 1, position.rounds_paired + 1
            formats.write(position, trf, "trf16")
            ours = engines.answer_of(position, engines.pair_or_none(position))
            if engines.ask(peer, trf, number) != ours:
                different.append(f"seed {seed}, round {number}")
    return rounds, different


def main(arguments: list[str] | None = None) -> int:
    parser = Parser("system_peers", __doc__)
    parser.events(50)
    engines.add_system_peer_options(parser)
    options = parser.parse_args(arguments)
    if not (options.bbp5 or options.py4swiss):
        parser.error("name a peer")
    seeds = range(options.seed, options.seed + options.events)
    with tempfile.TemporaryDirectory() as folder:
        found = [
            (system, peer.name, *_compare(system, peer, seeds, Path(folder, "position.trf")))
            for system in ("dutch-2017", "dubov")
            for peer in engines.peers_for(system, options)
        ]
    rows = [(*row[:3], "; ".join(row[3]) or "none") for row in found]
    report.print_table("Rounds compared", ("System", "Peer", "Rounds", "Different"), rows)
    return int(any(row[3] for row in found))


if __name__ == "__main__":
    sys.exit(main())
