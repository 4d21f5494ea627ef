"""The ids of players, teams and sections. None is used twice: phones and addresses keep them."""

from collections.abc import Iterable

from upfloat.desk.event import Event, Section
from upfloat.model import Player, Team

KINDS = ("highest_player_id", "highest_team_id", "highest_section_id")
"""The kinds of fact that remember ids. No undo takes them back."""


def next_player(section: Section) -> int:
    """Return the id for the section's next new player."""
    return _next(section, section.highest_player_id, _highest(section.tournament.players))


def next_team(section: Section) -> int:
    """Return the id for the section's next new team."""
    return _next(section, section.highest_team_id, _highest(section.tournament.teams))


def _next(section: Section, *used: int) -> int:
    """Return a number above these, and above all that stand for a caller's id."""
    return max(*used, *map(int, section.caller_ids)) + 1


def next_section(event: Event) -> int:
    """Return the id for the event's next new section."""
    return max(event.highest_section_id, _highest(event.sections)) + 1


def retire_entrants(before: Section, after: Section) -> Section:
    """Return the section with a note of its highest ids, if their holders have gone."""
    if (player := next_player(before)) > next_player(after):
        after = after._replace(highest_player_id=player - 1)
    if (team := next_team(before)) > next_team(after):
        after = after._replace(highest_team_id=team - 1)
    return after


def retire_sections(before: Event, after: Event) -> Event:
    """Return the event with a note of its highest section's id, if that section has gone."""
    section = next_section(before)
    return (
        after._replace(highest_section_id=section - 1) if section > next_section(after) else after
    )


def _highest(listed: Iterable[Player | Team | Section]) -> int:
    return max((int(holder.id) for holder in listed), default=0)
