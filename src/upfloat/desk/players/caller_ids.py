"""The ids by which another program knows a section's players and teams.

Inside the desk every id is a number. `Section.caller_ids` holds the caller's id for each such
number. Players and teams share that one table, so an action's id can be looked up without knowing
which of the two it names.
"""

from collections.abc import Mapping, Sequence
from itertools import count

from upfloat.desk.event import Section
from upfloat.desk.players.ids import next_player, next_team
from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model import PlayerId, Tournament
from upfloat.model.checks import require, text_problems
from upfloat.model.renaming import with_ids


def adopt(given: Tournament, numbered: Tournament) -> tuple[Tournament, dict[PlayerId, PlayerId]]:
    """Return the tournament for the desk, and its table of the caller's ids.

    `numbered` is `given` with the ids 1, 2, 3 and so on, for its players and for its teams.
    """
    numbers = {player.id: number for number, player in enumerate(given.players, 1)}
    if given.team_rules and 0 in numbers:
        raise InputError(
            Message(
                "zero-is-empty-board",
                "In a line-up, 0 stands for an empty board. Give that player another id.",
            )
        )
    unused = count(len(numbers) + 1)
    numbers |= {team.id: next(unused) for team in given.teams if team.id not in numbers}
    teams = {new.id: numbers[old.id] for old, new in zip(given.teams, numbered.teams, strict=True)}
    return with_ids(numbered, {}, teams), {number: own for own, number in numbers.items()}


def outward(section: Section) -> dict[PlayerId, PlayerId]:
    """Return the caller's id for each player and team, by the desk's id.

    Somebody who was added without one is known by the desk's number, or as "desk-NUMBER" if the
    caller uses that number for somebody else.
    """
    event = section.tournament
    present = [*(player.id for player in event.players), *(team.id for team in event.teams)]
    table = {
        number: section.caller_ids[number] for number in present if number in section.caller_ids
    }
    taken = set(table.values())
    for number in present:
        unused = number
        while unused in taken:
            unused = f"desk-{unused}"
        table.setdefault(number, unused)
    return table


def inward(section: Section) -> dict[PlayerId, PlayerId]:
    """Return the desk's id for each of the caller's, also for those who have been removed."""
    both = [*section.caller_ids.items(), *outward(section).items()]
    return {own: number for number, own in both}


def applied_to(tournament: Tournament, section: Section) -> Tournament:
    """Return a tournament that was made from this section, with the caller's ids in it."""
    if not section.caller_ids:
        return tournament
    table = outward(section)
    return with_ids(tournament, table, table)


def with_room(section: Section, teams: int = 0) -> Section:
    """Return the section so that its next players and teams get numbers that nobody shares.

    `teams` is how many teams are to be added together with their players.
    """
    if not (section.tournament.teams or section.tournament.team_rules):
        return section
    highest = max(next_player(section), next_team(section)) - 1
    return section._replace(highest_team_id=highest, highest_player_id=highest + teams)


def with_new(section: Section, new: Mapping[PlayerId, PlayerId]) -> Section:
    """Return the section with the caller's ids for these newcomers. Raise if one is in use."""
    taken = {own for number, own in outward(section).items() if number not in new}
    for own in new.values():
        require(text_problems(str(own), Message("name-the-id", "The id")))
        if own in taken:
            raise InputError(
                Message(
                    "caller-id-in-use", "The id {id} is already in use. Choose another.", id=own
                )
            )
    return section._replace(caller_ids={**section.caller_ids, **new})


def carried_over(
    source: Section, joined: Section, old: Sequence[PlayerId], new: Sequence[PlayerId]
) -> Section:
    """Return the section that entrants have moved to, with the caller's ids that they had."""
    moves = list(zip(old, new, strict=True))
    if source.tournament.team_rules:
        for before, after in zip(old, new, strict=True):
            rosters = source.tournament.team(before).players, joined.tournament.team(after).players
            moves += zip(*rosters, strict=True)
    known = source.caller_ids
    ids = {after: known[before] for before, after in moves if before in known}
    return with_new(joined, ids) if ids else joined
