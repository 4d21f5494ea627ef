"""What a team's players score when the other team, or one of its players, does not come."""

import pytest

from tests.team_chart import team_event
from upfloat import InputError, Outcome, Scoring, board_standings, standings

UNPLAYED = team_event(4, "1 * 3, 4 * 2", roster=5).with_match_results(1, {4: ["1/2-1/2"] * 4})


@pytest.mark.parametrize("given", [(), (1,), (3,), (1, 3)])
def test_a_forfeited_match_scores_alike_whichever_lineups_were_given(given):
    event = UNPLAYED
    for team in given:
        event = event.with_lineup(1, team)
    event = event.with_match_results(1, {1: "+-"})
    points = {row.player.id: row.points for row in standings(event, individual=True)}
    assert [points[player] for player in (11, 12, 13, 14, 15, 31)] == [1, 1, 1, 1, 0, 0]
    winners = [(row.board, row.player.id) for row in board_standings(event) if row.rank == 1]
    assert winners == [(1, 11), (2, 12), (3, 13), (4, 14)]


def test_a_win_against_an_empty_board_is_a_win_by_forfeit():
    event = UNPLAYED.replace(scoring=Scoring(full_point_bye="0.5"))
    event = event.with_lineup(1, 1).with_lineup(1, 3, [31, 32, 33, None])
    [first_round] = standings(event, individual=True).card(14)
    assert (first_round.outcome, first_round.points) == (Outcome.FORFEIT_WIN, 1)


@pytest.mark.parametrize(
    ("scoring", "possible", "impossible"),
    [(Scoring(), "2.5-0.5", "2.7-1.3"), (Scoring(3, 1, 0), "10-1", "11-0")],
)
def test_a_score_that_the_boards_cannot_add_up_to_is_refused(scoring, possible, impossible):
    event = UNPLAYED.replace(scoring=scoring)
    assert event.with_match_results(1, {1: possible}).round(1).matches[0].score
    with pytest.raises(InputError, match="impossible on 4 boards"):
        event.with_match_results(1, {1: impossible})
