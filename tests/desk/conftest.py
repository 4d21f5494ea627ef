import pytest

from tests.desk_events import Arbiter, stored
from upfloat.desk.storage.folder import Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "events")


@pytest.fixture
def arbiter(folder):
    """At an event of eight players and three rounds."""
    return Arbiter(stored(folder))
