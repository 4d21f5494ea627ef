"""Tournaments to and from files: FIDE's TRF and Upfloat's JSON.

Each format is imported when it is first used, so that pairing a round starts quickly.
"""

import os
from collections.abc import Mapping
from typing import Any, BinaryIO, get_args

from upfloat.errors import InputError
from upfloat.formats import files
from upfloat.formats.files import FilePath
from upfloat.messages import Message, Remedy
from upfloat.model import Tournament
from upfloat.model.choices import FileFormat

__all__ = ["FORMATS", "dumps", "from_dict", "loads", "read", "to_dict", "write"]

FORMATS: tuple[FileFormat, ...] = get_args(FileFormat)
_BY_SUFFIX: dict[str, FileFormat] = {
    ".json": "json",
    ".trf": "trf",
    ".trf16": "trf16",
    ".trfx": "trf16",
}


def read(path: FilePath | BinaryIO, *, encoding: str | None = None) -> Tournament:
    """Read the tournament in a TRF or JSON file. What was repaired is in its `notes`.

    Raises `InputError` with every problem found, or `OSError`.
    """
    return loads(files.read_bytes(path), encoding=encoding)


def loads(data: str | bytes, *, encoding: str | None = None) -> Tournament:
    """Read a tournament as `read` does, from the content of a file."""
    if not isinstance(data, str | bytes):
        raise InputError(
            Message(
                "content-not-text",
                "Give the content of a file, as text or bytes. For plain data, use from_dict.",
            )
        )
    files.check_length(len(data))
    if isinstance(data, bytes) and data.startswith(files.DATABASE):
        raise InputError(
            Message(
                "file-is-database",
                "This is a database, such as one of the desk's event files.",
                remedy=Remedy(
                    "Open it at the desk, or give it to the command line by a name that ends in "
                    "{suffix}.",
                    suffix=files.EVENT_SUFFIX,
                ),
            )
        )
    text, notes = (data, ()) if isinstance(data, str) else files.decode_with_notes(data, encoding)
    text = text.lstrip("\ufeff")
    if "\0" in text:
        remedy = Remedy(
            "If it is UTF-16 without a byte-order mark, name its encoding.",
            setting="encoding",
            set_to="utf-16-le",
        )
        raise InputError(
            Message(
                "file-has-zero-bytes",
                "The file contains null bytes, so it is not plain text. Give a TRF or JSON file.",
                remedy=remedy,
            )
        )
    if text.lstrip().startswith(("{", "[")):
        from upfloat.formats.json.reader import read_json

        return read_json(text, notes)
    from upfloat.formats.trf.reader import read_trf

    return read_trf(text, notes)


def dumps(tournament: Tournament, format: FileFormat = "trf") -> str:
    """Return the text of a file in one of `FORMATS`, from which `loads` gives the same event."""
    if format not in FORMATS:
        remedy = Remedy("Use one of {formats:commas}.", formats=FORMATS)
        raise InputError(
            Message(
                "unknown-format", "There is no format {format!r}.", format=format, remedy=remedy
            )
        )
    from upfloat.model.renaming import with_uuids_as_text

    tournament = with_uuids_as_text(tournament)
    if format == "json":
        from upfloat.formats.json.writer import write_json

        return write_json(tournament)
    from upfloat.formats.trf.writer import write_trf

    return write_trf(tournament, trf16=format == "trf16")


def write(tournament: Tournament, path: FilePath, format: FileFormat | None = None) -> None:
    """Save a tournament as UTF-8, all or nothing. By default the suffix gives the format."""
    files.write_atomically(path, dumps(tournament, format or format_of(path) or "trf").encode())


def format_of(path: FilePath) -> FileFormat | None:
    """Return the format that a file's suffix names, if it names one."""
    return _BY_SUFFIX.get(os.path.splitext(path)[1].lower())


def from_dict(data: Mapping[str, Any]) -> Tournament:
    """Return the tournament that plain data describes, in the shape of Upfloat's JSON."""
    from upfloat.formats.json.reader import read_data

    return read_data(data)


def to_dict(tournament: Tournament) -> dict[str, Any]:
    """Return plain data for `json.dumps`, from which `from_dict` gives the same tournament."""
    from upfloat.formats.json.writer import write_data
    from upfloat.model.renaming import with_uuids_as_text

    return write_data(with_uuids_as_text(tournament))
