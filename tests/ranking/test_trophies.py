import random
from itertools import groupby, permutations, product

import pytest

from tests.school_event import school
from tests.team_chart import team_event
from tests.wall_chart import event
from upfloat import InputError, Player, TrophyList, award_prizes, club_standings, standings
from upfloat.ranking.club_names import similar_names


def given(played, *lists, **options):
    return award_prizes(played, trophies=lists, provisional=True, **options).trophies


def winners(played, *lists, **options):
    return [
        (own.name, own.place, own.winner and (own.winner.player or own.winner.club))
        for own in given(played, *lists, **options).given
    ]


def in_order(*details):
    """An event whose players finish in the order of the list, with no tie."""
    players = [Player(number, f"P{number}", **own) for number, own in enumerate(details, 1)]
    games = [
        f"{better.id} 1-0 {worse.id}"
        for better in players
        for worse in players
        if better.id < worse.id
    ]
    return event(players, *games, total_rounds=len(games))


ADMITS = {
    "overall": lambda player: True,
    "girls": lambda player: player.sex == "w",
    "boys": lambda player: player.sex == "m",
    "grade 1": lambda player: player.grade == "1",
    "grades 2-3": lambda player: player.grade in ("2", "3"),
    "girls grade 2 or grade 1": lambda player: (
        (player.sex, player.grade) == ("w", "2") or player.grade == "1"
    ),
}


def literally(order, lists, one_each):
    """Hand out one trophy at a time to the first in line who may have it."""
    handed = []
    for listed in lists:
        limited = one_each and not listed.extra
        for _place in range(listed.places):
            holders = [
                player
                for earlier, player in handed
                if earlier.name == listed.name or (limited and not earlier.extra)
            ]
            line = [own.id for own in order if ADMITS[listed.name](own) and own.id not in holders]
            handed.append((listed, line[0] if line else None))
    return [player for _listed, player in handed]


@pytest.mark.parametrize("seed", range(300))
def test_a_winner_is_named_only_if_every_order_of_the_tied_gives_that_winner(seed):
    chance = random.Random(seed)
    players = [
        Player(number, sex=chance.choice(["m", "w", ""]), grade=chance.choice(["1", "2", "3", ""]))
        for number in range(1, 7)
    ]
    results = ["1-0", "0-1", "="]
    rounds = [
        ", ".join(f"{white} {chance.choice(results)} {black}" for white, black in boards)
        for boards in ([(1, 4), (2, 5), (3, 6)], [(5, 1), (6, 2), (4, 3)], [(1, 2), (3, 5), (4, 6)])
    ]
    played = event(players, *rounds)
    table = standings(played, chance.choice([(), ("SB",)]))
    extras = {name: chance.random() < 0.2 for name in ADMITS}
    lists = [
        TrophyList(name, chance.randint(1, 3), extra=extras[name])
        for name in chance.choices(list(ADMITS), k=chance.randint(1, 4))
    ]
    one_each, barred = chance.random() < 0.7, chance.sample(range(1, 7), chance.randint(0, 1))
    rows = [row for row in table if row.player.id not in barred]
    levels = [[row.player for row in tied] for _rank, tied in groupby(rows, lambda row: row.rank)]
    worlds = [
        literally([player for level in order for player in level], lists, one_each)
        for order in product(*map(permutations, levels))
    ]
    found = given(played, *lists, one_trophy_each=one_each, exclude=barred, ranking=table)
    possible = [set(own) for own in zip(*worlds, strict=True)]
    for trophy, players in zip(found.given, possible, strict=True):
        if trophy.candidates:
            assert players <= {None, *(own.player for own in trophy.candidates)}
        else:
            assert players == {trophy.winner and trophy.winner.player}
    assert bool(found.ties) == any(len(players) > 1 for players in possible)
    assert bool(found.ties) == any(trophy.candidates for trophy in found.given)


def test_each_grade_has_its_own_list_and_whoever_has_no_grade_is_named():
    played = in_order({"grade": "2nd"}, {}, {"grade": "K"}, {"grade": "Grade 2"})
    lists = TrophyList("Overall"), TrophyList("each grade", item="medal")
    assert winners(played, *lists)[1:] == [("Grade 2", 1, 1), ("Grade K", 1, 3)]
    assert winners(played, *lists, one_trophy_each=True)[1] == ("Grade 2", 1, 4)
    assert given(played, *lists).warnings == (
        "each grade: Left out because their grade is not known: P2 (2).",
    )


def test_only_those_who_might_have_won_are_named_for_a_missing_detail():
    played = in_order({"sex": "m"}, {"sex": "w"}, {"birth": "2019"}, {"birth": "2001"})
    [warning] = given(played, TrophyList("U10 girls"), date="2027-01-01").warnings
    assert warning == (
        "U10 girls: Left out because their year of birth is not known: P2 (2). "
        "Left out because their sex is not known: P3 (3)."
    )


def test_a_later_list_of_the_same_name_goes_on_with_the_next_places():
    played = in_order({}, {"sex": "w"}, {})
    lists = TrophyList("Overall"), TrophyList("girls"), TrophyList("Overall", 2, "medal")
    assert winners(played, *lists, one_trophy_each=True)[2:] == [
        ("Overall", 2, 3),
        ("Overall", 3, None),
    ]


def test_a_winner_who_is_passed_over_for_the_overall_trophy_is_pointed_out():
    played = in_order({"sex": "w"}, {"sex": "m"})
    found = given(played, TrophyList("girls"), TrophyList("Overall"), one_trophy_each=True)
    assert [warning.code for warning in found.warnings] == ["winner-passed-over"]


def test_a_winner_who_never_came_is_pointed_out():
    players = [Player(1), Player(2), Player(3, "Cy", grade="1")]
    found = given(event(players, "1 1-0 2, 3 Z"), TrophyList("grade 1"))
    assert "Cy (3) has not played, but wins a trophy" in found.warnings[-1]


def test_trophies_leave_the_money_as_it_is():
    played = school()
    plain = award_prizes(played, [100, 50])
    both = award_prizes(played, [100, 50], trophies=[TrophyList("Overall", 3)])
    assert both.awards == plain.awards
    assert len(both.trophies.given) == 3


def test_spellings_of_a_school_are_one_team_and_homeschool_can_be_left_out():
    clubs = ["Home-school", "St. Mary's", "Elm", "st marys", "Elm"]
    played = in_order(*({"club": club} for club in clubs))
    teams = TrophyList("Teams", 2)
    assert "“Home-school” is ranked as a team" in given(played, teams).warnings[0]
    played = played.replace(ties=played.ties._replace(unranked_clubs=["Homeschool"]))
    assert winners(played, teams) == [("Teams", 1, "St. Mary's"), ("Teams", 2, "Elm")]
    assert [(row.name, row.points) for row in club_standings(played)] == [
        ("St. Mary's", 4),
        ("Elm", 2),
    ]
    assert given(played, TrophyList("teams of 1")).given[0].winner.members == (2,)


def test_a_trophy_for_one_school_is_open_to_all_its_spellings():
    played = in_order({"club": "st marys"}, {"club": "St. Mary's"}, {})
    local = TrophyList("Local", who="school St. Mary's")
    assert winners(played, local) == [("Local", 1, 1)]
    assert "no school or club: P3 (3)" in given(played, local).warnings[0]


def test_tied_teams_wait_for_the_organiser():
    played = event([Player(1, club="Elm"), Player(2, club="Oak")], "1 = 2", tiebreaks=["SB"])
    found = given(played, TrophyList("Teams"))
    assert [[own.club for own in tie] for tie in found.ties] == [["Elm", "Oak"]]
    assert found.given[0].winner is None
    assert winners(played, TrophyList("Teams", 2), ahead=["oak"]) == [
        ("Teams", 1, "Oak"),
        ("Teams", 2, "Elm"),
    ]


@pytest.mark.parametrize(
    ("first", "second", "are_alike"),
    [
        ("Oak Hill Elementary", "Oak Hill", True),
        ("Lincoln Elementary", "Lincoln Elementry", True),
        ("Riverside", "Riverisde School", True),
        ("Saint Mary's", "St Marys Primary", True),
        ("Lincoln Elementary", "Lincoln Middle", False),
        ("Riverside A", "Riverside B", False),
        ("PS 116", "PS 118", False),
    ],
)
def test_names_that_may_be_one_school_are_found(first, second, are_alike):
    assert bool(similar_names([first, second])) == are_alike


def test_a_team_event_gives_its_trophies_to_teams():
    assert winners(team_event(2, "1 1-3 2"), TrophyList("Overall")) == [("Overall", 1, 2)]


def test_the_losing_semi_finalists_of_a_knockout_are_tied_for_third():
    played = event(4, "1 1-0 4, 2 1-0 3", "1 0-1 2", system="knockout", total_rounds=None)
    *first_two, third = given(played, TrophyList("Overall", 3)).given
    assert [own.winner.player for own in first_two] == [2, 1]
    assert {own.player for own in third.candidates} == {3, 4}


@pytest.mark.parametrize(
    ("lists", "told"),
    [
        ([TrophyList("Overall", 0)], "from 1 to 500 places"),
        ([TrophyList("Overall", 300), TrophyList("girls", 300)], "limit is 500"),
        ([TrophyList("Best dressed")], "who may win"),
        ([TrophyList("Top", who="girls"), TrophyList("Top", who="boys")], "both called"),
        ([TrophyList("grades 5-2")], "wrong order"),
    ],
)
def test_a_faulty_list_is_refused(lists, told):
    with pytest.raises(InputError, match=told):
        given(event(2, "1 1-0 2"), *lists)
