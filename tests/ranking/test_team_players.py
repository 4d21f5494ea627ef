"""The players of a team event, and the teams of an individual one."""

import pytest

import upfloat
from tests.ranking.charts import mixed, places
from tests.ranking.test_teams import by_board, five
from upfloat import InputError, Team, board_standings, club_standings, standings


def league(**settings):
    """In round 2, team 1 rests its second player. Team 1 is rated 2000, and the others 1800."""
    event = by_board(3, "1 1=+0 2, 3 U", "3 **** 1, 2 U", **settings)
    event = event.with_lineup(2, 1, [11, 13, 14, 15])
    event = event.with_match_results(2, {3: ["1/2-1/2", "0-1", "1-0", "0-1"]})
    return event.replace(
        players=[it._replace(rating=2000 if it.id < 20 else 1800) for it in event.players]
    )


def on_board(rows, board):
    return [(it.rank, it.player.id, it.points, it.games) for it in rows if it.board == board]


def test_the_players_are_ranked_by_their_own_games():
    table = standings(league(), individual=True)
    assert (table.primary, table.tiebreaks, table.team_scores) == ("", ("TPR", "WON"), {})
    assert [(row.player.id, row.points) for row in table[:2]] == [(13, 2), (11, 1.5)]
    with pytest.raises(InputError, match="is for teams"):
        standings(league(), "EDE", individual=True)


def test_a_player_belongs_to_the_top_one_of_the_boards_sat_at_most():
    rows = board_standings(league())
    assert on_board(rows, 1) == [(1, 11, 1.5, 2), (2, 31, 0.5, 1), (3, 21, 0, 1)]
    assert on_board(rows, 2) == [(1, 13, 2, 1), (2, 22, 0.5, 1), (3, 12, 0.5, 1), (4, 32, 0, 1)]
    assert (rows[0].team.name, rows[0].performance) == ("Team 1", 1800 + 193)
    assert on_board(board_standings(league(), after=1), 3)[0] == (1, 13, 1, 0)


def test_the_matches_of_a_team_that_leaves_a_round_robin_early_count_for_no_player():
    rounds = "1 1111 4, 2 1=== 3", "3 ++++ 4, 1 ==== 2", "2 ++++ 4, 3 ==== 1"
    event = by_board(4, *rounds, system="team-round-robin", total_rounds=3)
    event = event.replace(teams=[*event.teams[:3], event.teams[3]._replace(last_round=1)])
    assert on_board(board_standings(event), 1) == [
        (1, 21, 1.5, 2),
        (2, 11, 1, 2),
        (3, 31, 0.5, 2),
        (4, 41, 0, 0),
    ]
    table = standings(event, "WON BH FB SB PS DE KS AOB", individual=True)
    assert (table[0].player.id, table[0].points) == (21, 1.5)
    assert [played.annulled for played in table.card(11)] == [True, False, False]
    assert "standings-annulled" in [note.code for note in table.notes]
    [overall] = upfloat.grand_prix(
        [event], upfloat.GrandPrixRules(points="score"), by_id=True
    ).tables
    results = {row.player.id: (row.total, row.results[0].wins) for row in overall.rows}
    assert (results[21], results[11]) == ((1.5, 1), (1, 0))


def test_at_an_olympiad_the_board_is_the_place_on_the_roster():
    rows = board_standings(league(system="olympiad"))
    assert on_board(rows, 5) == [(1, 15, 1, 1)]


def test_by_performance_with_a_least_number_of_games():
    assert [it[:2] for it in on_board(board_standings(league(), "performance"), 1)] == [
        (1, 31),
        (2, 11),
        (3, 21),
    ]
    rows = board_standings(league(), "performance", min_games=2)
    assert [it[:2] for it in on_board(rows, 1)] == [(1, 11), (None, 31), (None, 21)]


def test_a_performance_needs_the_ratings_of_all_opponents():
    event = by_board(2, "1 1=00 2")
    assert [it[:2] for it in on_board(board_standings(event), 2)] == [(1, 12), (1, 22)]
    assert {row.performance for row in board_standings(event)} == {None}
    assert board_standings(event, "performance", unrated=1400)[0].performance == 2200
    with pytest.raises(InputError, match="Give unrated players a rating"):
        board_standings(event, "performance")


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        (lambda: board_standings(five()), "Only match scores"),
        (lambda: standings(five(), individual=True), "Only match scores"),
        (lambda: board_standings(mixed()), "only for team events"),
        (lambda: board_standings(league(), "rating"), "points or performance"),
        (lambda: board_standings(league(), min_games=-1), "minimum number of games"),
        (lambda: club_standings(mixed(), 2), "No player has a team or a club"),
        (lambda: club_standings(schools(), 0), "whole number of 1 or more"),
        (lambda: club_standings(five(), 2, standings(five())), "rank the teams already"),
    ],
)
def test_what_cannot_be_ranked_is_refused(call, problem):
    with pytest.raises(InputError, match=problem):
        call()


def test_matches_without_boards_are_said_to_be_left_out():
    event = by_board(4, "1 1=00 2")
    event = event.replace(rounds=[*event.rounds, five().rounds[2].replace(team_byes=())])
    assert standings(event, individual=True).notes == (
        "1 match is left out, because it has a score but no results for its boards.",
    )


def schools():
    """Ann 3 and Ed 1; Bo 2, Cy 1.5 and Di 1."""
    event, clubs = mixed(), ("Hill", "Écoles", "ecoles ", "ECOLES", "Hill")
    players = [it._replace(club=club) for it, club in zip(event.players, clubs, strict=True)]
    return event.replace(players=players)


def test_a_school_has_the_points_of_its_best_players():
    def table(best):
        return [
            (row.rank, row.name, row.points, [it.player.id for it in row.players])
            for row in club_standings(schools(), best)
        ]

    assert table(2) == [(1, "Hill", 4, ["Ann", "Ed"]), (2, "Écoles", 3.5, ["Bo", "Cy"])]
    assert table(3) == [(1, "Écoles", 4.5, ["Bo", "Cy", "Di"]), (2, "Hill", 4, ["Ann", "Ed"])]


def test_teams_come_before_clubs_and_ties_go_by_the_sums_of_the_tiebreaks():
    event = schools().replace(teams=[Team(1, "B", ("Bo", "Di")), Team(2, "A", ("Ann",))])
    rows = club_standings(event, 2, standings(event, "DE,SB"))
    assert [row[:4] for row in rows] == [(1, "A", 3, (None, 5)), (2, "B", 3, (None, 3.75))]
    assert places(standings(event)).startswith("1.Ann")


def test_prizes_go_to_the_teams_unless_the_ranking_is_of_the_players():
    event = league(total_rounds=2)
    assert [it.player for it in upfloat.award_prizes(event, [100]).awards] == [1]
    ranking = standings(event, individual=True)
    assert [it.player for it in upfloat.award_prizes(event, [100], ranking=ranking).awards] == [13]
    with pytest.raises(InputError, match="no result for 1 match, from round 1 on"):
        upfloat.award_prizes(by_board(2, "1 111* 2", total_rounds=1), [100])


def test_ratings_are_of_the_players_games():
    changes = {it.player: it for it in upfloat.rating_changes(league(), k=20).changes}
    assert [len(changes[player].games) for player in (11, 12, 25)] == [2, 1, 0]


def test_for_norms_a_team_round_robin_is_not_one_of_the_players():
    event = upfloat.simulate(10, None, 1, system="team-round-robin")
    notes = " ".join(upfloat.title_norms(event.replace(total_rounds=None)).notes)
    assert "round robin" not in notes
    assert upfloat.award_prizes(event.replace(total_rounds=None), [10]).provisional is False


def test_blank_boards_of_a_match_that_has_its_score_are_not_awaited():
    event = by_board(3, "1 1=+0 2, 3 U", "3 **** 1, 2 U")
    latest = event.round(2)
    scored = latest.replace(matches=[latest.matches[0]._replace(score=(3, 1))])
    table = standings(event.replace(rounds=[event.round(1), scored]), individual=True)
    assert (table.open_games, table[0].points) == ((), 1)
    assert "matches-without-boards" in [note.code for note in table.notes]
