"""The reasons why a system leaves a player without a game, as `Pairing.idle` gives them."""

from upfloat.messages import Message, Named
from upfloat.model import ByeKind

KNOCKED_OUT = Message("name-idle-knocked-out", "knocked out")
IS_THROUGH = Message("name-idle-through", "is through")
WALKOVER = Message("name-idle-walkover", "goes on without a match")
OPPONENT_ABSENT = Message("name-idle-opponent-absent", "opponent is absent")
RESTS = Message("name-idle-rests", "rests this round")
WINS_BY_FORFEIT = Message("name-idle-wins-by-forfeit", "wins by forfeit")
ENTERS_NEXT_MATCH = Message("name-idle-enters-next-match", "enters with the next match")
ON_BYE = {
    ByeKind.PAIRING_ALLOCATED: Message("name-idle-allocated-bye", "pairing-allocated bye"),
    ByeKind.FULL_POINT: Message("name-idle-full-point-bye", "full-point bye"),
    ByeKind.HALF_POINT: Message("name-idle-half-point-bye", "half-point bye"),
    ByeKind.ZERO_POINT: Message("name-idle-absent", "absent"),
}

_IN_VERSION_2 = {  # not prose: an event file of version 2 stores these texts in a draft
    "knocked out": KNOCKED_OUT,
    "is through": IS_THROUGH,
    "goes on without a match": WALKOVER,
    "opponent is absent": OPPONENT_ABSENT,
    "rests this round": RESTS,
    "wins by forfeit": WINS_BY_FORFEIT,
    "enters with the next match": ENTERS_NEXT_MATCH,
}


def wins_by_forfeit_against(opponent: Named) -> Message:
    """Return the reason for a player whose opponent has left in the middle of a match."""
    return Message(
        "name-idle-opponent-left", "wins by forfeit against {opponent}", opponent=opponent
    )


def code_of(reason: str) -> str:
    """Return the code of a reason, even one stored as plain text. It is empty if unknown."""
    message = reason if isinstance(reason, Message) else _IN_VERSION_2.get(reason)
    return message.code if message else ""
