"""Who would be out of the Dutch order of choice (C.04.3 4), in another pairing of a bracket."""

from upfloat.explaining.swiss import SwissExplainer
from upfloat.systems.dutch.bracket import Candidate

_MOST_TOLD = 3


def out_of_order(
    explainer: SwissExplainer, first_resident: int, best: Candidate, other: Candidate
) -> str:
    """Return a sentence on the first thing in which `other` departs from the order, or "".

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
) -> str:
    """Return who first gets a lower-ranked opponent, if the same players choose in both."""
    if [chooser for chooser, _ in ours] != [chooser for chooser, _ in theirs]:
        return ""
    for (chooser, due), (_, given) in zip(ours, theirs, strict=True):
        if given != due:
            return (
                f"{explainer.named(chooser)} would meet {explainer.named(given)} instead of "
                f"{explainer.named(due)}, who ranks higher."
            )
    return ""


def _across_halves(
    explainer: SwissExplainer,
    ours: list[tuple[int, int]],
    theirs: list[tuple[int, int]],
    left_over: list[int],
) -> str:
    """Return who would meet within one half, or be left over from the top half."""
    everybody = sorted([*(vertex for pair in theirs for vertex in pair), *left_over])
    top_half = set(everybody[: len(theirs)])
    departures = [
        f"{explainer.named(*pair)} would meet, though both are in its "
        f"{'top' if pair[0] in top_half else 'bottom'} half"
        for pair in theirs
        if pair not in ours and (pair[0] in top_half) == (pair[1] in top_half)
    ]
    paired_by_the_rules = {vertex for pair in ours for vertex in pair}
    departures += [
        f"{explainer.named(vertex)} would be left over from its top half"
        for vertex in left_over
        if vertex in top_half and vertex in paired_by_the_rules
    ]
    return " ".join(f"{departure}." for departure in departures[:_MOST_TOLD])
