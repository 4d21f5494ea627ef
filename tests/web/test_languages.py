"""Each request is answered in its own language."""

import pytest
from babel.messages import Catalog, mofile

from upfloat import language

HISTORY = "/events/test-open/history"


@pytest.fixture
def german(tmp_path, monkeypatch):
    catalogue = Catalog("de")
    catalogue.add("History", "Verlauf")
    (folder := tmp_path / "locale/de/LC_MESSAGES").mkdir(parents=True)
    with (folder / "upfloat.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    monkeypatch.setattr(language, "LOCALE", str(tmp_path / "locale"))


def test_two_browsers_have_two_languages(arbiter, client, german):
    for wanted, heading in ("fr, de-AT;q=0.8", "Verlauf"), ("en-GB, de;q=0.5", "History"):
        assert (
            f"<h1>{heading}</h1>" in client.get(HISTORY, headers={"accept-language": wanted}).text
        )
