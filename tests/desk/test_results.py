"""A match's score and the results of its boards, from different hands."""

import pytest

from tests.desk_events import Arbiter, stored
from tests.team_chart import team_event
from upfloat import InputError

MATCH = {"round": 1, "white": 1, "black": 3, "is_match": True}
BOARD = {"round": 1, "white": 11, "black": 31}


@pytest.fixture
def captain(folder):
    event = team_event(4, "1 * 3, 4 * 2", roster=4)
    return Arbiter(stored(folder, event.with_match_results(1, {1: ["*"] * 4, 4: ["1-0"] * 4})))


def recorded(captain):
    """The match's own result, its first board's, and what is in dispute."""
    held = captain.section.tournament.round(1)
    assert [game.result for game in held.games if game.white == 41] == ["1-0"]
    board = next(game.result for game in held.games if game.white == 11)
    disputed = [it.result for it in captain.section.disputes]
    return held.matches[0].forfeit or held.matches[0].score, board, disputed


@pytest.mark.parametrize(("given", "kept", "board"), [("0-4", (0, 4), "*"), ("-+", "-+", "-+")])
def test_a_board_that_contradicts_its_match_is_kept_as_a_dispute(captain, given, kept, board):
    captain("enter-result", **MATCH, result=given)
    assert "Both are kept" in captain("enter-result", **BOARD, result="1-0").notes[0]
    assert recorded(captain) == (kept, board, ["1-0"])
    assert "been cleared" in captain("correct-result", **BOARD, result="1-0").notes[0]
    assert recorded(captain) == (None, "1-0", [])


@pytest.mark.parametrize(("given", "kept", "board"), [("0-4", (0, 4), "*"), ("-+", "-+", "-+")])
def test_a_match_that_contradicts_its_boards_is_kept_as_a_dispute(captain, given, kept, board):
    captain("enter-result", **BOARD, result="1-0")
    assert "Both are kept" in captain("enter-result", **MATCH, result=given).notes[0]
    assert recorded(captain) == (None, "1-0", [given])
    assert "been cleared" in captain("correct-result", **MATCH, result=given).notes[0]
    assert recorded(captain) == (kept, board, [])


def test_the_arbiter_can_keep_what_came_first(captain):
    captain("enter-result", **BOARD, result="1-0")
    captain("enter-result", **MATCH, result="0-4")
    captain("correct-result", **MATCH, result="*")
    assert recorded(captain) == (None, "1-0", [])


def test_a_score_that_fits_its_boards_is_no_dispute(captain):
    captain("enter-result", **BOARD, result="1-0")
    assert not captain("enter-result", **MATCH, result="1-3").notes
    assert recorded(captain) == ((1, 3), "1-0", [])


@pytest.mark.parametrize("score", ["5-0", "won"])
def test_an_impossible_score_is_refused_and_is_no_dispute(captain, score):
    with pytest.raises(InputError, match=score):
        captain("enter-result", **MATCH, result=score)
    assert recorded(captain) == (None, "*", [])


def test_a_short_score_is_doubted_unless_the_boards_explain_it(captain):
    assert "adds up to only 3" in captain("enter-result", **MATCH, result="2.5-0.5").notes[0]
    captain("enter-result", **BOARD, result="--")
    assert not captain("correct-result", **MATCH, result="2-1").notes


def test_lineups_and_a_score_that_cannot_be_saved_together_are_not_saved_at_all(captain):
    before = captain.section
    lineups = {"white_players": (12, 11, 13, 14), "black_players": (31, 32, 33, 0)}
    with pytest.raises(InputError, match="boards add up to 1-0"):
        captain("set-lineups", round=1, white=1, black=3, **lineups, result="0-4")
    assert captain.section == before
