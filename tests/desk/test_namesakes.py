"""Players of one name can be told apart wherever people read it, and data keeps the name."""

import pytest

from upfloat import Player, Team, Tournament

EMMA = Player(1, "Emma Li", birth="2015", note="Nut allergy", fide_id="1234")


@pytest.mark.parametrize(
    ("details", "marks"),
    [
        ([{"club": "Oak", "grade": "3"}, {"club": "Elm", "grade": "4"}], ["Oak", "Elm"]),
        ([{"club": "Oak", "grade": "3"}, {"club": "OAK", "grade": "K"}], ["grade 3", "grade K"]),
        ([{"grade": "Year 7"}, {"grade": "Year 8"}], ["Year 7", "Year 8"]),
        (
            [{"club": club, "grade": grade} for club, grade in ("A1", "A2", "B1")],
            ["A, grade 1", "A, grade 2", "B, grade 1"],
        ),
        ([{"club": "Oak", "rating": 1500}, {}], ["rated 1500", "unrated"]),
        ([{"birth": "2014", "note": "Tall", "fide_id": "77"}, {}], ["no. 1", "no. 2"]),
    ],
)
def test_the_first_public_detail_that_differs_is_added(details, marks):
    players = [EMMA._replace(id=number, **own) for number, own in enumerate(details, 1)]
    event = Tournament([*players, Player(9, "Ben", club="Oak")])
    assert [event.shown_name(player.id) for player in event.players] == [
        *(f"Emma Li ({mark})" for mark in marks),
        "Ben",
    ]


def test_members_of_teams_are_told_apart_by_their_team():
    teams = [Team(1, "Lions", (1,)), Team(2, "Owls", (2,))]
    event = Tournament([EMMA, EMMA._replace(id=2, name="emma li")], teams=teams)
    assert (event.shown_name(1), event.shown_name(2)) == ("Emma Li (Lions)", "emma li (Owls)")
