"""Who would be out of the Dutch order of choice (C.04.3 4), in another pairing of a bracket."""

from upfloat.explaining.swiss import SwissExplainer
from upfloat.messages import Message, sentences, template
from upfloat.systems.dutch.bracket import Candidate

_MOST_TOLD = 3


def out_of_order(
    explainer: SwissExplainer, first_resident: int, best: Candidate, other: Candidate
) -> Message | None:
    """Return a sentence on the first thing in which `other` departs from the order, if any.

    The two who are asked about may be in order themselves, and only leave others out of it.
    """
    ours, theirs = sorted(best.pairs), sorted(other.pairs)
    ours_from_above = [pair for pair in ours if pair[0] < first_resident]
    theirs_from_above = [pair for pair in theirs if pair[0] < first_resident]
    if ours_from_above != theirs_from_above:
        return _other_opponent(explainer, ours_from_above, theirs_from_above)
    ours, theirs = ours[len(ours_from_above) :], theirs[len(theirs_from_above) :]
    left_over = [vertex for vertex in other.downfloaters if vertex >= first_resident]
    return _other_opponent(explainer, ours, theirs) or _across_halves(
        explainer, ours, theirs, left_over
    )


def _other_opponent(
    explainer: SwissExplainer, ours: list[tuple[int, int]], theirs: list[tuple[int, int]]
) -> Message | None:
    """Return who first gets a lower-ranked opponent, if the same players choose in both."""
    if [chooser for chooser, _ in ours] != [chooser for chooser, _ in theirs]:
        return None
    for (chooser, due), (_, given) in zip(ours, theirs, strict=True):
        if given != due:
            return Message(
                "would-meet-lower-ranked",
                "{player} would meet {given} instead of {due}, who ranks higher.",
                player=explainer.named(chooser),
                given=explainer.named(given),
                due=explainer.named(due),
            )
    return None


def _across_halves(
    explainer: SwissExplainer,
    ours: list[tuple[int, int]],
    theirs: list[tuple[int, int]],
    left_over: list[int],
) -> Message | None:
    """Return who would meet within one half, or be left over from the top half."""
    everybody = sorted([*(vertex for pair in theirs for vertex in pair), *left_over])
    top_half = set(everybody[: len(theirs)])
    departures = [
        Message(
            "would-meet-within-half",
            template("{players} would meet, although both are in its top half.")
            if pair[0] in top_half
            else template("{players} would meet, although both are in its bottom half."),
            players=explainer.named(*pair),
        )
        for pair in theirs
        if pair not in ours and (pair[0] in top_half) == (pair[1] in top_half)
    ]
    paired_by_the_rules = {vertex for pair in ours for vertex in pair}
    departures += [
        Message(
            "left-over-from-top-half",
            "{player} would be left over from its top half.",
            player=explainer.named(vertex),
        )
        for vertex in left_over
        if vertex in top_half and vertex in paired_by_the_rules
    ]
    return sentences(*departures[:_MOST_TOLD]) if departures else None
