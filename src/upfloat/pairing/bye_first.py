"""The pairing-allocated bye, in the systems that give it before they pair anybody."""

from collections.abc import Callable, Sequence

from upfloat.matching.bits import members
from upfloat.matching.cardinality import Matching
from upfloat.pairing.cards import Card
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput

Claim = Callable[[Card], tuple[int, ...]]
"""A player's claim to a game. Of those who can have the bye, the least claim gets it."""


def by_score_games_and_number(card: Card) -> tuple[int, ...]:
    """Return the claim of C.04.4.1 3.1 and C.04.6 3.4 to the bye.

    The lowest score comes first, then the most games played, and then the largest number.
    """
    return card.score, -len(card.colours), -card.place


def lowest_in(field: PairingGraph) -> Claim:
    """Return a claim that gives the bye to the last player in the field's own order."""
    rank = {card.place: vertex for vertex, card in enumerate(field.cards)}
    return lambda card: (-rank[card.place],)


def without_bye(
    round_input: RoundInput, field: PairingGraph, claim: Claim
) -> tuple[PairingGraph, Card | None]:
    """Return an even field, and the player who was taken out of an odd one to have the bye.

    That is someone who may have it, and without whom the rest can all be paired. Raises
    `NoLegalPairingError` if there is nobody such. An even field is returned as it is, unchecked.
    """
    if field.size % 2 == 0:
        return field, None
    eligible = [vertex for vertex, card in enumerate(field.cards) if card.takes_bye]
    takers = _spare(field, eligible, claim)
    if not takers:
        round_input.completion(field)  # which says why
    taker = field.cards[min(takers, key=lambda vertex: claim(field.cards[vertex]))]
    return field.with_players([card for card in field.cards if card is not taker]), taker


def _spare(field: PairingGraph, eligible: Sequence[int], claim: Claim) -> list[int]:
    """Return those who can be spared. If the first choice can, the others are not looked for."""
    if not eligible:
        return []
    first = min(eligible, key=lambda vertex: claim(field.cards[vertex]))
    matching = Matching.largest(field, [*range(first), *range(first + 1, field.size)])
    if not matching.unmatched:
        return [first]
    matching.add([first])
    forest = matching.forest()
    spare = members(forest.outer) if len(forest.roots) == 1 else []
    return [vertex for vertex in spare if field.cards[vertex].takes_bye]
