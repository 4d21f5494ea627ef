"""The explainer of the Dutch system of 2017: that of 2026, with the older names and brackets."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.model import Board, PlayerId
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.bracket import Bracket, Candidate, candidates_of
from upfloat.systems.dutch.explainer import DutchExplainer
from upfloat.systems.dutch.explainer.reasons import DutchReasons
from upfloat.systems.dutch.explainer.wording import WORDING, CriteriaWording
from upfloat.systems.dutch_2017.brackets import Collapsed, LastButOne, Penultimate
from upfloat.systems.dutch_2017.comparison import ORDER, Assessment2017
from upfloat.systems.dutch_2017.round import brackets

_COUNTS = {"C6": "C.5", "C8": "C.7", **{f"C{n}": f"C.{n - 2}" for n in range(10, 18)}}
_NAMES = {
    **{f"C{n}": f"C.{n}" for n in range(1, 5)},
    **{f"5.2.{n}": f"E.{n}" for n in range(1, 6)},
    "C.04.1 3": "C.04.1 c",
    "C.04.1 6": "C.04.1 f",
    "C.04.1 7": "C.04.1 g",
    "1.4.1": "A.4",
    "1.9.2": "A.9",
    "3.3": "B.3",
    "3.8": "B.8",
    "5.2": "E",
    **_COUNTS,
    **ORDER,
}
_GAP = "would face a bigger difference"
_UNPLAYED = " A round without a played game counts as moving down."
_LEFT_OVER = " Someone left over is counted as meeting a player a point below the whole group."
_WORDING = CriteriaWording(
    {new: WORDING.counts[old] for old, new in _COUNTS.items()},
    {
        "C.6": ("score differences between opponents", _GAP),
        "C.7": WORDING.lists["C8"],
        "C.16": ("score differences of those who move down two rounds running", _GAP),
        "C.17": ("score differences of those who play up two rounds running", _GAP),
        "C.18": ("score differences of those who move down as they did two rounds ago", _GAP),
        "C.19": ("score differences of those who play up as they did two rounds ago", _GAP),
    },
    {new: WORDING.order[old] for old, new in ORDER.items()},
    {"C.6": _LEFT_OVER, **dict.fromkeys(("C.12", "C.14", "C.16", "C.18"), _UNPLAYED)},
)
_BEFORE_LAST = _WORDING._replace(
    counts={
        **_WORDING.counts,
        "C.7": (
            "players whom the last group would leave unpaired, counting three for one who cannot "
            "have the bye,",
            "would be left",
        ),
    },
    lists={
        **_WORDING.lists,
        "C.7": ("scores of those passed down whom the last group cannot pair", "would be left"),
    },
)
_WHY_COLLAPSED = (
    "The best pairing of {group} would have left the rest of the round impossible to pair. So it "
    "passes down those whom the round needs (C.4), and all below it form one last group (A.9)."
)


class Dutch2017Explainer(DutchExplainer):
    barred_by = "has already won a game by forfeit"
    assessment = Assessment2017

    @cached_property
    def brackets(self) -> list[tuple[Bracket, Candidate]]:
        """Paired again, since the boards do not show where the brackets collapsed."""
        made = brackets(self.field, self.round_input.completion(self.field), self.round_input.round)
        return [(bracket, it._replace(pairs=sorted(it.pairs))) for bracket, it in made]

    def cite(self, rule: str) -> str:
        return _NAMES.get(rule, rule)

    def illegal(self, rule: str, text: str, *players: PlayerId) -> Verdict:
        return super().illegal(self.cite(rule), text, *players)

    def wording(self, bracket: Bracket) -> CriteriaWording:
        return _BEFORE_LAST if isinstance(bracket, LastButOne) else _WORDING

    def scores_of(self, bracket: Bracket) -> str:
        return super().scores_of(bracket) + " or fewer" * isinstance(bracket, Collapsed)

    def why_collapsed(self) -> str:
        """Empty if the round needed no penultimate pairing bracket."""
        found = [self.bracket_name(it) for it, _ in self.brackets if isinstance(it, Penultimate)]
        return _WHY_COLLAPSED.format(group=found[0]) if found else ""

    def groups(self) -> list[Group]:
        groups = super().groups()
        if why := self.why_collapsed():
            groups[-2] = groups[-2]._replace(text=f"{groups[-2].text} {why}")
        return groups

    @cached_property
    def _reasons(self) -> DutchReasons:
        return _Dutch2017Reasons(self)

    def reasons(self, player: PlayerId) -> list[Reason]:
        reasons, vertex, last = super().reasons(player), self.vertex[player], self.brackets[-1][0]
        if vertex in last.moved_down and (why := self.why_collapsed()):
            return [Reason(reasons[0].about, "A.9", why), *reasons]
        if vertex not in last.residents or not isinstance(last, Collapsed):
            return reasons
        first = [Reason(reasons[0].about, "A.9", self.why_collapsed())]
        opponent = self.opponent(player)
        if opponent is not None and self.card(opponent).score < self.card(player).score:
            text = (
                f"{self.name(player)} meets someone on a lower score. No pairing of that last "
                "group has smaller score differences (C.6)."
            )
            first.append(Reason("float", "C.6", text))
        return first + reasons

    def against_field(
        self, narrowed: PairingGraph, completion: Completion, bye: int | None
    ) -> Verdict:
        made = brackets(narrowed, completion, self.round_input.round)
        return self._against_pairs(pair for _, candidate in made for pair in candidate.pairs)

    def against_boards(self, boards: Sequence[Board], bye: PlayerId | None) -> Verdict:
        return self._against_pairs(self._pairs(boards))

    def _against_pairs(self, pairs: Iterable[tuple[int, int]]) -> Verdict:
        groups = [bracket.residents for bracket, _ in self.brackets]
        return self._first_difference(candidates_of(groups, pairs))


class _Dutch2017Reasons(DutchReasons):
    def _bye_rule(self, vertex: int) -> Reason:
        explainer = self._explainer
        text = (
            f"There are {explainer.field.size} players, an odd number, so one has the bye. It goes "
            f"to the player who is left over in the last group, {self._name(vertex)}"
        )
        return self._reason("bye", "A.9", text)
