"""Why a change that a list asks for cannot be made. Each function returns None if it can."""

from upfloat.desk.event import Section, is_swiss
from upfloat.desk.lists.listed import Entered, ListedEntry
from upfloat.desk.players import attendance, entry_list
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.pairing import numbering

_NO_TEAM = Message("list-player-without-team", "This player has no team to join.")
_CLOSED = Message(
    "list-schedule-begun",
    "The list of a round robin or a knockout cannot be changed after it has started.",
)


def to_any_change(section: Section) -> Message | None:
    """Return why nothing can be changed in this section."""
    if section.is_finished:
        return Message("section-finished", "The section is finished. Reopen it first.")
    return None


def to_entering(section: Section, entry: ListedEntry, lacks_team: bool) -> Message | None:
    """Return why a new player or team cannot enter this section."""
    tournament = section.tournament
    if entry.name and tournament.team_rules:
        return to_any_change(section) or (_NO_TEAM if lacks_team else None)
    if not (entry.name or tournament.team_rules):
        return Message("section-has-no-teams", "This is not a team event.")
    return to_any_change(section) or (_CLOSED if numbering.is_closed(tournament) else None)


def to_moving(entered: Entered, target: Section, has_played: bool) -> Message | None:
    """Return why a player or a team cannot move to another section."""
    source = entered.section
    if has_played:
        return Message("list-paired-cannot-move", "Nobody can change section after being paired.")
    if numbering.is_closed(source.tournament) or numbering.is_closed(target.tournament):
        return _CLOSED
    if not entry_list.are_alike(source, target):
        return Message("list-unlike-sections", "One section is for teams, and the other is not.")
    return to_any_change(source) or to_any_change(target)


def to_changing_team(
    entered: Entered, of_team: Section, has_played: bool, lacks_team: bool
) -> Message | None:
    """Return why a player cannot join another team, which is in the section `of_team`."""
    if not entered.section.tournament.team_rules:
        return None
    if has_played:
        return Message("list-paired-keeps-team", "Nobody can change teams after playing.")
    if of_team.id != entered.section.id:
        return Message(
            "list-team-elsewhere",
            "That team is in another section. Remove the player, and add them to it.",
        )
    return _NO_TEAM if lacks_team else None


def to_a_bye(section: Section, entered: Entered | None, number: int) -> Message | None:
    """Return why a bye cannot be booked in this round. `entered` is None for a newcomer."""
    tournament = section.tournament
    if not is_swiss(tournament):
        return Message("list-schedule-has-no-byes", "A round robin or a knockout has no byes.")
    if tournament.team_rules:
        return Message("list-team-byes", "In a team event, book a bye on the team’s page.")
    try:
        attendance.require_coming(tournament, number)
    except InputError as error:
        return error.problems[0]
    if entered and not entered.section.tournament.player(entered.id).takes_part_in(number):
        return Message("list-bye-while-away", "This player is not taking part in that round.")
    return to_any_change(section)
