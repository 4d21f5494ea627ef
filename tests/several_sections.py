"""Stored events of several sections, for the tests of the desk and the pages."""

from tests.desk_events import Arbiter
from tests.wall_chart import event
from upfloat import Player
from upfloat.desk.event import Event, Section


def section(section_id, name, count=8, settings=None, **of_section):
    """Return a section of three rounds, whose players are "Ants 1", "Ants 2" and so on."""
    players = [Player(number, f"{name} {number}") for number in range(1, count + 1)]
    tournament = event(players, **{"total_rounds": 3} | (settings or {}))
    return Section(section_id, name, tournament, **of_section)


def arbiter_of(folder, *sections):
    """Return the arbiter of an event at /events/test-open, by default of three sections."""
    sections = sections or (section(1, "Ants"), section(2, "Bees"), section(3, "Cats"))
    name = folder.create(Event("Test open", "club", sections), "Arbiter", "Started.")
    return Arbiter(folder.open(name))


def sections_of(arbiter):
    return arbiter.file.state().event.sections


def enter_results(arbiter, *section_ids, result="1-0"):
    """Give every open game a result, in these sections or else in all."""
    for own in sections_of(arbiter):
        number = own.tournament.rounds_paired
        is_chosen = number and (not section_ids or own.id in section_ids)
        for game in own.tournament.unfinished(number) if is_chosen else ():
            arbiter.enter(game, result, section=own.id, round=number)
