"""The Dutch system's criteria and colour rules, in words that need no Handbook."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from upfloat.explaining import colours
from upfloat.explaining.fide import FideExplainer
from upfloat.explaining.swiss import first_to_change
from upfloat.messages import Message, sentences, template
from upfloat.model.points import PARTS
from upfloat.pairing.cards import Card
from upfloat.pairing.colours import colour_rule
from upfloat.systems.dutch.comparison import Defeat, Measure

_MOST_SHOWN = 8


class CriterionWording(NamedTuple):
    """The templates for a pairing that is worse by one criterion."""

    measure: str
    """What the criterion measures: `{found}` in that pairing, and `{least}` in the best one."""
    harm: str
    """What would happen to the `{players}` who bear it."""


class CriteriaWording(NamedTuple):
    """One system's sentences, by the name of a criterion or of an article on the order."""

    counts: Mapping[str, CriterionWording]
    lists: Mapping[str, CriterionWording]
    order: Mapping[str, str]
    footnotes: Mapping[str, Message]


_COUNTS = {
    "C6": CriterionWording(
        template(
            "The number of players who have to play someone with a lower score would be {found} "
            "instead of {least}."
        ),
        template("{players} would have no opponent in their group."),
    ),
    "C8": CriterionWording(
        template(
            "The number of players who have to move down from the next group would be {found} "
            "instead of {least}."
        ),
        template("{players} would have to move down from a later group."),
    ),
    "C9": CriterionWording(
        template(
            "The number of games that the player with the bye has already missed would be {found} "
            "instead of {least}."
        ),
        template("{players} would miss yet another game."),
    ),
    "C10": CriterionWording(
        template(
            "The number of leaders and their opponents who end with three more games of one "
            "colour than of the other would be {found} instead of {least}."
        ),
        template("{players} would play too many games with one colour."),
    ),
    "C11": CriterionWording(
        template(
            "The number of leaders and their opponents who get the same colour three times in a "
            "row would be {found} instead of {least}."
        ),
        template("{players} would get the same colour a third time."),
    ),
    "C12": CriterionWording(
        template(
            "The number of players who get the wrong colour would be {found} instead of {least}."
        ),
        template("{players} would get the wrong colour."),
    ),
    "C13": CriterionWording(
        template(
            "The number of players who get the colour they have already had more often would be "
            "{found} instead of {least}."
        ),
        template("{players} would get the wrong colour, after already having it more often."),
    ),
    "C14": CriterionWording(
        template(
            "The number of players who move down two rounds in a row would be {found} instead of "
            "{least}."
        ),
        template("{players} would move down to a lower group again."),
    ),
    "C15": CriterionWording(
        template(
            "The number of players who meet someone with a higher score two rounds in a row would "
            "be {found} instead of {least}."
        ),
        template("{players} would meet someone with a higher score again."),
    ),
    "C16": CriterionWording(
        template(
            "The number of players who move down and also moved down two rounds ago would be "
            "{found} instead of {least}."
        ),
        template("{players} would move down to a lower group again."),
    ),
    "C17": CriterionWording(
        template(
            "The number of players who meet someone with a higher score, and also did so two "
            "rounds ago, would be {found} instead of {least}."
        ),
        template("{players} would meet someone with a higher score again."),
    ),
}
_LISTS = {
    "C7": CriterionWording(
        template(
            "The scores of the players who move down to the next group would be {found} instead "
            "of {least}."
        ),
        template("{players} would have to move further down."),
    ),
    "C8": CriterionWording(
        template(
            "The scores of the players who have to move down from the next group would be {found} "
            "instead of {least}."
        ),
        template("{players} would have to move further down."),
    ),
    "C18": CriterionWording(
        template(
            "The scores of the players who move further down, and also moved down last round, "
            "would be {found} instead of {least}."
        ),
        template("{players} would have to move further down."),
    ),
    "C19": CriterionWording(
        template(
            "For players who meet someone with a higher score two rounds in a row, the opponents' "
            "scores would be {found} instead of {least}."
        ),
        template("{players} would have a bigger difference in score with the opponent."),
    ),
    "C20": CriterionWording(
        template(
            "The scores of the players who move further down, and also moved down two rounds ago, "
            "would be {found} instead of {least}."
        ),
        template("{players} would have to move further down."),
    ),
    "C21": CriterionWording(
        template(
            "For players who meet someone with a higher score, and also did so two rounds ago, "
            "the opponents' scores would be {found} instead of {least}."
        ),
        template("{players} would have a bigger difference in score with the opponent."),
    ),
}
_ORDER = {
    "4.4": template(
        "Among equally good pairings, the higher-ranked of the players who moved down are paired "
        "first."
    ),
    "4.2": template(
        "Among equally good pairings, each player, from the top down, gets the highest-ranked "
        "opponent possible."
    ),
    "4.3": template(
        "Among equally good pairings, the top half plays the bottom half, and anyone left over "
        "comes from the bottom half. The halves are changed as little as possible."
    ),
}
_BYE_COUNTS = Message(
    "bye-counts-as-float", "A bye, or points without playing, counts as moving down."
)

WORDING = CriteriaWording(
    _COUNTS, _LISTS, _ORDER, dict.fromkeys(("C14", "C16", "C18", "C20"), _BYE_COUNTS)
)


def defeat_text(
    defeat: Defeat,
    group: Message,
    sufferers: Message,
    wording: CriteriaWording,
    out_of_order: Message | None,
) -> Message:
    """Return what is wrong with another pairing of a `group`, such as "the group on 3 points".

    `out_of_order` says who would be out of the rules' order, in case nothing else decides.
    """
    first = first_to_change(group)
    if defeat.criterion is None:
        return sentences(
            first, later_text(wording.order[defeat.article], defeat.article, out_of_order)
        )
    rule = defeat.criterion.name
    measure, harm = (wording.lists if defeat.criterion.by_score else wording.counts)[rule]
    found, least, skipped = _contrast(defeat.other, defeat.best)
    shortened = Message(
        "scores-after-the-highest",
        "The highest {skipped} scores are the same in both pairings, and are not listed.",
        skipped=skipped,
    )
    return sentences(
        Message("criterion-harms", harm, players=sufferers),
        first,
        Message("worse-by-criterion", measure, found=found, least=least, rule=rule),
        shortened if skipped else None,
        wording.footnotes.get(rule),
    )


def later_text(order: str, article: str, out_of_order: Message | None) -> Message:
    """Return why an equally good pairing is not taken. `order` is the template of that rule."""
    equal = Message(
        "paired-just-as-well",
        "That pairing would be equally good, so the order in the rules decides.",
    )
    return sentences(out_of_order or equal, Message("order-among-equals", order, rule=article))


def _contrast(other: Measure, best: Measure) -> tuple[object, object, int]:
    """Return two measures for a sentence, and how many equal scores are left off their front."""
    if isinstance(other, int) or isinstance(best, int):
        return other, best, 0
    same = len(list(takewhile(bool, map(eq, other, best))))
    skipped = same if same >= _MOST_SHOWN else 0
    return shown_scores(other[skipped:]), shown_scores(best[skipped:]), skipped


def shown_scores(scores: Sequence[int]) -> tuple[object, ...]:
    """Return the first few scores in points, as a list for a sentence."""
    if not scores:
        return (Message("name-no-scores", "none"),)
    shown = tuple(Fraction(score, PARTS) for score in scores[:_MOST_SHOWN])
    return (*shown, Message("name-so-on", "so on")) if len(scores) > _MOST_SHOWN else shown


def colour_text(
    explainer: FideExplainer, higher: Card, lower: Card, cite: Callable[[str], str]
) -> tuple[str, Message]:
    """Return the article that gave a board its colours, and why it did."""
    colour, article = colour_rule(higher, lower)
    cited = cite(article)
    if article == "5.2.5":
        return cited, explainer.by_lot(higher, cited)
    winner, loser = (higher, lower) if colour == higher.preference.colour else (lower, higher)
    wanted, name = winner.preference.colour, explainer.name
    if article == "5.2.1":
        decision = colours.neither_denied(cited)
    elif article == "5.2.2":
        decision = colours.by_stronger_claim(name(winner.id), wanted, cited)
    elif article == "5.2.3":
        decision = colours.by_last_difference(name(winner.id), name(loser.id), wanted, cited)
    else:
        decision = colours.by_rank(name(higher.id), cited)
    return cited, sentences(explainer.colours_due(higher, lower), decision)
