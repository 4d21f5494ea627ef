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
            "It would be paired worse: the number of players left to play someone on a lower score "
            "would be {found} instead of {least} ({rule})."
        ),
        template("{players} would find no opponent there."),
    ),
    "C8": CriterionWording(
        template(
            "It would be paired worse: the number of players that the next group would in turn "
            "pass down would be {found} instead of {least} ({rule})."
        ),
        template("{players} would be passed down from it."),
    ),
    "C9": CriterionWording(
        template(
            "It would be paired worse: the number of games already missed by the player who gets "
            "the bye would be {found} instead of {least} ({rule})."
        ),
        template("{players} would miss one more."),
    ),
    "C10": CriterionWording(
        template(
            "It would be paired worse: the number of leaders and their opponents who end with "
            "three more games of one colour than of the other would be {found} instead of {least} "
            "({rule})."
        ),
        template("{players} would end that way."),
    ),
    "C11": CriterionWording(
        template(
            "It would be paired worse: the number of leaders and their opponents who get one "
            "colour three times running would be {found} instead of {least} ({rule})."
        ),
        template("{players} would get it a third time."),
    ),
    "C12": CriterionWording(
        template(
            "It would be paired worse: the number of players who do not get the colour they are "
            "due would be {found} instead of {least} ({rule})."
        ),
        template("{players} would get the wrong colour."),
    ),
    "C13": CriterionWording(
        template(
            "It would be paired worse: the number of players who get the colour they have already "
            "had more often would be {found} instead of {least} ({rule})."
        ),
        template("{players} would get it once more."),
    ),
    "C14": CriterionWording(
        template(
            "It would be paired worse: the number of players moved down a group two rounds running "
            "would be {found} instead of {least} ({rule})."
        ),
        template("{players} would be moved down again."),
    ),
    "C15": CriterionWording(
        template(
            "It would be paired worse: the number of players who meet someone on a higher score "
            "two rounds running would be {found} instead of {least} ({rule})."
        ),
        template("{players} would play up again."),
    ),
    "C16": CriterionWording(
        template(
            "It would be paired worse: the number of players moved down who were also moved down "
            "two rounds ago would be {found} instead of {least} ({rule})."
        ),
        template("{players} would be moved down again."),
    ),
    "C17": CriterionWording(
        template(
            "It would be paired worse: the number of players who meet someone on a higher score, "
            "as they did two rounds ago would be {found} instead of {least} ({rule})."
        ),
        template("{players} would play up again."),
    ),
}
_LISTS = {
    "C7": CriterionWording(
        template(
            "It would be paired worse: the scores of the players passed down to the next group "
            "would be {found} instead of {least} ({rule})."
        ),
        template("{players} would drop further."),
    ),
    "C8": CriterionWording(
        template(
            "It would be paired worse: the scores of the players that the next group would in turn "
            "pass down would be {found} instead of {least} ({rule})."
        ),
        template("{players} would drop further."),
    ),
    "C18": CriterionWording(
        template(
            "It would be paired worse: the scores of the players passed down yet again who also "
            "moved down last round would be {found} instead of {least} ({rule})."
        ),
        template("{players} would drop further."),
    ),
    "C19": CriterionWording(
        template(
            "It would be paired worse: the scores of the opponents of those who play up two rounds "
            "running would be {found} instead of {least} ({rule})."
        ),
        template("{players} would face the bigger gap."),
    ),
    "C20": CriterionWording(
        template(
            "It would be paired worse: the scores of the players passed down yet again who also "
            "moved down two rounds ago would be {found} instead of {least} ({rule})."
        ),
        template("{players} would drop further."),
    ),
    "C21": CriterionWording(
        template(
            "It would be paired worse: the scores of the opponents of those who play up as they "
            "did two rounds ago would be {found} instead of {least} ({rule})."
        ),
        template("{players} would face the bigger gap."),
    ),
}
_ORDER = {
    "4.4": template(
        "Among equally good pairings, of the players who came down, the higher-ranked are paired "
        "first ({rule})."
    ),
    "4.2": template(
        "Among equally good pairings, each player, from the top down, gets the highest-ranked "
        "opponent possible ({rule})."
    ),
    "4.3": template(
        "Among equally good pairings, the top half plays the bottom half and anyone left over "
        "comes from the bottom, with the smallest possible swap between the halves ({rule})."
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
        "Those are the scores after the highest {skipped}, which are the same.",
        skipped=skipped,
    )
    return sentences(
        first,
        Message("worse-by-criterion", measure, found=found, least=least, rule=rule),
        shortened if skipped else None,
        Message("criterion-harms", harm, players=sufferers),
        wording.footnotes.get(rule),
    )


def later_text(order: str, article: str, out_of_order: Message | None) -> Message:
    """Return why an equally good pairing is not taken. `order` is the template of that rule."""
    equal = Message("paired-just-as-well", "It would be paired just as well, so the order decides.")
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
