"""The columns that were chosen for a list, kept for the next list with the same headings."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from upfloat.formats.files import write_atomically

_FOLDER = ".column-mappings"


def _path(folder: Path, headings: Sequence[str], for_teams: bool) -> Path:
    name = sha256(json.dumps([for_teams, *headings]).encode()).hexdigest()[:16]
    return folder / _FOLDER / f"{name}.json"


def remember(
    folder: Path, headings: Sequence[str], for_teams: bool, mapping: Sequence[str]
) -> None:
    """Store the field of each column. A disk that refuses it does not stop the import."""
    path = _path(folder, headings, for_teams)
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, json.dumps(list(mapping)).encode())


def recall(folder: Path, headings: Sequence[str], for_teams: bool) -> tuple[str, ...] | None:
    """Return the fields that were stored for these headings, or None."""
    with suppress(OSError, ValueError):
        mapping = json.loads(_path(folder, headings, for_teams).read_bytes())
        if isinstance(mapping, list) and len(mapping) == len(headings):
            return tuple(map(str, mapping))
    return None
