"""Why a player has this opponent, colour, float or bye under the Dutch system."""

from collections.abc import Iterator

from upfloat.explaining import words
from upfloat.explaining.base import partners
from upfloat.explaining.reasons import Reason
from upfloat.model.choices import ReasonTopic
from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.explainer.base import DutchBrackets
from upfloat.systems.dutch.explainer.bracket import BracketReasons, clash, passed_over


class DutchReasons(BracketReasons):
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
        self._home = {v: each for each in explainer.brackets for v in each[0].residents}

    def of(self, vertex: int) -> list[Reason]:
        if vertex not in self._partner:
            return list(self._bye(vertex))
        bracket, candidate, (higher, lower) = self._made_in[vertex]
        opponent = self._partner[vertex]
        rule, why = self._explainer.colour_reason(vertex, opponent)
        return [
            *(self._float(higher) if vertex < bracket.residents.start else ()),
            *self._opponent(bracket, candidate, higher, lower),
            Reason("colour", rule, why, self._explainer.ids([opponent])),
            *clash(bracket, candidate, (higher, lower), self._explainer.cite("C12")),
        ]

    def _reason(self, about: ReasonTopic, rule: str, text: str, *vertices: int) -> Reason:
        """The citation ends the sentence."""
        rule = self._explainer.cite(rule)
        return Reason(about, rule, f"{text} ({rule}).", self._explainer.ids(vertices))

    def _opponent(
        self, bracket: Bracket, candidate: Candidate, higher: int, lower: int
    ) -> Iterator[Reason]:
        """The choice is the higher-ranked player's, so it is told from that side for both."""
        explainer, start = self._explainer, bracket.residents.start
        group_name = explainer.bracket_name(bracket)
        chooser, chosen = self._name(higher), self._name(lower)
        choices = list(bracket.residents)
        if higher < start:
            text = (
                f"{chooser}, on {explainer.score_name(self._cards[higher].score)}, came down to "
                f"{group_name}. Whoever comes down meets the highest-ranked suitable player "
                f"there, and that is {chosen}, {words.ordinal(lower - start + 1)} of "
                f"{len(choices)}"
            )
            yield self._reason("opponent", "3.3", text, higher, lower)
            yield from self._passed_over(higher, choices[: lower - start])
            return
        taken = {opponent for mdp, opponent in candidate.pairs if mdp < start}
        rest = [vertex for vertex in choices if vertex not in taken]
        if len(rest) == 2:
            text = f"Both are in {group_name}, and nobody else in it is left to meet"
            yield self._reason("opponent", "3.3", text, higher, lower)
            return
        s1 = [upper for upper, _ in candidate.pairs if upper >= start]
        s2 = sorted(set(rest).difference(s1))
        text = (
            f"Both are in {group_name}, where the top half by ranking plays the bottom half, first "
            f"against first as far as possible. {chooser} is {words.ordinal(s1.index(higher) + 1)} "
            f"in the top half, and {chosen} is {words.ordinal(s2.index(lower) + 1)} in the bottom "
            "half"
        )
        yield self._reason("opponent", "3.3", text, higher, lower)
        if swapped := [v for v in (higher, lower) if (v in s1) != (v in rest[: len(s1)])]:
            text = (
                f"{explainer.named(*swapped)} changed halves, since the group could not be "
                "paired as well with the halves as they stood"
            )
            yield self._reason("opponent", "4.3", text, *swapped)
        yield from self._out_of_step(higher, s2[s1.index(higher)], lower)
        yield from self._passed_over(higher, s2[: s2.index(lower)])

    def _out_of_step(self, higher: int, level: int, lower: int) -> Iterator[Reason]:
        """Why a player does not meet the one in the same place of the other half."""
        if lower < level:
            text = (
                f"The players above {self._name(higher)} choose first, and left "
                f"{self._name(lower)} free"
            )
            yield self._reason("opponent", "4.2", text)
        elif lower > level and self._is_taken(level, higher):
            text = (
                f"{self._name(level)}, in the matching place of the bottom half, went to "
                f"{self._name(self._partner[level])}, who ranks higher and so chooses first"
            )
            yield self._reason("opponent", "4.2", text, level)

    def _is_taken(self, vertex: int, chooser: int) -> bool:
        """Whether a player who chooses earlier has this opponent."""
        return self._partner.get(vertex, chooser) < chooser

    def _passed_over(self, chooser: int, earlier: list[int]) -> Iterator[Reason]:
        free = [vertex for vertex in earlier if not self._is_taken(vertex, chooser)]
        return passed_over(self._explainer, chooser, free, self._explainer.cite)

    def _float(self, vertex: int) -> Iterator[Reason]:
        explainer = self._explainer
        bracket, candidate = self._home[vertex]
        size = len(bracket.moved_down) + len(bracket.residents)
        group_name, name = explainer.group_name(bracket.score), self._name(vertex)
        everyone = (*bracket.moved_down, *bracket.residents)
        if size == 1:
            text = f"{name} is alone in {group_name}, and so moves down"
            yield self._reason("float", "1.4.1", text)
        elif bans := self._all_banned(vertex, everyone):
            text = f"{name} moves down from {group_name}, having nobody there to meet: {bans}."
            yield Reason("float", explainer.cite("1.4.1"), text)
        else:
            floating = len(candidate.downfloaters)
            joined = ", with those who came down" if bracket.moved_down else ""
            pairs = words.count(len(candidate.pairs), "pair")
            made = f"only {pairs}" if candidate.pairs else "no pair"
            cause = (
                f"has {size} players{joined}: an odd number, so one must move down"
                if floating == 1
                else f"can make {made} if everyone is to have a game, so {floating} must move down"
            )
            lowest = self._lowest_kept(bracket, candidate)
            rule = explainer.cite("C6")
            is_last = lowest is None or lowest < vertex
            who = ", who is left when those above have chosen" if is_last else ""
            text = f"{group_name.capitalize()} {cause} ({rule}). That falls to {name}{who}."
            yield Reason("float", rule, text)
            if lowest is not None and not is_last:
                yield self._why_not_float(lowest, bracket.residents, "moved down instead")
        arrived = self._made_in[vertex][0]
        passed = (
            it for it, _ in explainer.brackets if vertex in it.moved_down and it is not arrived
        )
        if skipped := [it.score for it in passed]:
            scores = words.listed([words.points(score) for score in skipped])
            text = (
                f"Nor could {name} be given an opponent on {scores} without a rematch, a colour "
                "clash or a worse pairing for the others"
            )
            yield self._reason("float", "3.8", text)

    def _all_banned(self, vertex: int, others: tuple[int, ...]) -> str:
        bans = set()
        for other in others:
            if other != vertex:
                if (ban := self._explainer.field.ban(vertex, other)) is None:
                    return ""
                bans.add(ban)
        causes = {
            "C1": f"they have already played ({self._explainer.cite('C1')})",
            "C3": f"they must have the same colour ({self._explainer.cite('C3')})",
            "forbidden": "the organiser keeps them apart",
        }
        return ", or ".join(text for ban, text in causes.items() if ban in bans)

    def _lowest_kept(self, bracket: Bracket, candidate: Candidate) -> int | None:
        """The lowest resident who is paired with another."""
        start = bracket.residents.start
        return max((lower for higher, lower in candidate.pairs if higher >= start), default=None)

    def _bye_rule(self, vertex: int) -> Reason:
        explainer, cards = self._explainer, self._cards
        text = (
            f"There are {explainer.field.size} players, an odd number, so one has the bye. It goes "
            f"to the lowest score that can take it, and {self._name(vertex)} is on "
            f"{explainer.score_name(cards[vertex].score)}"
        )
        return self._reason("bye", "C5", text)

    def _bye(self, vertex: int) -> Iterator[Reason]:
        yield self._bye_rule(vertex)
        rule = self._explainer.cite("C2")
        yield from self._below_bye(vertex, "a win without playing", rule, "could have it")
