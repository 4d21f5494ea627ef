"""The question that is asked before a withdrawal annuls games in a round robin."""

from markupsafe import Markup

from upfloat.desk.actions import Action
from upfloat.desk.event import Event
from upfloat.desk.standings import annulments
from upfloat.reports.standings import in_words
from upfloat.web.context import EventContext
from upfloat.web.render import html


def _annulled_results(at: EventContext, after: Event, _action: Action | None) -> Markup | None:
    """Return the results that the action would annul. Nothing is asked if there are none."""
    event = after.section(at.section.id).tournament
    found = [
        annulment for annulment in annulments.caused_by(at.tournament, event) if annulment.results
    ]
    if not found:
        return None
    context = {"annulments": found, "entrants": event.entrants, "in_words": in_words}
    return html(at.request, "standings/annulled.html", **context)


PREVIEWS = dict.fromkeys(
    ("withdraw", "withdraw-players", "expel", "close-check-in"), _annulled_results
)
