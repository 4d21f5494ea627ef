import pytest

from upfloat import InputError, Player, Tournament
from upfloat.cli.options.one_player import find

NAMES = ("Novák, Ana", "Novakovic, Anatoly", "Sørensen, Bo", "Li, Bo", "Li")
EVENT = Tournament(Player(f"p{number}", name) for number, name in enumerate(NAMES, 1))


@pytest.mark.parametrize(
    ("text", "player"),
    [("2", "p2"), ("NOVAK", "p1"), ("ana novak", "p1"), ("soren", "p3"), ("li", "p5")],
)
def test_by_number_or_part_of_a_name(text, player):
    assert find(EVENT, text) == player


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bo", "fits 2 players: Sørensen, Bo (3) and Li, Bo (4)"),
        ("Sorenson", "Did you mean Sørensen, Bo (3)?"),
        ("Xu", "No player is called 'Xu'"),
        ("6", "No player has the number 6"),
        (" ", "Give a player's number"),
    ],
)
def test_an_unknown_or_ambiguous_player_is_explained(text, message):
    with pytest.raises(InputError) as error:
        find(EVENT, text)
    assert message in str(error.value)
