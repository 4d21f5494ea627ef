import pytest

from tests.wall_chart import event, shown
from upfloat import InputError, pair


def test_the_edition_is_named_in_the_answer():
    assert {pair(event(4), name).system for name in (None, "dutch", "Dutch-2026")} == {"dutch-2026"}


def test_an_unknown_system_is_never_replaced_by_another():
    with pytest.raises(InputError, match=r"no pairing system 'FIDE_TEAM'.*dutch-2026"):
        pair(event(4, system="FIDE_TEAM"))
    assert shown(pair(event(4, system="FIDE_TEAM"), "dutch")) == "1-3 4-2"


def test_a_missing_result_stops_the_pairing_unless_adjourned():
    position = event(4, "1 * 3, 4 0-1 2")
    with pytest.raises(InputError, match=r"Round 1: Player 1 \(1\) against Player 3 \(3\) has no"):
        pair(position)
    as_drawn = shown(pair(event(4, "1 = 3, 4 0-1 2")))
    for pairing in pair(position, adjourn=True), pair(event(4, "1 ? 3, 4 0-1 2")):
        assert shown(pairing) == as_drawn == "2-1 3-4"
        assert "1 unfinished game. For this pairing, it counts as a draw" in pairing.notes[0]


def test_the_number_of_rounds_is_needed_and_kept_to():
    with pytest.raises(InputError, match="number of rounds"):
        pair(event(4, total_rounds=None))
    with pytest.raises(InputError, match="Round 1 has been paired already"):
        pair(event(4, "1 = 3, 4 = 2", total_rounds=1))


def test_an_empty_field_is_bad_input():
    with pytest.raises(InputError, match="Nobody is left to pair"):
        pair(event(0))
