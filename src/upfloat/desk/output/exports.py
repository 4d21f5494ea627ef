"""A section as files for other programs. Each is made from the event as it stands."""

from typing import NamedTuple

from upfloat import formats
from upfloat.desk.errors import NotFoundError
from upfloat.desk.event import Event, Section
from upfloat.desk.players import caller_ids
from upfloat.desk.rating import official, reporting
from upfloat.desk.storage.folder import safe_name
from upfloat.messages import Message

_ENDINGS = {"trf": ".trf", "trf16": "-trf16.trf", "json": ".json"}


class File(NamedTuple):
    """A file to download."""

    content: bytes
    name: str
    media_type: str


def _name(event: Event, section: Section) -> str:
    parts = [safe_name(event.name)]
    if len(event.sections) > 1:  # the id tells apart names that have no Latin letters
        parts.append(safe_name(f"{section.id} {section.name}"))
    return "-".join(parts)


def file_stem(event: Event, section: Section, after: int) -> str:
    """Return a file name without its ending, which says how far the section has got."""
    when = f"round-{after}"
    if after >= section.tournament.rounds_paired:
        when = "final" if section.is_finished else f"{when}-provisional"
    return f"{_name(event, section)}-{when}"


def tournament_file(event: Event, section: Section, format: str) -> File:
    """Return the section as a TRF or JSON file for other programs.

    Such files are passed on, so they have no notes or paid marks.
    """
    if format not in formats.FORMATS:
        raise NotFoundError(Message("no-such-download", "There is no such file."))
    name = file_stem(event, section, section.tournament.rounds_paired) + _ENDINGS[format]
    if format == "json":
        tournament = caller_ids.applied_to(official.tournament_of(event, section), section)
        players = [player._replace(note="", paid=False) for player in tournament.players]
        text = formats.dumps(tournament.replace(players=players), "json")
        return File(text.encode(), name, "application/json")
    return File(reporting.exchange_file(event, section, format).encode(), name, "text/plain")


def sent_file(event: Event, section: Section, serial: int) -> File:
    """Return a rating report exactly as it was issued."""
    if (sent := section.sent.get(serial)) is None:
        raise NotFoundError(Message("no-such-download", "There is no such file."))
    rounds = f"-rounds-{sent.first_round}-{sent.last_round}"
    is_whole = sent.is_final and sent.first_round == 1
    name = f"{_name(event, section)}-rating-report{'' if is_whole else rounds}.trf"
    return File(sent.text.encode(), name, "text/plain")
