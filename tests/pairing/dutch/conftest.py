import pytest

from upfloat.systems.dutch import exchange
from upfloat.systems.dutch import round as dutch_round


@pytest.fixture
def no_thresholds(monkeypatch):
    """Small fields then take the ways that large ones do."""
    monkeypatch.setattr(dutch_round, "_SMALL_FIELD", 0)
    monkeypatch.setattr(exchange, "_SMALL_REMAINDER", 0)
