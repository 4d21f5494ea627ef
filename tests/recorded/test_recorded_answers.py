import pytest

from tests.recorded.answers import FOLDER, answers, systems
from upfloat.model.system import SYSTEMS


def test_every_system_has_recorded_answers():
    assert set(systems()) == set(SYSTEMS)


@pytest.mark.parametrize("system", systems())
def test_pairings_reasons_and_standings_are_as_recorded(system):
    assert list(answers(system)) == (FOLDER / f"{system}.txt").read_text("utf-8").splitlines()
