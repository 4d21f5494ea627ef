"""One group of a Lim round, in words: the choices that were made, and what tells against others."""

from collections.abc import Iterator, Mapping, Sequence

from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.median.stage import Pair, Story
from upfloat.explaining.reasons import Reason, Verdict
from upfloat.explaining.swiss import colour_name
from upfloat.matching.bits import mask_of
from upfloat.model import PlayerId
from upfloat.pairing.colours import opposite
from upfloat.pairing.median import Stage
from upfloat.pairing.merits import Merit, deciding_merit, drawbacks
from upfloat.pairing.pool import Order
from upfloat.pairing.trials import trials
from upfloat.systems.lim.colours import due
from upfloat.systems.lim.group import MAXI_LIMIT, LimGroups

_MAXI = f"a maxi-tournament changes a choice for colour only within {MAXI_LIMIT} rating points"
# What is said of a rival who lacks a merit of the floater's. Each follows the rival's name.
_DRAWBACKS = {
    "is resident": "has already floated into the group, and {0} has not",
    "has opponent beyond": "can meet nobody in the next group, and {0} can",
    "has not floated": "floated in the last round, and {0} did not",
    "evens colours": "is not due the colour that more of the group are due, and {0} is",
}


class LimStory(Story):
    order_rule, pairs_rule = "2.2", "2.3"

    def __init__(self, explainer: FideExplainer, groups: LimGroups, stage: Stage) -> None:
        super().__init__(explainer, groups.field, stage)
        self._groups = groups

    def _sequence(self) -> list[Sequence[int]]:
        return [*([vertex] for vertex in self._stage.floaters), *self._stage.pairs]

    def _remarks(self) -> str:
        freed = self._names(*self._freed)
        return f" The median group is blocked, so {freed} join it instead (2.6)." if freed else ""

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
            text = (
                f"{self._names(*pair)} were first paired in {self._title}. But the median group "
                "could not be paired, so the last pairs to be made were broken up, and these two "
                "floated into it (2.6)."
            )
            yield Reason("float", "2.6", text, self._ids(pair))

    def _float(self, step: int) -> Iterator[Reason]:
        stage, floater = self._stage, self._stage.floaters[step]
        name = self._names(floater)
        yield self._must_float(floater)
        if stage.pairs:
            by_number = self._groups.floater_order(self._turn)
            rival = by_number(mask_of([floater, *(it for pair in stage.pairs for it in pair)]))
            why = f"without {self._names(rival)} the group would make fewer pairs"
            why += f", or else {_MAXI}" * self._groups.is_maxi
            rule, why = self._preference(step, rival) or ("2.3", why)
            text = f"By number alone it would be {self._names(rival)}, but {why} ({rule})."
            if rival == floater:
                rule, side = "3.2.4", "before" if self._turn.upward else "after"
                text = f"By number, {name} comes {side} all those who stay (3.2.4)."
            yield Reason("float", rule, text, () if rival == floater else self._ids([rival]))

    def _merits(self, step: int) -> list[Merit]:
        groups, left = self._groups, mask_of(self._left(step))
        return [*groups.floater_merits(left, self._turn), groups.colour_merit(left)]

    def _preference(self, step: int, rival: int) -> tuple[str, str] | None:
        """Why this step's floater comes before a rival, unless it is only by number."""
        floater = self._stage.floaters[step]
        if (merit := deciding_merit(self._merits(step), floater, rival)) is None:
            return None
        drawback = _DRAWBACKS[merit.quality].format(self._names(floater))
        return merit.article, f"{self._names(rival)} {drawback}"

    def _order(self, step: int, chooser: int) -> tuple[Order, str, str]:
        """The order in which a player looks for an opponent, its article, and it in words."""
        residents, name = self._turn.residents, self._names(chooser)
        if chooser in residents:
            turn, way = ("last", "up") if self._turn.upward else ("first", "down")
            text = (
                f"{name} is the {turn} of those still to be paired, and tries the other half from "
                f"the middle {way}, then the same half from the middle outward"
            )
            return trials(self._left(step), self._turn.upward)[1], "4.2", text
        is_up = chooser >= residents.start
        way, end = ("up", "last") if is_up else ("down", "first")
        text = f"{name} floated {way}, and tries the players by number, from the {end}"
        return self._groups.opponent_order(self._turn, chooser), "3.8", text

    def _unsuited(self, chooser: int, opponent: int, passed: int) -> tuple[str, str]:
        name, suited = self._names(chooser), self._groups.suited[chooser]
        if ban := self._groups.field.ban(chooser, passed):
            return {
                "C1": ("2.1", f"{name} cannot meet the same opponent twice"),
                "C3": ("2.1", f"must have the same colour as {name}"),
                "forbidden": (ban, f"may not meet {name}, by the organiser's rule"),
            }[ban]
        if suited >> opponent & 1 and not suited >> passed & 1:
            return "5.2", self._colour_first(chooser)
        why = "the rest of the group could then not all be paired"
        return "4.3", why + f", or else {_MAXI}" * (self._groups.is_maxi and suited >> opponent & 1)

    def _colour_first(self, chooser: int) -> str:
        colour = due(self._cards[chooser])
        return (
            f"{self._names(chooser)} is due {colour_name(colour)}, and prefers an opponent who is "
            f"due {colour_name(opposite(colour))}"
        )

    def _difference(self, mate: Mapping[int, int], inside: set[int], lost: Pair) -> Verdict:
        stage = self._stage
        if len(inside) == 2 * len(stage.pairs) and inside.isdisjoint(stage.floaters):
            return self._other_opponent(*lost, mate[lost[0]])
        if stage.undone:
            text = (
                f"There {self._names(*lost)} are paired, and the median group can be "
                "unblocked by breaking up only pairs that are made later"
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
        text = f"{self._names(rival)} would float {self._way} in place of {self._names(floater)}."
        who = self._ids([rival])
        if found := self._preference(step, rival):
            return Verdict("worse", found[0], f"{text} But {found[1]}", who, values=(0, 1))
        is_better = least < drawbacks(merits, floater)
        if is_better or by_number(1 << floater | 1 << rival) == rival:
            return Verdict("later", "3.2.3", f"{text} But {_MAXI}", who)
        end = "first" if self._turn.upward else "last"
        text += f" But with nothing else between them, the {end} by number floats"
        return Verdict("later", "3.2.4", text, who)

    def _other_opponent(self, chooser: int, opponent: int, rival: int) -> Verdict:
        order, rule, how = self._order(self._steps[self._cards[chooser].id], chooser)
        ours, theirs = (self._groups.suited[chooser] >> it & 1 for it in (opponent, rival))
        text = (
            f"{self._names(chooser)} would meet {self._names(rival)} in place of "
            f"{self._names(opponent)}."
        )
        who = self._ids([chooser, rival])
        if ours > theirs:
            text += f" But {self._colour_first(chooser)}, which {self._names(rival)} is not"
            return Verdict("worse", "5.2", text, who, values=(0, 1))
        if theirs > ours or order(1 << opponent | 1 << rival) == rival:
            return Verdict("later", "5.7", f"{text} But {_MAXI}", who)
        text += f" But {how}, and so comes to {self._names(opponent)} first"
        return Verdict("later", rule, text, who)
