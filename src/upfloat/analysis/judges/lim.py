"""The Lim system's judge. It has no criteria, so two rounds part at the first choice to differ."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from upfloat.analysis import words
from upfloat.analysis.judges.fide import SAME, FideJudge, wish
from upfloat.analysis.judges.lim_stage import StageStory
from upfloat.analysis.judges.swiss import colour_name
from upfloat.analysis.reasons import Group, Reason, Verdict
from upfloat.model import Board, PlayerId
from upfloat.model.points import PARTS
from upfloat.pairing.cards import Card
from upfloat.pairing.colours import latest_difference
from upfloat.pairing.completion import Completion
from upfloat.pairing.field import Field
from upfloat.pairing.lim.colours import colour_rule, due, must_have
from upfloat.pairing.lim.round import Paired, pair_field
from upfloat.pairing.narrowed import NarrowedField


class SystemJudge(FideJudge):
    colour_article = "5"

    @cached_property
    def paired(self) -> Paired:
        return pair_field(self.roll, self.field)

    @cached_property
    def _stories(self) -> list[StageStory]:
        return [StageStory(self, self.paired.groups, stage) for stage in self.paired.stages]

    def groups(self) -> list[Group]:
        return [story.group() for story in self._stories if story.players]

    def reasons(self, player: PlayerId) -> list[Reason]:
        if (opponent := self.opponent(player)) is None:
            return list(self._bye(player))
        rule, why = self.colour_reason(self.vertex[player], self.vertex[opponent])
        told = [reason for story in self._stories for reason in story.reasons(player)]
        return [*told, Reason("colour", rule, why, (opponent,))]

    def _bye(self, player: PlayerId) -> Iterator[Reason]:
        text = (
            f"There are {self.field.bye} players, an odd number, so one has the bye. It goes to "
            f"the last player by score and then number who can take it: {self.name(player)} (1.1)."
        )
        yield Reason("bye", "1.1", text)
        lower = self.field.cards[self.vertex[player] + 1 :]
        for may_have, cause in (
            (False, "cannot have it after an earlier bye or a win without playing"),
            (True, "the others could then not all be paired"),
        ):
            if passed := tuple(card.id for card in lower if card.takes_bye == may_have):
                text = f"{self.names(passed)} would have come first, but {cause} (1.1)."
                yield Reason("bye", "1.1", text, passed)

    def ban(self, player: PlayerId, opponent: PlayerId) -> Verdict | None:
        verdict, field = super().ban(player, opponent), self.field
        if (
            verdict
            and field.equals_exempt
            and field.ban(self.vertex[player], self.vertex[opponent]) == "C3"
        ):
            lifted = "The last round lifts this only between players on the same score (6)."
            return verdict._replace(text=f"{verdict.text} {lifted}")
        return verdict

    def allocate(self, higher: Card, lower: Card) -> str:
        return self.paired.allocate(higher, lower, self.lot)

    def colour_reason(self, vertex: int, opponent: int) -> tuple[str, str]:
        higher, lower = (self.field.cards[each] for each in sorted((vertex, opponent)))
        is_below = self.paired.is_below_median(higher, lower)
        colour, article = colour_rule(higher, lower, self.lot, is_below)
        if article == "7.2":
            return article, self._by_lot(min(higher, lower, key=lambda card: card.place))
        text = f"{self.name(higher.id)} {wish(higher)}. {self.name(lower.id)} {wish(lower)}."
        if must_have(higher) and must_have(higher) == must_have(lower):
            text += " In the last round, players on the same score meet all the same (6)."
        elif wish(higher) == wish(lower):
            text = f"Both {wish(higher, plural=True)}."
        winner, loser = self.name(higher.id), self.name(lower.id)
        if colour != due(higher):
            winner, loser = loser, winner
        wanted = colour_name(due(higher))
        if article != "5.4":
            decision = f"So {self.name(higher.id)} has {colour_name(colour)}"
        elif latest_difference(higher, lower):
            decision = (
                f"It goes by the last time their colours differed: {loser} had {wanted} then, so "
                f"now {winner} does"
            )
        else:
            where, rank = ("below", "lower") if is_below else ("in or above", "higher")
            decision = (
                f"Their colours have never differed, and {where} the median group {wanted} then "
                f"goes to the {rank}-ranked, {winner}"
            )
        return article, f"{text} {decision} ({article})."

    def _by_lot(self, first: Card) -> str:
        number = self.lot.number(first)
        parity, drawn = ("odd", "that colour") if number % 2 else ("even", "the other colour")
        return (
            "Neither has played a game, so the draw for colours decides: it gave "
            f"{self.lot.initial.title()} to the first player. {self.name(first.id)} is listed "
            f"before the opponent, and {words.ordinal(number)} of those who have been paired: an "
            f"{parity} place, which has {drawn} (7.2)."
        )

    def against_field(self, narrowed: Field, completion: Completion, bye: int | None) -> Verdict:
        # A forced game is set aside like a pin, or its players would float to find each other.
        forced = narrowed.forced if isinstance(narrowed, NarrowedField) else ()
        rest = narrowed.of(it for vertex, it in enumerate(narrowed.cards) if vertex not in forced)
        other = pair_field(self.roll, rest)
        cards = other.groups.field.cards
        pairs = [self.ids(forced), *((cards[a].id, cards[b].id) for a, b in other.pairs())]
        return self._against(filter(None, pairs), other.bye.id if other.bye else None)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        return self._against([(board.white, board.black) for board in boards], bye)

    def _against(self, pairs: Iterable[Sequence[PlayerId]], bye: PlayerId | None) -> Verdict:
        if (ours := self.paired.bye) and bye is not None and bye != ours.id:
            text = (
                f"The bye would go to {self.name(bye)}. But it goes to the last player by score "
                f"and then number who can take it, and that is {self.name(ours.id)} (1.1)."
            )
            if (score := self.card(bye).score) == ours.score:
                return Verdict("later", "1.1", text, (bye,))
            values = Fraction(ours.score, PARTS), Fraction(score, PARTS)
            return Verdict("worse", "1.1", text, (bye,), values=values)
        vertex = {card.id: place for place, card in enumerate(self.paired.groups.field.cards)}
        mate = {vertex[a]: vertex[b] for pair in pairs for a, b in (pair, pair[::-1])}
        return next(filter(None, (story.against(mate) for story in self._stories)), SAME)
