"""What can be said of a bracket in any system that pairs them as the Dutch one does."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from upfloat.explaining import words
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.reasons import Group, Reason, Value, Verdict
from upfloat.explaining.swiss import SwissExplainer, colour_name
from upfloat.model import PlayerId
from upfloat.model.points import PARTS
from upfloat.systems.dutch.bracket import Bracket, Candidate
from upfloat.systems.dutch.comparison import Assessment, Measure
from upfloat.systems.dutch.explainer.wording import CriteriaWording, defeat_text


def group(
    explainer: SwissExplainer,
    bracket: Bracket,
    candidate: Candidate,
    scores: str,
    article: str,
    rank: Callable[[int], int] = int,
) -> Group:
    """`scores` are the residents', in words. `rank` orders the vertices."""

    def ids(vertices: Iterable[int]) -> tuple[PlayerId, ...]:
        return tuple(bracket.field.cards[vertex].id for vertex in sorted(vertices, key=rank))

    moved_down, left = ids(bracket.moved_down), ids(candidate.downfloaters)
    size = len(bracket.residents)
    text = f"{words.count(size, 'player')} {'is' if size == 1 else 'are'} on {scores}"
    text += f", joined from above by {explainer.names(moved_down)}. " if moved_down else ". "
    made = words.count(len(candidate.pairs), "pair")
    text += f"They make {made}" if candidate.pairs else "No pair can be made here"
    if left:
        has, moves = ("has", "moves") if len(left) == 1 else ("have", "move")
        is_last = bracket.residents.stop == bracket.field.size
        text += f", and {explainer.names(left)} {f'{has} the bye' if is_last else f'{moves} down'}"
    pairs = map(ids, sorted(candidate.pairs, key=lambda pair: min(map(rank, pair))))
    return Group(
        Fraction(bracket.score, PARTS),
        moved_down,
        ids(bracket.residents),
        tuple((higher, lower) for higher, lower in pairs),
        left,
        f"{text} ({article}).",
    )


def verdict(
    explainer: SwissExplainer,
    best: Assessment,
    other: Candidate,
    group: str,
    wording: CriteriaWording,
    out_of_order: str = "",
) -> Verdict:
    """On another candidate of the first bracket that differs."""
    lost, cards, kept = best.defeat(other), best.bracket.field.cards, set(best.candidate.pairs)
    sufferers = tuple(cards[vertex].id for vertex in lost.sufferers)
    changed = [pair for pair in sorted(other.pairs) if pair not in kept]
    return Verdict(
        "worse" if lost.criterion else "later",
        lost.criterion.name if lost.criterion else lost.article,
        defeat_text(lost, group, explainer.names(sufferers), wording, out_of_order),
        sufferers,
        Fraction(best.bracket.score, PARTS),
        (_value(lost.best), _value(lost.other)) if lost.criterion else None,
        tuple((cards[higher].id, cards[lower].id) for higher, lower in changed),
    )


def _value(measure: Measure) -> Value:
    return measure if isinstance(measure, int) else tuple(Fraction(it, PARTS) for it in measure)


def clash(bracket: Bracket, candidate: Candidate, pair: tuple[int, int], rule: str) -> list[Reason]:
    """Why two players who are due one colour meet all the same."""
    cards = bracket.field.cards
    wishes = [cards[vertex].preference.colour for vertex in pair]
    if not wishes[0] or wishes[0] != wishes[1]:
        return []
    paired = [vertex for each in candidate.pairs for vertex in each]
    alike = sum(cards[vertex].preference.colour == wishes[0] for vertex in paired)
    due, boards = colour_name(wishes[0]), words.count(len(candidate.pairs), "board")
    text = (
        f"In this group {alike} players are due {due} on {boards}, so some must meet"
        if alike > len(candidate.pairs)
        else "No pairing of this group has fewer such clashes, unless it breaks a more "
        "important rule"
    )
    return [Reason("colour", rule, f"{text} ({rule}).")]


def passed_over(
    explainer: SwissExplainer, chooser: int, free: list[int], cite: Callable[[str], str]
) -> Iterator[Reason]:
    """Those who were free and come first. Each is banned, or must make the group worse."""
    cards, by_cause = explainer.field.cards, dict[str, list[int]]()
    wish = cards[chooser].preference.colour
    for vertex in free:
        clashes = wish and wish == cards[vertex].preference.colour
        cause = explainer.field.ban(chooser, vertex) or ("colour" if clashes else "3.8")
        by_cause.setdefault(cause, []).append(vertex)
    name, due = explainer.name(cards[chooser].id), colour_name(wish)
    for cause, vertices in by_cause.items():
        others, one = explainer.ids(vertices), len(vertices) == 1
        rule = cite("3.8" if cause == "colour" else cause)
        why = {
            "C1": f"{'has' if one else 'have'} already played {name} ({rule})",
            "forbidden": f"may not meet {name}, by the organiser's rule",
            "C3": f"must have {due}, as {name} must ({rule})",
            "colour": f"{'is' if one else 'are'} due {due} like {name}, and that "
            f"pairing would be worse for the round as a whole ({rule})",
            "3.8": f"a game with {name} would make a worse pairing of the round ({rule})",
        }[cause]
        text = f"{explainer.names(others)} would have come first, but {why}."
        yield Reason("opponent", rule, text, others)


class BracketReasons:
    """What the reasons of every Dutch edition ask about those who rank lower."""

    def __init__(self, explainer: FideExplainer) -> None:
        self._explainer, self._cards, self._name = explainer, explainer.field.cards, explainer.named
        self._not_floating: dict[int, Reason] = {}

    def _why_not_float(self, lowest: int, residents: range, instead: str) -> Reason:
        if lowest not in self._not_floating:
            explainer = self._explainer
            what = f"{self._name(lowest)}, who ranks lower, {instead}"
            below = range(residents.stop, explainer.field.size)
            verdict = explainer.imposing(lowest, below, what, or_bye=True)
            reason = Reason("float", verdict.rule, verdict.text, explainer.ids([lowest]))
            self._not_floating[lowest] = reason
        return self._not_floating[lowest]

    def _below_bye(self, vertex: int, bars: str, rule: str, could: str) -> Iterator[Reason]:
        """`bars` follows "an earlier bye or". `could` is said of the lowest who is not barred."""
        explainer, cards = self._explainer, self._cards
        lower = range(vertex + 1, explainer.field.size)
        if barred := explainer.ids([other for other in lower if not cards[other].takes_bye]):
            text = (
                f"{explainer.names(barred)} {'ranks' if len(barred) == 1 else 'rank'} lower, but "
                f"cannot have it after an earlier bye or {bars} ({rule})."
            )
            yield Reason("bye", rule, text, barred)
        if eligible := [other for other in lower if cards[other].takes_bye]:
            last = cards[eligible[-1]].id
            verdict = explainer.why_not_bye(last)
            text = f"{explainer.name(last)} ranks lower, and {could}. {verdict.text}"
            yield Reason("bye", verdict.rule, text, (last,))
