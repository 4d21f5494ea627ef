import pytest

from tests.wall_chart import event
from upfloat import Forbidden, InputError, NoLegalPairingError, pair


def dead_end(position):
    with pytest.raises(NoLegalPairingError) as caught:
        pair(position)
    assert not isinstance(caught.value, InputError)
    return caught.value


def test_two_triangles_are_named_with_the_rule():
    error = dead_end(event(6, "1 = 4, 5 = 2, 3 = 6", "5 = 1, 2 = 6, 4 = 3", "1 = 6, 4 = 2, 3 = 5"))
    assert (error.players, error.rules) == ((1, 2, 3, 4, 5, 6), ("C1",))
    assert "No valid pairing exists for round 4." in str(error)
    assert "Player 1 (1), Player 2 (2) and Player 3 (3) can meet only each other" in str(error)
    assert "Player 4 (4), Player 5 (5) and Player 6 (6) can meet only each other" in str(error)


def test_the_proof_leaves_colours_out_if_it_can():
    error = dead_end(event(6, "1 = 4, 2 = 5, 3 = 6", "5 = 1, 6 = 2, 4 = 3", "1 = 6, 4 = 2, 5 = 3"))
    assert (error.rules, "apart from" in str(error)) == (("C1",), False)


def test_a_club_larger_than_the_rest():
    error = dead_end(event(6, forbidden=[Forbidden((1, 2, 3, 4))]))
    assert (error.players, error.rules) == ((1, 2, 3, 4), ("forbidden",))
    assert "cannot meet anybody except Player 5 (5) and Player 6 (6)" in str(error)
    assert (error.code, error.ids) == ("no-legal-pairing", (1, 2, 3, 4, 5, 6))
    codes = [sentence.code for sentence in error.proof]
    assert codes == ["dead-end-alone", "dead-end-left-over", "dead-end-rules"]


def test_nobody_may_have_the_bye():
    error = dead_end(event(3, "1 +- 2, 3 U", "2 +- 3, 1 H"))
    assert (error.players, error.rules) == ((1, 2, 3), ("C2",))
    assert "none of them is allowed to have it" in str(error)


def test_colours_alone_can_block_a_round():
    error = dead_end(event(4, "1 = 3, 2 = 4", "1 = 4, 2 = 3"))
    assert error.rules == ("C1", "C3")


def test_a_long_list_of_names_is_cut_short():
    error = dead_end(event(100, forbidden=[Forbidden(tuple(range(1, 61)))]))
    assert len(error.players) == 60
    assert "and 52 more cannot meet anybody" in str(error)
