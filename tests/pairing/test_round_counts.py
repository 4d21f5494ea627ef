import pytest

from upfloat import InputError, rounds_for


@pytest.mark.parametrize(
    ("players", "least", "usual", "round_robin_is_better"),
    [
        (2, 1, 1, True),
        (4, 2, 3, True),
        (6, 3, 4, True),
        (8, 3, 4, False),
        (16, 4, 5, False),
        (17, 5, 6, False),
        (1024, 10, 11, False),
    ],
)
def test_rounds_for_a_field(players, least, usual, round_robin_is_better):
    advice = rounds_for(players)
    assert (advice.least, advice.usual) == (least, usual)
    assert advice.round_robin_is_better == round_robin_is_better


@pytest.mark.parametrize("players", [1, -3, 2.5, 10**9])
def test_a_field_that_cannot_be(players):
    with pytest.raises(InputError, match="players"):
        rounds_for(players)
