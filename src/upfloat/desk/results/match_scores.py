"""Noticing the score of a match that is possible, but more likely a slip."""

from fractions import Fraction

from upfloat.messages import Message
from upfloat.model import Outcome, Result, TeamId, Tournament
from upfloat.model.points import PARTS, show_points
from upfloat.model.team.scores import Scorer

_USUAL_RESULTS = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)


def short_score_notes(event: Tournament, number: int, white: TeamId) -> tuple[str, ...]:
    """Return a warning if the match's score needs a board on which both sides lost.

    Boards whose results are known count as they ended, so they can explain a low total.
    """
    scorer = Scorer(event)
    tally = next(tally for tally in scorer.tallies(number) if tally.match.white == white)
    if not tally.match.score:
        return ()
    ended = [board for board in tally.boards if board[0].outcome is not Outcome.PENDING]
    least_per_game = min(sum(event.scoring.games_in_parts[result]) for result in _USUAL_RESULTS)
    expected = sum(side.points for board in ended for side in board)
    expected += (scorer.rules.boards - len(ended)) * least_per_game
    if sum(tally.game_points) >= expected:
        return ()
    total, usual = sum(tally.match.score, Fraction(0)), Fraction(expected, PARTS)
    return (
        Message(
            "match-score-low",
            "This score adds up to only {total}, and {expected} would be usual. "
            "It is right only if both teams lost or left empty the same board.",
            total=show_points(total),
            expected=show_points(usual),
        ),
    )
