import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# No test may reach FIDE. Those of the download name a mock on loopback.
os.environ["UPFLOAT_FIDE_LISTS"] = ""


@pytest.fixture(scope="session")
def shared():
    """Public test data: real events and other engines' answers. It is not part of the project."""
    folder = Path(os.environ.get("UPFLOAT_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("the public test data is not here; name its folder in UPFLOAT_TEST_DATA")
    return folder
