import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# No test may reach FIDE. Those of the download name a mock on loopback.
os.environ["UPFLOAT_FIDE_LISTS"] = ""


def pytest_sessionstart(session):
    """Before the workers start, or each would try to install a missing browser at once."""
    if session.config.pluginmanager.has_plugin("dsession"):
        from tests.web.browser import chromium

        with suppress(RuntimeError), chromium():  # the tests that need it will say so
            pass


def pytest_collection_modifyitems(items):
    """The longest test goes first, so that no worker is left to wait for it at the end."""
    items.sort(key=lambda item: item.path.name != "test_rated_open.py")


@pytest.fixture(autouse=True, scope="session")
def _home_of_session(tmp_path_factory):
    """No test touches the real home folder, and no program that a test starts does."""
    os.environ["UPFLOAT_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def _usual_limit_on_digits():
    """Gacrux raises Python's limit when it is imported, which would last for the later tests."""
    sys.set_int_max_str_digits(sys.int_info.default_max_str_digits)


@pytest.fixture(scope="session")
def shared():
    """Public test data: real events and other engines' answers. It is not part of the project."""
    folder = Path(os.environ.get("UPFLOAT_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("the public test data is not here; name its folder in UPFLOAT_TEST_DATA")
    return folder
