"""Why a player has this opponent, colour, float or bye under the 2012 Dutch system."""

from collections.abc import Iterator

from upfloat.explaining import words
from upfloat.explaining.reasons import Reason
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.explainer.bracket import BracketReasons, clash, passed_over
from upfloat.systems.dutch_2012.bracket import Bracket2012
from upfloat.systems.dutch_2012.explainer.base import Dutch2012Steps
from upfloat.systems.dutch_2012.explainer.verdicts import EQUALISING_BYE
from upfloat.systems.dutch_2012.procedure import BracketStep

_ARTICLES = {"C1": "B1a", "C3": "B2", "3.8": "C6", "forbidden": "forbidden"}
_REVISIONS = {
    "C12": "The group's first choice was undone, so that the next group could be paired more "
    "fully (C12).",
    "C13": "The group's first choice was undone, so that everyone below could be paired (C13).",
}


def revision(field: PairingGraph, step: BracketStep) -> str:
    """What backtracking did to this bracket, if anything."""
    if field.cards[step.residents[0]].score != field.cards[step.residents[-1]].score:
        return "These scores were merged into one group, so that everyone could be paired (C13)."
    return _REVISIONS.get(step.revised_by, "")


class Dutch2012Reasons(BracketReasons):
    _explainer: Dutch2012Steps

    def __init__(self, explainer: Dutch2012Steps) -> None:
        super().__init__(explainer)
        self._made_in = {
            vertex: (step, pair)
            for step in explainer.steps
            for pair in step.candidate.pairs
            for vertex in pair
        }

    def of(self, vertex: int) -> list[Reason]:
        explainer = self._explainer
        if vertex not in self._made_in:
            return list(self._bye(vertex))
        step, pair = self._made_in[vertex]
        assert step.bracket is not None
        (opponent,) = set(pair) - {vertex}
        rule, why = explainer.colour_reason(vertex, opponent)
        floated = (it for it in explainer.steps if vertex in it.downfloaters)
        return [
            *(reason for it in floated for reason in self._float(it, vertex)),
            *self._opponent(step, step.bracket, *pair),
            Reason("colour", rule, why, explainer.ids([opponent])),
            *clash(step.bracket, step.candidate, pair, "B4"),
        ]

    def _opponent(
        self, step: BracketStep, bracket: Bracket2012, higher: int, lower: int
    ) -> Iterator[Reason]:
        """The choice is the higher-ranked player's, so it is told from that side for both."""
        explainer, start, pairs = (
            self._explainer,
            bracket.residents.start,
            sorted(step.candidate.pairs),
        )
        group, both = explainer.step_name(step), explainer.ids([higher, lower])
        chooser, chosen = self._name(higher), self._name(lower)
        if revised := revision(explainer.field, step):
            yield Reason("opponent", step.revised_by or "C13", revised)
        s2 = list(bracket.residents)
        if higher < start:
            text = (
                f"{chooser}, on {explainer.score_name(self._cards[higher].score)}, is paired ahead "
                f"of the lower scores in {group}, and meets the highest-ranked suitable player "
                f"among them. That is {chosen}, {words.ordinal(s2.index(lower) + 1)} of {len(s2)} "
                "(C6)."
            )
            yield Reason("opponent", "C6", text, both)
        else:
            taken = {opponent for mdp, opponent in pairs if mdp < start}
            rest = [vertex for vertex in s2 if vertex not in taken]
            s1 = [upper for upper, _ in pairs if upper >= start]
            s2 = sorted(set(rest).difference(s1))
            text = (
                "the top half by ranking plays the bottom half, first against first as far as "
                f"possible. {chooser} is {words.ordinal(s1.index(higher) + 1)} in the top half, "
                f"and {chosen} is {words.ordinal(s2.index(lower) + 1)} in the bottom half"
            )
            text = text if len(rest) > 2 else "nobody else is left to meet"
            yield Reason("opponent", "C6", f"Both are paired in {group}, where {text} (C6).", both)
            if swapped := [v for v in (higher, lower) if (v in s1) != (v in rest[: len(s1)])]:
                text = (
                    f"{explainer.named(*swapped)} changed halves, since the rules could not "
                    "be met as well with the halves as they stood (D2)."
                )
                yield Reason("opponent", "D2", text, explainer.ids(swapped))
        gone = {opponent for earlier, opponent in pairs if earlier < higher}
        free = [vertex for vertex in s2 if vertex < lower and vertex not in gone]
        yield from passed_over(explainer, higher, free, _ARTICLES.__getitem__)

    def _float(self, step: BracketStep, vertex: int) -> Iterator[Reason]:
        explainer, name = self._explainer, self._name(vertex)
        group, players = explainer.step_name(step), [*step.moved_down, *step.residents]
        if not any(explainer.field.joined(vertex, other) for other in players if other != vertex):
            why = "is alone" if len(players) == 1 else "may meet nobody"
            yield Reason("float", "C1", f"{name} {why} in {group}, and so moves down (C1).")
            return
        left = len(step.downfloaters)
        joined = ", with those who came down," * bool(step.moved_down)
        pairs = words.count(len(step.candidate.pairs), "pair")
        text = (
            f"The {len(players)} players of {group}{joined} make {pairs}, so {left} must move "
            f"down. That falls to {name}{' among others' * (left > 1)} (C6). "
        )
        yield Reason("float", "C6", (text + revision(explainer.field, step)).strip())
        lowest = max((lower for _, lower in step.candidate.pairs), default=-1)
        if lowest > vertex >= step.residents.start:
            yield self._why_not_float(lowest, step.residents, "had no game in that group instead")

    def _bye(self, vertex: int) -> Iterator[Reason]:
        explainer, step = self._explainer, self._explainer.steps[-1]
        how = (
            EQUALISING_BYE
            if explainer.has_equalising_bye(step)
            else f"It goes to whoever is left over when {explainer.step_name(step)} has been paired"
        )
        text = (
            f"There are {explainer.field.size} players, an odd number, so one has the bye. {how}: "
            f"{self._name(vertex)} (A5)."
        )
        yield Reason("bye", "A5", text)
        yield from self._below_bye(
            vertex, "any score without playing", "B1b", "is not barred from it"
        )
