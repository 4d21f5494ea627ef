"""Pair fresh random events by the Dubov system, and compare every round with py4swiss.

Exits 1 if any round differs. The events have no forfeits and no absences, after which
py4swiss departs from the rules or from our reading.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import engines, report
from benchmarks.options import Parser
from upfloat import Scoring, formats, simulate
from upfloat.model import Tournament

_ALL_PLAY = dict.fromkeys(("forfeits", "withdrawals", "late_entries", "unusual_results"), 0)
_ALL_PLAY |= dict.fromkeys(("half_point_byes", "zero_point_byes", "full_point_byes"), 0)


def _positions(seed: int) -> Iterator[Tournament]:
    plain = {"scoring": Scoring(), "acceleration": "none", "tiebreaks": [], "unrated_games": 0}
    event = simulate(15 + seed % 30, None, seed, system="dubov", **plain, **_ALL_PLAY)
    yield from (event.before_round(number) for number in range(1, event.rounds_paired + 1))


def _compare(peer: engines.Engine, seeds: range, trf: Path) -> tuple[int, list[str]]:
    """The number of rounds, and those that differ."""
    rounds, different = 0, []
    for seed in seeds:
        report.progress(f"Seed {seed}")
        for position in _positions(seed):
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
    if not (peers := engines.peers_for("dubov", options)):
        parser.error("give --py4swiss")
    seeds = range(options.seed, options.seed + options.events)
    with tempfile.TemporaryDirectory() as folder:
        rounds, different = _compare(peers[0], seeds, Path(folder, "position.trf"))
    row = peers[0].name, rounds, "; ".join(different) or "none"
    report.print_table("Rounds compared", ("Peer", "Rounds", "Different"), [row])
    return int(bool(different))


if __name__ == "__main__":
    sys.exit(main())
