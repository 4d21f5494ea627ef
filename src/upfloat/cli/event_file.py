"""A section of one of the desk's event files, in place of a TRF. It is only ever read."""

from pathlib import Path

from upfloat.desk.event import Event, Section
from upfloat.desk.players import caller_ids
from upfloat.desk.rating import official
from upfloat.desk.storage.event_file import read
from upfloat.errors import InputError
from upfloat.model import Tournament
from upfloat.model.letters import plain_letters


def existing(path: str) -> Path:
    """So that a missing file is told as any other is."""
    Path(path).stat()
    return Path(path)


def read_section(path: str, wanted: str | None) -> Tournament:
    event = read(existing(path)).event
    section = chosen_section(event, wanted)
    return caller_ids.applied_to(official.tournament_of(event, section), section)


def chosen_section(event: Event, wanted: str | None) -> Section:
    """`wanted` is a section's name, or its place from 1."""
    found = list(event.sections)
    if wanted is not None:
        key = plain_letters(wanted.strip())
        found = [it for it in found if plain_letters(it.name) == key] or [
            it for place, it in enumerate(found, 1) if str(place) == key
        ]
    if len(found) != 1:
        names = ", ".join(f"{place} ({it.name})" for place, it in enumerate(event.sections, 1))
        raise InputError(f"Choose one of the event's sections with --section: {names}.")
    return found[0]
