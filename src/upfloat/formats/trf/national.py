"""The national rating records of TRF-2026, which give players their national ids and ratings.

Such a record starts with a federation's code and a starting number. One that holds more than a
rating and an id, such as a region, also stays among the other records, so that nothing is lost.
"""

import re
from collections.abc import Iterable, Mapping
from operator import itemgetter

from upfloat.formats.trf.columns import one_line
from upfloat.formats.trf.sheet import KEPT, TIE_RATINGS, TrfSheet
from upfloat.model import NationalId, NationalRating, Player, PlayerId, Tournament

Nationals = tuple[tuple[NationalId, ...], tuple[NationalRating, ...]]
"""All that one player has."""
_Record = tuple[str, int, int | None, str]
"""A federation, a starting number, a rating and an id."""

_FEDERATION = f"(?!XX|BB|DAT|DDD|{TIE_RATINGS})[A-Z]{{3}}"
_ID_WIDTH = 11


def method_record(federation: str, method: str) -> str:
    """Return record 172, which says how the ratings of the event were chosen."""
    return f"172 {federation} {method}"


def national_record(federation: str, number: int, rating: int | None, own_id: str = "") -> str:
    """Return the record with one player's rating and id in a federation."""
    return f"{federation} {number:4}{rating or '':>44}{own_id:>16}".rstrip()


def _parsed(line: str) -> _Record | None:
    """Return what a line says, or None if it is no national record with a rating or an id."""
    if not line[7:8].isdigit():
        return None
    columns = (
        rf"({_FEDERATION}) ( *[0-9]+)(?<=^.{{8}}) .{{38}} ([ 0-9]{{4}}) ... (.{{{_ID_WIDTH}}}) "
    )
    if not (found := re.match(columns, line.ljust(69))):
        return None
    federation, number, rating, own_id = (part.strip() for part in found.groups())
    value = int(rating) if rating.isdecimal() else 0
    return (federation, int(number), value or None, own_id) if value or own_id else None


def _records_in(sheet: TrfSheet) -> Iterable[_Record]:
    """Return the first record of each federation for each player in the file."""
    first: dict[tuple[str, int], _Record] = {}
    for _at, line in sheet.records(KEPT):
        if record := _parsed(line):
            federation, number, _rating, _id = record
            if number in sheet.names:
                first.setdefault((federation, number), record)
    return first.values()


def _lines_for(records: Iterable[_Record]) -> set[str]:
    """Return the lines that Upfloat writes for these records."""
    return {national_record(*record) for record in records}


def _implied_method(event: Tournament, federation: str) -> str:
    """Return record 172 with the method that explains the most players' ratings.

    The format also has the method OTHER, but Gacrux cannot read a file that names it.
    """
    explained = dict.fromkeys(("FIDON", "NIDOF", "HBFN", "LBFN", "FIDE", "NRO"), 0)
    for player in event.players:
        fide = player.as_rated().rating or 0
        own = player.national_rating(federation, event.rated_as.rate or "standard") or 0
        lower = min(fide, own) or fide or own
        choices = fide or own, own or fide, max(fide, own), lower, fide, own
        for method, rating in zip(explained, choices, strict=True):
            explained[method] += rating == (player.rating or 0)
    return method_record(federation, max(explained, key=explained.__getitem__))


def without_implied_methods(event: Tournament, kept: tuple[str, ...]) -> tuple[str, ...]:
    """Return these other records without any 172 that `with_records` would write by itself."""
    if not any(line.startswith("172 ") for line in kept):
        return kept
    federations = {record[0] for record in _records_due(event)} - {line[:3] for line in kept}
    implied = {_implied_method(event, federation) for federation in federations}
    return tuple(line for line in kept if line not in implied)


def lines_held_by_players(sheet: TrfSheet) -> set[str]:
    """Return the lines that need not be kept, as they can be written again from the players."""
    return _lines_for(_records_in(sheet))


def read_records(sheet: TrfSheet) -> dict[PlayerId, Nationals]:
    """Return the national ids and ratings by starting number, in the order of the federations."""
    found: dict[PlayerId, Nationals] = {}
    for federation, number, rating, own_id in sorted(_records_in(sheet), key=itemgetter(0)):
        ids, ratings = found.get(number, ((), ()))
        if own_id:
            ids += (NationalId(federation=federation, id=own_id),)
        if rating:
            ratings += (NationalRating(federation=federation, rating=rating),)
        found[number] = ids, ratings
    return found


def given_to(players: list[Player], found: Mapping[PlayerId, Nationals]) -> list[Player]:
    """Return the players with these national ids and ratings."""
    if not found:
        return players
    given = []
    for player in players:
        ids, ratings = found.get(player.id, ((), ()))
        given.append(player._replace(national_ids=ids, national_ratings=ratings))
    return given


def by_number(event: Tournament) -> dict[PlayerId, Nationals]:
    """Return what `read_records` should give for an event whose ids are its starting numbers."""
    return {
        player.id: (player.national_ids, player.national_ratings)
        for player in event.players
        if player.national_ids or player.national_ratings
    }


def _records_due(event: Tournament) -> set[_Record]:
    """Return a record for each player and federation whose rating or id the columns can hold."""
    due, rate = set[_Record](), event.rated_as.rate or "standard"
    for number, (ids, ratings) in by_number(event).items():
        player = event.player(number)
        for federation in {own.federation for own in ids} | {own.federation for own in ratings}:
            rating = player.national_rating(federation, rate)
            own_id = one_line(player.national_id(federation), _ID_WIDTH)
            if re.fullmatch(_FEDERATION, federation) and (rating or own_id):
                due.add((federation, int(number), rating, own_id))
    return due


def with_records(event: Tournament) -> tuple[Tournament, list[str]]:
    """Return the event, and the lines to write for its players' national ids and ratings.

    The event loses those of its other records that repeat or contradict what its players hold.
    """
    if not (due := _records_due(event)):
        return event, []
    federations, own_lines, kept = {record[0] for record in due}, _lines_for(due), []
    for line in event.details.other_records:
        record = _parsed(line)
        is_contradicted = record and record[0] in federations and record not in due
        if not (is_contradicted or line in own_lines):
            kept.append(line)
    kept = list(without_implied_methods(event, tuple(kept)))
    # Some programs leave the federation out of record 172, which is then about any.
    methods = [line.split()[1:-1] for line in kept if line.startswith("172 ")]
    unstated = [] if [] in methods else [name for name in federations if [name] not in methods]
    lines = [_implied_method(event, federation) for federation in sorted(unstated)]
    missing = due.difference(map(_parsed, kept))
    lines += [national_record(*record) for record in sorted(missing, key=itemgetter(0, 1))]
    if len(kept) < len(event.details.other_records):
        event = event.replace(details=event.details._replace(other_records=tuple(kept)))
    return event, lines
