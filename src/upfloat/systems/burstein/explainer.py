"""The Burstein system's explainer: it compares the bye, and then the brackets."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.explaining import words
from upfloat.explaining.base import SAME
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.messages import Message, sentences, template
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS
from upfloat.model.words import ordinal
from upfloat.pairing.cards import Card
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.burstein.bracket import IndexBracket
from upfloat.systems.burstein.comparison import BursteinAssessment
from upfloat.systems.burstein.round import Ranking
from upfloat.systems.dutch.bracket import Candidate, candidates_of
from upfloat.systems.dutch.explainer import DutchExplainer
from upfloat.systems.dutch.explainer.bracket import (
    bracket_group,
    bracket_verdict,
    colour_clash,
    passed_over,
)
from upfloat.systems.dutch.explainer.wording import WORDING, CriteriaWording, colour_text

# Its names for the Dutch rules that it shares.
_NAMES = {"3.8": "3.2.2", "5.2.5": "5.2.1", **{f"5.2.{n}": f"5.2.{n + 1}" for n in range(1, 5)}}
_ORDER = template(
    "Among equally good pairings, each player, from the top of the ranking down, gets the "
    "lowest-ranked opponent possible."
)
_WORDING = CriteriaWording(
    {"C5": WORDING.counts["C6"], "C7": WORDING.counts["C8"], "C8": WORDING.counts["C12"]},
    {"C6": WORDING.lists["C7"], "C7": WORDING.lists["C8"]},
    {"4.3": _ORDER},
    {},
)
_SEEDING = Message(
    "seeding-round",
    "This is one of the first rounds (the seeding rounds), which are paired by the Dutch system. "
    "That is Burstein rule 1.6, and the other rule numbers here are those of the Dutch system.",
)


def _cite(rule: str) -> str:
    return _NAMES.get(rule, rule)


class SeedingExplainer(DutchExplainer):
    """Explains a seeding round, which the Dutch system pairs."""

    def groups(self) -> list[Group]:
        groups = super().groups()
        return [top._replace(text=sentences(_SEEDING, top.text)) for top in groups[:1]] + groups[1:]

    def reasons(self, player: PlayerId) -> list[Reason]:
        reasons = super().reasons(player)
        return [Reason(reasons[0].about, "1.6", _SEEDING), *reasons]

    def _against(self, candidates: Iterable[Candidate], bye: int | None) -> Verdict:
        found = super()._against(candidates, bye)
        return found if found is SAME else found._replace(text=sentences(found.text, _SEEDING))


class BursteinExplainer(FideExplainer):
    """Explains a round after the seeding. Its brackets' field lacks the player with the bye."""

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
        return [(bracket, best._replace(pairs=sorted(best.pairs))) for bracket, best in made]

    @cached_property
    def _even_vertex(self) -> dict[PlayerId, int]:
        return {card.id: vertex for vertex, card in enumerate(self._even[0].cards)}

    def allocate(self, higher: Card, lower: Card) -> str:
        return self._ranking.allocate(higher, lower, self.lot)

    def why_colours(self, higher: Card, lower: Card) -> tuple[str, Message]:
        higher, lower = sorted((higher, lower), key=self._ranking.of)
        return colour_text(self, higher, lower, _cite)

    def groups(self) -> list[Group]:
        found = []
        for bracket, candidate in self._brackets:
            scores, rank = self.score_name(bracket.score), bracket.rank.__getitem__
            group = bracket_group(self, bracket, candidate, scores, "3.2", rank)
            if (bye := self._even[1]) and bye.score == bracket.score:
                besides = Message(
                    "bye-not-counted-in-group",
                    "{player} has that score too, but has the bye and is not counted.",
                    player=self.name(bye.id),
                )
                group = group._replace(text=sentences(group.text, besides))
            found.append(group)
        return found

    def reasons(self, player: PlayerId) -> list[Reason]:
        if (opponent := self.opponent(player)) is None:
            return list(self._bye(self.card(player)))
        mine, theirs = self._even_vertex[player], self._even_vertex[opponent]
        bracket, candidate = next(
            (bracket, made)
            for bracket, made in self._brackets
            if max(mine, theirs) in bracket.residents
        )
        rule, why = self.colour_reason(self.vertex[player], self.vertex[opponent])
        return [
            *self._floats(player),
            *self._opponent(bracket, candidate, *bracket.ranked(mine, theirs)),
            Reason("colour", rule, why, (opponent,)),
            *colour_clash(bracket, candidate, (mine, theirs), "C8"),
        ]

    def _floats(self, player: PlayerId) -> Iterator[Reason]:
        for bracket, (pairs, floaters) in self._brackets:
            if self._even_vertex[player] not in floaters:
                continue
            name, score = self.name(player), self.score_name(bracket.score)
            size = len(bracket.by_bsn)
            if size == 1:
                text = Message(
                    "only-one-to-pair",
                    "{player} is the only one to pair in {group}, and so moves down.",
                    player=name,
                    group=self.group_name(bracket.score),
                    rule="1.2",
                )
            elif not pairs:
                text = Message(
                    "all-move-down",
                    "The group with {score} has {size} players to pair. No pair among them is "
                    "allowed if everybody is to have a game, so they all move down.",
                    score=score,
                    size=size,
                    rule="C5",
                )
            else:
                need = Message(
                    "some-must-move-down",
                    template(
                        "The group with {score} has {size} players to pair, which is an odd "
                        "number, so {floating} must move down."
                    )
                    if len(floaters) == 1
                    else template(
                        "The group with {score} has {size} players to pair. It can make at most "
                        "{pairs} if everybody is to have a game, so {floating} must move down."
                    ),
                    score=score,
                    size=size,
                    pairs=words.pairs(len(pairs)),
                    floating=len(floaters),
                    rule="C5",
                )
                who = Message(
                    "left-over-by-order",
                    "The rules choose the first of the group's best pairings, and in that one "
                    "{player} is left over.",
                    player=name,
                    rule="4.3",
                )
                text = sentences(need, who)
            yield Reason("float", "1.2" if size == 1 else "C5", text)

    def _opponent(
        self, bracket: IndexBracket, candidate: Candidate, higher: int, lower: int
    ) -> Iterator[Reason]:
        """Yield why two meet, told for both from the side of the higher-ranked, who chooses."""
        cards, order = bracket.field.cards, bracket.by_bsn
        ranking = Message(
            "ranked-by-opponents",
            template(
                "They meet in {group}. Its {size} players, including those who moved down, are "
                "ranked by the strength of their opponents so far."
            )
            if bracket.moved_down
            else template(
                "They meet in {group}. Its {size} players are ranked by the strength of their "
                "opponents so far."
            ),
            group=self.group_name(bracket.score),
            size=len(order),
            rule="1.8",
        )
        places = (
            Message(
                "place-by-index",
                "{player} is {ordinal}, with {index}.",
                player=self.name(cards[vertex].id),
                ordinal=ordinal(order.index(vertex) + 1),
                index=self._index(cards[vertex]),
            )
            for vertex in (higher, lower)
        )
        text = sentences(ranking, *places, Message("order-among-equals", _ORDER, rule="4.3"))
        yield Reason("opponent", "4.3", text, (cards[higher].id, cards[lower].id))
        ranked = [bracket.ranked(*pair) for pair in candidate.pairs]
        taken = {other for one, other in ranked if bracket.rank[one] < bracket.rank[higher]}
        first = order[: order.index(lower) : -1]
        if gone := tuple(cards[vertex].id for vertex in first if vertex in taken):
            text = Message.plural(
                "lower-taken-by-those-above",
                "{others} ranks lower, but meets a player above {player}.",
                "{others} rank lower, but meet players above {player}.",
                count=len(gone),
                others=self.names(gone),
                player=self.name(cards[higher].id),
                rule="4.3",
            )
            yield Reason("opponent", "4.3", text, gone)
        free = [self.vertex[cards[vertex].id] for vertex in first if vertex not in taken]
        yield from passed_over(self, self.vertex[cards[higher].id], free, _cite)

    def _index(self, card: Card) -> Message:
        """Name the two values by which a player is ranked."""
        buchholz, berger = self._ranking.index[card.place]
        return Message(
            "name-burstein-index",
            "Buchholz {buchholz} and Sonneborn-Berger {berger}",
            buchholz=Fraction(buchholz, PARTS),
            berger=Fraction(berger, PARTS**2),
        )

    def _bye(self, taker: Card) -> Iterator[Reason]:
        text = Message(
            "burstein-bye",
            "Among those who can have it, the bye goes to the lowest score, then to the most "
            "games played, and then to the lowest in the ranking. {player} has {score} after "
            "{games}, with {index}.",
            player=self.name(taker.id),
            score=self.score_name(taker.score),
            games=words.games(len(taker.colours)),
            index=self._index(taker),
            rule="3.1",
        )
        yield Reason("bye", "3.1", sentences(self.odd_field(), text))
        claim = self._ranking.claim
        ahead = [card for card in self.field.cards if claim(card) < claim(taker)]
        yield from self.passed_for_bye(ahead, "C2", "3.1.2")

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        field, taker = self._ranking.to_pair(self.round_input, narrowed)
        made = self._ranking.brackets(field, Completion(field))
        return self._other_bye(taker.id if taker else None) or self._against(
            best for _, best in made
        )

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        pairs = (
            (self._even_vertex[board.white], self._even_vertex[board.black]) for board in boards
        )
        groups = self._even[0].scoregroups
        return self._other_bye(bye) or self._against(candidates_of(groups, pairs))

    def _other_bye(self, player: PlayerId | None) -> Verdict | None:
        due = self._even[1]
        if player is None or due is None or player == due.id:
            return None
        card, rounds = self.card(player), self.round_input.round - 1
        given, taker = self.name(player), self.name(due.id)
        if card.score != due.score:
            text = Message(
                "bye-due-to-lower-score",
                "The bye would go to {given}. But {due} can have it, and has a lower score: "
                "{lower} instead of {higher}.",
                given=given,
                due=taker,
                lower=words.points(due.score),
                higher=self.score_name(card.score),
                rule="3.1.3",
            )
            scores = Fraction(due.score, PARTS), Fraction(card.score, PARTS)
            return Verdict("worse", "3.1.3", text, (player,), values=scores)
        if (most := len(due.colours)) != (games := len(card.colours)):
            text = Message(
                "bye-due-to-more-games",
                "The bye would go to {given}. But {due} can have it, has the same score, and has "
                "played more games: {more} instead of {fewer}.",
                given=given,
                due=taker,
                more=most,
                fewer=games,
                rule="3.1.4",
            )
            return Verdict(
                "worse", "3.1.4", text, (player,), values=(rounds - most, rounds - games)
            )
        text = Message(
            "bye-due-to-lower-rank",
            "The bye would go to {given}. But {due} can have it, has the same score and the same "
            "number of games, and ranks lower by Buchholz, then Sonneborn-Berger, then pairing "
            "number.",
            given=given,
            due=taker,
            rule="3.1.5",
        )
        return Verdict("later", "3.1.5", text)

    def _against(self, candidates: Iterable[Candidate]) -> Verdict:
        for (bracket, best), other in zip(self._brackets, candidates, strict=True):
            if sorted(other.pairs) != best.pairs:
                judged = BursteinAssessment(bracket, best, self._completion)
                return bracket_verdict(
                    self, judged, other, self.group_name(bracket.score), _WORDING
                )
        return SAME
