"""The limits of an arbiter who joined by a link. Only what `rights.toml` lists is allowed.

`guards.admit` asks about every route, and `DeskRequest` about every action and every undo.
"""

import json
import tomllib
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from upfloat.desk.hall.links import Links
from upfloat.desk.storage import history
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.permits import ArbiterPermit
from upfloat.errors import UpfloatError
from upfloat.messages import Message

LINK_ENDED = Message(
    "arbiter-link-ended",
    "Your link no longer lets you in, so nothing is being saved. Open the link again. If that does "
    "not work, it has been revoked or has expired, and the organiser can make a new one.",
)


class RefusedError(UpfloatError):
    """A request is not let in. `status` is the HTTP status to answer with."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@cache
def allowed(kind: str, *, results_only: bool) -> frozenset[str]:
    """Return the "actions" that a link allows, or its routes for a method such as "GET"."""
    table = tomllib.loads(files("upfloat.web").joinpath("rights.toml").read_text("utf-8"))
    levels = [table["results"]] if results_only else table.values()
    return frozenset(
        entry.replace("/S", "/E/{section}").replace("/E", "/events/{name}")
        for level in levels
        for entry in level.get(kind, ())
    )


def action_of(entry: history.Entry) -> str:
    """Return the name of the action that an entry did, or an empty string if it has none."""
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(entry.action)["action"])
    return ""


class JoinedArbiter(NamedTuple):
    """Somebody who has shown an arbiter's link to one event."""

    event: str
    """The event's name in the folder."""
    permit: ArbiterPermit

    def may_do(self, action: str) -> bool:
        """Return whether the link allows the action with this name."""
        return action in allowed("actions", results_only=self.permit.results_only)

    def require_route(self, method: str, route: str, event: str | None) -> None:
        """Raise unless the link allows this route, and the address names no other event."""
        routes = allowed(method, results_only=self.permit.results_only)
        if route not in routes or event not in (None, self.event):
            raise self._refusal()

    def require_action(self, file: EventFile, action: str) -> None:
        """Raise unless the link allows this action, and has not been revoked meanwhile."""
        if not self.may_do(action):
            raise self._refusal()
        if self.permit not in Links(file).arbiters():
            raise RefusedError(401, LINK_ENDED)

    def require_undo(self, file: EventFile, revision: int) -> None:
        """Raise unless the link allows the action that this entry did, undid or redid.

        Somebody who only enters results can take back only their own.
        """
        entry = file.entry(revision)
        first, _is_undo = history.origin(entry, file.entry)
        if self.permit.results_only and {entry.who, first.who} != {self.permit.name}:
            raise RefusedError(
                403, Message("undo-not-own", "Your link lets you undo only your own changes.")
            )
        self.require_action(file, action_of(first))

    def _refusal(self) -> RefusedError:
        if self.permit.results_only:
            said = Message(
                "link-for-results-only",
                "Your link is only for entering this event’s results. Ask the organiser.",
            )
        else:
            said = Message("for-organiser-only", "Only the organiser can do this.")
        return RefusedError(403, said)
