"""Which ratings, titles and games count for rating changes and norms."""

from fractions import Fraction
from itertools import combinations

import pytest

import upfloat
from tests.ranking.test_norms import SEVEN, bid, check, failed
from tests.wall_chart import event
from upfloat import (
    Details,
    Game,
    InputError,
    LateCorrection,
    Player,
    RatedAs,
    RatingPeriod,
    Round,
    Tournament,
    rating_changes,
    title_norms,
)
from upfloat.formats.trf.rating_check import problems
from upfloat.reports.norm_certificates import certificates_report
from upfloat.reports.norms import player_norms_report
from upfloat.reports.ratings import player_ratings_report


def with_opponents(tournament, change):
    own, *opponents = tournament.players
    return tournament.replace(players=[own, *map(change, opponents)])


def changes(tournament, **options):
    return [row.change for row in rating_changes(tournament, **options).changes]


def kinds(tournament):
    return [problem.kind for problem in problems(tournament)]


def timed(time_control, *ratings, **details):
    """Return one round, in which 1 beats 2 and 3 beats 4."""
    players = [Player(number, "", rating, k=20) for number, rating in enumerate(ratings, 1)]
    details = Details(time_control=time_control, **details)
    return event(players, "1 1-0 2, 3 1-0 4", details=details)


def test_an_estimate_is_no_rating_and_a_known_k_is_used():
    players = [
        Player(1, "Ana", 1800, k=40),
        Player(2, "Bo", 1700, fide_rating=0),
        Player(3, "Cy", 2100, fide_rating=1800),
    ]
    ana, bo, cy = rating_changes(event(players, "1 1-0 2", "3 1-0 1")).changes
    assert (len(ana.games), ana.k, ana.k_estimated, ana.change) == (1, 40, False, -20)
    assert (bo.rating, bo.change, cy.rating, cy.change) == (None, None, 1800, 10)


def test_an_estimated_opponent_counts_as_unrated_for_a_norm():
    drawn = bid("=" * 9, 2600)
    guessed = with_opponents(drawn, lambda met: met._replace(fide_rating=0) if met.id == 2 else met)
    assert check(drawn).achieved
    assert (check(guessed).value("average"), check(guessed).achieved) == (2556, False)


def test_each_game_is_rated_in_its_own_period():
    players = [
        Player(1, "Ana", 2000, k=40, periods=(RatingPeriod(2, 2100, 20),)),
        Player(2, "Bo", 2000),
        Player(3, "Cy", 1900, periods=(RatingPeriod(2, 2100),)),
    ]
    long = event(players, "1 1-0 2", "1 1-0 3")
    ratings = rating_changes(long, player=1)
    [row] = ratings.changes
    assert [(game.own_rating, game.change) for game in row.games] == [(2000, 20), (2100, 10)]
    report = player_ratings_report(long, ratings, row)
    assert [cells[-1] for cells in report.tables[0].rows] == [None, None]  # no 400-point rule


def test_a_newcomers_games_of_several_periods_are_pooled():
    players = [Player(1, "New"), *(Player(number, "", 1800) for number in range(2, 7))]
    players[5] = players[5]._replace(periods=(RatingPeriod(4, 1800, 20),))
    long = event(players, *(f"1 = {number}" for number in range(2, 7)))
    assert rating_changes(long).changes[0].new_rating == 1800


@pytest.mark.parametrize(("first", "later", "average"), [(2600, 2550, 2556), (2550, 2610, 2603)])
def test_a_norm_takes_the_ratings_at_the_time_of_each_game(first, later, average):
    periods = (RatingPeriod(2, later, title="GM"),)
    long = with_opponents(bid("=" * 9, first), lambda met: met._replace(periods=periods))
    assert (check(long).value("average"), check(long).achieved) == (average, average >= 2600)
    games = player_norms_report(long, title_norms(long), 1).tables[0].rows
    assert [cells[5] for cells in games] == [first, *[later] * 8]


def test_a_norm_takes_the_titles_at_the_time_of_each_game():
    def promoted(first_round):
        periods = (RatingPeriod(first_round, 2380, title="GM"),)
        masters = bid(SEVEN, titles=["IM"] * 9)
        return with_opponents(masters, lambda met: met._replace(periods=periods))

    assert failed(check(promoted(8))) == ["key_titles"]
    assert check(promoted(7)).achieved
    certificate = certificates_report(promoted(7), title_norms(promoted(7))).tables[2]
    assert [cells[4] for cells in certificate.rows] == ["IM"] * 6 + ["GM"] * 3


def test_both_of_a_womans_titles_count():
    candidate = bid(SEVEN, 2100, ["FM"] * 3 + ["CM"] * 6, own={"sex": "w"})
    assert failed(check(candidate, "WIM")) == ["titled", "key_titles"]
    second = {"FM": "WIM", "CM": "WFM"}
    both = with_opponents(candidate, lambda met: met._replace(second_title=second[met.title]))
    assert check(both, "WIM").achieved


def test_a_second_title_is_not_offered_again_and_shows_that_she_is_a_woman():
    norms = title_norms(bid(SEVEN, own={"title": "FM", "second_title": "WIM"}))
    assert [norm.title for norm in norms.checks if norm.player == 1] == ["GM", "IM", "WGM"]


def round_robin(grandmasters, forfeits=0):
    """Return 12 players. The first draws five games, and wins the other six."""
    players = [Player(1, "Own", 2480, "IM", "IRL")]
    for number in range(2, 13):
        title, rating = ("GM", 2520) if number < 2 + grandmasters else ("IM", 2450)
        players.append(Player(number, "", rating, title, ("GER", "FRA", "ESP")[number % 3]))
    results = {
        number: "1/2-1/2" if number < 7 else "+-" if number > 12 - forfeits else "1-0"
        for number in range(2, 13)
    }
    rounds = [[] for _number in range(11)]
    for white, black in combinations(range(1, 13), 2):
        number = (2 * white if black == 12 else white + black) % 11
        rounds[number].append(Game(white, black, results[black] if white == 1 else "1/2-1/2"))
    return Tournament(players, map(Round, rounds), system="round-robin")


@pytest.mark.parametrize("forfeits", [0, 2])
def test_a_round_robins_whole_field_must_allow_the_norm(forfeits):
    thin = round_robin(3, forfeits)
    assert "field_key_titles" in failed(check(thin))
    verdict = " ".join(player_norms_report(thin, title_norms(thin), 1).footer).replace("   ", " ")
    assert "opponents with GM in the whole round robin 3 (at least 4)" in verdict
    assert check(round_robin(4, forfeits)).achieved


def test_a_game_against_a_player_of_no_federation_does_not_count():
    federations = ["GER"] * 5 + ["AUT"] * 3 + ["NON"]
    norm = check(bid(SEVEN, federations=federations, own={"federation": "GER"}))
    assert (norm.value("games"), norm.value("federations"), bool(norm)) == (8, 1, False)


def test_a_world_cup_norm_of_eight_games_counts_as_nine():
    assert check(bid("=" * 8, 2600), championship="world-cup").counts_as == 9


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"details": Details(time_control="60 min + 30 s")}, "gives 90 minutes"),
        ({"details": Details(time_control="3 min + 2 s")}, "gives 5 minutes"),
        ({"details": Details(other_records=("222 W9000-B7200",))}, "unequal times"),
        ({"details": Details(time_control="20/120, 60")}, "at least 30"),
        ({"details": Details(round_dates=("2026-03-01",) * 3)}, "One day has 3 rounds"),
        ({"details": Details(start_date="2026-03-01", end_date="2026-03-04")}, "has 3 rounds"),
        ({"details": Details(time_control="200 min", round_dates=("2026-03-01",) * 2)}, "hours"),
        ({"rated_as": RatedAs("rapid")}, "rapid event"),
        ({"rated_as": RatedAs(is_chess960=True)}, "Chess960"),
    ],
)
def test_no_certificate_is_made_where_the_time_control_or_schedule_rules_it_out(settings, reason):
    barred = bid(SEVEN, **settings)
    norms = title_norms(barred)
    assert (norms.checks, norms.is_possible, certificates_report(barred, norms).tables) == (
        (),
        False,
        [],
    )
    assert reason in norms.notes[1]


@pytest.mark.parametrize(
    ("text", "rate"),
    [("Rapid 15 min + 10 sec", "rapid"), ("Blitz", "blitz"), ("Rapid, 25 min, delay 5", "rapid")],
)
def test_a_time_control_that_names_a_fast_rate_gives_that_rate_and_no_norm(text, rate):
    fast = bid(SEVEN, details=Details(time_control=text))
    assert (rating_changes(fast).rate, title_norms(fast).is_possible) == (rate, False)


def test_two_hours_and_two_rounds_a_day_are_enough_for_a_norm():
    details = Details(start_date="2026-03-01", end_date="2026-03-05", time_control="90+30")
    assert check(bid(SEVEN, details=details)).achieved


@pytest.mark.parametrize(
    ("time_control", "ratings", "expected"),
    [
        ("90+30", (2400, 2400, 2399, 2399), [10, -10, 10, -10]),
        ("60+30", (2399, 2400, 2399, 2399), [0, 0, 10, -10]),
        ("60 min", (1799, 1800, 1799, 1799), [0, 0, 10, -10]),
        ("1 min + 1 s", (1500, 1500, 1500, 1500), [0, 0, 0, 0]),
    ],
)
def test_games_that_are_too_fast_for_their_players_are_left_out(time_control, ratings, expected):
    assert changes(timed(time_control, *ratings)) == expected


def test_the_rate_of_play_follows_the_time_control():
    blitz = timed("3 min + 2 s", 2700, 2200, 1500, 1500)
    assert (rating_changes(blitz).rate, changes(blitz)[0]) == ("blitz", Fraction("1.6"))
    as_standard = rating_changes(blitz, rate="standard")
    assert as_standard.changes[0].k_estimated
    assert "FIDE will not rate the event as standard." in as_standard.notes[-1]


@pytest.mark.parametrize(
    ("time_control", "most"), [("90 min", 4), ("90+30", 3), ("15+10", 15), ("3+2", 30)]
)
def test_too_much_play_in_a_day_draws_a_warning(time_control, most):
    def day_of(rounds):
        one_day = timed(time_control, *[1500] * 4, round_dates=("2026-03-01",) * rounds)
        return one_day.replace(total_rounds=rounds)

    assert "long-day" not in kinds(day_of(most))
    assert "long-day" in kinds(day_of(most + 1))
    assert f"One day has {most + 1} rounds" in rating_changes(day_of(most + 1)).notes[-1]


def test_a_match_with_an_unrated_player_is_not_rated():
    match = event([Player(1, "", 1900), Player(2)], *["1 = 2"] * 6)
    assert rating_changes(match).changes[1].new_rating is None
    assert "unrated-match" in kinds(match)


def test_the_games_of_a_match_are_not_rated_once_it_is_won():
    players = [Player(1, "", 1900), Player(2, "", 1900)]
    match = event(players, "1 1-0 2", "2 0-1 1", "1 = 2", "2 1-0 1", total_rounds=4)
    assert changes(match) == [20, -20]
    assert "match-won" in kinds(match)
    assert changes(match.replace(total_rounds=5)) == [10, -10]


def test_json_keeps_all_that_ratings_depend_on():
    periods = (RatingPeriod(2, 2100, 20, "FM", "WIM"),)
    players = [Player(1, "Ana", 1900, "FM", fide_rating=0), Player(2, "Bo", 2000, periods=periods)]
    correction = LateCorrection(1, (Game(1, 2, upfloat.Result("1-0")),), (Game(2, 1),))
    whole = event(players, "1 1-0 2", rated_as=RatedAs("rapid", True, (correction,)))
    assert upfloat.loads(upfloat.dumps(whole, "json")) == whole


@pytest.mark.parametrize(
    ("player", "more", "problem"),
    [
        ({"k": 0}, {}, r"players\[0\].k: The value is 0"),
        ({"periods": [{"rating": 1500}]}, {}, "'first_round' is missing"),
        ({"periods": [{"first_round": 3}, {"first_round": 2}]}, {}, "later periods in order"),
        ({}, {"rated_as": {"rate": "bullet"}}, "rated_as.rate: .* 'bullet'"),
    ],
)
def test_bad_official_data_is_refused_with_its_place(player, more, problem):
    with pytest.raises(InputError, match=problem):
        upfloat.from_dict({"players": [{"name": "Ana", **player}], **more})


def test_a_year_of_birth_as_fides_list_gives_it_draws_no_warning():
    born = event([Player(1, "Berg, Ida", birth="1999"), Player(2, "Lee, Ann", birth="2001/00/00")])
    assert [problem for problem in problems(born) if problem.field == "birth"] == []
