import pytest

from upfloat.matching import tree, weighted


@pytest.fixture(params=["as it is", "searching by layers", "guided"])
def as_if_large(request, monkeypatch):
    if request.param == "as it is":
        return False
    monkeypatch.setattr(tree, "_LONG_SEARCH", 0)
    monkeypatch.setattr(tree, "_FLOOD_SPEED", 1 if request.param == "guided" else 100)
    monkeypatch.setattr(weighted, "_MANY", 0)
    return True
