"""A round of the Dubov system (C.04.4.1), which evens out the ratings of opponents."""

from collections.abc import Mapping, Sequence
from functools import partial

from upfloat.errors import InternalError
from upfloat.matching.bits import mask_of
from upfloat.matching.weighted import CheapestMatching
from upfloat.messages import Message
from upfloat.model import Pairing, PlayerId, Tournament
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.bye_first import by_score_games_and_number
from upfloat.pairing.cards import BLACK, PLAYED, UPFLOAT_1, WHITE, Card, Strength
from upfloat.pairing.colours import latest_difference, opposite
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput, collect_players
from upfloat.pairing.seating import or_by_lot, seat
from upfloat.pairing.upfloating.criteria import Counts, Pair, UpfloatBracket, UpfloatCriterion
from upfloat.pairing.upfloating.order import Opponents, first_set
from upfloat.pairing.upfloating.round import Procedure, pair_field

_NEEDS_RATINGS = Message(
    "needs-ratings-for-averages",
    "The Dubov system pairs by the average rating of opponents (C.04.4.1 1.1).",
)
_NEEDS_ROUNDS = Message(
    "needs-rounds-for-upfloats", "It decides how often a player may move up to a higher group."
)


def pair_round(tournament: Tournament, pins: Pins = NO_PINS, *, shortcuts: bool = True) -> Pairing:
    """Return the next round. Without `shortcuts` it is found more slowly, but is the same."""
    round_input, field = prepare_round(tournament, pins)
    return seat(
        round_input, *pair_field(round_input, field, procedure(round_input), shortcuts), allocation
    )


def prepare_round(tournament: Tournament, pins: Pins = NO_PINS) -> tuple[RoundInput, PairingGraph]:
    """Return who plays, with their upfloats and opponents' average rating, and who may meet."""
    round_input = collect_players(
        tournament, pins, before_each=partial(_count_upfloats, tournament)
    )
    ratings = round_input.ratings(
        {*round_input.playing, *(card for card in round_input.cards if card.met)},
        _NEEDS_RATINGS,
    )
    for card in round_input.playing:
        if games := len(card.met):  # 1.7: halves are rounded up
            card.aro = (2 * sum([ratings[place] for place in card.met]) + games) // (2 * games)
    return round_input, PairingGraph(round_input.unpinned(round_input.playing), colours_bar=True)


def _count_upfloats(tournament: Tournament, number: int, cards: Mapping[PlayerId, Card]) -> None:
    for game in tournament.round(number).games:
        white, black = cards[game.white], cards[game.black]
        if white.score != black.score and game.result in PLAYED:
            (white if white.score < black.score else black).upfloats += 1


def most_upfloats(round_input: RoundInput) -> int:
    """Return how often a player should upfloat at most, which is MaxT (1.8)."""
    return 2 + round_input.rounds_planned(_NEEDS_ROUNDS) // 5


def procedure(round_input: RoundInput) -> Procedure:
    """Return the criteria of 2.3. C5 and C6 are those of every system that has upfloaters."""
    most = most_upfloats(round_input)
    colours = UpfloatCriterion("C7", Counts.CLASHES, lambda card: 1 if wants_white(card) else -1)
    floats = (
        UpfloatCriterion("C8", Counts.UPFLOATERS, lambda card: card.upfloats >= most),
        UpfloatCriterion(
            "C9", Counts.UPFLOATERS, lambda card: card.upfloats * (card.upfloats >= most)
        ),
        UpfloatCriterion("C10", Counts.UPFLOATERS, lambda card: bool(card.floats & UPFLOAT_1)),
    )
    is_last = round_input.round == round_input.tournament.total_rounds
    criteria = (colours,) if is_last else (colours, *floats)
    return Procedure(by_score_games_and_number, criteria, (colours,), _pair_bracket)


def wants_white(card: Card) -> bool:
    """Return whether a player prefers White. Before their first game they prefer Black (1.6.4)."""
    return card.preference.colour == WHITE


def subgroups(cards: Sequence[Card], bracket: UpfloatBracket) -> tuple[list[int], list[int]]:
    """Return G1 and G2 before any shift (3.2.3), each in the order of 4.3.2."""
    everyone = sorted(
        bracket.residents + bracket.upfloaters, key=lambda vertex: cards[vertex].place
    )
    if not any(cards[vertex].colours for vertex in everyone):
        return everyone[: len(everyone) // 2], everyone[len(everyone) // 2 :]
    g1 = [vertex for vertex in everyone if wants_white(cards[vertex])]
    g2 = [vertex for vertex in everyone if not wants_white(cards[vertex])]
    return sorted(g1, key=lambda vertex: cards[vertex].aro), g2


def from_the_middle(listed: Sequence[int]) -> list[int]:
    """Return the list in the order of 4.3.3: always the middle one left, or the earlier of two."""
    last = len(listed) - 1
    return [listed[at] for at in sorted(range(last + 1), key=lambda at: abs(2 * at - last))]


def _pair_bracket(
    field: PairingGraph, bracket: UpfloatBracket, _: Sequence[UpfloatCriterion], shortcuts: bool
) -> list[Pair]:
    """Return a bracket's pairs, each with its player of S1 first."""
    cards = field.cards
    g1, g2 = subgroups(cards, bracket)
    smaller, larger = (g1, g2) if len(g1) <= len(g2) else (g2, g1)
    shifters = from_the_middle(larger)

    def paired(shifted: list[int]) -> list[Pair] | None:
        s1 = sorted(
            set(g1) ^ set(shifted), key=lambda vertex: (cards[vertex].aro, cards[vertex].place)
        )
        opponents = Opponents(cards, list(set(g2) ^ set(shifted)))
        return opponents.first_permutation(s1, field.neighbours, field.blocs)  # 3.2.5, 3.2.6

    pairs = paired(shifters[: (len(larger) - len(smaller)) // 2]) if shortcuts else None
    pairs = pairs or paired(_first_shifters(field, from_the_middle(smaller), shifters))
    if not pairs:
        raise InternalError("A bracket cannot be paired with its upfloaters.")
    return pairs


def _first_shifters(field: PairingGraph, smaller: list[int], larger: list[int]) -> list[int]:
    """Return who shifts (3.2.4): one of each pair inside a subgroup, with the fewest such pairs."""
    # The kinds: the smaller subgroup, the larger, and each again once bound to shift.
    costs = [[1, 0, 1, None], [0, 0, None, 0], [1, None, None, None], [None, 0, None, None]]
    matching = CheapestMatching([smaller, larger], costs, field.neighbours, field.blocs)
    if not matching.solve():
        return []
    inside = matching.cost()
    surplus = (len(larger) - len(smaller)) // 2
    return [
        *first_set(matching, smaller, inside, mask_of(smaller), lambda _: 2),
        *first_set(matching, larger, inside + surplus, mask_of(larger), lambda _: 3),
    ]


def colour_rule(higher: Card, lower: Card) -> tuple[str, str]:
    """Return the higher-ranked player's colour and its article. 5.2.1 is left to the lot."""
    if not (higher.colours or lower.colours):
        return "", "5.2.1"
    wish = WHITE if wants_white(higher) else BLACK
    if wants_white(higher) != wants_white(lower):
        return wish, "5.2.2"
    mine, theirs = (max(card.preference.strength, Strength.MILD) for card in (higher, lower))
    if mine != theirs:
        return wish if mine > theirs else opposite(wish), "5.2.3"
    colour = latest_difference(higher, lower)
    return (colour, "5.2.4") if colour else (wish, "5.2.5")


allocation = or_by_lot(colour_rule)
