"""One group of an Olympiad round, in words: the choices made, and what tells against others."""

from collections.abc import Iterator, Mapping, Sequence

from upfloat.explaining import words
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.median.stage import Pair, Story
from upfloat.explaining.reasons import Reason, Verdict
from upfloat.matching.bits import mask_of
from upfloat.model import PlayerId
from upfloat.pairing.median import Stage
from upfloat.pairing.merits import deciding_merit, tiers_by
from upfloat.pairing.pool import Order
from upfloat.pairing.trials import trials
from upfloat.systems.olympiad.colours import ways
from upfloat.systems.olympiad.group import OlympiadGroups, floater_order, opponent_order


class OlympiadStory(Story):
    order_rule, pairs_rule = "6.4", "9.5"

    def __init__(self, explainer: FideExplainer, groups: OlympiadGroups, stage: Stage) -> None:
        super().__init__(explainer, groups.field, stage)
        self._groups = groups
        self._article, self._end = ("8.2", "highest") if stage.turn.upward else ("8.3", "lowest")
        residents = stage.turn.residents
        self._leaving = [vertex for vertex in stage.floaters if vertex in residents]
        self._tried = [pair for pair in stage.pairs if pair[0] in residents]
        self._loss = "the group would make fewer pairs"
        self._loss += ", or the other teams could not all be paired" * stage.is_tight

    def _sequence(self) -> list[Sequence[int]]:
        stage = self._stage
        choices: list[Sequence[int]] = [*([it] for it in stage.floaters), *stage.pairs]
        made = {choice[0]: choice for choice in choices}
        first = [made[it] for it in (*stage.incoming, *self._leaving) if it in made]
        return [*first, *self._tried]

    def _remarks(self) -> str:
        text = " Left to itself, the group would leave teams that cannot be paired (8.4)."
        lifted = " The limits on colour are set aside here, since they would cost it a pair (7.4)."
        return text * self._stage.is_tight + lifted * self._stage.lifts_limits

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
            text = f"{self._names(chooser)} may meet no team that is left in {self._title}"
            if any(not self._ban(chooser, it) for it in left if it != chooser):
                text = f"Whichever team {self._names(chooser)} met in {self._title}, {self._loss}"
            yield Reason("float", rule, f"{text}. So it floats on {self._way} ({rule}).")

    def _float(self, floater: int) -> Iterator[Reason]:
        yield self._must_float(floater, " if the rest are to be paired" * self._stage.is_tight)
        name, rule = self._names(floater), self._article
        merits = self._groups.floater_merits(self._turn)
        staying = sorted(vertex for pair in self._tried for vertex in pair)
        ahead = [vertex for vertex in staying if (vertex < floater) == self._turn.upward]
        if self._stage.pairs:
            text = f"The {self._end}-ranked team floats"
            text += ", once those that came in have their opponents" * bool(self._stage.incoming)
            yield Reason("float", f"{rule}.1", f"{text} ({rule}.1).")
        unplaced = [rival for rival in ahead if deciding_merit(merits, floater, rival)]
        for passed, article, why in (
            (unplaced, merits[0].article, "may meet no team in the next group"),
            (sorted(set(ahead).difference(unplaced)), f"{rule}.2", f"then {self._loss}"),
        ):
            if passed:
                text = f"{self._names(*passed)} would have floated before {name}, but {why}"
                yield Reason("float", article, f"{text} ({article}).", self._ids(passed))

    def _order(self, step: int, chooser: int) -> tuple[Order, str, str]:
        residents, name = self._turn.residents, self._names(chooser)
        if chooser in residents:
            end, way = ("lowest", "up") if self._turn.upward else ("highest", "down")
            text = (
                f"{name} is the {end}-ranked team still to be paired, and tries the other half "
                f"from the middle {way}, then its own half from the middle outward"
            )
            return trials(self._left(step), self._turn.upward)[1], "9.3", text
        is_up = chooser >= residents.stop
        rule, way, end = ("8.2.1", "up", "lowest") if is_up else ("8.3.1", "down", "highest")
        text = f"{name} floated {way}, and tries the group's own teams from the {end}-ranked"
        text += ", then the other floaters" * (len(self._stage.incoming) > 1)
        return opponent_order(self._turn, chooser), rule, text

    def _ban(self, one: int, other: int) -> str | None:
        """As `PairingGraph.ban`, with the limits on colour wherever they hold."""
        is_within = self._stage.lifts_limits or any(ways(self._cards[one], self._cards[other]))
        ban = self._groups.field.ban(one, other)
        return ban if ban or is_within or self._groups.is_2010 else "C3"

    def _unsuited(self, chooser: int, opponent: int, passed: int) -> tuple[str, str]:
        name = self._names(chooser)
        if ban := self._ban(chooser, passed):
            return {
                "C1": ("6.1", f"{name} cannot meet the same team twice"),
                "C3": ("7.3", f"a match with {name} would break the limits on colour"),
                "forbidden": (ban, f"may not meet {name}, by the organiser's rule"),
            }[ban]
        if chooser not in self._turn.residents:
            return "9.5", f"then {self._loss}"
        why = "the rest of the group could then not all be paired"
        if self._groups.is_2010:
            return "9.1", f"{why} with as many matches between its top and bottom halves"
        return "9.3", why

    def _difference(self, mate: Mapping[int, int], inside: set[int], lost: Pair) -> Verdict:
        if verdict := self._fewer_pairs(inside):
            return verdict
        if barred := [it for it in sorted(inside) if it < mate[it] and self._ban(it, mate[it])]:
            pair = barred[0], mate[barred[0]]
            text = (
                f"A match between {self._names(*pair)} would break the limits on colour, and the "
                "group can make as many pairs within them"
            )
            return Verdict("worse", "7.3", text, self._ids(pair), values=(0, len(barred)))
        chooser, opponent = lost
        if chooser in self._turn.residents and (
            verdict := self._other_floater(inside) or self._within_halves(mate)
        ):
            return verdict
        _, rule, how = self._order(self._steps[self._cards[chooser].id], chooser)
        rival = [mate[chooser]] if chooser in inside else []
        change = f"meet {self._names(*rival)} in place of" if rival else "float on, and not meet"
        text = (
            f"{self._names(chooser)} would {change} {self._names(opponent)}. But {how}, and so "
            f"comes to {self._names(opponent)} first"
        )
        return Verdict("later", rule, text, self._ids([chooser, *rival]))

    def _other_floater(self, inside: set[int]) -> Verdict | None:
        if (floater := next((it for it in self._leaving if it in inside), None)) is None:
            return None
        merits = self._groups.floater_merits(self._turn)
        others = set(self._turn.residents).difference(inside, self._leaving)
        best = next(filter(None, (tier & mask_of(others) for tier in tiers_by(merits))))
        rival = floater_order(self._turn)(best)
        name, who = self._names(rival), self._ids([rival])
        text = f"{name} would float {self._way} in place of {self._names(floater)}. But "
        if merit := deciding_merit(merits, floater, rival):
            text += f"{name} may meet no team in the next group"
            return Verdict("worse", merit.article, text, who, values=(0, 1))
        text += f"it is the {self._end}-ranked team that floats, if it can"
        return Verdict("later", f"{self._article}.1", text, who)

    def _within_halves(self, mate: Mapping[int, int]) -> Verdict | None:
        """In 2010, the top half meets the bottom half wherever it can."""
        ranked = sorted(vertex for pair in self._tried for vertex in pair)
        top = set(ranked[: len(self._tried)])
        ours = sum((one in top) == (other in top) for one, other in self._tried)
        theirs = [it for it in ranked if (it in top) == (mate[it] in top)]
        if not self._groups.is_2010 or len(theirs) // 2 == ours:
            return None
        text = (
            f"{self._names(*theirs)} would play within their own halves of the group. But the top "
            "half meets the bottom half wherever it can, and here "
            + (f"only {words.count(ours, 'pair')} need not" if ours else "it always can")
        )
        return Verdict("worse", "9.1", text, self._ids(theirs), values=(ours, len(theirs) // 2))
