"""One group of a Lim round, in words: the choices that were made, and what tells against others."""

from collections.abc import Iterator, Mapping, Sequence

from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.median.stage import Pair, Story
from upfloat.explaining.reasons import Reason, Verdict
from upfloat.explaining.swiss import colour_name
from upfloat.matching.bits import mask_of
from upfloat.messages import Message, sentences, template
from upfloat.model import PlayerId
from upfloat.pairing.colours import opposite
from upfloat.pairing.median import Stage
from upfloat.pairing.merits import Merit, deciding_merit, drawbacks
from upfloat.pairing.pool import Order
from upfloat.pairing.trials import trials
from upfloat.systems.lim.colours import due
from upfloat.systems.lim.group import MAXI_LIMIT, LimGroups

# What is said of a rival who lacks a merit of the floater's, by `Merit.quality`.
_DRAWBACKS = {  # not prose
    "is-resident": template(
        "But {rival} has already floated into the group, and {floater} has not ({rule})."
    ),
    "has-opponent-beyond": template(
        "But {rival} can meet nobody in the next group, and {floater} can ({rule})."
    ),
    "has-not-floated": template(
        "But {rival} floated in the last round, and {floater} did not ({rule})."
    ),
    "evens-colours": template(
        "But {rival} is not due the colour that more of the group are due, and {floater} is "
        "({rule})."
    ),
}


def _maxi_limit(rule: str) -> Message:
    """Return that a maxi-tournament limits the changes that are made for colour."""
    return Message(
        "maxi-limits-change",
        "But a maxi-tournament changes a choice for colour only within {limit} rating points "
        "({rule}).",
        limit=MAXI_LIMIT,
        rule=rule,
    )


class LimStory(Story):
    """Tells how one group of a Lim round was paired."""

    order_rule, pairs_rule = "2.2", "2.3"

    def __init__(self, explainer: FideExplainer, groups: LimGroups, stage: Stage) -> None:
        super().__init__(explainer, groups.field, stage)
        self._groups = groups

    def _sequence(self) -> list[Sequence[int]]:
        return [*([vertex] for vertex in self._stage.floaters), *self._stage.pairs]

    def _remarks(self) -> list[Message]:
        if not self._freed:
            return []
        return [
            Message(
                "median-group-blocked",
                "The median group is blocked, so {players} join it instead (2.6).",
                players=self._names(*self._freed),
            )
        ]

    def reasons(self, player: PlayerId) -> Iterator[Reason]:
        if (step := self._steps.get(player)) is None:
            return
        stage = self._stage
        if step < len(stage.floaters):
            yield from self._float(step)
        elif step - len(stage.floaters) < len(stage.kept):
            yield from self._opponent(step, *stage.pairs[step - len(stage.floaters)])
        else:
            pair = stage.pairs[step - len(stage.floaters)]
            text = Message(
                "pair-broken-for-median",
                "{players} were first paired in {group}. But the median group could not be paired, "
                "so the last pairs to be made were broken up, and these two floated into it (2.6).",
                players=self._names(*pair),
                group=self._title,
            )
            yield Reason("float", "2.6", text, self._ids(pair))

    def _float(self, step: int) -> Iterator[Reason]:
        stage, floater = self._stage, self._stage.floaters[step]
        yield self._must_float(floater)
        if not stage.pairs:
            return
        by_number = self._groups.floater_order(self._turn)
        rival = by_number(mask_of([floater, *(vertex for pair in stage.pairs for vertex in pair)]))
        name = self._names(rival)
        if rival == floater:
            order = self._by_direction(
                template("By number, {player} comes before all those who stay (3.2.4)."),
                template("By number, {player} comes after all those who stay (3.2.4)."),
            )
            yield Reason("float", "3.2.4", Message("floats-by-number", order, player=name))
            return
        needed = Message(
            "rival-needed-for-pairs",
            template(
                "But without {rival} the group would make fewer pairs, or else a maxi-tournament "
                "changes a choice for colour only within {limit} rating points (2.3)."
            )
            if self._groups.is_maxi
            else template("But without {rival} the group would make fewer pairs (2.3)."),
            rival=name,
            limit=MAXI_LIMIT,
        )
        rule, why = self._preference(step, rival) or ("2.3", needed)
        expected = Message(
            "rival-floats-by-number", "By number alone it would be {rival}.", rival=name
        )
        yield Reason("float", rule, sentences(expected, why), self._ids([rival]))

    def _merits(self, step: int) -> list[Merit]:
        groups, left = self._groups, mask_of(self._left(step))
        return [*groups.floater_merits(left, self._turn), groups.colour_merit(left)]

    def _preference(self, step: int, rival: int) -> tuple[str, Message] | None:
        """Return why this step's floater comes before a rival, unless it is only by number."""
        floater = self._stage.floaters[step]
        if (merit := deciding_merit(self._merits(step), floater, rival)) is None:
            return None
        drawback = Message(
            "rival-lacks-merit",
            _DRAWBACKS[merit.quality],
            rival=self._names(rival),
            floater=self._names(floater),
            rule=merit.article,
        )
        return merit.article, drawback

    def _order(self, step: int, chooser: int) -> tuple[Order, str, Message]:
        residents, name = self._turn.residents, self._names(chooser)
        if chooser in residents:
            text = self._by_direction(
                template(
                    "In {group}, {player} is the last of those still to be paired, and tries the "
                    "other half from the middle up, then the same half from the middle outward."
                ),
                template(
                    "In {group}, {player} is the first of those still to be paired, and tries the "
                    "other half from the middle down, then the same half from the middle outward."
                ),
            )
            how = Message("lim-resident-order", text, group=self._title, player=name)
            return trials(self._left(step), self._turn.upward)[1], "4.2", how
        how = Message(
            "lim-floater-order",
            template(
                "{player} floated up to {group}, and tries the players by number, from the last."
            )
            if chooser >= residents.start
            else template(
                "{player} floated down to {group}, and tries the players by number, from the first."
            ),
            group=self._title,
            player=name,
        )
        return self._groups.opponent_order(self._turn, chooser), "3.8", how

    def _objection(self, chooser: int, opponent: int, passed: int) -> tuple[str, str]:
        suited = self._groups.suited[chooser]
        if ban := self._groups.field.ban(chooser, passed):
            return ban if ban == "forbidden" else "2.1", ban
        if suited >> opponent & 1 and not suited >> passed & 1:
            return "5.2", "colour"
        return "4.3", "maxi" if self._groups.is_maxi and suited >> opponent & 1 else "rest"

    def _why_passed(self, cause: str, rule: str, chooser: int, passed: list[int]) -> Message:
        others = self._names(*passed)
        if cause == "colour":
            colour = due(self._cards[chooser])
            return Message(
                "passed-over-for-colour",
                "{others} would have come first, but {player} is due {due}, and prefers an "
                "opponent who is due {other} (5.2).",
                others=others,
                player=self._names(chooser),
                due=colour_name(colour),
                other=colour_name(opposite(colour)),
            )
        if cause == "maxi":
            return Message(
                "passed-over-in-maxi",
                "{others} would have come first, but the rest of the group could then not all be "
                "paired, or else a maxi-tournament changes a choice for colour only within {limit} "
                "rating points (4.3).",
                others=others,
                limit=MAXI_LIMIT,
            )
        if cause == "rest":
            return Message(
                "passed-over-for-rest-of-group",
                "{others} would have come first, but the rest of the group could then not all be "
                "paired ({rule}).",
                others=others,
                rule=rule,
            )
        return self._passed_by_ban(cause, rule, chooser, passed)

    def _difference(self, mate: Mapping[int, int], inside: set[int], lost: Pair) -> Verdict:
        stage = self._stage
        if len(inside) == 2 * len(stage.pairs) and inside.isdisjoint(stage.floaters):
            return self._other_opponent(*lost, mate[lost[0]])
        if stage.undone:
            text = Message(
                "median-unblocked-later",
                "There {players} are paired, and the median group can be unblocked by breaking up "
                "only pairs that are made later (2.6).",
                players=self._names(*lost),
            )
            return Verdict("later", "2.6", text, self._ids(lost))
        return self._fewer_pairs(inside) or self._other_floater(set(self.players) - inside)

    def _other_floater(self, others: set[int]) -> Verdict:
        floaters = self._stage.floaters
        step = next(step for step, vertex in enumerate(floaters) if vertex not in others)
        floater, merits = floaters[step], self._merits(step)
        lacks = {vertex: drawbacks(merits, vertex) for vertex in others.difference(floaters)}
        least = min(lacks.values())
        by_number = self._groups.floater_order(self._turn)
        rival = by_number(mask_of([vertex for vertex in lacks if lacks[vertex] == least]))
        change, who = self._would_float(rival, floater), self._ids([rival])
        if found := self._preference(step, rival):
            rule, why = found
            return Verdict("worse", rule, sentences(change, why), who, values=(0, 1))
        is_better = least < drawbacks(merits, floater)
        if is_better or by_number(1 << floater | 1 << rival) == rival:
            return Verdict("later", "3.2.3", sentences(change, _maxi_limit("3.2.3")), who)
        order = self._by_direction(
            template("But with nothing else between them, the first by number floats (3.2.4)."),
            template("But with nothing else between them, the last by number floats (3.2.4)."),
        )
        return Verdict(
            "later", "3.2.4", sentences(change, Message("number-decides-floater", order)), who
        )

    def _other_opponent(self, chooser: int, opponent: int, rival: int) -> Verdict:
        order, _rule, _how = self._order(self._steps[self._cards[chooser].id], chooser)
        ours, theirs = (self._groups.suited[chooser] >> vertex & 1 for vertex in (opponent, rival))
        change, who = self._would_meet(chooser, rival, opponent), self._ids([chooser, rival])
        if ours > theirs:
            colour = due(self._cards[chooser])
            why = Message(
                "rival-due-wrong-colour",
                "But {player} is due {due}, and prefers an opponent who is due {other}, which "
                "{rival} is not (5.2).",
                player=self._names(chooser),
                due=colour_name(colour),
                other=colour_name(opposite(colour)),
                rival=self._names(rival),
            )
            return Verdict("worse", "5.2", sentences(change, why), who, values=(0, 1))
        if theirs > ours or order(1 << opponent | 1 << rival) == rival:
            return Verdict("later", "5.7", sentences(change, _maxi_limit("5.7")), who)
        rule, why = self._comes_first(chooser, opponent)
        return Verdict("later", rule, sentences(change, why), who)
