"""Pair fresh random events, and compare every round with other engines: pairs and colours.

Exits 1 if a peer differs in any round or leaves one unanswered. The peers have faults too, so each
difference is put to the literal reference.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import engines, report
from benchmarks.engines import DEAD_END, Answer, Engine
from benchmarks.options import Parser
from tests.events import pair_literally, positions
from tests.pairing import literal_dutch_2017
from upfloat import formats
from upfloat.errors import NoLegalPairingError
from upfloat.model import Pairing, Scoring, Tournament
from upfloat.systems import pair

# Small fields are where the criteria collide. The seed picks the range of sizes.
FIELDS = (*[(4, 12)] * 14, *[(13, 24)] * 4, (25, 45), (46, 80))
REFERENCE_SECONDS = 10
SAME, DIFFERENT, UNANSWERED = "Identical", "Different", "Unanswered"


class Difference(NamedTuple):
    name: str
    peer: str
    what: str
    reference_sides_with: str
    trf: str


class Findings(NamedTuple):
    covered: Counter[str]
    verdicts: Counter[tuple[str, str]]
    differences: list[Difference]


class Study(NamedTuple):
    """What differs from one pairing system to another."""

    positions: Callable[[int, Callable[[Tournament], Pairing]], Iterator[Tournament]]
    """A seed's event before each round. It may be paired with the function given."""
    pair_literally: Callable[[Tournament], Pairing]
    features: Callable[[Tournament, Answer], Iterator[str]]
    system: str | None = None
    file_format: str = "trf"
    """What the peers can read."""


def compare_event(study: Study, seed: int, peers: list[Engine], plant: bool = False) -> Findings:
    found = Findings(Counter(Events=1), Counter(), [])
    pair_once = lru_cache(1)(pair)
    with tempfile.TemporaryDirectory() as folder:
        for position in study.positions(seed, pair_once):
            name = f"seed-{seed}-round-{position.rounds_paired + 1}"
            try:
                pairing = with_fault(pair_once(position)) if plant else pair_once(position)
            except NoLegalPairingError:
                pairing = None
            except Exception as error:
                error.add_note(f"while pairing {name}")
                raise
            ours = engines.answer_of(position.entrants, pairing)
            found.covered.update(study.features(position, ours))
            put_to_peers(study, position, ours, peers, found, Path(folder, f"{name}.trf"))
    return found


def put_to_peers(
    study: Study,
    position: Tournament,
    ours: Answer,
    peers: list[Engine],
    found: Findings,
    trf: Path,
) -> None:
    """Add their verdicts on one position, which goes by the name of `trf`, to what is found."""
    trf.write_bytes((text := formats.dumps(position, study.file_format)).encode())
    for peer in peers:
        verdict, what, side = _judge(study, position, ours, peer, trf)
        found.verdicts[peer.name, verdict] += 1
        if verdict != SAME:
            found.differences.append(Difference(trf.stem, peer.name, what, side, text))


def with_fault(pairing: Pairing) -> Pairing:
    swapped = [b._replace(white=b.black, black=b.white) for b in pairing.boards[-1:]]
    return pairing._replace(boards=(*pairing.boards[:-1], *swapped))


def _judge(
    study: Study, position: Tournament, ours: Answer, peer: Engine, trf: Path
) -> tuple[str, str, str]:
    try:
        theirs = engines.ask(peer, trf, position.rounds_paired + 1)
    except engines.NoAnswerError as error:
        return UNANSWERED, str(error).replace("|", "/"), "not asked"
    if theirs == ours:
        return SAME, "", ""
    what = f"{_show(ours, theirs)} against {_show(theirs, ours)}"
    sides = {ours: "Upfloat", theirs: peer.name, None: "unknown: too large"}
    return DIFFERENT, what, sides.get(_reference(study, position), "neither")


def _reference(study: Study, position: Tournament) -> Answer | None:
    try:
        with engines.time_limit(REFERENCE_SECONDS):
            return engines.answer_of(position.entrants, study.pair_literally(position))
    except NoLegalPairingError:
        return DEAD_END
    except TimeoutError:
        return None


def _show(answer: Answer, other: Answer) -> str:
    if answer == DEAD_END:
        return "no pairing"
    pairs = [f"{white}-{black or 'bye'}" for white, black in sorted(answer - other)]
    return " ".join(pairs[:6]) + (" ..." if len(pairs) > 6 else "")


def _positions(
    seed: int, pair: Callable[[Tournament], Pairing], system: str | None = None
) -> Iterator[Tournament]:
    fewest, most = FIELDS[seed % len(FIELDS)]
    return positions(seed, most, pair, fewest_players=fewest, portable=True, system=system)


def features(position: Tournament, ours: Answer) -> Iterator[str]:
    number, who = position.rounds_paired + 1, position.entrant
    games = [game for held in position.rounds for game in held.games]
    features = {
        "Rounds": True,
        f"Rounds of over 24 {who}s": len(position.players) > 24,
        f"Rounds of over 60 {who}s": len(position.players) > 60,
        "Last rounds": number == position.total_rounds,
        "Rounds with no legal pairing": ours == DEAD_END,
        "Rounds with a pairing-allocated bye": any(black == 0 for _, black in ours),
        f"Rounds with absent {who}s": len(position.to_be_paired(number)) < len(position.players),
        "Rounds after a forfeit": any(game.result.is_forfeit for game in games),
        "Rounds of events with Baku acceleration": position.acceleration,
        "Rounds of events with other acceleration": position.virtual_points,
        "Rounds with forbidden pairs": any(group.holds_in(number) for group in position.forbidden),
        "Rounds with other scoring": who == "player" and position.scoring != Scoring(),
    }
    return (feature for feature, present in features.items() if present)


DUTCH = Study(_positions, pair_literally, features)
DUTCH_2017 = Study(
    partial(_positions, system="dutch-2017"),
    partial(pair_literally, reference=literal_dutch_2017.pair),
    features,
    "dutch-2017",
    "trf16",
)


def _compare_all(
    compare: Callable[[int], Findings], options: argparse.Namespace
) -> Iterator[Findings]:
    seeds = range(options.seed, options.seed + options.events)
    if options.jobs == 1:
        yield from map(compare, seeds)
    else:
        with ProcessPoolExecutor(options.jobs) as pool:
            yield from pool.map(compare, seeds, chunksize=1 + options.events // 1000)


def _print(found: Findings, peers: list[Engine], options: argparse.Namespace) -> None:
    verdicts = SAME, DIFFERENT, UNANSWERED
    report.print_machine(peers)
    report.print_table(
        "Positions",
        ("Kind", "Count"),
        [(kind, f"{count:,}") for kind, count in found.covered.most_common()],
        f"Seeds {options.seed} to {options.seed + options.events - 1}.",
    )
    report.print_table(
        "Rounds compared",
        ("Peer", *verdicts),
        [(peer.name, *(f"{found.verdicts[peer.name, v]:,}" for v in verdicts)) for peer in peers],
    )
    if found.differences:
        report.print_table(
            "Differences",
            ("Position", "Peer", "Upfloat against the peer", "The literal reference sides with"),
            [difference[:4] for difference in found.differences],
        )


def add_options(parser: Parser, events: int) -> None:
    parser.events(events)
    parser.number("--jobs", 1, "processes to run at once")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save differing positions here")
    parser.add_argument(
        "--plant", action="store_true", help="swap our last board's colours, to see the check fail"
    )


def run(
    study: Study,
    peers: list[Engine],
    options: argparse.Namespace,
    compare: Callable[..., Findings] = compare_event,
) -> int:
    """Returns the exit code."""
    of_seed = partial(compare, study, peers=peers, plant=options.plant)
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)

    total = Findings(Counter(), Counter(), [])
    for done, found in enumerate(_compare_all(of_seed, options), 1):
        total.covered.update(found.covered)
        total.verdicts.update(found.verdicts)
        total.differences.extend(found.differences)
        for difference in found.differences if options.keep else ():
            (options.keep / f"{difference.name}.trf").write_bytes(difference.trf.encode())
        if done % 50 == 0:
            report.progress(f"{done} of {options.events} events, {len(total.differences)} findings")
    _print(total, peers, options)
    return int(bool(total.differences))


def main(arguments: list[str] | None = None) -> int:
    parser = Parser("conformance", __doc__)
    add_options(parser, events=2000)
    engines.add_peer_option(parser)
    options = parser.parse_args(arguments)
    return run(DUTCH, engines.peers_of(options), options)


if __name__ == "__main__":
    sys.exit(main())
