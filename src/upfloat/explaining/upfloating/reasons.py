"""Why a player has this opponent, colour, float or bye, where brackets pull players up."""

from collections.abc import Iterator
from fractions import Fraction

from upfloat.explaining import words
from upfloat.explaining.reasons import Group, Reason
from upfloat.explaining.upfloating.base import PairedBracket, UpfloatingBrackets
from upfloat.model.points import PARTS


class UpfloatingReasons:
    def __init__(self, explainer: UpfloatingBrackets) -> None:
        self._explainer = explainer
        self._cards = explainer.field.cards
        self._made_in = {v: it for it in explainer.brackets for pair in it.pairs for v in pair}
        self._not_floating: dict[int, list[Reason]] = {}

    def groups(self) -> list[Group]:
        explainer, found = self._explainer, []
        if explainer.bye is not None:
            text = next(self._bye(explainer.bye)).text
            found.append(Group(None, (), (), (), explainer.ids([explainer.bye]), text))
        for score, (residents, upfloaters), pairs in explainer.brackets:
            size = len(residents)
            text = f"{explainer.count(size)} {'is' if size == 1 else 'are'} left to pair on "
            text += explainer.score_name(score)
            text += f", joined from below by {explainer.named(*upfloaters)}" if upfloaters else ""
            text += f". They make {words.count(len(pairs), 'pair')} ({explainer.articles.bracket})."
            made = tuple((higher, lower) for higher, lower in map(explainer.ids, pairs))
            found.append(
                Group(Fraction(score, PARTS), (), explainer.ids(residents), made, (), text)
            )
        return found

    def of(self, vertex: int) -> list[Reason]:
        explainer = self._explainer
        if vertex == explainer.bye:
            return list(self._bye(vertex))
        made = self._made_in[vertex]
        choices = explainer.choices(made)
        turn = next(turn for turn, pair in enumerate(choices) if vertex in pair)
        (opponent,) = set(choices[turn]) - {vertex}
        floats = self._cards[vertex].score != self._cards[opponent].score
        rule, why = explainer.colour_reason(vertex, opponent)
        return [
            *(self._float(made, max(vertex, opponent)) if floats else ()),
            *self._opponent(made, turn),
            Reason("colour", rule, why, explainer.ids([opponent])),
        ]

    def _opponent(self, made: PairedBracket, turn: int) -> Iterator[Reason]:
        explainer, rule = self._explainer, self._explainer.articles.bracket
        (chooser, chosen), *later = explainer.choices(made)[turn:]
        if len(made.pairs) == 1:
            group = explainer.group_name(made.score)
            text = f"They are the only two to be paired in {group} ({rule})."
            yield Reason("opponent", rule, text, explainer.ids([chooser, chosen]))
            return
        yield from explainer.choice_reasons(made, turn)
        by_cause: dict[str | None, list[int]] = {}
        for _, vertex in later:
            if self._cards[vertex].place < self._cards[chosen].place:
                by_cause.setdefault(explainer.field.ban(chooser, vertex), []).append(vertex)
        name = explainer.named(chooser)
        for cause, vertices in by_cause.items():
            why = {
                "C1": f"{'have' if vertices[1:] else 'has'} already played {name} (C1)",
                "C3": f"must have the same colour as {name} (C3)",
                "forbidden": f"may not meet {name}, by the organiser's rule",
                None: "that choice would leave the group a worse pairing, or none",
            }[cause]
            text = f"{explainer.named(*vertices)} would have come first, but {why}."
            yield Reason("opponent", cause or rule, text, explainer.ids(vertices))

    def _float(self, made: PairedBracket, upfloater: int) -> Iterator[Reason]:
        explainer, (residents, upfloaters) = self._explainer, made.bracket
        articles, size = explainer.articles, len(residents)
        cause = (
            "an odd number"
            if len(upfloaters) == 1
            else "who cannot all meet each other if all are to have a "
            f"{explainer.position.encounter}"
        )
        text = (
            f"{explainer.group_name(made.score).capitalize()} has {explainer.count(size)} to "
            f"pair, {cause}, so {len(upfloaters)} must move up to it ({articles.fewest}), from as "
            f"high a score as possible ({articles.highest}). That falls to "
            f"{explainer.named(upfloater)}, on "
            f"{explainer.score_name(self._cards[upfloater].score)}."
        )
        yield Reason("float", articles.fewest, text, explainer.ids([upfloater]))
        if made.score not in self._not_floating:
            self._not_floating[made.score] = list(self._passed_over(made))
        yield from (
            it
            for it in self._not_floating[made.score]
            if explainer.vertex[it.players[0]] < upfloater
        )

    def _passed_over(self, made: PairedBracket) -> Iterator[Reason]:
        """The first who could have been taken, and was not."""
        explainer, (residents, upfloaters) = self._explainer, made.bracket
        first = min(set(explainer.unpaired_below(made)) - set(upfloaters), default=upfloaters[-1])
        if first >= upfloaters[-1]:
            return
        name = explainer.named(first)
        if any(explainer.field.joined(first, vertex) for vertex in residents):
            verdict = explainer.imposing(
                first, residents, f"{name}, who ranks higher, moved up to it"
            )
            yield Reason("float", verdict.rule, verdict.text, explainer.ids([first]))
        else:
            text = f"{name} ranks higher, but may meet nobody in that group."
            rule = explainer.field.ban(first, residents[0]) or ""
            yield Reason("float", rule, text, explainer.ids([first]))

    def _bye(self, vertex: int) -> Iterator[Reason]:
        explainer, cards = self._explainer, self._cards
        rule, claim = explainer.articles.bye, explainer.procedure.claim
        text = (
            f"There are {explainer.count(explainer.field.size)}, an odd number, so the bye is "
            "given first. Of those who can take it, it goes to the lowest score, then the most "
            f"{explainer.encounters} played, then the largest number: {explainer.named(vertex)}, "
            f"on {explainer.score_name(cards[vertex].score)} ({rule})."
        )
        yield Reason("bye", rule, text)
        before = [other for other, card in enumerate(cards) if claim(card) < claim(cards[vertex])]
        for able, why in (
            (False, "cannot have it after an earlier bye or a win without playing"),
            (True, "the others could then not all be paired"),
        ):
            if some := explainer.ids([other for other in before if cards[other].takes_bye == able]):
                text = f"{explainer.names(some)} would come first, but {why}"
                verdict = explainer.illegal("C4" if able else "C2", text)
                yield Reason("bye", verdict.rule, verdict.text, some)
