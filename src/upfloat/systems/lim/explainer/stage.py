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
        "But {rival} has already moved into this group from another, and {floater} has not."
    ),
    "has-opponent-beyond": template(
        "But {rival} can meet nobody in the next group, and {floater} can."
    ),
    "has-not-floated": template(
        "But {rival} moved to another group in the last round, and {floater} did not."
    ),
    "evens-colours": template(
        "But {floater} should get the colour that more players of the group need, and {rival} "
        "should not."
    ),
}


def _maxi_limit(rule: str) -> Message:
    """Return that a maxi-tournament limits the changes that are made for colour."""
    return Message(
        "maxi-limits-change",
        "But in a maxi-tournament, players are swapped for colour only if their ratings are "
        "within {limit} points.",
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
                "The middle group cannot be paired, so {players} join it instead.",
                players=self._names(*self._freed),
                rule="2.6",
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
                "{players} were first paired in {group}. But the middle group could not be "
                "paired, so the pairs that were made last were undone, and these two moved into "
                "it.",
                players=self._names(*pair),
                group=self._title,
                rule="2.6",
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
                template(
                    "By pairing number, {player} comes before all those who stay in the group."
                ),
                template(
                    "By pairing number, {player} comes after all those who stay in the group."
                ),
            )
            yield Reason(
                "float", "3.2.4", Message("floats-by-number", order, player=name, rule="3.2.4")
            )
            return
        needed = Message(
            "rival-needed-for-pairs",
            template(
                "But without {rival} the group would make fewer pairs, or the ratings are more "
                "than {limit} points apart, which is too far to swap players for colour in a "
                "maxi-tournament."
            )
            if self._groups.is_maxi
            else template("But without {rival} the group would make fewer pairs."),
            rival=name,
            limit=MAXI_LIMIT,
            rule="2.3",
        )
        rule, why = self._preference(step, rival) or ("2.3", needed)
        expected = Message(
            "rival-floats-by-number",
            "By pairing number alone, {rival} would have been chosen.",
            rival=name,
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
                    "In {group}, {player} is the last of those still to be paired. Opponents are "
                    "tried from the other half, from the middle up, and then from the same half, "
                    "from the middle outward."
                ),
                template(
                    "In {group}, {player} is the first of those still to be paired. Opponents are "
                    "tried from the other half, from the middle down, and then from the same "
                    "half, from the middle outward."
                ),
            )
            how = Message("lim-resident-order", text, group=self._title, player=name)
            return trials(self._left(step), self._turn.upward)[1], "4.2", how
        how = Message(
            "lim-floater-order",
            template(
                "{player} moved up to {group}. Opponents are tried by pairing number, starting "
                "with the last."
            )
            if chooser >= residents.start
            else template(
                "{player} moved down to {group}. Opponents are tried by pairing number, starting "
                "with the first."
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
                "{others} would have been chosen first, but {player} should get {due}, so an "
                "opponent who should get {other} is preferred.",
                others=others,
                player=self._names(chooser),
                due=colour_name(colour),
                other=colour_name(opposite(colour)),
                rule="5.2",
            )
        if cause == "maxi":
            return Message(
                "passed-over-in-maxi",
                "{others} would have been chosen first. But then the rest of the group could not "
                "all be paired, or the ratings are more than {limit} points apart, which is too "
                "far to swap players for colour in a maxi-tournament.",
                others=others,
                limit=MAXI_LIMIT,
                rule="4.3",
            )
        if cause == "rest":
            return Message(
                "passed-over-for-rest-of-group",
                "{others} would have been chosen first, but then the rest of the group could not "
                "all be paired.",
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
                "{players} are paired in that group, and undoing only pairs that are made later "
                "is enough to pair the middle group.",
                players=self._names(*lost),
                rule="2.6",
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
            template(
                "But nothing else separates them, so the first by pairing number moves to the "
                "next group."
            ),
            template(
                "But nothing else separates them, so the last by pairing number moves to the next "
                "group."
            ),
        )
        return Verdict(
            "later",
            "3.2.4",
            sentences(change, Message("number-decides-floater", order, rule="3.2.4")),
            who,
        )

    def _other_opponent(self, chooser: int, opponent: int, rival: int) -> Verdict:
        order, _rule, _how = self._order(self._steps[self._cards[chooser].id], chooser)
        ours, theirs = (self._groups.suited[chooser] >> vertex & 1 for vertex in (opponent, rival))
        change, who = self._would_meet(chooser, rival, opponent), self._ids([chooser, rival])
        if ours > theirs:
            colour = due(self._cards[chooser])
            why = Message(
                "rival-due-wrong-colour",
                "But {player} should get {due}, so an opponent who should get {other} is "
                "preferred, and {rival} is not one.",
                player=self._names(chooser),
                due=colour_name(colour),
                other=colour_name(opposite(colour)),
                rival=self._names(rival),
                rule="5.2",
            )
            return Verdict("worse", "5.2", sentences(change, why), who, values=(0, 1))
        if theirs > ours or order(1 << opponent | 1 << rival) == rival:
            return Verdict("later", "5.7", sentences(change, _maxi_limit("5.7")), who)
        rule, why = self._comes_first(chooser, opponent)
        return Verdict("later", rule, sentences(change, why), who)
