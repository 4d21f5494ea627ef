"""Which events of a folder are open to the hall."""

from pathlib import Path

from upfloat.desk.errors import InUseError
from upfloat.desk.storage import database, facts, history, permits
from upfloat.desk.storage.folder import Folder
from upfloat.errors import UpfloatError


class Switches:
    """An event is on if it has this computer's permit, and its file still says that it is on.

    No file without a permit is opened, so nothing that appears in the folder can switch phones on.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._last_answers: dict[str, bool] = {}

    def open_names(self) -> list[str]:
        """Return the names of the events whose phones are on, in order."""
        return sorted(name for name in self._folder.names() if self._is_on(name))

    def is_open(self, name: str) -> bool:
        """Return whether phones are on. Only a name that is listed is made into a path."""
        return name in self._folder.names() and self._is_on(name)

    def _is_on(self, name: str) -> bool:
        try:
            self._last_answers[name] = self._read(name, self._folder.path_of(name))
        except InUseError:  # it has a permit, and a busy moment must not shut the phones out
            return self._last_answers.get(name, True)
        except (UpfloatError, ValueError, TypeError, LookupError, AttributeError):
            return False
        return self._last_answers[name]

    def _read(self, name: str, path: Path) -> bool:
        if not permits.granted_at(path):
            return False
        file = self._folder.open(name, database.BRIEF_WAIT)
        with file.disk.reading(database.BRIEF_WAIT) as connection:
            granted = permits.granted_at(path)  # again: if the file was replaced, it has just gone
            if not (granted and history.revision_of(connection, granted)):
                return False
            query = "SELECT value FROM facts WHERE section = 0 AND kind = 'hall'"
            if any(facts.value_of("hall", value).is_open for (value,) in connection.execute(query)):
                return True
            if history.last_revision(connection) > granted.revision:  # switched off from elsewhere
                permits.withdraw(path)
            return False
