"""The even field of a US Chess round: its score groups, ratings, needs of colour and teammates."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from upfloat.matching.bits import mask_of
from upfloat.matching.cardinality import Matching
from upfloat.matching.weighted import CheapestMatching
from upfloat.model import PlayerId
from upfloat.model.letters import plain_letters
from upfloat.model.points import in_parts
from upfloat.model.us_chess import UsChessOptions
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.round_input import RoundInput
from upfloat.systems.us_chess.needs import ALTERNATE, END_RUN, conflict

Pair = tuple[int, int]
"""The vertices of two opponents, the higher-ranked first."""

NO_LIMIT = 1 << 30
KEEP_APART = 0
"""The purpose of a switch that avoids a rematch, a forbidden pair or a game between teammates."""

SwitchKind = Literal["transposition", "interchange", "chain", "odd-player", "opponent"]


class Switch(NamedTuple):
    """One change to the natural pairing."""

    kind: SwitchKind
    purpose: int
    """KEEP_APART, or the most pressing need of colour that it meets."""
    cost: int
    """Its size in rating points (29E5c, 29E5d, 29D1b)."""
    before: tuple[Pair, ...]
    after: tuple[Pair, ...]


def in_order(one: int, other: int) -> Pair:
    """Return two vertices as a pair."""
    return (one, other) if one < other else (other, one)


def opponents_in(pairs: Iterable[Pair]) -> dict[int, int]:
    """Return each player's opponent."""
    opponents = dict(pairs)
    return opponents | {lower: higher for higher, lower in opponents.items()}


def even_score(round_input: RoundInput) -> int:
    """Return the score of a player with as many wins as losses, in parts of a point."""
    scoring = round_input.tournament.scoring
    return (round_input.round - 1) * (in_parts(scoring.win) + in_parts(scoring.loss)) // 2


class Field:
    """The players to be paired, by vertex. As a `Graph` it joins no teammates."""

    def __init__(self, round_input: RoundInput, graph: PairingGraph, ratings: list[int]) -> None:
        self.graph = graph
        self.ratings = ratings
        """Each player's rating for pairing, or 0 if they are unrated."""
        self.options = round_input.tournament.options_of(UsChessOptions)
        self.needs = [card.preference.kind for card in graph.cards]
        self.groups = graph.scoregroups
        self.group_of = [index for index, group in enumerate(self.groups) for _ in group]
        self.teams = [0] * graph.size
        """The set of each player's team, which is empty if they have no teammate here."""
        self.staying = 0
        """The set of those who meet a teammate rather than leave their group (28N1)."""
        self.largest_team = 0
        self.has_teams = self.options.teammates != "may-meet"
        if self.has_teams:
            self._find_teammates(round_input)

    def _find_teammates(self, round_input: RoundInput) -> None:
        tournament, cards = round_input.tournament, self.graph.cards
        written: dict[str, list[int]] = {}
        for vertex, card in enumerate(cards):
            written.setdefault(tournament.players[card.place].club, []).append(vertex)
        clubs: dict[str, list[int]] = {}
        for club, vertices in written.items():
            clubs.setdefault(plain_letters(" ".join(club.split())), []).extend(vertices)
        for club, vertices in clubs.items():
            team = mask_of(vertices) if club and len(vertices) > 1 else 0
            for vertex in vertices:
                self.teams[vertex] = team
            self.largest_team = max(self.largest_team, team, key=int.bit_count)
        last_game = round_input.round + tournament.spec.games_per_match - 1
        if self.options.teammates == "plus-score":
            win, loss = in_parts(tournament.scoring.win), in_parts(tournament.scoring.loss)
            high = even_score(round_input) + self.options.teammates_plus * (win - loss) // 2
            self.staying = (1 << sum(card.score >= high for card in cards)) - 1
        elif last_game == tournament.total_rounds and self.groups:
            self.staying = mask_of(self.groups[0])
        if Matching.largest(PossiblePairs(self), range(len(cards))).unmatched:
            self.staying = (1 << len(cards)) - 1

    @cached_property
    def blocs(self) -> list[int]:
        """The large groups whose players are kept apart. The largest team is one of them."""
        return [*self.graph.blocs, self.largest_team]

    def ids_at(self, vertices: Iterable[int]) -> tuple[PlayerId, ...]:
        """Return the ids of these players."""
        return tuple(self.graph.cards[vertex].id for vertex in vertices)

    def groups_of(self, pair: Pair) -> Pair:
        """Return the groups of two opponents."""
        return self.group_of[pair[0]], self.group_of[pair[1]]

    def are_teammates(self, one: int, other: int) -> bool:
        """Return whether two players are of one team."""
        return bool(self.teams[one]) and self.teams[one] is self.teams[other]

    def joined(self, one: int, other: int) -> bool:
        """Return whether two players may meet, and are not teammates."""
        return self.graph.joined(one, other) and not self.are_teammates(one, other)

    def neighbours(self, vertex: int) -> int:
        """Return the set of those whom the player may meet, without teammates."""
        return self.graph.neighbours(vertex) & ~self.teams[vertex]

    def is_allowed(self, before: Sequence[Pair], after: Sequence[Pair]) -> bool:
        """Return whether new pairs are possible, and have no more teammates than the old ones."""
        mates_before, mates_after = (
            sum(self.are_teammates(*pair) for pair in pairs) for pairs in (before, after)
        )
        possible = PossiblePairs(self)
        return mates_after <= mates_before and all(possible.joined(*pair) for pair in after)

    def limit(self, purpose: int) -> int:
        """Return how many rating points a switch for this purpose may cost (29E5)."""
        if self.options.no_limits or purpose in (KEEP_APART, END_RUN):
            return NO_LIMIT
        options = self.options
        return options.alternation_limit if purpose == ALTERNATE else options.equalising_limit

    def distance(self, one: int, other: int) -> int:
        """Return the rating difference of two players. To an unrated one it is within limits."""
        mine, theirs = self.ratings[one], self.ratings[other]
        if bool(mine) != bool(theirs):
            return self.options.alternation_limit  # 29E5g
        return abs(mine - theirs)

    def cost(self, one: int, other: int, former: dict[int, int]) -> int:
        """Return the smaller of the changes in two players' opponents from the `former` (29E5c)."""
        return min(self.distance(other, former[one]), self.distance(one, former[other]))

    def conflicts(self, pairs: Iterable[Pair]) -> int:
        """Return the weight of all the colour conflicts on these boards."""
        return sum([conflict(self.needs[one], self.needs[other]) for one, other in pairs])

    def crossings(self, pairs: Iterable[Pair]) -> list[int]:
        """Return how many of these pairs cross the line below each group."""
        changes = [0] * len(self.groups)
        for higher, lower in pairs:
            changes[self.group_of[higher]] += 1
            changes[self.group_of[lower]] -= 1
        return list(accumulate(changes))

    def spread(self, pairs: Collection[Pair]) -> tuple[list[int], int]:
        """Return what matters more than colours: the crossings, and the pairs of teammates."""
        return self.crossings(pairs), sum(self.are_teammates(*pair) for pair in pairs)

    def by_teammates(self, players: Sequence[int]) -> CheapestMatching | None:
        """Return the pairings of these players with the fewest teammates, if there are any."""
        kinds: dict[int, list[int]] = {}
        for vertex in players:
            kinds.setdefault(self.teams[vertex], []).append(vertex)
        costs = [[int(bool(one) and one is other) for other in kinds] for one in kinds]
        matching = CheapestMatching(
            list(kinds.values()), costs, self.graph.neighbours, self.graph.blocs
        )
        return matching if matching.solve() else None

    def can_part(self, players: Sequence[int]) -> bool:
        """Return whether these players can all be paired, without a game between teammates."""
        return not Matching.largest(self if self.has_teams else self.graph, players).unmatched

    def fewest_teammates(self, players: Sequence[int]) -> int:
        """Return how many pairs of teammates these players need, or NO_LIMIT if nothing helps."""
        if self.can_part(players):
            return 0
        matching = self.by_teammates(players)
        return matching.cost() if matching else NO_LIMIT


class PossiblePairs:
    """The graph of a field in which teammates are joined if both stay in their group."""

    def __init__(self, field: Field) -> None:
        self._field = field

    @property
    def blocs(self) -> list[int]:
        """The larger sets of players of whom no two can meet."""
        field = self._field
        return [*field.graph.blocs, field.largest_team & ~field.staying]

    def joined(self, one: int, other: int) -> bool:
        """Return whether two players can meet."""
        field = self._field
        if field.are_teammates(one, other) and not field.staying >> max(one, other):
            return False
        return field.graph.joined(one, other)

    def neighbours(self, vertex: int) -> int:
        """Return the set of those whom the player can meet."""
        field = self._field
        barred = field.teams[vertex]
        if barred and field.staying >> vertex:
            barred &= ~field.staying
        return field.graph.neighbours(vertex) & ~barred
