"""The `club` system: in each scoregroup the top half meets the bottom half, with no rematch.

Colours are balanced, but never change who meets whom.
"""

from collections.abc import Iterator
from typing import Literal

from upfloat.errors import InternalError
from upfloat.matching.bits import mask_of
from upfloat.matching.tree import NOBODY
from upfloat.matching.weighted import CheapestMatching
from upfloat.model import Board, Colour, Pairing, Tournament
from upfloat.model.lots import in_drawn_order
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.cards import BLACK, WHITE, Card
from upfloat.pairing.colours import by_lot, latest_difference, opposite
from upfloat.pairing.completion import Completion, best_matching
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.informal import (
    FARTHEST_LOOK,
    collect_informal_players,
    pairs_and_bye,
)
from upfloat.pairing.round_input import RoundInput

Pairs = list[tuple[int, int]]
ColourGround = Literal["balance", "last-difference", "alternation", "lot"]
"""The steps of the rule on colours, which stand in for the articles that it does not have."""


# The cost of a pair by the kinds of its players: moved down, resident, resident who is to float,
# and below the group. To float costs one.
_COSTS = ((None, 0, None, 1), (0, 0, None, 1), (None, None, None, 1), (1, 1, 1, 0))
_FLOATER = 2


def pair_round(tournament: Tournament, pins: Pins = NO_PINS) -> Pairing:
    """Return the next round, paired around any pins."""
    round_input = collect_informal_players(tournament, pins)
    pairs, bye = pairs_and_bye(round_input, ranking(round_input), pairs_of)
    pairs.sort(key=lambda pair: (-pair[0].score, -pair[1].score))
    initial = tournament.initial_colour or Colour.WHITE
    boards = []
    for number, (higher, lower) in enumerate(pairs, 1):
        colour, _ground = colour_rule(higher, lower)
        if (colour or by_lot(number, initial)) == WHITE:
            boards.append(Board(number, higher.id, lower.id))
        else:
            boards.append(Board(number, lower.id, higher.id))
    return Pairing(
        tournament.spec.name,
        round_input.round,
        tuple(boards),
        bye,
        initial,
        tuple(round_input.notes()),
    )


def ranking(round_input: RoundInput) -> list[Card]:
    """Return the players by rating, or as drawn. The graph then sorts them by points."""
    tournament = round_input.tournament
    if round_input.round == 1 and tournament.lots is not None:
        return in_drawn_order(round_input.playing, tournament.lots)
    ratings = [-(player.rating or 0) for player in tournament.players]
    return sorted(round_input.playing, key=lambda card: ratings[card.place])


def pairs_of(round_input: RoundInput, field: PairingGraph) -> Pairs:
    """Pair an even number of players, group by group."""
    completion = round_input.completion(field)
    pairs: Pairs = []
    moved_down: list[int] = []
    for residents in field.scoregroups:
        made, moved_down = _pair_group(field, moved_down, residents, completion)
        pairs += made
    field.verify(pairs)
    return pairs


def colour_rule(higher: Card, lower: Card) -> tuple[str, ColourGround]:
    """Return the higher-ranked player's colour, and what decided it. The lot gives no colour."""
    if lead := higher.preference.difference - lower.preference.difference:
        return BLACK if lead > 0 else WHITE, "balance"
    if colour := latest_difference(higher, lower):
        return colour, "last-difference"
    if higher.colours:
        return opposite(higher.colours[-1]), "alternation"
    if lower.colours:
        return lower.colours[-1], "alternation"
    return "", "lot"


def _pair_group(
    field: PairingGraph, moved_down: list[int], residents: range, completion: Completion
) -> tuple[Pairs, list[int]]:
    """Return a group's pairs and downfloaters.

    The lower field is looked at only if it has to be.
    """
    found = _greedy(field, moved_down, residents)
    if not found:
        left_over = len(best_matching(field, moved_down, residents).unmatched)
        stand_ins = range(field.bye_vertex + 1, field.bye_vertex + 1 + left_over)
        found = _by_matching(field, moved_down, residents, stand_ins)
    if completion.allows(found[1], residents.stop):
        return found
    return _by_matching(field, moved_down, residents, range(residents.stop, field.size))


def _greedy(
    field: PairingGraph, moved_down: list[int], residents: range
) -> tuple[Pairs, list[int]] | None:
    """Give everybody their first choice, or return None unless that pairs all but the lowest."""

    def take(players: list[int], opponents: list[int]) -> Iterator[tuple[int, int]]:
        for player in players:
            for back in range(1, min(len(opponents), FARTHEST_LOOK) + 1):
                if field.joined(player, opponents[-back]):
                    yield player, opponents.pop(-back)
                    break
            else:
                return

    free = list(reversed(residents))
    pairs = list(take(moved_down, free))
    floaters = [free.pop(0)] if len(free) % 2 else []
    half = len(free) // 2
    pairs += take(free[half:][::-1], free[:half])
    return (pairs, floaters) if len(pairs) == len(moved_down) + half else None


def _by_matching(
    field: PairingGraph, moved_down: list[int], residents: range, below: range
) -> tuple[Pairs, list[int]]:
    """Make the choices of `_greedy`, but each only if the group keeps its most pairs."""
    matching = CheapestMatching(
        [moved_down, residents, [], below], _COSTS, field.neighbours, field.blocs
    )
    if not matching.solve():
        raise InternalError("A scoregroup cannot be paired, though the round can be completed.")
    pairs: Pairs = []
    paired: set[int] = set()

    def take(player: int, choices: int) -> bool:
        opponent = matching.choose(player, choices)
        if opponent != NOBODY:
            matching.take(player, opponent)
            pairs.append((player, opponent))
            paired.update(pairs[-1])
        return opponent != NOBODY

    everyone, outside = mask_of(residents), mask_of(below)
    floaters = [player for player in moved_down if not take(player, everyone)]
    to_float = matching.cost()
    for player in reversed(residents):
        could_float = len(floaters) < to_float and player not in paired
        if could_float and matching.choose(player, outside) != NOBODY:
            matching.recast(player, _FLOATER)
            floaters.append(player)
    paired.update(floaters)
    rest = [player for player in residents if player not in paired]
    top, bottom = rest[: len(rest) // 2], mask_of(rest[len(rest) // 2 :])
    for player in rest:
        if player not in paired and not take(player, bottom):
            for other in reversed(top):
                if other not in paired and take(player, 1 << other):
                    break
    return pairs, sorted(floaters)
