"""Compare the teams' tie-break values and ranks with Gacrux's on seeded events.

Gacrux's generator makes no team events, so all of them are ours. Exits 1 if anything differs,
unless one of Gacrux's known readings gives exactly its answer.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

import upfloat
from benchmarks import tiebreak_events
from benchmarks.options import Parser
from benchmarks.tiebreaks import CUTS, Case, compare, some_edition, some_round

_SCORES = ("", ":MP", ":GP")
_FORFEITS = ("", "/P")
_ANY_EVENT = (
    *(name + score for name in ("WIN", "WON", "BPG", "BWG", "REP", "STD") for score in _SCORES),
    *(f"{name}{score}{cut}" for name in ("PS", "SB") for score in _SCORES for cut in CUTS[:3]),
    *(f"KS{score}{limit}" for score in _SCORES for limit in ("", "/L+1", "/L-2")),
    *(f"E{a}{b}SB{cut}{p}" for a in "MG" for b in "MG" for cut in CUTS[:3] for p in _FORFEITS),
)
_BUCHHOLZ = (
    *(f"BH{score}{cut}{p}" for score in _SCORES for cut in CUTS for p in _FORFEITS),
    *(f"AOB{score}" for score in _SCORES),
)
_SCHEDULE = ("SSSC", "SSSC/P", "SSSC/K5")
# In Gacrux these can change the values listed after them, so each is asked for alone.
_FORE = ("FB:MP", "FB:GP", "FB:MP/C1", "FB:GP/M1/P", "AOB:MP/F", "AOB:GP/F", "SSSC/F")
_EXTENDED = tuple(name + p for name in ("EDE", "EDEBT", "EDEBB", "EDET", "EDEB") for p in _FORFEITS)
_BY_GROUP = ("BC", "TBR", "BBE", "DE", "DE:MP/P", "DE:GP")


def team_case(seed: int, folder: Path) -> Case:
    rng = Random(seed)
    swiss, edition = seed % 4 != 3, some_edition(rng)
    made = tiebreak_events.of_teams(rng, swiss)
    trf = tiebreak_events.as_trf(made, edition, folder / "event.trf")
    event = upfloat.read(trf)
    plain = [*_ANY_EVENT, *(_BUCHHOLZ if swiss else ())]
    lists = (
        ["MPvGP", "BC", *rng.sample(plain, len(plain)), rng.choice(("TPN", "TPN/R"))],
        [rng.choice(_EXTENDED), rng.choice(_BY_GROUP)],
        [rng.choice(_BY_GROUP), rng.choice(_EXTENDED)],
        ["MPvGP", rng.choice(_EXTENDED[2:])],
        [*_SCHEDULE],
        *([[rng.choice(_FORE)]] if swiss else []),
    )
    return Case(trf, event, some_round(rng, event), edition, None, lists)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("team_tiebreaks", __doc__)
    parser.events(300)
    options = parser.parse_args(arguments)
    return compare("Team tie-breaks beside Gacrux", {"Upfloat": team_case}, options)


if __name__ == "__main__":
    sys.exit(main())
