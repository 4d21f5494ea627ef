from fractions import Fraction

import pytest

from tests.wall_chart import event
from upfloat import (
    Details,
    Game,
    InputError,
    Player,
    Result,
    Round,
    Scoring,
    rating_changes,
    simulate,
    standings,
)
from upfloat.model.dates import as_date
from upfloat.ranking.elo import expected_hundredths, performance, rating_difference


def career(own, games, **fields):
    """Player 1 meets one opponent a round. `games` holds ratings and results."""
    players = [Player(1, "Own", own, **fields)]
    players += [Player(n, f"Opponent {n}", rating) for n, (rating, _) in enumerate(games, 2)]
    rounds = [f"1 {result} {n}" for n, (_, result) in enumerate(games, 2)]
    return event(players, *rounds, total_rounds=None)


def first(tournament, **options):
    return rating_changes(tournament, **options).changes[0]


@pytest.mark.parametrize(
    ("difference", "expected"), [(0, 50), (3, 50), (4, 51), (400, 92), (735, 99), (736, 100)]
)
def test_expected_scores(difference, expected):
    assert expected_hundredths(difference) == expected
    assert expected_hundredths(-difference) == 100 - expected


def test_the_two_tables_are_inverse():
    assert all(expected_hundredths(rating_difference(p)) == p for p in range(101))


def test_a_percentage_is_rounded_before_it_is_mirrored():
    assert [performance([2000] * 4, halves) - 2000 for halves in (0, 3, 5, 8)] == [
        -800,
        -87,
        95,
        800,
    ]


EXAMPLE = career(2000, [(2100, "1-0"), (1500, "="), (2010, "0-1")])


def test_a_change_game_by_game():
    row = first(EXAMPLE, k=20)
    assert [(game.difference, game.expected * 100) for game in row.games] == [
        (-100, 36),
        (400, 92),
        (-10, 49),
    ]
    assert (row.change, row.new_rating, row.k_estimated) == (Fraction("-5.4"), 1995, False)


def test_the_point_system_makes_no_difference():
    assert first(EXAMPLE.replace(scoring=Scoring(3, 1))) == first(EXAMPLE)


@pytest.mark.parametrize(("result", "new"), [("1-0", 2003), ("0-1", 1997)])
def test_a_half_is_rounded_away_from_zero(result, new):
    assert first(career(2000, [(2000, result)]), k=5).new_rating == new


def test_only_finished_games_against_the_rated_count():
    games = [(2000, "+-"), (2000, "-+"), (None, "1-0"), (0, "1-0"), (2000, "?"), (2000, "1/2-0")]
    played = career(2000, games)
    friendly = Round([Game(1, 2, Result.WHITE_WINS, rated=False)])
    ratings = rating_changes(played.replace(rounds=[*played.rounds, friendly]))
    assert [(game.round, game.score) for game in ratings.changes[0].games] == [(6, 0.5)]
    assert ratings.changes[-1].change == -10
    assert "1 game has no result, in round 5." in ratings.notes[-1]


@pytest.mark.parametrize(
    ("own", "options", "differences"),
    [
        (2650, {}, [450, 550]),
        (2649, {}, [400, 400]),
        (2650, {"date": "2025-10-01"}, [450, 550]),
        (2650, {"date": "2025-09-30"}, [400, 400]),
        (2650, {"date": "2024-03-01"}, [400, 400]),
        (2650, {"date": "2024-02-29"}, [450, 400]),
        (1600, {"date": "2023-01-01"}, [-400, -400]),
        (2650, {"date": "2010-01-01"}, [400, 400]),
        (2650, {"rate": "rapid"}, [400, 400]),
        (2700, {"rate": "blitz"}, [400]),
        (2700, {"rate": "blitz", "date": "2024-11-30"}, [400, 400]),
        (1500, {"rate": "blitz"}, [-400, -400]),
    ],
)
def test_the_400_point_rule_by_edition(own, options, differences):
    row = first(career(own, [(2200, "1-0"), (2100, "1-0")]), **options)
    assert [game.difference for game in row.games] == differences


def test_the_two_sides_of_a_game_may_use_different_differences():
    rows = rating_changes(career(2700, [(2100, "=")])).changes
    assert [row.games[0].difference for row in rows] == [600, -400]


def test_the_edition_follows_the_start_of_the_event():
    old = career(2700, [(2100, "=")]).replace(details=Details(start_date="24/09/2024"))
    assert first(old).games[0].difference == 400


@pytest.mark.parametrize(
    ("rating", "fields", "k"),
    [
        (2400, {"birth": "2012"}, 10),
        (2350, {"title": "IM"}, 10),
        (2299, {"birth": "2008/01/01"}, 40),
        (2299, {"birth": "31.12.2007"}, 20),
        (2300, {"birth": "2012"}, 20),
        (2250, {"birth": "2012", "title": "FM"}, 20),
        (1500, {}, 20),
    ],
)
def test_k_is_estimated(rating, fields, k):
    ratings = rating_changes(career(rating, [(2000, "=")], **fields), date="2026-06-01")
    assert (ratings.changes[0].k, ratings.changes[0].k_estimated) == (k, True)
    assert any("K is estimated" in note for note in ratings.notes)


def test_k_may_be_given_for_some_players():
    rows = rating_changes(EXAMPLE, k={2: 40}).changes
    assert [(row.k, row.k_estimated) for row in rows[:2]] == [(20, True), (40, False)]


@pytest.mark.parametrize(("games", "k"), [(17, 40), (18, 38)])
def test_k_times_games_is_at_most_700(games, k):
    assert first(career(2000, [(2000, "=")] * games), k=40).k == k


@pytest.mark.parametrize(
    ("games", "initial"),
    [
        ([(1901, "1-0")] * 3 + [(1902, "0-1")] * 2, 1922),  # a real first rating: a total of 9507
        ([(1900, "1-0")] * 4, None),
        ([(2400, "0-1")] * 9, None),
        ([(2400, "1-0")] * 9, 2200),
        ([(1400, "0-1")] * 8 + [(1400, "=")], None),
    ],
)
def test_initial_ratings(games, initial):
    row = first(career(None, games))
    assert (row.new_rating, row.change) == (initial, None)
    assert row.remark.startswith("initial rating" if initial else "no rating")


def test_no_initial_rating_is_given_under_older_rules():
    assert first(career(None, [(1900, "=")] * 5), date="2023-01-01").new_rating is None


@pytest.mark.parametrize("seed", range(10))
def test_with_one_k_the_changes_cancel_and_the_performance_is_tpr(seed):
    played = simulate(40, 7, seed)
    rows = rating_changes(played, k=20, date="2025-01-01").changes
    assert sum(row.change for row in rows) == 0
    assert all(row.change == sum(game.change for game in row.games) for row in rows)
    tpr = {row.player.id: row.values[0] for row in standings(played, ["TPR"])}
    assert all(row.performance == tpr[row.player] for row in rows if row.games)


@pytest.mark.parametrize(
    "options",
    [{"k": 0}, {"k": "20"}, {"k": {99: 20}}, {"rate": "bullet"}, {"date": "1/3/2026"}],
    ids=str,
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        rating_changes(EXAMPLE, **options)


@pytest.mark.parametrize(
    ("text", "year", "month"),
    [
        ("28. 07. 2005", 2005, (2005, 7)),
        ("2008-02-01", 2008, (2008, 2)),
        ("20080201", 2008, (2008, 2)),
        ("May 10, 2020", 2020, (2020, 5)),
        ("09/24/2010", 2010, (2010, 9)),
        ("2013/00/00", 2013, None),
        ("10.09.13", None, None),
        ("", None, None),
    ],
)
def test_dates_as_files_give_them(text, year, month):
    assert (as_date(text).year, as_date(text).month) == (year, month)
