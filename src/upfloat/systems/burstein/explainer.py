"""The Burstein system's explainer: it compares the bye, and then the brackets."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.base import SAME
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS, show_parts, show_points
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.burstein.bracket import IndexBracket
from upfloat.systems.burstein.comparison import BursteinAssessment
from upfloat.systems.burstein.round import Ranking
from upfloat.systems.dutch.bracket import Candidate, candidates_of
from upfloat.systems.dutch.explainer import DutchExplainer
from upfloat.systems.dutch.explainer.bracket import clash, group, passed_over, verdict
from upfloat.systems.dutch.explainer.wording import WORDING, CriteriaWording, colour_text

# Its names for the Dutch rules that it shares.
_NAMES = {"3.8": "3.2.2", "5.2.5": "5.2.1", **{f"5.2.{n}": f"5.2.{n + 1}" for n in range(1, 5)}}
_ORDER = "each player, from the top of the ranking down, gets the lowest-ranked opponent possible"
_WORDING = CriteriaWording(
    {"C5": WORDING.counts["C6"], "C7": WORDING.counts["C8"], "C8": WORDING.counts["C12"]},
    {"C6": WORDING.lists["C7"], "C7": WORDING.lists["C8"]},
    {"4.3": _ORDER},
    {},
)
_SEEDING = (
    "This is a seeding round, which the Dutch system pairs (1.6). The other articles named are "
    "the Dutch ones."
)


def _cite(rule: str) -> str:
    return _NAMES.get(rule, rule)


class SeedingExplainer(DutchExplainer):
    def groups(self) -> list[Group]:
        groups = super().groups()
        return [it._replace(text=f"{_SEEDING} {it.text}") for it in groups[:1]] + groups[1:]

    def reasons(self, player: PlayerId) -> list[Reason]:
        reasons = super().reasons(player)
        return [Reason(reasons[0].about, "1.6", _SEEDING), *reasons]

    def _against(self, candidates: Iterable[Candidate], bye: int | None) -> Verdict:
        found = super()._against(candidates, bye)
        return found if found is SAME else found._replace(text=f"{found.text} {_SEEDING}")


class BursteinExplainer(FideExplainer):
    """Its brackets have a field of their own, which lacks the player with the bye."""

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self.round_input)

    @cached_property
    def _even(self) -> tuple[PairingGraph, Card | None]:
        return self._ranking.to_pair(self.round_input, self.field)

    @cached_property
    def _completion(self) -> Completion:
        return self.round_input.completion(self._even[0])

    @cached_property
    def _brackets(self) -> list[tuple[IndexBracket, Candidate]]:
        made = self._ranking.brackets(self._even[0], self._completion)
        return [(bracket, it._replace(pairs=sorted(it.pairs))) for bracket, it in made]

    @cached_property
    def _even_vertex(self) -> dict[PlayerId, int]:
        return {card.id: vertex for vertex, card in enumerate(self._even[0].cards)}

    def allocate(self, higher: Card, lower: Card) -> str:
        return self._ranking.allocate(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, str]:
        higher, lower = sorted((higher, lower), key=self._ranking.of)
        return colour_text(self, higher, lower, _cite)

    def groups(self) -> list[Group]:
        found = []
        for bracket, candidate in self._brackets:
            scores = self.score_name(bracket.score)
            if (bye := self._even[1]) and bye.score == bracket.score:
                scores += f", besides {self.name(bye.id)} who has the bye"
            found.append(group(self, bracket, candidate, scores, "3.2", bracket.rank.__getitem__))
        return found

    def reasons(self, player: PlayerId) -> list[Reason]:
        if (opponent := self.opponent(player)) is None:
            return list(self._bye(self.card(player)))
        mine, theirs = self._even_vertex[player], self._even_vertex[opponent]
        bracket, candidate = next(
            it for it in self._brackets if max(mine, theirs) in it[0].residents
        )
        rule, why = self.colour_reason(self.vertex[player], self.vertex[opponent])
        return [
            *self._floats(player),
            *self._opponent(bracket, candidate, *bracket.ranked(mine, theirs)),
            Reason("colour", rule, why, (opponent,)),
            *clash(bracket, candidate, (mine, theirs), "C8"),
        ]

    def _floats(self, player: PlayerId) -> Iterator[Reason]:
        for bracket, (pairs, floaters) in self._brackets:
            if self._even_vertex[player] not in floaters:
                continue
            name, where = self.name(player), self.group_name(bracket.score)
            size = len(bracket.by_bsn)
            has = f"{where.capitalize()} has {size} players to pair"
            if size == 1:
                text = f"{name} is the only one to pair in {where}, and so moves down (1.2)."
            elif not pairs:
                text = f"{has}, but no pair among them is allowed and leaves everyone a game, so "
                text += "all move down (C5)."
            else:
                cause = (
                    f"and at most {words.count(len(pairs), 'pair')} if everyone is to have a game"
                )
                text = (
                    f"{has}, {'an odd number' if len(floaters) == 1 else cause}, so "
                    f"{len(floaters)} must move down (C5). Of its best pairings, the first in the "
                    f"rules' order leaves {name} over (4.3)."
                )
            yield Reason("float", "1.2" if size == 1 else "C5", text)

    def _opponent(
        self, bracket: IndexBracket, candidate: Candidate, higher: int, lower: int
    ) -> Iterator[Reason]:
        """The choice is the higher-ranked player's, so it is told from that side for both."""
        cards, order = bracket.field.cards, bracket.by_bsn
        places = [
            f"{self.name(cards[vertex].id)} is {words.ordinal(order.index(vertex) + 1)}, with "
            + self._index(cards[vertex])
            for vertex in (higher, lower)
        ]
        text = (
            f"They meet in {self.group_name(bracket.score)}. Its {len(order)} players"
            f"{', with those who came down,' * bool(bracket.moved_down)} are ranked by the "
            f"strength of their opponents so far (1.8). {places[0]}. {places[1]}. Among the best "
            f"pairings, {_ORDER} (4.3)."
        )
        yield Reason("opponent", "4.3", text, (cards[higher].id, cards[lower].id))
        ranked = [bracket.ranked(*pair) for pair in candidate.pairs]
        taken = {other for one, other in ranked if bracket.rank[one] < bracket.rank[higher]}
        first = order[: order.index(lower) : -1]
        if gone := tuple(cards[vertex].id for vertex in first if vertex in taken):
            rank = "rank lower, but meet players" if gone[1:] else "ranks lower, but meets a player"
            text = f"{self.names(gone)} {rank} above {self.name(cards[higher].id)} (4.3)."
            yield Reason("opponent", "4.3", text, gone)
        free = [self.vertex[cards[vertex].id] for vertex in first if vertex not in taken]
        yield from passed_over(self, self.vertex[cards[higher].id], free, _cite)

    def _index(self, card: Card) -> str:
        buchholz, berger = self._ranking.index[card.place]
        return (
            f"Buchholz {show_parts(buchholz)} and Sonneborn-Berger "
            f"{show_points(Fraction(berger, PARTS**2))}"
        )

    def _bye(self, taker: Card) -> Iterator[Reason]:
        text = (
            f"There are {self.field.size} players, an odd number, so one has the bye. Of those who "
            "can take it, it goes to the lowest score, then to the most games played, and then to "
            f"the lowest in the ranking. {self.name(taker.id)} is on "
            f"{self.score_name(taker.score)} after {words.count(len(taker.colours), 'game')}, "
            f"with {self._index(taker)} (3.1)."
        )
        yield Reason("bye", "3.1", text)
        claim = self._ranking.claim
        ahead = [card for card in self.field.cards if claim(card) < claim(taker)]
        bars = "an earlier bye or a win without playing"
        yield from self.passed_for_bye(ahead, bars, "C2", "3.1.2")

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        field, taker = self._ranking.to_pair(self.round_input, narrowed)
        made = self._ranking.brackets(field, Completion(field))
        return self._other_bye(taker.id if taker else None) or self._against(it for _, it in made)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        pairs = ((self._even_vertex[it.white], self._even_vertex[it.black]) for it in boards)
        groups = self._even[0].scoregroups
        return self._other_bye(bye) or self._against(candidates_of(groups, pairs))

    def _other_bye(self, player: PlayerId | None) -> Verdict | None:
        due = self._even[1]
        if player is None or due is None or player == due.id:
            return None
        card, held = self.card(player), self.round_input.round - 1
        start = f"The bye would go to {self.name(player)}, but {self.name(due.id)} can take it"
        if card.score != due.score:
            text = (
                f"{start}, and has the lower score: {words.points(due.score)} against "
                f"{self.score_name(card.score)} (3.1.3)."
            )
            scores = Fraction(due.score, PARTS), Fraction(card.score, PARTS)
            return Verdict("worse", "3.1.3", text, (player,), values=scores)
        if (most := len(due.colours)) != (games := len(card.colours)):
            text = (
                f"{start}, on the same score and after more games: {most} against {games} (3.1.4)."
            )
            return Verdict("worse", "3.1.4", text, (player,), values=(held - most, held - games))
        text = (
            f"{start}, on the same score and after as many games, and ranks lower by Buchholz, "
            "then Sonneborn-Berger, then pairing number (3.1.5)."
        )
        return Verdict("later", "3.1.5", text)

    def _against(self, candidates: Iterable[Candidate]) -> Verdict:
        for (bracket, best), other in zip(self._brackets, candidates, strict=True):
            if sorted(other.pairs) != best.pairs:
                judged = BursteinAssessment(bracket, best, self._completion)
                return verdict(self, judged, other, self.group_name(bracket.score), _WORDING)
        return SAME
