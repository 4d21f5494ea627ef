"""Where everybody is in a section's latest round."""

from typing import Literal, NamedTuple

from upfloat.desk.hall.public import PublicSection
from upfloat.desk.results import result_sheet
from upfloat.desk.results.result_sheet import Line
from upfloat.desk.rounds import review
from upfloat.language import _
from upfloat.model import Colour, PlayerId, Team


class Who(NamedTuple):
    """A player or a team. The kind is needed because both may have the same id."""

    kind: Literal["player", "team"]
    id: PlayerId


class PublicSeat(NamedTuple):
    """Where a player or team sits in a round, against whom, and with what result."""

    table: int | None = None
    board: int | None = None
    """Within a match."""
    colour: Colour | None = None
    """A team's is that on board 1. If the system gives none, only a match's boards have one."""
    opponent: Who | None = None
    result: str = ""
    """The result, with White's, or the first team's, score first."""
    note: str = ""
    """Why there is no game, or no board yet."""
    is_first: bool = False
    """Whether the result has this side's score first."""


def seats(public: PublicSection) -> dict[Who, PublicSeat]:
    """Return the seat of each player and team in the latest round.

    Before round 1 there are none.
    """
    section, event, number = public.as_section(), public.tournament, len(public.rounds)
    if not number:
        return {}
    kind: Literal["player", "team"] = "team" if event.team_rules else "player"
    sheet, signs = review.sheet(section, number), result_sheet.result_signs()
    found = {Who(kind, entrant.player.id): PublicSeat(note=_("No game")) for entrant in sheet.free}
    found |= {Who(kind, entrant.player.id): PublicSeat(note=why) for entrant, why in sheet.others}
    for table in result_sheet.tables(section, number):
        if table.teams:
            white, black = (Who("team", team.id) for team in table.teams)
            found[white] = PublicSeat(
                table.number, None, Colour.WHITE, black, table.standing, is_first=True
            )
            found[black] = PublicSeat(table.number, None, Colour.BLACK, white, table.standing)
        for board, line in enumerate(table.lines, 1):
            _seat(found, PublicSeat(table.number, board if table.teams else None), line, signs)
    for team in event.teams if event.team_rules else ():
        _seat_other_members(found, team)
    if not event.spec.has_colours:
        found |= {who: seat._replace(colour=None) for who, seat in found.items() if not seat.board}
    return found


def _seat_other_members(found: dict[Who, PublicSeat], team: Team) -> None:
    """Add a seat, with the reason, for each member of the team who has no board."""
    own = found[Who("team", team.id)]
    members = [Who("player", player) for player in team.players]
    if own.table is None:
        rest = own
    elif any(member in found for member in members):
        rest = PublicSeat(note=_("Not in the line-up"))
    else:
        rest = own._replace(colour=None, note=_("The line-up is still to come"))
    found |= {member: rest for member in members if member not in found}


def _seat(
    found: dict[Who, PublicSeat], place: PublicSeat, line: Line, signs: dict[str, str]
) -> None:
    if game := line.game:
        white, black, result = Who("player", game.white), Who("player", game.black), game.result
        found[white] = PublicSeat(
            place.table, place.board, Colour.WHITE, black, signs[result], is_first=True
        )
        found[black] = PublicSeat(place.table, place.board, Colour.BLACK, white, signs[result])
        return
    for player in filter(None, (line.left, line.right)):
        found[Who("player", player.id)] = place._replace(note=_("No opponent is recorded"))
