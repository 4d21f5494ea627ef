"""Who reads the answer to a request: their language, and the advice that fits the front end."""

from collections.abc import Mapping

from upfloat.language import Adviser, Reader, best_language
from upfloat.messages import Message, Remedy

_IN_SETTINGS = Message("in-settings", "You can do that in Settings.")
_IN_ROUNDS_BOX = Message("in-rounds-box", "Change the number in the box “Rounds”.")
_NOTHING_TO_ADD = Message("name-nothing", "")


def _field(name: str) -> Message:
    return Message("in-field", "The field is {name}, in the tournament.", name=name)


def _prize_field(name: str) -> Message:
    return Message("in-prize-order", "The field is {name}, beside the tournament.", name=name)


def _query(name: str) -> Message:
    return Message("in-query", "The parameter is {name}, in the query.", name=name)


def _action(name: str) -> Message:
    return Message("in-action", "The action is {name}.", name=name)


def adviser(how: Mapping[str, Message]) -> Adviser:
    """Return an adviser that knows how these settings are changed, and offers no others."""

    def advise(remedy: Remedy) -> Message | None:
        return how.get(remedy.setting)

    return advise


AT_THE_DESK = adviser(
    {
        "acceleration": _IN_SETTINGS,
        "adjourn": Message("by-postponing", "To do that, mark the game as postponed."),
        "boards": _NOTHING_TO_ADD,
        "column": Message("in-column-menu", "Use the menu above the column."),
        "cycles": _IN_SETTINGS,
        "date": _IN_SETTINGS,
        "rounds": _IN_SETTINGS,
        "system": _IN_SETTINGS,
        "tiebreaks": _IN_SETTINGS,
    }
)
IN_THE_HALL = adviser({})
ON_THE_QUICK_PAGE = adviser(
    {"cycles": _IN_ROUNDS_BOX, "rounds": _IN_ROUNDS_BOX, "system": _NOTHING_TO_ADD}
)
WITHOUT_STORING = adviser(
    {
        "acceleration": _field("acceleration"),
        "adjourn": _query("adjourn=true"),
        "cycles": _field("total_rounds"),
        "date": _field("details.start_date"),
        "edition": _query("edition"),
        "prizes": _prize_field("prizes"),
        "provisional": _prize_field("provisional"),
        "rounds": _field("total_rounds"),
        "system": _field("system"),
        "tiebreaks": _field("tiebreaks"),
        "unrated": _query("unrated"),
    }
)
FOR_STORED_EVENTS = adviser(
    {
        "acceleration": _action("set-pairing-rules"),
        "boards": _action("set-team-rules"),
        "cycles": _action("set-pairing-rules"),
        "date": _action("set-details"),
        "rounds": _action("set-pairing-rules"),
        "system": _action("set-pairing-rules"),
        "tiebreaks": _action("set-tiebreaks"),
        "unrated": _action("set-tie-ratings"),
    }
)


def desk_reader(path: str, accept_language: str) -> Reader:
    """Return the reader of a request to the desk, whether for a page or for the JSON API."""
    advise = AT_THE_DESK
    if path.startswith("/api/"):
        advise = FOR_STORED_EVENTS if path.startswith("/api/events") else WITHOUT_STORING
    return Reader(language_of(accept_language), advise)


def hall_reader(path: str, accept_language: str) -> Reader:
    """Return the reader of a public page, who can change no setting."""
    return Reader(language_of(accept_language), IN_THE_HALL)


def language_of(accept_language: str) -> str:
    """Return the best language for an Accept-Language header. Browsers list the best first."""
    return best_language(tag.partition(";")[0].strip() for tag in accept_language.split(","))
