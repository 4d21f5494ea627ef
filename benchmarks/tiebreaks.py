"""Compare tie-break values and ranks with Gacrux's on seeded events.

Each event is ranked by every descriptor at once, and then by a short list with direct encounter.
Exits 1 if anything differs, other than for the known causes in docs/standings.md.
"""

import json
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import NamedTuple

import upfloat
from benchmarks import engines, report
from benchmarks.options import Parser
from upfloat import Game, NoLegalPairingError, Round, Scoring, Tournament
from upfloat.analysis.simulate import Chances, random_players, with_absences, with_random_results

GACRUX_MODULE = "gacrux.tiebreakchecker"
CUTS = ("", "/C1", "/C2", "/M1", "/M2")
_ANY_EVENT = (
    *("WIN", "WON", "BPG", "BWG", "REP", "STD", "PS", "PS/C1", "PS/C2"),
    *("KS", "KS/L+1", "KS/L-1", "KS/L+2", "KS/L-2"),
    *(f"SB{cut}{forfeits}" for cut in CUTS[:3] for forfeits in ("", "/P")),
    *(f"ARO{cut}" for cut in CUTS),
    *("TPR", "PTP", "APRO", "APPO"),
)
_BUCHHOLZ = ("AOB", *(f"BH{cut}{forfeits}" for cut in CUTS for forfeits in ("", "/P")))
# In Gacrux these can change the values listed after them, so they come last.
_FORE = ("AOB/F", *(f"FB{cut}{forfeits}" for cut in CUTS for forfeits in ("", "/P")))
_DECISIVE = ("TPN", "TPN/R", "RTNG", "RTNG/R")
_SCORINGS = (*[Scoring()] * 5, Scoring(3, 1), Scoring(2, 1), Scoring(pairing_allocated_bye="0.5"))

Answer = dict[int, tuple[int, list[Fraction | None]]]
"""The rank and the values, points first, by pairing number."""


class Case(NamedTuple):
    event: Tournament
    after: int
    edition: str
    unrated: int | None
    lists: tuple[list[str], ...]

    @property
    def kind(self) -> str:
        return f"{self.event.system or 'Swiss'}, {self.edition}"


def case_of(seed: int) -> Case:
    rng = Random(seed)
    mess = rng.choice((0.02, 0.05, 0.1, 0.2))
    chances = Chances(
        draw=rng.choice((0.1, 0.35, 0.8)),
        forfeit=mess,
        half_point_bye=mess / 2,
        zero_point_bye=mess / 2,
        full_point_bye=mess / 8,
        withdrawal=mess / 4,
    )
    swiss = seed % 5 != 4
    event = _swiss(rng, chances) if swiss else _round_robin(rng, chances)
    unrated = rng.choice((None, None, 1400))
    if unrated:
        players = [p._replace(rating=None) if rng.random() < 0.2 else p for p in event.players]
        event = event.replace(players=players)
    plain = [*_ANY_EVENT, *(_BUCHHOLZ if swiss else ())]
    every = rng.sample(plain, len(plain)) + rng.sample(_DECISIVE, len(_DECISIVE))
    short = rng.sample([rng.choice(("DE", "DE", "DE/P")), rng.choice(plain)], 2)
    paired = event.rounds_paired
    return Case(
        event,
        rng.choice((paired, paired, paired, rng.randint(1, paired))),
        rng.choice(("2026", "2026", "2024")),
        unrated,
        (every + list(_FORE if swiss else ()), [*short, rng.choice(("DE", "DE/P"))]),
    )


def _swiss(rng: Random, chances: Chances) -> Tournament:
    size = rng.randint(7, 40)
    rounds = rng.randint(3, min(11, size - 3))
    players = [
        player._replace(first_round=2) if player.id > 2 and rng.random() < 0.05 else player
        for player in random_players(size, rng)
    ]
    event = Tournament(
        players, total_rounds=rounds, scoring=rng.choice(_SCORINGS), initial_colour="white"
    )
    for _ in range(rounds):
        waiting = with_absences(event, chances, rng)
        try:
            event = with_random_results(waiting.with_pairing(upfloat.pair(waiting)), chances, rng)
        except NoLegalPairingError:
            return event.replace(total_rounds=event.rounds_paired)
    return event


def _round_robin(rng: Random, chances: Chances) -> Tournament:
    size, cycles = rng.randint(4, 12), rng.choice((1, 1, 2))
    wheel = size - 1 + size % 2
    event = Tournament(
        random_players(size, rng),
        total_rounds=wheel * cycles,
        system="round-robin",
        scoring=rng.choice(_SCORINGS),
    )
    for turn in range(wheel * cycles):
        pairs = [(turn % wheel + 1, wheel + 1)] if wheel < size else []
        pairs += [
            ((turn + k) % wheel + 1, (turn - k) % wheel + 1) for k in range(1, wheel // 2 + 1)
        ]
        games = [Game(*(pair if turn < wheel else reversed(pair))) for pair in pairs]
        event = with_random_results(
            event.replace(rounds=(*event.rounds, Round(games))), chances, rng
        )
    return event


def gacrux(case: Case, descriptors: Sequence[str], trf: Path, score: str = "PTS") -> Answer:
    out = trf.with_suffix(".answer")
    out.unlink(missing_ok=True)
    options = ["-i", str(trf), "-o", str(out), "-n", str(case.after)]
    options += ["-p" if case.event.spec.is_predetermined else "-s"]
    options += ["-u", str(case.unrated)] if case.unrated else []
    said = engines.run_here(GACRUX_MODULE, [*options, "-t", score, *descriptors])
    if not out.exists():
        raise engines.NoAnswerError(f"Gacrux gave no standings: {said}")
    return read_answer(out)


def read_answer(out: Path) -> Answer:
    answer = json.loads(out.read_text("latin-1"), parse_float=Fraction)
    if not answer.get("tiebreakResult"):
        raise engines.NoAnswerError(f"Gacrux gave no standings: {answer.get('status')}")
    return {
        row["cid"]: (
            row["rank"],
            [None if v is None else Fraction(v) for v in row["tiebreakScore"]],
        )
        for row in answer["tiebreakResult"]["competitors"]
    }


def dated_file(case: Case, folder: Path) -> Path:
    """Both programs read the same file, whose date chooses the edition."""
    trf = folder / "event.trf"
    date = {"2026": "2026/06/01", "2024": "2025/06/01"}[case.edition]
    upfloat.write(case.event.replace(details=upfloat.Details(start_date=date)), trf)
    return trf


def differences(case: Case, folder: Path, compared: Counter[str]) -> Iterator[str]:
    trf = dated_file(case, folder)
    event = upfloat.read(trf)
    for descriptors in case.lists:
        theirs = gacrux(case, descriptors, trf)
        found = []
        for row in upfloat.standings(event, descriptors, after=case.after, unrated=case.unrated):
            number = event.number(row.player.id)
            rank, values = theirs[number]
            names = ("rank", "PTS", *descriptors)
            ours = (row.rank, row.points, *row.values)
            compared.update(ranks=1, values=len(values))
            for name, mine, other in zip(names, ours, (rank, *values), strict=True):
                if _as_gacrux_rounds(name, mine, case.after) != other:
                    found.append(f"{name} of player {number} is {mine}, and for Gacrux {other}")
        found = without_forfeit_wins(case, found, compared)
        if _is_koya_limit(case, found):
            compared.update(koya=len(found))
        else:
            yield from found


def without_forfeit_wins(case: Case, found: list[str], compared: Counter[str]) -> list[str]:
    """Return the differences that a round robin's forfeit wins do not explain, and count the rest.

    Since 2026 they are games in these tie-breaks (C.07 15.2), which Gacrux does not follow.
    """
    counts = ("WON", "BPG", "BWG")
    applies = case.edition == "2026" and case.event.spec.is_predetermined
    if not (applies and any(text.startswith(counts) for text in found)):
        return found
    others = [text for text in found if not text.startswith((*counts, "rank", "DE"))]
    compared.update(forfeits=len(found) - len(others))
    return others


def _is_koya_limit(case: Case, found: list[str]) -> bool:
    """While a round robin is unfinished, Gacrux may count a game more or fewer as possible."""
    unfinished = bool(case.event.system) and case.after < case.event.rounds_paired
    return unfinished and {text[:2] for text in found if not text.startswith("rank")} == {"KS"}


def _as_gacrux_rounds(
    name: str, value: Fraction | int | None, rounds: int
) -> Fraction | int | None:
    if value is None or not name.startswith("AOB"):
        return value
    scale = 100 if rounds <= 8 else 1000
    return Fraction(int(value * scale + Fraction(1, 2)), scale)


def tallied(
    seeds: range,
    case_of: Callable[[int], Case],
    differences: Callable[[Case, Path, Counter[str]], Iterator[str]],
) -> dict[str, Counter[str]]:
    """What was compared, by kind of event. Differences of no known cause count as "other"."""
    counts: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            case = case_of(seed)
            count = counts.setdefault(case.kind.replace("double-", ""), Counter())
            found = list(differences(case, Path(folder), count))
            count.update(events=1, other=len(found))
            for text in found:
                report.progress(f"Seed {seed} ({case.kind}): {text}")
    return counts


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("tiebreaks", __doc__)
    parser.events(1000)
    options = parser.parse_args(arguments)
    counts = tallied(range(options.seed, options.seed + options.events), case_of, differences)
    heads = ("events", "values", "ranks", "koya", "forfeits", "other")
    report.print_table(
        "Tie-breaks beside Gacrux",
        (
            "System and edition",
            "Events",
            "Values",
            "Ranks",
            "Koya's limit",
            "Forfeit wins",
            "Other differences",
        ),
        [(kind, *(f"{counts[kind][head]:,}" for head in heads)) for kind in sorted(counts)],
    )
    return int(any(count["other"] for count in counts.values()))


if __name__ == "__main__":
    sys.exit(main())
