"""Why a player has this opponent, colour, float or bye under the 2012 Dutch system."""

from collections.abc import Iterator

from upfloat.explaining import words
from upfloat.explaining.reasons import Reason
from upfloat.messages import Message, plural_templates, sentences, template
from upfloat.model.words import ordinal
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.explainer.bracket import BracketReasons, colour_clash, passed_over
from upfloat.systems.dutch_2012.bracket import Bracket2012
from upfloat.systems.dutch_2012.explainer.base import Dutch2012Steps
from upfloat.systems.dutch_2012.explainer.verdicts import equalising_bye
from upfloat.systems.dutch_2012.procedure import BracketStep

_ARTICLES = {"C1": "B1a", "C3": "B2", "3.8": "C6", "forbidden": "forbidden"}
_REVISIONS = {
    "C12": Message(
        "undone-for-next-group",
        "The first pairing of this group was undone, so that more of the next group could be "
        "paired.",
        rule="C12",
    ),
    "C13": Message(
        "undone-for-all-below",
        "The first pairing of this group was undone, so that everyone below could be paired.",
        rule="C13",
    ),
}


def revision(field: PairingGraph, step: BracketStep) -> Message | None:
    """Return what backtracking did to this bracket, if anything."""
    if field.cards[step.residents[0]].score != field.cards[step.residents[-1]].score:
        return Message(
            "scores-merged",
            "These scores were merged into one group, so that everyone could be paired.",
            rule="C13",
        )
    return _REVISIONS.get(step.revised_by)


class Dutch2012Reasons(BracketReasons):
    """Gives the reasons for each player's place in a round of the Dutch system of 2012."""

    _explainer: Dutch2012Steps
    _lower_barred = plural_templates(
        "{players} ranks lower, but cannot have the bye after an earlier bye or any points "
        "without playing.",
        "{players} rank lower, but cannot have the bye after an earlier bye or any points without "
        "playing.",
    )
    _lower_eligible = template("{player} ranks lower, and is also allowed to have the bye.")
    _suppose_floated = template(
        "Suppose {player}, who ranks lower, had no game in that group instead."
    )

    def __init__(self, explainer: Dutch2012Steps) -> None:
        super().__init__(explainer)
        self._made_in = {
            vertex: (step, pair)
            for step in explainer.steps
            for pair in step.candidate.pairs
            for vertex in pair
        }

    def of(self, vertex: int) -> list[Reason]:
        """Return the reasons for the player at this place in the field."""
        explainer = self._explainer
        if vertex not in self._made_in:
            return list(self._bye(vertex))
        step, pair = self._made_in[vertex]
        assert step.bracket is not None
        (opponent,) = set(pair) - {vertex}
        rule, why = explainer.colour_reason(vertex, opponent)
        floated = (above for above in explainer.steps if vertex in above.downfloaters)
        return [
            *(reason for above in floated for reason in self._float(above, vertex)),
            *self._opponent(step, step.bracket, *pair),
            Reason("colour", rule, why, explainer.ids([opponent])),
            *colour_clash(step.bracket, step.candidate, pair, "B4"),
        ]

    def _opponent(
        self, step: BracketStep, bracket: Bracket2012, higher: int, lower: int
    ) -> Iterator[Reason]:
        """Yield why two meet, told for both from the side of the higher-ranked, who chooses."""
        explainer, start = self._explainer, bracket.residents.start
        pairs = sorted(step.candidate.pairs)
        group, both = explainer.step_name(step), explainer.ids([higher, lower])
        if revised := revision(explainer.field, step):
            yield Reason("opponent", step.revised_by or "C13", revised)
        s2 = list(bracket.residents)
        if higher < start:
            text = Message(
                "paired-ahead-of-lower-scores",
                "{player}, who has {score}, is paired before the players with lower scores in "
                "{group}, and meets the highest-ranked suitable one of them. That is {opponent}, "
                "who is {ordinal} of {size}.",
                player=self._name(higher),
                score=explainer.score_name(self._cards[higher].score),
                group=group,
                opponent=self._name(lower),
                ordinal=ordinal(s2.index(lower) + 1),
                size=len(s2),
                rule="C6",
            )
            yield Reason("opponent", "C6", text, both)
        else:
            taken = {opponent for mdp, opponent in pairs if mdp < start}
            rest = [vertex for vertex in s2 if vertex not in taken]
            s1 = [upper for upper, _ in pairs if upper >= start]
            s2 = sorted(set(rest).difference(s1))
            yield from self._among_residents(group, (higher, lower), rest, s1, s2)
        gone = {opponent for earlier, opponent in pairs if earlier < higher}
        free = [vertex for vertex in s2 if vertex < lower and vertex not in gone]
        yield from passed_over(explainer, higher, free, _ARTICLES.__getitem__)

    def _among_residents(
        self, group: Message, pair: tuple[int, int], rest: list[int], s1: list[int], s2: list[int]
    ) -> Iterator[Reason]:
        """Yield why two meet who are among the `rest`, once those from above have opponents."""
        explainer = self._explainer
        text = (
            self._halves(group, pair, s1, s2, "C6")
            if len(rest) > 2
            else self._last_two(group, "C6")
        )
        yield Reason("opponent", "C6", text, explainer.ids(pair))
        if swapped := [vertex for vertex in pair if (vertex in s1) != (vertex in rest[: len(s1)])]:
            text = Message(
                "changed-halves",
                "{players} changed halves, because that gives a better pairing of the group.",
                players=explainer.named(*swapped),
                rule="D2",
            )
            yield Reason("opponent", "D2", text, explainer.ids(swapped))

    def _float(self, step: BracketStep, vertex: int) -> Iterator[Reason]:
        explainer, name = self._explainer, self._name(vertex)
        group, players = explainer.step_name(step), [*step.moved_down, *step.residents]
        if not any(explainer.field.joined(vertex, other) for other in players if other != vertex):
            banned = Message(
                "may-meet-nobody-in-group",
                "{player} is not allowed to meet anybody in {group}, and so moves down.",
                player=name,
                group=group,
                rule="C1",
            )
            yield Reason(
                "float", "C1", self._alone(vertex, group, "C1") if len(players) == 1 else banned
            )
            return
        floating = len(step.downfloaters)
        need = Message(
            "some-must-move-down",
            template(
                "The {size} players of {group}, including those who moved down to it, make "
                "{pairs}, so {floating} must move down."
            )
            if step.moved_down
            else template(
                "The {size} players of {group} make {pairs}, so {floating} must move down."
            ),
            size=len(players),
            group=group,
            pairs=words.pairs(len(step.candidate.pairs)),
            floating=floating,
        )
        who = Message(
            "moving-down-falls-to",
            template("{player} is one of those chosen to move down.")
            if floating > 1
            else template("{player} is chosen to move down."),
            player=name,
            rule="C6",
        )
        yield Reason("float", "C6", sentences(need, who, revision(explainer.field, step)))
        lowest = max((lower for _, lower in step.candidate.pairs), default=-1)
        if lowest > vertex >= step.residents.start:
            yield self._why_not_float(lowest, step.residents)

    def _bye(self, vertex: int) -> Iterator[Reason]:
        explainer, step = self._explainer, self._explainer.steps[-1]
        if explainer.has_equalising_bye(step):
            how = equalising_bye(self._name(vertex))
        else:
            how = Message(
                "bye-to-left-over",
                "The bye goes to the player who is left over when {group} has been paired. That "
                "is {player}.",
                group=explainer.step_name(step),
                player=self._name(vertex),
                rule="A5",
            )
        yield Reason("bye", "A5", sentences(explainer.odd_field(), how))
        yield from self._below_bye(vertex, "B1b")
