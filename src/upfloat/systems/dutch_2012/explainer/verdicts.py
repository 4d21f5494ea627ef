"""Why the 2012 procedure takes one pairing of a bracket and not another."""

from fractions import Fraction

from upfloat.explaining.reasons import Value, Verdict
from upfloat.explaining.swiss import first_to_change
from upfloat.messages import Message, sentences, template
from upfloat.model.points import PARTS
from upfloat.systems.dutch.bracket import Candidate
from upfloat.systems.dutch.comparison import place_in_order
from upfloat.systems.dutch.explainer.order import out_of_order
from upfloat.systems.dutch.explainer.wording import WORDING, later_text, shown_scores
from upfloat.systems.dutch_2012 import requirements as required
from upfloat.systems.dutch_2012.bracket import Bracket2012
from upfloat.systems.dutch_2012.explainer.base import Dutch2012Steps
from upfloat.systems.dutch_2012.procedure import BracketStep
from upfloat.systems.dutch_2012.requirements import Requirement

_BOTH_DUE = template(
    "The number of games in which both players strongly need the same colour would be {found} "
    "instead of {least}."
)
_MEASURES = {
    required.M1: template(
        "The number of players who moved down to the group and meet none of its own players would "
        "be {found} instead of {least}."
    ),
    required.P1: template(
        "The number of players left without an opponent there would be {found} instead of {least}."
    ),
    required.SCORE_GAPS: template(
        "The differences in score would be {found} instead of {least}. Anyone left over counts as "
        "meeting a player one point below the group."
    ),
    required.FLOATERS_SCORES: template(
        "The scores of the players who move down would be {found} instead of {least}."
    ),
    required.B2: template(
        "The number of games in which both must have the same colour would be {found} instead of "
        "{least}."
    ),
    required.A7D: _BOTH_DUE,
    required.X: template(
        "The number of games in which both players should get the same colour would be {found} "
        "instead of {least}."
    ),
    required.Z: _BOTH_DUE,
    required.B5_DOWN: template(
        "The number of players left over who moved down, or scored without playing, last round "
        "would be {found} instead of {least}."
    ),
    required.B6_DOWN: template(
        "The number of players left over who moved down, or scored without playing, two rounds "
        "ago would be {found} instead of {least}."
    ),
    required.B5_UP: template(
        "The number of players who meet someone with a higher score two rounds in a row would be "
        "{found} instead of {least}."
    ),
    required.B6_UP: template(
        "The number of players who meet someone with a higher score, and also did so two rounds "
        "ago, would be {found} instead of {least}."
    ),
}
_ORDER = {"4.4": "D3", "4.2": "D1", "4.3": "D2"}  # from the articles of the current edition


def equalising_bye(taker: Message) -> Message:
    """Return the rule that gives the bye so as to even the colours out, and who has it."""
    return Message(
        "equalising-bye",
        "The bye goes to {player}. Opponents' scores are kept as close as possible. After that, "
        "the bye goes to the lowest-ranked player who can have it and whose bye lets the most "
        "players get the right colour.",
        player=taker,
        rule="A5",
    )


def other_bye(explainer: Dutch2012Steps, step: BracketStep) -> Verdict:
    """Return the verdict on a round in which the player set aside for the bye has a game."""
    taker = explainer.ids(step.aside)
    change = Message("another-would-have-bye", "Someone else would have the bye.")
    text = sentences(change, equalising_bye(explainer.names(taker)))
    return Verdict("later", "A5", text, taker, _score(explainer, step))


def other_pairs(explainer: Dutch2012Steps, step: BracketStep, other: Candidate) -> Verdict:
    """Return the verdict on another pairing of a bracket that lets the round be completed."""
    assert step.bracket is not None
    found = _decide(explainer, step, step.bracket, other)
    kept, cards = set(step.candidate.pairs), explainer.field.cards
    changed = [pair for pair in sorted(other.pairs) if pair not in kept]
    return found._replace(
        text=sentences(first_to_change(explainer.step_name(step)), found.text),
        score=_score(explainer, step),
        pairs=tuple((cards[higher].id, cards[lower].id) for higher, lower in changed),
    )


def _score(explainer: Dutch2012Steps, step: BracketStep) -> Fraction:
    return Fraction(explainer.field.cards[step.residents.start].score, PARTS)


def _decide(
    explainer: Dutch2012Steps, step: BracketStep, bracket: Bracket2012, other: Candidate
) -> Verdict:
    best = step.candidate
    for requirement in bracket.requirements:
        spared, hit = (_offences(bracket, requirement, made) for made in (best, other))
        least, found = (_measure(bracket, requirement, offences) for offences in (spared, hit))
        if found > least:
            worse = [offenders for offenders in hit if offenders not in spared] or list(hit)
            players = explainer.ids(sorted({vertex for offenders in worse for vertex in offenders}))
            values = _value(requirement, least), _value(requirement, found)
            text = sentences(
                Message(
                    "worse-by-criterion",
                    _MEASURES[requirement],
                    found=_shown(requirement, found),
                    least=_shown(requirement, least),
                    rule=requirement.article,
                ),
                Message(
                    "criterion-concerns",
                    "This affects {players}.",
                    players=explainer.names(players),
                ),
            )
            return Verdict("worse", requirement.article, text, players, values=values)
        if found < least:  # only C12 passes over a better pairing of a complete round
            players = explainer.ids(other.downfloaters)
            text = Message(
                "next-group-paired-less-fully",
                "{players} would move down from it, and then fewer players of the next group "
                "could be paired.",
                players=explainer.names(players),
                rule="C12",
            )
            return Verdict("worse", "C12", text, players)
    if step.revised_by == "C12" and other.downfloaters != best.downfloaters:
        text = Message(
            "later-by-next-group",
            "That pairing would be equally good, but the rules use the first one that lets as "
            "many players as possible be paired in the next group.",
            rule="C12",
        )
        return Verdict("later", "C12", text)
    orders = zip(place_in_order(bracket, best), place_in_order(bracket, other), strict=True)
    article = next(first[0] for first, later in orders if first != later)
    who = out_of_order(explainer, bracket.residents.start, best, other)
    text = later_text(WORDING.order[article], _ORDER[article], who)
    return Verdict("later", _ORDER[article], text)


def _offences(
    bracket: Bracket2012, requirement: Requirement, candidate: Candidate
) -> dict[tuple[int, ...], int]:
    """Return the size of each offence against a requirement, by the pair or floater at fault."""
    found: dict[tuple[int, ...], int] = {
        pair: bracket.pair_offence(requirement, *pair) for pair in candidate.pairs
    }
    found |= {
        (floater,): bracket.floater_offence(requirement, floater)
        for floater in candidate.downfloaters
    }
    return {offenders: size for offenders, size in found.items() if size}


def _measure(
    bracket: Bracket2012, requirement: Requirement, offences: dict[tuple[int, ...], int]
) -> list[int]:
    shift = bracket.score - PARTS if requirement is required.FLOATERS_SCORES else 0
    return sorted((size + shift for size in offences.values()), reverse=True)


def _value(requirement: Requirement, sizes: list[int]) -> Value:
    return tuple(Fraction(size, PARTS) for size in sizes) if requirement.by_size else len(sizes)


def _shown(requirement: Requirement, sizes: list[int]) -> object:
    return shown_scores(sizes) if requirement.by_size else len(sizes)
