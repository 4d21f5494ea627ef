"""Finding a player or a team in any section, and checking them in."""

from collections.abc import Sequence
from typing import NamedTuple

from litestar import get, post

from upfloat.desk.actions.check_in import CheckIn
from upfloat.desk.event import Section
from upfloat.desk.players import attendance, finding, states
from upfloat.desk.rounds import review
from upfloat.desk.rounds.progress import with_rounds_to_come
from upfloat.language import _, render
from upfloat.model import Player, PlayerId
from upfloat.model.letters import words_of
from upfloat.reports.sides import side_headings
from upfloat.web.context import EVENT, At, DeskRequest, EventContext
from upfloat.web.forms import Form
from upfloat.web.pages.players.check_in import only_match
from upfloat.web.pages.players.shared import matching
from upfloat.web.paging import sliced
from upfloat.web.render import Html, action_response, page

_CHECK_IN = EVENT + "/players/check-in"
_ROWS = 200
_DETAILS = ("club", "grade", "category", "rating")


class Found(NamedTuple):
    """A player or a team, with the section that they are in."""

    section: Section
    entrant: Player


def _matching(at: EventContext, sections: Sequence[Section]) -> list[Found]:
    """Return who fits the typed letters, by name. As in one section, a name's beginning is best."""
    found = [
        Found(section, entrant)
        for section in sections
        for entrant in matching(at.in_section(section))
    ]
    typed = words_of(at.request.fields.get("q")[:100])
    best = [row for row in found if finding.begins(words_of(row.entrant.name), typed)]
    return sorted(best or found, key=lambda row: words_of(row.entrant.name))


def _seats(section: Section) -> dict[PlayerId, str]:
    """Return where everybody is in the section's last published round, in words."""
    number = section.tournament.rounds_paired
    if not number:
        return {}
    sheet, sides = review.sheet(section, number), side_headings(section.tournament)
    text = _("Round {round}: table {table}, against {opponent}")
    if section.tournament.spec.has_colours:
        text = _("Round {round}: table {table}, {side}, against {opponent}")
    seats = {
        entrant.player.id: _("Round {round}: {reason}").format(round=number, reason=render(reason))
        for entrant, reason in sheet.others
    }
    for row in sheet.rows:
        for own, other, side in (row.white, row.black, sides[0]), (row.black, row.white, sides[1]):
            seats[own.player.id] = text.format(
                round=number, table=row.table, side=side, opponent=render(other.name)
            )
    return seats


@get(EVENT + "/players", sync_to_thread=True)
def find_anywhere(request: DeskRequest, at: At) -> Html:
    """Show the entrants of all sections who fit the typed letters, and where they play."""
    shown = sliced(at, _matching(at, at.event.paired_sections), _ROWS)
    sections = {row.section.id: row.section for row in shown.rows}
    return page(
        request,
        "whole_event/players.html",
        shown=shown,
        typed=request.fields.get("q").strip(),
        filled={
            detail for detail in _DETAILS for row in shown.rows if getattr(row.entrant, detail)
        },
        open_sections=with_rounds_to_come(at.event),
        seats={section_id: _seats(section) for section_id, section in sections.items()},
    )


@get(_CHECK_IN, sync_to_thread=True)
def check_in_list(request: DeskRequest, at: At) -> Html:
    """Show one check-in list for all sections."""
    sections = with_rounds_to_come(at.event)
    expected = {section.id: attendance.expected(section) for section in sections}
    return page(
        request,
        "whole_event/check_in.html",
        sections=sections,
        shown=sliced(at, _matching(at, sections), _ROWS),
        typed=request.fields.get("q").strip(),
        expected=expected,
        takes_fees=any(
            entrant.paid for section in sections for entrant in section.tournament.entrants.players
        ),
        here={(key, entrant.id) for key, (seen, _unseen) in expected.items() for entrant in seen},
        states={section.id: states.states(section) for section in sections},
        coming={
            f"round-{section.id}": section.tournament.rounds_paired + 1 for section in sections
        },
    )


@post(_CHECK_IN, sync_to_thread=True)
def check_in_anywhere(request: DeskRequest, at: At) -> Html:
    """Check in the entrant who was clicked, or else the only one who fits the typed letters.

    The form names each section's round, so that a page that is out of date checks nobody in.
    """
    fields = request.fields
    if "entrant" in fields:
        section, _comma, player = fields.get("entrant").partition(",")
    else:
        found = only_match(fields.get("q"), _matching(at, with_rounds_to_come(at.event)))
        section, player = str(found.section.id), str(found.entrant.id)
    given = {"section": section, "player": player, "round": fields.get(f"round-{section}")}
    return action_response(at, at.apply(Form(given.items()).read(CheckIn)))


ROUTES = [find_anywhere, check_in_list, check_in_anywhere]
