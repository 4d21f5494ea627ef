"""The secret links by which volunteers and players enter results, and other arbiters join.

The event's file has no secret. Each is made from the link's salt, the event's name and the folder's
key, so neither a copy of the event nor a backup opens anything. The salts of revoked links are
listed outside the file too, so no copy that takes its place brings one back. An arbiter's
link opens the desk itself, so even its salt is not in the file, but in a permit of this computer.
"""

import hmac
import secrets
import threading
from base64 import b32encode
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from upfloat.desk.errors import StorageError
from upfloat.desk.storage import backups, permits
from upfloat.desk.storage.event_file import EventFile
from upfloat.desk.storage.permits import ArbiterPermit
from upfloat.errors import InputError
from upfloat.formats.files import write_atomically
from upfloat.messages import Message

KEY_FILE = ".hall-key"
_KEY_BYTES = 32
_SECRET_BYTES = 20  # as 32 letters and digits, which no messenger takes for punctuation
_COLUMNS = "section, player, volunteer, first_table, last_table"  # not prose
_MAKING_A_KEY = threading.Lock()
_CHANGING_ARBITERS = threading.Lock()


class Scope(NamedTuple):
    """A player's own games, or else some tables of a section."""

    section: int
    player: int | None = None
    volunteer: str = ""
    first_table: int = 0
    last_table: int = 0


class EntryLink(NamedTuple):
    """A stored link: the salt that its secret is made from, and what it may enter."""

    id: int
    salt: str
    scope: Scope


class Links:
    """The links of one event."""

    def __init__(self, file: EventFile) -> None:
        self._file, self._path, self._disk = file, file.path, file.disk
        self._revoked_list = backups.folder_of(file.path) / ".revoked-links"

    def _revoked(self) -> set[str]:
        """Return the salt of each link that was revoked in this folder."""
        try:
            return set(self._revoked_list.read_text("ascii", "replace").split())
        except (FileNotFoundError, NotADirectoryError):
            return set()
        except OSError as error:
            raise _unusable(self._revoked_list, error) from error

    def _where(self, condition: str, value: int) -> list[EntryLink]:
        query = f"SELECT id, salt, {_COLUMNS} FROM links WHERE {condition} = ? ORDER BY id"
        with self._disk.reading() as connection:
            rows = connection.execute(query, (value,)).fetchall()
            revoked = self._revoked()
        return [
            EntryLink(id, salt, Scope(*scope)) for id, salt, *scope in rows if salt not in revoked
        ]

    def of_section(self, section: int) -> list[EntryLink]:
        """Return the section's links that have not been revoked."""
        return self._where("section", section)

    def make(self, scopes: Iterable[Scope]) -> None:
        """Make a link for each scope that has none, unless its player has just been removed."""
        insert = f"""
            INSERT INTO links (salt, {_COLUMNS}) SELECT ?1, ?2, ?3, ?4, ?5, ?6 FROM facts
            WHERE (section, kind, round, item)
                = (?2, iif(?3 IS NULL, 'section_name', 'player'), 0, coalesce(?3, 0))
            AND NOT EXISTS (SELECT 1 FROM links WHERE ({_COLUMNS}) IS (?2, ?3, ?4, ?5, ?6))
        """
        with self._disk.writing(changes_links=True) as connection:
            stored = {salt for (salt,) in connection.execute("SELECT salt FROM links")}
            for salt in stored & self._revoked():
                connection.execute("DELETE FROM links WHERE salt = ?", (salt,))
            connection.executemany(insert, ((secrets.token_hex(16), *scope) for scope in scopes))

    def revoke(self, section: int, salt: str | None = None) -> int:
        """Revoke one link, or without `salt` all of the section's. Return how many there were."""
        chosen = "FROM links WHERE section = ? AND salt = coalesce(?, salt)"
        with self._disk.writing(changes_links=True) as connection:
            salts = {row[0] for row in connection.execute(f"SELECT salt {chosen}", (section, salt))}
            connection.execute(f"DELETE {chosen}", (section, salt))
            earlier = self._revoked()
            with suppress(OSError):  # the link must go from the event's file all the same
                self._revoked_list.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self._revoked_list, "\n".join(sorted(earlier | salts)).encode())
        return len(salts - earlier)

    def codes(self, links: Iterable[EntryLink]) -> list[str]:
        """Return the secret part of each link's address."""
        key = _lasting_key(self._path.with_name(KEY_FILE))
        return [self._code(key, link) for link in links]

    def opened_by(self, code: str) -> EntryLink | None:
        """Return the link that this secret code opens, or None."""
        number = code.partition("-")[0]
        is_number = number.isascii() and number.isdigit() and len(number) < 10
        key = _key(self._path.with_name(KEY_FILE))
        found = self._where("id", int(number)) if is_number else []
        right = self._code(key or b"", found[0] if found else EntryLink(0, "", Scope(0)))
        is_right = hmac.compare_digest(code.encode("utf-8", "replace"), right.encode())
        return found[0] if is_right and key and found else None

    def _code(self, key: bytes, link: EntryLink) -> str:
        return f"{link.id}-{self._secret(key, link.salt)}"

    def _secret(self, key: bytes, salt: str) -> str:
        digest = hmac.digest(key, repr((self._path.stem, salt)).encode(), "sha256")
        return b32encode(digest[:_SECRET_BYTES]).decode().lower()

    def arbiters(self) -> list[ArbiterPermit]:
        """Return the permit of each arbiter who has a link, the oldest first."""
        permitted = permits.arbiters(self._path)
        if permitted and permitted[0].event_started != self._file.entry(1).time:
            permits.withdraw_arbiters(self._path)  # another event has taken the file's place
            return []
        return permitted

    def arbiter_codes(self) -> dict[ArbiterPermit, str]:
        """Return the secret part of the address of each arbiter's link."""
        if not (permitted := self.arbiters()):
            return {}
        key = _lasting_key(self._path.with_name(KEY_FILE))
        return {permit: self._secret(key, permit.salt) for permit in permitted}

    def add_arbiter(self, name: str, *, results_only: bool) -> ArbiterPermit:
        """Make a link for an arbiter, unless they have that very link. Return its permit."""
        with _CHANGING_ARBITERS:
            permitted = self.arbiters()
            for other in permitted:
                if (other.name, other.results_only) == (name, results_only):
                    return other
                if other.name.casefold() == name.casefold():
                    raise InputError(
                        Message(
                            "arbiter-has-link",
                            "{name} has a link already. Revoke it first, or use another name.",
                            name=other.name,
                        )
                    )
            new = ArbiterPermit(secrets.token_hex(16), name, results_only, self._file.entry(1).time)
            permits.set_arbiters(self._path, self._file.state().event, [*permitted, new])
            return new

    def revoke_arbiter(self, salt: str) -> None:
        """Revoke the arbiter's link that has this salt, if there still is one."""
        with _CHANGING_ARBITERS:
            kept = [permit for permit in self.arbiters() if permit.salt != salt]
            permits.set_arbiters(self._path, self._file.state().event, kept)


def _key(path: Path) -> bytes | None:
    try:
        key = path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise _unusable(path, error) from error
    return key if len(key) == _KEY_BYTES else None


def _lasting_key(path: Path) -> bytes:
    with _MAKING_A_KEY:
        if key := _key(path):
            return key
        key = secrets.token_bytes(_KEY_BYTES)
        try:
            path.touch(0o600)  # which the file that replaces it keeps
            write_atomically(path, key)
        except OSError as error:
            raise _unusable(path, error) from error
        return key


def _unusable(path: Path, error: OSError) -> StorageError:
    return StorageError(
        Message(
            "link-file-unusable",
            "{file} could not be read or written: {cause}.",
            file=path.name,
            cause=error.strerror,
        )
    )
