"""The Dutch system's criteria and colour rules, in words that need no Handbook."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from upfloat.explaining import words
from upfloat.explaining.fide import FideExplainer, wish
from upfloat.explaining.swiss import colour_name, first_to_change
from upfloat.model.points import show_parts
from upfloat.pairing.cards import Card
from upfloat.pairing.colours import colour_rule
from upfloat.systems.dutch.comparison import Defeat, Measure

_MOST_SHOWN = 8

# What each criterion counts, and what would happen to those who bear it.
_COUNTS = {
    "C6": ("players left to play someone on a lower score", "would find no opponent there"),
    "C8": ("players that the next group would in turn pass down", "would be passed down from it"),
    "C9": ("games already missed by the player who gets the bye", "would miss one more"),
    "C10": (
        "leaders and their opponents who end with three more games of one colour than of the other",
        "would end that way",
    ),
    "C11": (
        "leaders and their opponents who get one colour three times running",
        "would get it a third time",
    ),
    "C12": ("players who do not get the colour they are due", "would get the wrong colour"),
    "C13": (
        "players who get the colour they have already had more often",
        "would get it once more",
    ),
    "C14": ("players moved down a group two rounds running", "would be moved down again"),
    "C15": (
        "players who meet someone on a higher score two rounds running",
        "would play up again",
    ),
    "C16": (
        "players moved down who were also moved down two rounds ago",
        "would be moved down again",
    ),
    "C17": (
        "players who meet someone on a higher score, as they did two rounds ago",
        "would play up again",
    ),
}
_LISTS = {
    "C7": ("scores of the players passed down to the next group", "would drop further"),
    "C8": (
        "scores of the players that the next group would in turn pass down",
        "would drop further",
    ),
    "C18": (
        "scores of the players passed down yet again who also moved down last round",
        "would drop further",
    ),
    "C19": (
        "scores of the opponents of those who play up two rounds running",
        "would face the bigger gap",
    ),
    "C20": (
        "scores of the players passed down yet again who also moved down two rounds ago",
        "would drop further",
    ),
    "C21": (
        "scores of the opponents of those who play up as they did two rounds ago",
        "would face the bigger gap",
    ),
}
_ON_DOWNFLOATS = ("C14", "C16", "C18", "C20")
_ORDER = {
    "4.4": "of the players who came down, the higher-ranked are paired first",
    "4.2": "each player, from the top down, gets the highest-ranked opponent possible",
    "4.3": "the top half plays the bottom half and anyone left over comes from the bottom, with "
    "the smallest possible swap between the halves",
}


class CriteriaWording(NamedTuple):
    """By the name of a criterion, or of an article on the order."""

    counts: Mapping[str, tuple[str, str]]
    lists: Mapping[str, tuple[str, str]]
    order: Mapping[str, str]
    footnotes: Mapping[str, str]


WORDING = CriteriaWording(
    _COUNTS,
    _LISTS,
    _ORDER,
    dict.fromkeys(_ON_DOWNFLOATS, " A bye, or points without playing, counts as moving down."),
)


def defeat_text(
    defeat: Defeat, group: str, sufferers: str, wording: CriteriaWording, out_of_order: str
) -> str:
    """Return what is wrong with another pairing of a `group`, such as "the group on 3 points".

    `out_of_order` says who would be out of the rules' order, in case nothing else decides.
    """
    first = first_to_change(group)
    if defeat.criterion is None:
        return f"{first} {later_text(wording.order[defeat.article], defeat.article, out_of_order)}"
    rule, is_list = defeat.criterion.name, defeat.criterion.by_score
    what, harm = (wording.lists if is_list else wording.counts)[rule]
    return (
        f"{first} It would be paired worse: the {'' if is_list else 'number of '}{what} would be "
        f"{_contrast(defeat.other, defeat.best)} ({rule}). "
        f"{sufferers} {harm}.{wording.footnotes.get(rule, '')}"
    )


def later_text(order: str, article: str, out_of_order: str) -> str:
    """Return why an equally good pairing is not taken, beginning with whom it concerns."""
    rule = (
        f"It would be paired just as well, but among equally good pairings, {order}, "
        f"and that decides it ({article})."
    )
    if not out_of_order:
        return rule
    return f"{out_of_order} Among equally good pairings, {order} ({article})."


def _contrast(other: Measure, best: Measure) -> str:
    if isinstance(other, int) or isinstance(best, int):
        return f"{other} instead of {best}"
    same = len(list(takewhile(bool, map(eq, other, best))))
    if same < _MOST_SHOWN:
        return f"{shown_scores(other)} instead of {shown_scores(best)}"
    return f"{_contrast(other[same:], best[same:])}, after the highest {same}"


def shown_scores(scores: Sequence[int], if_none: str = "there being none") -> str:
    shown = [show_parts(score) for score in scores[:_MOST_SHOWN]]
    return words.listed([*shown, "so on"] if len(scores) > _MOST_SHOWN else shown) or if_none


def colour_text(
    explainer: FideExplainer, higher: Card, lower: Card, cite: Callable[[str], str]
) -> tuple[str, str]:
    """The article that gave a board its colours, and why."""

    def name(card: Card) -> str:
        return explainer.name(card.id)

    colour, article = colour_rule(higher, lower)
    cited = cite(article)
    if article == "5.2.5":
        return cited, f"{explainer.by_lot(higher)} ({cited})."
    wishes = f"{name(higher)} {wish(higher)}. {name(lower)} {wish(lower)}."
    if wish(higher) == wish(lower):
        wishes = f"Both {wish(higher, plural=True)}."
    winner, loser = (higher, lower) if colour == higher.preference.colour else (lower, higher)
    wanted = colour_name(winner.preference.colour)
    decision = {
        "5.2.1": "So neither is denied",
        "5.2.2": f"Only one can have {wanted}, and the stronger claim is that of {name(winner)}",
        "5.2.3": "Their claims are equal, so it goes by the last time their colours differed: "
        f"{name(loser)} had {wanted} then, so now {name(winner)} does",
        "5.2.4": "Their claims are equal and their colours have never differed, so it goes to "
        f"the higher-ranked, {name(higher)}",
    }[article]
    return cited, f"{wishes} {decision} ({cited})."
