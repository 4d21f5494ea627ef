"""Which colour a player is due and why, in sentences that FIDE's systems share."""

from typing import Any, NamedTuple

from upfloat.explaining.swiss import colour_name
from upfloat.messages import Message, Named, template
from upfloat.pairing.cards import Card, Strength
from upfloat.pairing.colours import opposite


class _Cause(NamedTuple):
    """Why a colour is due, with the sentence for one player and that for both of a pair."""

    code: str
    for_one: str
    for_both: str


_NO_GAME = _Cause(
    "due-neither-colour",
    template("{player} has not played a game yet, and so can have either colour."),
    template("Neither has played a game yet, so each can have either colour."),
)
_SEVERAL_MORE = _Cause(
    "must-even-colours",
    template(
        "{player} must have {due}, after playing {more} more games with {other} than with {due}."
    ),
    template("Both must have {due}, after playing {more} more games with {other} than with {due}."),
)
_TWICE_RUNNING = _Cause(
    "must-change-colour",
    template("{player} must have {due}, after playing {other} twice in a row."),
    template("Both must have {due}, after playing {other} twice in a row."),
)
_ONE_MORE = _Cause(
    "due-to-even-colours",
    template(
        "{player} should get {due}, after playing one more game with {other} than with {due}."
    ),
    template("Both should get {due}, after playing one more game with {other} than with {due}."),
)
_LAST_TIME = _Cause(
    "due-to-change-colour",
    template("{player} should get {due}, after playing {other} last time."),
    template("Both should get {due}, after playing {other} last time."),
)


def colour_due(player: Named, card: Card, citation: str = "") -> Message:
    """Return which colour a player is due, and why. Only an absolute claim has the `citation`."""
    cause = _cause(card)
    return Message(cause.code, cause.for_one, player=player, citation=citation, **_facts(card))


def colour_due_to_both(one: Card, other: Card) -> Message | None:
    """Return one sentence for two players, or None unless they have the same claim and cause."""
    cause = _cause(one)
    if cause is not _cause(other) or _facts(one) != _facts(other):
        return None
    return Message(cause.code, cause.for_both, **_facts(one))


def neither_denied(rule: str) -> Message:
    """Return that both players get the colours they are due."""
    return Message("neither-denied-colour", "So nobody gets the wrong colour.", rule=rule)


def by_stronger_claim(winner: Named, colour: str, rule: str) -> Message:
    """Return that a colour which both are due goes to the stronger claim."""
    return Message(
        "colour-to-stronger-claim",
        "Only one of them can have {colour}, and {winner} needs it more.",
        colour=colour_name(colour),
        winner=winner,
        rule=rule,
    )


def by_last_difference(winner: Named, loser: Named, colour: str, rule: str) -> Message:
    """Return that equal claims to a colour are settled by the last time their colours differed."""
    return Message(
        "colour-by-last-difference",
        "They need it equally, so the last time that they had different colours decides: {loser} "
        "had {colour} then, so {winner} has it now.",
        colour=colour_name(colour),
        winner=winner,
        loser=loser,
        rule=rule,
    )


def by_rank(winner: Named, rule: str) -> Message:
    """Return that equal claims to a colour are settled for the higher-ranked player."""
    return Message(
        "colour-to-higher-ranked",
        "They need it equally and have never had different colours, so the higher-ranked player, "
        "{winner}, gets it.",
        winner=winner,
        rule=rule,
    )


def _cause(card: Card) -> _Cause:
    preference = card.preference
    if not preference.colour:
        return _NO_GAME
    if abs(preference.difference) > 1:
        return _SEVERAL_MORE
    if preference.strength is Strength.ABSOLUTE:
        return _TWICE_RUNNING
    return _ONE_MORE if preference.difference else _LAST_TIME


def _facts(card: Card) -> dict[str, Any]:
    """Return the parameters of the sentences on a player's claim."""
    due = card.preference.colour
    if not due:
        return {}
    facts: dict[str, Any] = {"due": colour_name(due), "other": colour_name(opposite(due))}
    if _cause(card) is _SEVERAL_MORE:
        facts["more"] = abs(card.preference.difference)
    return facts
