"""One group of an Olympiad round, in words: the choices made, and what tells against others."""

from collections.abc import Iterator, Mapping, Sequence

from upfloat.explaining import words
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.median.stage import Pair, Story
from upfloat.explaining.reasons import Reason, Verdict
from upfloat.matching.bits import mask_of
from upfloat.messages import Message, sentences, template
from upfloat.model import PlayerId
from upfloat.pairing.median import Stage
from upfloat.pairing.merits import deciding_merit, tiers_by
from upfloat.pairing.pool import Order
from upfloat.pairing.trials import trials
from upfloat.systems.olympiad.colours import ways
from upfloat.systems.olympiad.group import OlympiadGroups, floater_order, opponent_order

# Why a choice was passed over. A key that ends in "tight" is for a group that later ones limit.
_PASSED_OVER = {
    "C3": template(
        "{others} would have been chosen first, but a match with {team} would break the limits on "
        "colour."
    ),
    "pairs": template(
        "{others} would have been chosen first, but then the group would make fewer pairs."
    ),
    "pairs-tight": template(
        "{others} would have been chosen first, but then the group would make fewer pairs, or the "
        "other teams could not all be paired."
    ),
    "rest": template(
        "{others} would have been chosen first, but then the rest of the group could not all be "
        "paired."
    ),
    "halves": template(
        "{others} would have been chosen first, but the rest of the group could then not all be "
        "paired with as many matches between its top and bottom halves."
    ),
}
_NOT_FLOATED = {
    "beyond": template(
        "{others} would have left the group instead of {team}, but cannot meet any team in the "
        "next group."
    ),
    "pairs": template(
        "{others} would have left the group instead of {team}, but then the group would make "
        "fewer pairs."
    ),
    "pairs-tight": template(
        "{others} would have left the group instead of {team}, but then the group would make "
        "fewer pairs, or the other teams could not all be paired."
    ),
}
_NOT_PLACED = {
    "banned": template("{team} is not allowed to meet any team that is left in {group}."),
    "pairs": template("Whichever team {team} met in {group}, the group would make fewer pairs."),
    "pairs-tight": template(
        "Whichever team {team} met in {group}, the group would make fewer pairs, or the other "
        "teams could not all be paired."
    ),
}
# By whether the team floated up, and whether others floated in too.
_FLOATER_ORDER = {
    (True, False): template(
        "{team} moved up to {group}. The group's own teams are tried as opponents, starting with "
        "the lowest-ranked."
    ),
    (True, True): template(
        "{team} moved up to {group}. The group's own teams are tried as opponents, starting with "
        "the lowest-ranked, and then the other teams that moved in."
    ),
    (False, False): template(
        "{team} moved down to {group}. The group's own teams are tried as opponents, starting "
        "with the highest-ranked."
    ),
    (False, True): template(
        "{team} moved down to {group}. The group's own teams are tried as opponents, starting "
        "with the highest-ranked, and then the other teams that moved in."
    ),
}
# By whether floaters go up, and whether any came in.
_WHO_FLOATS = {
    (True, False): template("The highest-ranked team moves to the next group."),
    (True, True): template(
        "The highest-ranked team moves to the next group, after the teams that moved in have been "
        "paired."
    ),
    (False, False): template("The lowest-ranked team moves to the next group."),
    (False, True): template(
        "The lowest-ranked team moves to the next group, after the teams that moved in have been "
        "paired."
    ),
}


class OlympiadStory(Story):
    """Tells how one group of an Olympiad round was paired."""

    order_rule, pairs_rule = "6.4", "9.5"

    def __init__(self, explainer: FideExplainer, groups: OlympiadGroups, stage: Stage) -> None:
        super().__init__(explainer, groups.field, stage)
        self._groups = groups
        self._article = "8.2" if stage.turn.upward else "8.3"
        residents = stage.turn.residents
        self._leaving = [vertex for vertex in stage.floaters if vertex in residents]
        self._tried = [pair for pair in stage.pairs if pair[0] in residents]
        self._loss = "pairs-tight" if stage.is_tight else "pairs"

    def _sequence(self) -> list[Sequence[int]]:
        stage = self._stage
        choices: list[Sequence[int]] = [*([vertex] for vertex in stage.floaters), *stage.pairs]
        made = {choice[0]: choice for choice in choices}
        first = [made[vertex] for vertex in (*stage.incoming, *self._leaving) if vertex in made]
        return [*first, *self._tried]

    def _remarks(self) -> list[Message]:
        remarks = []
        if self._stage.is_tight:
            remarks.append(
                Message(
                    "group-limited-by-rest",
                    "If the group were paired on its own, some of the other teams could not be "
                    "paired.",
                    rule="8.4",
                )
            )
        if self._stage.lifts_limits:
            remarks.append(
                Message(
                    "colour-limits-set-aside",
                    "The limits on colour are not applied here, because the group would make "
                    "fewer pairs with them.",
                    rule="7.4",
                )
            )
        return remarks

    def reasons(self, player: PlayerId) -> Iterator[Reason]:
        if (step := self._steps.get(player)) is None:
            return
        chooser, *opponent = self._sequence()[step]
        if opponent:
            yield from self._opponent(step, chooser, opponent[0])
        elif chooser in self._turn.residents:
            yield from self._float(chooser)
        else:
            rule, left = f"{self._article}.4", self._left(step)
            may_meet = any(not self._ban(chooser, other) for other in left if other != chooser)
            why = Message(
                "floater-not-placed",
                _NOT_PLACED[self._loss if may_meet else "banned"],
                team=self._names(chooser),
                group=self._title,
            )
            onward = self._by_direction(
                template("So it moves further up."), template("So it moves further down.")
            )
            yield Reason("float", rule, sentences(why, Message("floats-on", onward, rule=rule)))

    def _float(self, floater: int) -> Iterator[Reason]:
        yield self._must_float(floater, for_the_rest=self._stage.is_tight)
        name, rule = self._names(floater), self._article
        merits = self._groups.floater_merits(self._turn)
        staying = sorted(vertex for pair in self._tried for vertex in pair)
        ahead = [vertex for vertex in staying if (vertex < floater) == self._turn.upward]
        if self._stage.pairs:
            principle = _WHO_FLOATS[self._turn.upward, bool(self._stage.incoming)]
            yield Reason(
                "float", f"{rule}.1", Message("team-floats-by-rank", principle, rule=f"{rule}.1")
            )
        unplaced = [rival for rival in ahead if deciding_merit(merits, floater, rival)]
        for passed, article, cause in (
            (unplaced, merits[0].article, "beyond"),
            (sorted(set(ahead).difference(unplaced)), f"{rule}.2", self._loss),
        ):
            if passed:
                text = Message(
                    "would-have-floated",
                    _NOT_FLOATED[cause],
                    others=self._names(*passed),
                    team=name,
                    rule=article,
                )
                yield Reason("float", article, text, self._ids(passed))

    def _order(self, step: int, chooser: int) -> tuple[Order, str, Message]:
        residents, name = self._turn.residents, self._names(chooser)
        if chooser in residents:
            text = self._by_direction(
                template(
                    "In {group}, {team} is the lowest-ranked team still to be paired. Opponents "
                    "are tried from the other half, from the middle up, and then from its own "
                    "half, from the middle outward."
                ),
                template(
                    "In {group}, {team} is the highest-ranked team still to be paired. Opponents "
                    "are tried from the other half, from the middle down, and then from its own "
                    "half, from the middle outward."
                ),
            )
            how = Message("olympiad-resident-order", text, group=self._title, team=name)
            return trials(self._left(step), self._turn.upward)[1], "9.3", how
        is_up = chooser >= residents.stop
        text = _FLOATER_ORDER[is_up, len(self._stage.incoming) > 1]
        how = Message("olympiad-floater-order", text, group=self._title, team=name)
        return opponent_order(self._turn, chooser), "8.2.1" if is_up else "8.3.1", how

    def _ban(self, one: int, other: int) -> str | None:
        """Return what `PairingGraph.ban` does, with the limits on colour wherever they hold."""
        is_within = self._stage.lifts_limits or any(ways(self._cards[one], self._cards[other]))
        ban = self._groups.field.ban(one, other)
        return ban if ban or is_within or self._groups.is_2010 else "C3"

    def _objection(self, chooser: int, opponent: int, passed: int) -> tuple[str, str]:
        if ban := self._ban(chooser, passed):
            return {"C1": "6.1", "C3": "7.3"}.get(ban, ban), ban
        if chooser not in self._turn.residents:
            return "9.5", self._loss
        return ("9.1", "halves") if self._groups.is_2010 else ("9.3", "rest")

    def _why_passed(self, cause: str, rule: str, chooser: int, passed: list[int]) -> Message:
        if cause not in _PASSED_OVER:
            return self._passed_by_ban(cause, rule, chooser, passed)
        return Message(
            "team-passed-over",
            _PASSED_OVER[cause],
            others=self._names(*passed),
            team=self._names(chooser),
            rule=rule,
        )

    def _difference(self, mate: Mapping[int, int], inside: set[int], lost: Pair) -> Verdict:
        if verdict := self._fewer_pairs(inside):
            return verdict
        if barred := [
            team for team in sorted(inside) if team < mate[team] and self._ban(team, mate[team])
        ]:
            pair = barred[0], mate[barred[0]]
            text = Message(
                "match-breaks-colour-limits",
                "A match between {teams} would break the limits on colour, and the group can make "
                "as many pairs without breaking them.",
                teams=self._names(*pair),
                rule="7.3",
            )
            return Verdict("worse", "7.3", text, self._ids(pair), values=(0, len(barred)))
        chooser, opponent = lost
        if chooser in self._turn.residents and (
            verdict := self._other_floater(inside) or self._within_halves(mate)
        ):
            return verdict
        rule, why = self._comes_first(chooser, opponent)
        if chooser in inside:
            change = self._would_meet(chooser, mate[chooser], opponent)
            return Verdict(
                "later", rule, sentences(change, why), self._ids([chooser, mate[chooser]])
            )
        change = Message(
            "would-float-on",
            "{team} would move on to the next group, and would not meet {opponent}.",
            team=self._names(chooser),
            opponent=self._names(opponent),
        )
        return Verdict("later", rule, sentences(change, why), self._ids([chooser]))

    def _other_floater(self, inside: set[int]) -> Verdict | None:
        if (floater := next((team for team in self._leaving if team in inside), None)) is None:
            return None
        merits = self._groups.floater_merits(self._turn)
        others = set(self._turn.residents).difference(inside, self._leaving)
        best = next(filter(None, (tier & mask_of(others) for tier in tiers_by(merits))))
        rival = floater_order(self._turn)(best)
        change, who = self._would_float(rival, floater), self._ids([rival])
        if merit := deciding_merit(merits, floater, rival):
            why = Message(
                "rival-has-no-opponent-beyond",
                "But {team} is not allowed to meet any team in the next group.",
                team=self._names(rival),
                rule=merit.article,
            )
            return Verdict("worse", merit.article, sentences(change, why), who, values=(0, 1))
        rule = f"{self._article}.1"
        order = self._by_direction(
            template("But the highest-ranked team moves to the next group, if it can."),
            template("But the lowest-ranked team moves to the next group, if it can."),
        )
        return Verdict(
            "later", rule, sentences(change, Message("rank-decides-floater", order, rule=rule)), who
        )

    def _within_halves(self, mate: Mapping[int, int]) -> Verdict | None:
        """Return the verdict if too many play within their half, which the rules of 2010 avoid."""
        ranked = sorted(vertex for pair in self._tried for vertex in pair)
        top = set(ranked[: len(self._tried)])
        ours = sum((one in top) == (other in top) for one, other in self._tried)
        theirs = [team for team in ranked if (team in top) == (mate[team] in top)]
        if not self._groups.is_2010 or len(theirs) // 2 == ours:
            return None
        text = Message(
            "play-within-halves",
            template(
                "{teams} would play within their own halves of the group. But the top half meets "
                "the bottom half wherever it can, and here that is impossible for only {pairs}."
            )
            if ours
            else template(
                "{teams} would play within their own halves of the group. But the top half meets "
                "the bottom half wherever it can, and here it always can."
            ),
            teams=self._names(*theirs),
            pairs=words.pairs(ours),
            rule="9.1",
        )
        return Verdict("worse", "9.1", text, self._ids(theirs), values=(ours, len(theirs) // 2))
