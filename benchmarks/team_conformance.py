"""Pair random events by the Swiss Team system, and compare every round with Gacrux.

Pairs and colours are compared. Exits 1 if Gacrux differs in any round or leaves one unanswered. It
has faults too, so each difference is put to the literal reference.
"""

import contextlib
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from benchmarks import conformance
from benchmarks.engines import GACRUX_AS_STATED, Answer
from benchmarks.options import Parser
from tests.events import _between, _forbidden, _one_of
from tests.pairing import literal_swiss_team
from upfloat import Board, NoLegalPairingError, Pairing, TeamRules, Tournament
from upfloat.analysis.simulate import stages
from upfloat.analysis.simulate.recipe import Recipe, set_up
from upfloat.model.team import GAME_POINTS, MATCH_POINTS

# Small fields are where the criteria collide. The seed picks the range of sizes.
FIELDS = (*[(4, 12)] * 31, *[(13, 24)] * 7, (25, 45), (46, 64))


def positions(seed: int, pair: Callable[[Tournament], Pairing]) -> Iterator[Tournament]:
    """With rosters, reserves and a result on every board."""
    rng = Random(seed)
    teams = _between(rng, *FIELDS[seed % len(FIELDS)])
    rounds = _between(rng, 3, min(teams, 11))
    rules = TeamRules(
        _one_of(rng, (1, 2, 2, 3, 4, 4, 5, 6)),
        primary=_one_of(rng, (MATCH_POINTS, MATCH_POINTS, GAME_POINTS)),
        secondary=rng.random() < 0.6,
        preferences=_one_of(rng, ("A", "A", "B", "B", None)),
    )
    is_baku = rules.primary == MATCH_POINTS and rng.random() < 0.3
    recipe = Recipe(teams, rounds, seed, "swiss-team", team_rules=rules)
    event, chances, rng = set_up(
        recipe._replace(
            varied=True,
            acceleration="baku" if is_baku else "none",
            forfeits=_one_of(rng, (0, 0.02, 0.15)),
            tiebreaks=(),
        )
    )
    event = event.replace(forbidden=_forbidden(rng, [team.id for team in event.teams], rounds))
    with contextlib.suppress(NoLegalPairingError):
        yield from islice(stages(event, chances, rng), 0, None, 2)


def pair_literally(position: Tournament) -> Pairing:
    if not (found := literal_swiss_team.pair(position)):
        raise NoLegalPairingError("The literal reference has no pairing.")
    boards = tuple(Board(number, *match) for number, match in enumerate(found[0], 1))
    return Pairing("swiss-team", position.rounds_paired + 1, boards, found[1])


def features(position: Tournament, ours: Answer) -> Iterator[str]:
    yield from conformance.features(position.entrants, ours)
    if rules := position.team_rules:
        kind = f"of type {rules.preferences}" if rules.preferences else "switched off"
        yield f"Rounds with colour preferences {kind}"
        yield f"Rounds by {rules.primary}, {'with' if rules.secondary else 'no'} secondary score"
        yield f"Rounds on {'up to 3' if rules.boards < 4 else '4 or more'} boards"


def main(arguments: list[str] | None = None) -> int:
    parser = Parser("team_conformance", __doc__)
    conformance.add_options(parser, events=600)
    study = conformance.Study(positions, pair_literally, features)
    return conformance.run(study, [GACRUX_AS_STATED], parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main())
