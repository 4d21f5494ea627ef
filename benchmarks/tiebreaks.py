"""Compare tie-break values and ranks with Gacrux's, on our events and on those of its generator.

Each event is ranked by every descriptor at once, and then by short lists with direct encounter.
Exits 1 if anything differs, unless one of Gacrux's known readings gives exactly its answer.
"""

import json
import re
import sys
import tempfile
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product, repeat
from pathlib import Path
from random import Random
from typing import NamedTuple

import upfloat
from benchmarks import engines, report, tiebreak_events
from benchmarks.options import Parser
from benchmarks.tiebreak_readings import (
    ANNULLED,
    NO_DIVISOR,
    READINGS,
    Reading,
    following,
    lacks_divisor,
    readings_for,
    rounded,
)
from upfloat import Tournament
from upfloat.model.team import MATCH_POINTS
from upfloat.ranking.elements import Total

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

Answer = Mapping[int, tuple[int | None, Sequence[Total]]]
"""The rank and the values, points first, by pairing number."""


class Case(NamedTuple):
    """A file that both programs read, and what they are asked about it."""

    trf: Path
    event: Tournament
    after: int
    edition: str
    unrated: int | None
    lists: tuple[list[str], ...]

    @property
    def kind(self) -> str:
        system = "Round robin" if self.event.spec.is_predetermined else "Swiss"
        return f"{system}, {self.edition}"


CaseMaker = Callable[[int, Path], Case]
"""Gives the case of a seed, with its file in a folder."""


def some_edition(rng: Random) -> str:
    return rng.choice(("2026", "2026", "2024"))


def some_round(rng: Random, event: Tournament) -> int:
    return event.rounds_paired if rng.random() < 0.75 else rng.randint(1, event.rounds_paired)


def our_case(seed: int, folder: Path) -> Case:
    rng = Random(seed)
    event, edition = tiebreak_events.of_players(rng, swiss=seed % 4 != 3), some_edition(rng)
    return _case(tiebreak_events.as_trf(event, edition, folder / "event.trf"), edition, rng)


def gacrux_case(seed: int, folder: Path) -> Case:
    rng = Random(seed)
    edition = some_edition(rng)
    return _case(tiebreak_events.by_gacrux(rng, seed % 4 != 3, edition, folder), edition, rng)


def _case(trf: Path, edition: str, rng: Random) -> Case:
    event = upfloat.read(trf)
    swiss = not event.spec.is_predetermined
    plain = [*_ANY_EVENT, *(_BUCHHOLZ if swiss else ())]
    every = rng.sample(plain, len(plain)) + rng.sample(_DECISIVE, len(_DECISIVE))
    short = rng.sample([rng.choice(("DE", "DE", "DE/P")), rng.choice(plain)], 2)
    lists = (every + list(_FORE if swiss else ()), [*short, rng.choice(("DE", "DE/P"))])
    return Case(trf, event, some_round(rng, event), edition, rng.choice((None, 1400, 1400)), lists)


def gacrux(case: Case, descriptors: Sequence[str]) -> Answer:
    out = case.trf.with_suffix(".answer")
    out.unlink(missing_ok=True)
    options = ["-i", str(case.trf), "-o", str(out), "-n", str(case.after)]
    options += ["-p" if case.event.spec.is_predetermined else "-s"]
    options += ["-u", str(case.unrated)] if case.unrated else []
    score = "PTS"
    if rules := case.event.team_rules:
        score = "MPTS" if rules.primary == MATCH_POINTS else "GPTS"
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
            [None if value is None else Fraction(value) for value in row["tiebreakScore"]],
        )
        for row in answer["tiebreakResult"]["competitors"]
    }


def ours(case: Case, descriptors: Sequence[str], readings: Iterable[Reading] = ()) -> Answer:
    """Return our answer under these readings of Gacrux's, with as many decimals as it gives."""
    with following(readings, case.event) as event:
        table = upfloat.standings(event, descriptors, after=case.after, unrated=case.unrated)
    acronyms = [re.split("[:/]", descriptor)[0] for descriptor in descriptors]
    answer = {}
    for row in table:
        values = map(rounded, acronyms, row.values, repeat(case.after))
        answer[table.entrants.number(row.player.id)] = row.rank, [row.points, *values]
    return answer


def differences(case: Case, counts: Counter[str]) -> Iterator[str]:
    """Yield what no reading explains. Count what was compared, and each reading that was needed."""
    needed: set[str] = set()
    for descriptors in case.lists:
        try:
            theirs = gacrux(case, descriptors)
        except engines.NoAnswerError as error:
            if "SSSC" in descriptors[0] and lacks_divisor(case.event, case.after):
                needed.add(NO_DIVISOR)
            else:
                yield f"{' '.join(descriptors)}: {error}"
            continue
        counts.update(ranks=len(theirs), values=len(theirs) * (1 + len(descriptors)))
        if ours(case, descriptors) == theirs:
            continue
        readings = readings_for(case.event)
        if (closest := ours(case, descriptors, readings)) != theirs:
            yield from _in_words(descriptors, closest, theirs)
            continue
        for reading in readings_for(case.event):
            fewer = [other for other in readings if other != reading]
            readings = fewer if ours(case, descriptors, fewer) == theirs else readings
        needed.update(reading.name for reading in readings)
    counts.update(needed, explained=int(bool(needed)))
    if ANNULLED.name in needed:
        yield from _without_annulled_games(case)


def _without_annulled_games(case: Case) -> Iterator[str]:
    """Yield what still differs when Gacrux's file lacks the games that count for nobody."""
    table = upfloat.standings(case.event, (), after=case.after)
    gone = {row.player.id for row in table if row.rank is None}
    if len(table) - len(gone) < 2:
        return
    event = tiebreak_events.without_games_of(gone, case.event)
    struck = case._replace(trf=tiebreak_events.as_trf(event, case.edition, case.trf))
    readings = [reading for reading in readings_for(case.event) if reading != ANNULLED]
    for descriptors in case.lists:
        if "SSSC" in descriptors:
            continue  # Gacrux then has no divisor
        answer = ours(case, descriptors, readings)
        ranked = {number: row for number, row in answer.items() if row[0]}
        for text in _in_words(descriptors, ranked, gacrux(struck, descriptors)):
            yield f"without the annulled games, {text}"


def _in_words(descriptors: Sequence[str], answer: Answer, theirs: Answer) -> Iterator[str]:
    for number, (rank, values) in answer.items():
        their_rank, their_values = theirs[number]
        names = ("rank", "PTS", *descriptors)
        for name, mine, other in zip(
            names, (rank, *values), (their_rank, *their_values), strict=True
        ):
            if mine != other:
                yield f"{name} of number {number} is {mine}, and for Gacrux {other}"


def compare(title: str, makers: Mapping[str, CaseMaker], options: Namespace) -> int:
    """Print what was compared and which readings explain the differences. Return the exit code."""
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for maker, seed in product(makers, range(options.seed, options.seed + options.events)):
            case = makers[maker](seed, Path(folder))
            found = list(differences(case, counts[maker, case.kind]))
            counts[maker, case.kind].update(events=1, unexplained=int(bool(found)))
            for text in found:
                report.progress(f"{maker}'s seed {seed} ({case.kind}): {text}")
    heads = ("events", "values", "ranks", "explained", "unexplained")
    report.print_table(
        title,
        ("Made by", "System and edition", *map(str.capitalize, heads)),
        [(*kind, *(f"{counts[kind][head]:,}" for head in heads)) for kind in sorted(counts)],
    )
    total = sum(counts.values(), Counter[str]())
    articles = {reading.name: reading.article for reading in READINGS} | {NO_DIVISOR: "13.4.2"}
    report.print_table(
        "The readings that explain the differences",
        ("Reading", "Article", "Events"),
        [(name, article, f"{total[name]:,}") for name, article in articles.items() if total[name]],
    )
    return int(total["unexplained"] > 0)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("tiebreaks", __doc__)
    parser.events(500)
    makers = {"Upfloat": our_case, "Gacrux": gacrux_case}
    return compare("Tie-breaks beside Gacrux", makers, parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main())
