"""Why a player has this opponent, colour, float or bye under the Dutch system."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upfloat.explaining import words
from upfloat.explaining.base import partners
from upfloat.explaining.reasons import Reason
from upfloat.messages import Message, sentences, template
from upfloat.model.words import ordinal
from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.explainer.base import DutchBrackets
from upfloat.systems.dutch.explainer.bracket import BracketReasons, colour_clash, passed_over

# Why a player may meet nobody in a group, by the bans that apply in sorted order.
_NOBODY_TO_MEET = {
    ("C1",): template(
        "{player} moves down from {group}, after already playing everybody else in it."
    ),
    ("C3",): template(
        "{player} moves down from {group}, because everybody in it must have the same colour."
    ),
    ("forbidden",): template(
        "{player} moves down from {group}, because the organiser does not allow a game with "
        "anybody in it."
    ),
    ("C1", "C3"): template(
        "{player} moves down from {group}, because no opponent in it is allowed: they have "
        "already played each other, or they must have the same colour."
    ),
    ("C1", "forbidden"): template(
        "{player} moves down from {group}, because no opponent in it is allowed: they have "
        "already played each other, or the organiser keeps them apart."
    ),
    ("C3", "forbidden"): template(
        "{player} moves down from {group}, because no opponent in it is allowed: they must have "
        "the same colour, or the organiser keeps them apart."
    ),
    ("C1", "C3", "forbidden"): template(
        "{player} moves down from {group}, because no opponent in it is allowed: they have "
        "already played each other, or they must have the same colour, or the organiser keeps "
        "them apart."
    ),
}


class _Split(NamedTuple):
    """The residents of a bracket who meet nobody who moved down, and their two halves."""

    rest: list[int]
    s1: list[int]
    s2: list[int]
    places: dict[int, int]
    """Each one's place within their half."""


def _split(bracket: Bracket, candidate: Candidate) -> _Split:
    """Return the halves in which a bracket's residents were paired."""
    start = bracket.residents.start
    taken = {opponent for mdp, opponent in candidate.pairs if mdp < start}
    rest = [vertex for vertex in bracket.residents if vertex not in taken]
    s1 = [upper for upper, _ in candidate.pairs if upper >= start]
    s2 = sorted(set(rest).difference(s1))
    places = {vertex: place for half in (s1, s2) for place, vertex in enumerate(half)}
    return _Split(rest, s1, s2, places)


class DutchReasons(BracketReasons):
    """Gives the reasons for each player's place in a Dutch round."""

    _explainer: DutchBrackets

    def __init__(self, explainer: DutchBrackets) -> None:
        super().__init__(explainer)
        self._made_in = {
            vertex: (bracket, candidate, pair)
            for bracket, candidate in explainer.brackets
            for pair in candidate.pairs
            for vertex in pair
        }
        self._partner = partners(pair for _, _, pair in self._made_in.values())
        self._split: dict[int, _Split] = {}
        self._home = {
            vertex: (bracket, candidate)
            for bracket, candidate in explainer.brackets
            for vertex in bracket.residents
        }

    def of(self, vertex: int) -> list[Reason]:
        """Return the reasons for the player at this place in the field."""
        if vertex not in self._partner:
            return list(self._bye(vertex))
        bracket, candidate, (higher, lower) = self._made_in[vertex]
        opponent = self._partner[vertex]
        rule, why = self._explainer.colour_reason(vertex, opponent)
        return [
            *(self._float(higher) if vertex < bracket.residents.start else ()),
            *self._opponent(bracket, candidate, higher, lower),
            Reason("colour", rule, why, self._explainer.ids([opponent])),
            *colour_clash(bracket, candidate, (higher, lower), self._explainer.cite("C12")),
        ]

    def _opponent(
        self, bracket: Bracket, candidate: Candidate, higher: int, lower: int
    ) -> Iterator[Reason]:
        """Yield why two meet, told for both from the side of the higher-ranked, who chooses."""
        explainer, start = self._explainer, bracket.residents.start
        group, rule = explainer.bracket_name(bracket), explainer.cite("3.3")
        choices, both = bracket.residents, explainer.ids([higher, lower])
        if higher < start:
            text = Message(
                "came-down-and-meets",
                "{player}, who has {score}, moved down to {group}. A player who moves down meets "
                "the highest-ranked suitable opponent there. That is {opponent}, who is {ordinal} "
                "of {size}.",
                player=self._name(higher),
                score=explainer.score_name(self._cards[higher].score),
                group=group,
                opponent=self._name(lower),
                ordinal=ordinal(lower - start + 1),
                size=len(choices),
                rule=rule,
            )
            yield Reason("opponent", rule, text, both)
            yield from self._passed_over(higher, choices[: lower - start])
            return
        if start not in self._split:
            self._split[start] = _split(bracket, candidate)
        rest, s1, s2, places = self._split[start]
        if len(rest) == 2:
            yield Reason("opponent", rule, self._last_two(group, rule), both)
            return
        yield Reason("opponent", rule, self._halves(group, (higher, lower), s1, s2, rule), both)
        last_of_top_half = rest[len(s1) - 1]
        if swapped := [
            vertex
            for vertex in (higher, lower)
            if (vertex == higher) != (vertex <= last_of_top_half)
        ]:
            rule = explainer.cite("4.3")
            text = Message(
                "changed-halves",
                "{players} changed halves, because that gives a better pairing of the group.",
                players=explainer.named(*swapped),
                rule=rule,
            )
            yield Reason("opponent", rule, text, explainer.ids(swapped))
        yield from self._out_of_step(higher, s2[places[higher]], lower)
        yield from self._passed_over(higher, s2[: places[lower]])

    def _out_of_step(self, higher: int, level: int, lower: int) -> Iterator[Reason]:
        """Yield why a player does not meet `level`, who has the same place in the other half."""
        rule = self._explainer.cite("4.2")
        if lower < level:
            text = Message(
                "left-free-by-those-above",
                "The players ranked above {player} are paired first, and {opponent} was still "
                "free.",
                player=self._name(higher),
                opponent=self._name(lower),
                rule=rule,
            )
            yield Reason("opponent", rule, text)
        elif lower > level and self._is_taken(level, higher):
            text = Message(
                "taken-by-one-above",
                "{player} has the matching place in the bottom half, but meets {chooser}, who "
                "ranks higher and so is paired first.",
                player=self._name(level),
                chooser=self._name(self._partner[level]),
                rule=rule,
            )
            yield Reason("opponent", rule, text, self._explainer.ids([level]))

    def _is_taken(self, vertex: int, chooser: int) -> bool:
        """Return whether a player who chooses earlier has this opponent."""
        return self._partner.get(vertex, chooser) < chooser

    def _passed_over(self, chooser: int, earlier: Sequence[int]) -> Iterator[Reason]:
        partner = self._partner.get  # as in `_is_taken`, which a large bracket would call too often
        free = [vertex for vertex in earlier if partner(vertex, chooser) >= chooser]
        return passed_over(self._explainer, chooser, free, self._explainer.cite)

    def _float(self, vertex: int) -> Iterator[Reason]:
        explainer = self._explainer
        bracket, candidate = self._home[vertex]
        group, name = explainer.group_name(bracket.score), self._name(vertex)
        others = [other for other in (*bracket.moved_down, *bracket.residents) if other != vertex]
        bans = [explainer.field.ban(vertex, other) for other in others]
        rule = explainer.cite("1.4.1")
        if not others:
            yield Reason("float", rule, self._alone(vertex, group, rule))
        elif all(bans):
            text = Message(
                "nobody-to-meet-in-group",
                _NOBODY_TO_MEET[tuple(sorted(set(filter(None, bans))))],
                player=name,
                group=group,
                rematch_rule=explainer.cite("C1") if "C1" in bans else "",
                colour_rule=explainer.cite("C3") if "C3" in bans else "",
            )
            yield Reason("float", rule, text)
        else:
            yield from self._left_over(vertex, bracket, candidate)
        arrived = self._made_in[vertex][0]
        scores = tuple(
            words.points(passed.score)
            for passed, _ in explainer.brackets
            if vertex in passed.moved_down and passed is not arrived
        )
        if scores:
            rule = explainer.cite("3.8")
            text = Message(
                "passed-through-groups",
                "{player} also could not get an opponent with {scores} without a rematch, a "
                "colour problem or a worse pairing for the others.",
                player=name,
                scores=scores,
                rule=rule,
            )
            yield Reason("float", rule, text)

    def _left_over(self, vertex: int, bracket: Bracket, candidate: Candidate) -> Iterator[Reason]:
        """Yield why a bracket must pass players down, and why this is one of them."""
        rule, floating = self._explainer.cite("C6"), len(candidate.downfloaters)
        if floating == 1 and bracket.moved_down:
            cause = template(
                "The group with {score} has {size} players, including those who moved down to it. "
                "That is an odd number, so one must move down."
            )
        elif floating == 1:
            cause = template(
                "The group with {score} has {size} players. That is an odd number, so one must "
                "move down."
            )
        elif candidate.pairs:
            cause = template(
                "The group with {score} can make only {pairs} if everyone is to have a game, so "
                "{floating} must move down."
            )
        else:
            cause = template(
                "The group with {score} can make no pair if everyone is to have a game, so "
                "{floating} must move down."
            )
        need = Message(
            "some-must-move-down",
            cause,
            score=self._explainer.score_name(bracket.score),
            size=len(bracket.moved_down) + len(bracket.residents),
            pairs=words.pairs(len(candidate.pairs)),
            floating=floating,
            rule=rule,
        )
        lowest, name = self._lowest_kept(bracket, candidate), self._name(vertex)
        if lowest is None or lowest < vertex:
            who = Message(
                "left-after-choices",
                "{player} moves down, as the one who is left over when the higher-ranked players "
                "have been paired.",
                player=name,
            )
            yield Reason("float", rule, sentences(need, who))
        else:
            who = Message("moving-down-falls-to", "{player} is chosen to move down.", player=name)
            yield Reason("float", rule, sentences(need, who))
            yield self._why_not_float(lowest, bracket.residents)

    def _lowest_kept(self, bracket: Bracket, candidate: Candidate) -> int | None:
        """Return the lowest resident who is paired with another resident."""
        start = bracket.residents.start
        return max((lower for higher, lower in candidate.pairs if higher >= start), default=None)

    def _bye_rule(self, vertex: int) -> Reason:
        explainer, rule = self._explainer, self._explainer.cite("C5")
        taker = Message(
            "bye-to-lowest-score",
            "The bye goes to a player with the lowest possible score, and {player} has {score}.",
            player=self._name(vertex),
            score=explainer.score_name(self._cards[vertex].score),
            rule=rule,
        )
        return Reason("bye", rule, sentences(explainer.odd_field(), taker))

    def _bye(self, vertex: int) -> Iterator[Reason]:
        yield self._bye_rule(vertex)
        rule = self._explainer.cite("C2")
        yield from self._below_bye(vertex, rule)
