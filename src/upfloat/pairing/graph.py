"""The players to be paired, as a graph of the pairs that the absolute rules allow (C.04.3 2.1)."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, starmap
from operator import attrgetter

from upfloat.errors import InternalError
from upfloat.matching.bits import mask_of
from upfloat.pairing.cards import BLACK, WHITE, Card, Strength

# Remembering every neighbourhood takes memory that grows with the square of the field.
_MOST_REMEMBERED = 4096
_MOST_BITS_REMEMBERED = 1 << 27  # enough for all of them up to 11,000 players
_SMALLEST_BLOC = 32


def _negated_score(card: Card) -> int:
    return -card.score


class PairingGraph:
    """The players of a round as vertices, with an edge between each two who may meet.

    A player's vertex is their place in the order of C.04.3 1.2, so a lower one ranks higher.

    One more vertex, `bye_vertex`, is joined to those who may take the pairing-allocated bye.
    Any vertex past that is joined to every player, for a relaxed problem to use as it needs.
    """

    def __init__(
        self,
        cards: Iterable[Card],
        *,
        colours_bar: bool,
        topscorers_above: int | None = None,
        equals_exempt: bool = False,
    ) -> None:
        """Sort the cards by score; equal scores keep their order. With `colours_bar`, C3 holds.

        With `equals_exempt` it does not hold between players on one score (C.04.4.3 6).
        """
        self.cards = sorted(cards, key=attrgetter("score"), reverse=True)
        self.size = len(self.cards)
        self.bye_vertex = self.size
        self.bye_score: int | None = None
        self.scoregroups: list[range] = []
        start = 0
        while start < self.size:
            stop = bisect_right(self.cards, -self.cards[start].score, start, key=_negated_score)
            self.scoregroups.append(range(start, stop))
            start = stop
        self.colours_bar, self.topscorers_above = colours_bar, topscorers_above
        self.equals_exempt = equals_exempt
        # C3: the colour for which a player may not meet another who must have it too.
        self._must_have = [""] * self.size
        self._bound_to: dict[str, list[int]] = {WHITE: [], BLACK: []}
        absolute = Strength.ABSOLUTE
        for vertex, card in enumerate(self.cards if colours_bar else ()):
            if card.preference.strength is absolute and not self.is_topscorer(card):
                self._must_have[vertex] = card.preference.colour
                self._bound_to[card.preference.colour].append(vertex)
        self._bye_takers: set[int] = set()
        self._remembered: dict[int, int] = {}

    def with_players(self, cards: Iterable[Card]) -> "PairingGraph":
        """Return the graph of other players, under the same rules."""
        return PairingGraph(
            cards,
            colours_bar=self.colours_bar,
            topscorers_above=self.topscorers_above,
            equals_exempt=self.equals_exempt,
        )

    def is_topscorer(self, card: Card) -> bool:
        """Return whether the player is a topscorer (C.04.3 1.8). Only the last round has any."""
        return self.topscorers_above is not None and card.score > self.topscorers_above

    def colours_bind(self, card: Card, opponent: Card) -> bool:
        """Return whether the limits on colour hold in a game between these two."""
        if not self.colours_bar or (self.equals_exempt and card.score == opponent.score):
            return False
        return not (self.is_topscorer(card) or self.is_topscorer(opponent))

    def offer_bye(self, score: int, *, or_above: bool = False) -> None:
        """Let the bye go to the eligible players on this score (C2 and C5)."""
        self.bye_score = score
        self._bye_takers = {
            vertex
            for vertex, card in enumerate(self.cards)
            if (card.score == score or (or_above and card.score > score)) and card.takes_bye
        }
        self._remembered.clear()

    def gives_bye_by(self, scoregroup: range) -> bool:
        """Return whether the bye goes to this scoregroup or to one above it."""
        return self.bye_score is not None and self.bye_score >= self.cards[scoregroup.start].score

    def joined(self, one: int, other: int) -> bool:
        """Return whether two vertices may be paired: two players, or a player and the bye."""
        if one == self.bye_vertex or other == self.bye_vertex:
            return min(one, other) in self._bye_takers
        card, opponent = self.cards[one], self.cards[other]
        if opponent.place in card.met:  # C1
            return False
        if (
            self._must_have[one]
            and self._must_have[one] == self._must_have[other]  # C3
            and not (self.equals_exempt and card.score == opponent.score)
        ):
            return False
        for group in card.groups:  # noqa: SIM110, since this is quicker than `all` or a set
            if group in opponent.groups:
                return False
        return True

    def is_roomy(self, players: range, others: int = 0) -> bool:
        """Return whether counting shows that these players and any few `others` can be paired.

        An even number can all be paired if each may meet at least half (Dirac's theorem). There is
        room to leave out any one or two of them first. False proves nothing.
        """
        same_colour = max(
            bisect_left(bound, players.stop) - bisect_left(bound, players.start)
            for bound in self._bound_to.values()
        )
        return 2 * (self._most_barred + same_colour + others + 2) <= len(players)

    @cached_property
    def _most_barred(self) -> int:
        """An upper limit on how many players anybody may not meet, leaving colours aside."""
        met = max([len(card.met) for card in self.cards], default=0)
        grouped = [card.groups for card in self.cards if card.groups]
        sizes = Counter(chain.from_iterable(grouped))
        return met + max(
            (sum(map(sizes.__getitem__, groups)) for groups in set(grouped)), default=0
        )

    def ban(self, one: int, other: int) -> str | None:
        """Return the rule that keeps two players apart, if any does: C1, "forbidden" or C3."""
        card, opponent = self.cards[one], self.cards[other]
        if opponent.place in card.met:
            return "C1"
        if set(card.groups).intersection(opponent.groups):
            return "forbidden"
        return None if self.joined(one, other) else "C3"

    def verify(self, pairs: list[tuple[int, int]]) -> None:
        """Raise unless the pairs are a whole legal round. This guards against our own faults."""
        seated = sorted(chain.from_iterable(pairs))
        if seated != list(range(self.size + self.size % 2)) or not all(starmap(self.joined, pairs)):
            raise InternalError("The round that was made breaks an absolute rule.")

    def verified_cards(
        self, pairs: list[tuple[int, int]], left: Sequence[int] = ()
    ) -> tuple[list[tuple[Card, Card]], Card | None]:
        """Verify a round, and return its pairs and whoever is `left` for the bye, as cards."""
        self.verify(pairs + [(vertex, self.bye_vertex) for vertex in left])
        cards = self.cards
        bye = cards[left[0]] if left else None
        return [(cards[one], cards[other]) for one, other in pairs], bye

    def neighbours(self, vertex: int) -> int:
        """Return the vertices that this one may be paired with, as the bits of an integer."""
        if (reach := self._remembered.get(vertex)) is None:
            known = len(self._remembered)
            if known > _MOST_REMEMBERED and known * self.size > _MOST_BITS_REMEMBERED:
                self._remembered.clear()
            reach = self._remembered[vertex] = self._neighbours(vertex)
        return reach

    def _neighbours(self, vertex: int) -> int:
        if vertex == self.bye_vertex:
            return mask_of(self._bye_takers)
        barred = 1 << vertex
        if vertex not in self._bye_takers:
            barred |= 1 << self.bye_vertex
        if vertex < self.size:
            card, vertex_at = self.cards[vertex], self._vertex_at
            for place in card.met:
                barred |= 1 << vertex_at.get(place, vertex)
            if colour := self._must_have[vertex]:
                alike = self._kept_apart[colour]
                barred |= alike & ~self._on_score[card.score] if self.equals_exempt else alike
            for group in card.groups:
                barred |= self._kept_apart[group]
        return ~barred

    @cached_property
    def blocs(self) -> list[int]:
        """The larger sets of players of whom no two may meet, by colour or by forbidden group."""
        return [
            players
            for reason, players in self._kept_apart.items()
            if players.bit_count() >= _SMALLEST_BLOC
            and not (self.equals_exempt and isinstance(reason, str))
        ]

    @cached_property
    def _vertex_at(self) -> dict[int, int]:
        return {card.place: vertex for vertex, card in enumerate(self.cards)}

    @cached_property
    def _on_score(self) -> dict[int, int]:
        return {self.cards[group.start].score: mask_of(group) for group in self.scoregroups}

    @cached_property
    def _kept_apart(self) -> dict[str | int, int]:
        """Sets in which no two may meet: by absolute colour, and by forbidden group."""
        sets: dict[str | int, list[int]] = {
            colour: bound for colour, bound in self._bound_to.items() if bound
        }
        for vertex, card in enumerate(self.cards):
            for group in card.groups:
                sets.setdefault(group, []).append(vertex)
        return {key: mask_of(vertices) for key, vertices in sets.items()}
