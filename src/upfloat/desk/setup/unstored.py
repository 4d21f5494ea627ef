"""A file's tournament as a section of the desk, to be printed or published without being stored."""

from upfloat.desk.event import Section
from upfloat.desk.rating import official
from upfloat.desk.rounds import roll_call
from upfloat.model import Tournament


def as_section(event: Tournament, name: str = "") -> Section:
    """Return a tournament as a section, which is finished if all its games are played."""
    section = official.with_imported_ratings(Section(1, name, event))
    return section._replace(is_finished=_is_over(section) and not roll_call.open_boards(section))


def due_round(section: Section) -> int:
    """Return the round in play, or else the next if there is one."""
    paired = section.tournament.rounds_paired
    is_in_play = any(board.blocks for board in roll_call.open_boards(section))
    return paired if is_in_play or _is_over(section) else paired + 1


def _is_over(section: Section) -> bool:
    return section.tournament.rounds_paired > 0 and roll_call.is_over(section)
