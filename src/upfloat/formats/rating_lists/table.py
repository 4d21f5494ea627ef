"""A national or a club's list, as a spreadsheet or any other list of players."""

import re
from collections.abc import Iterator

from upfloat.errors import InputError
from upfloat.formats.rating_lists.columns import LONGEST_NAME, TABLE, Batch, ListFile
from upfloat.formats.typed import fields
from upfloat.formats.typed.headers import Columns, heading_key, player_columns
from upfloat.formats.typed.players import player_of, read_records
from upfloat.formats.typed.rows import Source, SourceRow, shortened
from upfloat.messages import Message
from upfloat.model import Player
from upfloat.model.player import TITLES

_OWN_ID = re.compile(
    r"(?:national|nat|member|membership|player|ecf|uscf|cfc|acf)(?:id|no|number|code)"
    r"|id|idno|idnumber|code|ref|licen[cs]e"
)
_BATCH = 5_000


def read(name: str, data: bytes, encoding: str | None) -> ListFile:
    """Open a table of players as a rating list. Raise if it is a tournament file."""
    if re.search(rb"(?m)^001 [ \d]{4} ", data[:20_000]) or data.lstrip()[:1] in b"{[":
        raise InputError(
            Message("tournament-as-rating-list", "It is a tournament file, and no rating list.")
        )
    source = Source(name, data, encoding)
    return ListFile(TABLE, "", _batches(source), source.notes)


def _with_own_ids(header: SourceRow, columns: Columns) -> Columns:
    """Return the columns with that of the list's own ids. Here "ID number" is not FIDE's."""
    keys = [heading_key(cell) for cell in header.cells]
    place = next((at for at, key in enumerate(keys) if _OWN_ID.fullmatch(key)), None)
    if place is None:
        return columns
    others = {field: at for field, at in columns.items() if (field, at) != ("fide_id", place)}
    return others | {"national_id": place}


def _batches(source: Source) -> Iterator[Batch]:
    waiting: list[tuple[Player, str]] = []
    is_rated = False
    for line, record in read_records(source.rows("ratings", player_columns), source, _with_own_ids):
        player, own = player_of(line, record, source), fields.fide_id(record.get("national_id", ""))
        if not 0 < len(player.name) <= LONGEST_NAME or len(own) > LONGEST_NAME:
            problem = Message(
                "listed-name-length",
                "Give a name, and any ID, of 1 to {most} characters.",
                most=LONGEST_NAME,
            )
            source.refuse(line, problem)
        elif not re.fullmatch("[0-9]{0,11}", player.fide_id):
            problem = Message(
                "listed-id-not-number",
                'The FIDE ID "{text}" is not a number.',
                text=shortened(player.fide_id),
            )
            source.refuse(line, problem)
        else:
            waiting.append((player, "" if own.lower() in fields.NOTHING else own))
            is_rated = is_rated or bool(player.rating)
        if len(waiting) == _BATCH:
            yield _batch(waiting)
            waiting = []
    source.check()
    if not is_rated:
        raise InputError(
            Message(
                "rating-list-without-ratings",
                'Nobody in it has a rating. A list needs the columns "Name" and "Rating".',
            )
        )
    yield _batch(waiting)


def _batch(listed: list[tuple[Player, str]]) -> Batch:
    players = [player for player, _own in listed]
    return {
        "name": [player.name for player in players],
        "club": [player.club for player in players],
        "sex": [player.sex for player in players],
        "title": [player.title if player.title in TITLES else "" for player in players],
        "federation": [
            player.federation if fields.is_federation(player.federation) else ""
            for player in players
        ],
        "birth": [str(player.born.year or "") for player in players],
        "rating": [player.rating or 0 for player in players],
        "fide_id": [int(player.fide_id or 0) for player in players],
        "national_id": [own for _player, own in listed],
    }
