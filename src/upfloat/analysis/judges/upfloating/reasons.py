"""Why a player has this opponent, colour, float or bye, where brackets pull players up."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from upfloat.analysis import words
from upfloat.analysis.reasons import Group, Reason
from upfloat.model.points import PARTS
from upfloat.pairing.upfloating.criteria import Bracket, Pair

if TYPE_CHECKING:
    from upfloat.analysis.judges.upfloating import UpfloatingJudge


class Made(NamedTuple):
    score: int
    bracket: Bracket
    pairs: list[Pair]
    """In order, each with its higher vertex first."""


class Reasons:
    def __init__(self, judge: "UpfloatingJudge") -> None:
        self._judge = judge
        self._cards = judge.field.cards
        self._made_in = {v: it for it in judge.brackets for pair in it.pairs for v in pair}
        self._not_floating: dict[int, list[Reason]] = {}

    def groups(self) -> list[Group]:
        judge, found = self._judge, []
        if judge.bye is not None:
            text = next(self._bye(judge.bye)).text
            found.append(Group(None, (), (), (), judge.ids([judge.bye]), text))
        for score, (residents, upfloaters), pairs in judge.brackets:
            size = len(residents)
            text = f"{judge.count(size)} {'is' if size == 1 else 'are'} left to pair on "
            text += judge.score_name(score)
            text += f", joined from below by {judge.named(*upfloaters)}" if upfloaters else ""
            text += f". They make {words.count(len(pairs), 'pair')} ({judge.articles.bracket})."
            made = tuple((higher, lower) for higher, lower in map(judge.ids, pairs))
            found.append(Group(Fraction(score, PARTS), (), judge.ids(residents), made, (), text))
        return found

    def of(self, vertex: int) -> list[Reason]:
        judge = self._judge
        if vertex == judge.bye:
            return list(self._bye(vertex))
        made = self._made_in[vertex]
        choices = judge.choices(made)
        turn = next(turn for turn, pair in enumerate(choices) if vertex in pair)
        (opponent,) = set(choices[turn]) - {vertex}
        floats = self._cards[vertex].score != self._cards[opponent].score
        rule, why = judge.colour_reason(vertex, opponent)
        return [
            *(self._float(made, max(vertex, opponent)) if floats else ()),
            *self._opponent(made, turn),
            Reason("colour", rule, why, judge.ids([opponent])),
        ]

    def _opponent(self, made: Made, turn: int) -> Iterator[Reason]:
        judge, rule = self._judge, self._judge.articles.bracket
        (chooser, chosen), *later = judge.choices(made)[turn:]
        if len(made.pairs) == 1:
            text = f"They are the only two to be paired in {judge.group_name(made.score)} ({rule})."
            yield Reason("opponent", rule, text, judge.ids([chooser, chosen]))
            return
        yield from judge.choice_reasons(made, turn)
        by_cause: dict[str | None, list[int]] = {}
        for _, vertex in later:
            if self._cards[vertex].place < self._cards[chosen].place:
                by_cause.setdefault(judge.field.ban(chooser, vertex), []).append(vertex)
        name = judge.named(chooser)
        for cause, vertices in by_cause.items():
            why = {
                "C1": f"{'have' if vertices[1:] else 'has'} already played {name} (C1)",
                "C3": f"must have the same colour as {name} (C3)",
                "forbidden": f"may not meet {name}, by the organiser's rule",
                None: "that choice would leave the group a worse pairing, or none",
            }[cause]
            text = f"{judge.named(*vertices)} would have come first, but {why}."
            yield Reason("opponent", cause or rule, text, judge.ids(vertices))

    def _float(self, made: Made, upfloater: int) -> Iterator[Reason]:
        judge, (residents, upfloaters) = self._judge, made.bracket
        articles, size = judge.articles, len(residents)
        cause = (
            "an odd number"
            if len(upfloaters) == 1
            else f"who cannot all meet each other if all are to have a {judge.position.encounter}"
        )
        text = (
            f"{judge.group_name(made.score).capitalize()} has {judge.count(size)} to "
            f"pair, {cause}, so {len(upfloaters)} must move up to it ({articles.fewest}), from as "
            f"high a score as possible ({articles.highest}). That falls to {judge.named(upfloater)}"
            f", on {judge.score_name(self._cards[upfloater].score)}."
        )
        yield Reason("float", articles.fewest, text, judge.ids([upfloater]))
        if made.score not in self._not_floating:
            self._not_floating[made.score] = list(self._passed_over(made))
        yield from (
            it for it in self._not_floating[made.score] if judge.vertex[it.players[0]] < upfloater
        )

    def _passed_over(self, made: Made) -> Iterator[Reason]:
        """The first who could have been taken, and was not."""
        judge, (residents, upfloaters) = self._judge, made.bracket
        first = min(set(judge.unpaired_below(made)) - set(upfloaters), default=upfloaters[-1])
        if first >= upfloaters[-1]:
            return
        name = judge.named(first)
        if any(judge.field.joined(first, vertex) for vertex in residents):
            verdict = judge.imposing(first, residents, f"{name}, who ranks higher, moved up to it")
            yield Reason("float", verdict.rule, verdict.text, judge.ids([first]))
        else:
            text = f"{name} ranks higher, but may meet nobody in that group."
            rule = judge.field.ban(first, residents[0]) or ""
            yield Reason("float", rule, text, judge.ids([first]))

    def _bye(self, vertex: int) -> Iterator[Reason]:
        judge, cards = self._judge, self._cards
        rule, claim = judge.articles.bye, judge.procedure.claim
        text = (
            f"There are {judge.count(judge.field.bye)}, an odd number, so the bye is given first. "
            f"Of those who can take it, it goes to the lowest score, then the most "
            f"{judge.encounters} played, then the largest number: {judge.named(vertex)}, on "
            f"{judge.score_name(cards[vertex].score)} ({rule})."
        )
        yield Reason("bye", rule, text)
        before = [other for other, card in enumerate(cards) if claim(card) < claim(cards[vertex])]
        for able, why in (
            (False, "cannot have it after an earlier bye or a win without playing"),
            (True, "the others could then not all be paired"),
        ):
            if some := judge.ids([other for other in before if cards[other].takes_bye == able]):
                text = f"{judge.names(some)} would come first, but {why}"
                verdict = judge.illegal("C4" if able else "C2", text)
                yield Reason("bye", verdict.rule, verdict.text, some)
