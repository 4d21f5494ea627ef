"""The explainer of the Dutch system of 2017: that of 2026, with the older names and brackets."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from upfloat.explaining.reasons import Group, Reason, Verdict
from upfloat.messages import Message, sentences, template
from upfloat.model import Board, PlayerId
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.systems.dutch.bracket import Bracket, Candidate, candidates_of
from upfloat.systems.dutch.explainer import DutchExplainer
from upfloat.systems.dutch.explainer.reasons import DutchReasons
from upfloat.systems.dutch.explainer.wording import WORDING, CriteriaWording, CriterionWording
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
_UNPLAYED = Message(
    "unplayed-counts-as-float", "A round without a played game counts as moving down."
)
_LEFT_OVER = Message(
    "left-over-counts-as-gap",
    "A player who is left over counts as meeting a player one point below the whole group.",
)
_WORDING = CriteriaWording(
    {new: WORDING.counts[old] for old, new in _COUNTS.items()},
    {
        "C.6": CriterionWording(
            template(
                "The score differences between opponents would be {found} instead of {least}."
            ),
            template("{players} would have a bigger difference in score with the opponent."),
        ),
        "C.7": WORDING.lists["C8"],
        "C.16": CriterionWording(
            template(
                "The score differences of those who move down two rounds in a row would be "
                "{found} instead of {least}."
            ),
            template("{players} would have a bigger difference in score with the opponent."),
        ),
        "C.17": CriterionWording(
            template(
                "For players who meet someone with a higher score two rounds in a row, the score "
                "differences would be {found} instead of {least}."
            ),
            template("{players} would have a bigger difference in score with the opponent."),
        ),
        "C.18": CriterionWording(
            template(
                "For players who move down, and also did so two rounds ago, the score differences "
                "would be {found} instead of {least}."
            ),
            template("{players} would have a bigger difference in score with the opponent."),
        ),
        "C.19": CriterionWording(
            template(
                "For players who meet someone with a higher score, and also did so two rounds "
                "ago, the score differences would be {found} instead of {least}."
            ),
            template("{players} would have a bigger difference in score with the opponent."),
        ),
    },
    {new: WORDING.order[old] for old, new in ORDER.items()},
    {"C.6": _LEFT_OVER, **dict.fromkeys(("C.12", "C.14", "C.16", "C.18"), _UNPLAYED)},
)
_BEFORE_LAST = _WORDING._replace(
    counts={
        **_WORDING.counts,
        "C.7": CriterionWording(
            template(
                "The number of players left unpaired in the last group would be {found} instead "
                "of {least}. A player who cannot have the bye counts as three."
            ),
            template("{players} would be left without an opponent."),
        ),
    },
    lists={
        **_WORDING.lists,
        "C.7": CriterionWording(
            template(
                "The scores of the players who move down and cannot be paired in the last group "
                "would be {found} instead of {least}."
            ),
            template("{players} would be left without an opponent."),
        ),
    },
)


class Dutch2017Explainer(DutchExplainer):
    """Explains a round of the Dutch system of 2017."""

    barred_by = template("{player} has already won a game by forfeit, and so cannot have the bye.")
    assessment = Assessment2017

    @cached_property
    def brackets(self) -> list[tuple[Bracket, Candidate]]:
        """The brackets, paired again since the boards do not show where they collapsed."""
        made = brackets(self.field, self.round_input.completion(self.field), self.round_input.round)
        return [(bracket, best._replace(pairs=sorted(best.pairs))) for bracket, best in made]

    def cite(self, rule: str) -> str:
        return _NAMES.get(rule, rule)

    def article(self, rule: str) -> str:
        return super().article(self.cite(rule))

    def wording(self, bracket: Bracket) -> CriteriaWording:
        return _BEFORE_LAST if isinstance(bracket, LastButOne) else _WORDING

    def scores_of(self, bracket: Bracket) -> Message:
        points = super().scores_of(bracket)
        if isinstance(bracket, Collapsed):
            return Message("name-points-or-fewer", "{points} or fewer", points=points)
        return points

    def why_collapsed(self) -> Message | None:
        """Return why the lowest groups became one, or None if the round did not need that."""
        for bracket, _ in self.brackets:
            if isinstance(bracket, Penultimate):
                return Message(
                    "groups-collapsed",
                    "The best pairing of {group} would have made the rest of the round impossible "
                    "to pair. So the players who are needed below move down from it, and "
                    "everybody below it forms one last group.",
                    group=self.bracket_name(bracket),
                    rule="C.4",
                    second_rule="A.9",
                )
        return None

    def groups(self) -> list[Group]:
        groups = super().groups()
        if why := self.why_collapsed():
            groups[-2] = groups[-2]._replace(text=sentences(groups[-2].text, why))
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
        first = [Reason(reasons[0].about, "A.9", sentences(self.why_collapsed()))]
        opponent = self.opponent(player)
        if opponent is not None and self.card(opponent).score < self.card(player).score:
            text = Message(
                "meets-lower-in-last-group",
                "{player} meets someone with a lower score. No pairing of that last group has "
                "smaller score differences.",
                player=self.name(player),
                rule="C.6",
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
        taker = Message(
            "bye-to-left-over",
            "The bye goes to the player who is left over in the last group. That is {player}.",
            player=self._name(vertex),
            rule="A.9",
        )
        return Reason("bye", "A.9", sentences(self._explainer.odd_field(), taker))
