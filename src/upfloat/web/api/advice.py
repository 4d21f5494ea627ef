"""The API's advice in place of the command line's. It names the fields that a caller can send."""

from collections.abc import Iterable, Mapping
from typing import Any

from upfloat.web.messages import reworded

WITHOUT_STORING = {
    "rounds": "Set total_rounds in the tournament.",
    "cycles": "To play another cycle, raise total_rounds in the tournament.",
    "system": "Another system can be given as system in the tournament.",
    "acceleration": "Leave acceleration and virtual_points out of the tournament.",
    "adjourn": "Enter it, or add adjourn=true to the query to pair as if it were drawn.",
    "tiebreaks": "Change tiebreaks, in the tournament or in the query.",
    "edition": "Choose others with edition in the query.",
    "unrated": "A rating for the unrated can be given as unrated in the query.",
}
FOR_STORED_EVENTS = {
    "rounds": "Set rounds with the action set-pairing-rules.",
    "cycles": "To play another cycle, raise cycles with the action set-pairing-rules.",
    "system": "Another system can be given to the action set-pairing-rules.",
    "acceleration": 'Set acceleration to "none" with the action set-pairing-rules.',
    "boards": "The number of boards is set by the action set-team-rules.",
    "tiebreaks": "Change them with the action set-tiebreaks.",
    "unrated": "A rating for the unrated can be given to the action set-tie-ratings.",
}


def for_path(path: str) -> Mapping[str, str]:
    """Return the advice, by setting, that fits the route of a request."""
    return FOR_STORED_EVENTS if path.startswith("/api/events") else WITHOUT_STORING


def advised(texts: Iterable[str], advice: Mapping[str, str]) -> list[str]:
    """Return problems or notes with this advice in them."""
    return [said for text in texts if (said := reworded(text, advice))]


def with_advice(answer: dict[str, Any], advice: Mapping[str, str]) -> dict[str, Any]:
    """Return pairings or standings with this advice in their notes."""
    return answer | {"notes": advised(answer["notes"], advice)}
