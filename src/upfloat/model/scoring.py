"""What each kind of round is worth. The pairing-allocated bye is by default a win (C.04.1 3)."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, cached_property

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model.frozen import Frozen
from upfloat.model.points import PointsLike, in_parts, to_points
from upfloat.model.round import ByeKind, Outcome, Result


@cache
def _score_name(key: str) -> Message:
    return Message("name-score-for", "The score for {key!r}", key=key)


class Scoring(Frozen):
    """A point system. A value that is left out follows the win, the draw or zero.

    `black_win`, `black_draw` and `black_loss` are for events that score Black differently.
    """

    win: Fraction
    draw: Fraction
    loss: Fraction
    pairing_allocated_bye: Fraction
    full_point_bye: Fraction
    half_point_bye: Fraction
    zero_point_bye: Fraction
    forfeit_win: Fraction
    forfeit_loss: Fraction
    adjourned: Fraction
    black_win: Fraction
    black_draw: Fraction
    black_loss: Fraction

    def __init__(
        self,
        win: PointsLike = 1,
        draw: PointsLike = "0.5",
        loss: PointsLike = 0,
        *,
        pairing_allocated_bye: PointsLike | None = None,
        full_point_bye: PointsLike | None = None,
        half_point_bye: PointsLike | None = None,
        zero_point_bye: PointsLike = 0,
        forfeit_win: PointsLike | None = None,
        forfeit_loss: PointsLike = 0,
        adjourned: PointsLike | None = None,
        black_win: PointsLike | None = None,
        black_draw: PointsLike | None = None,
        black_loss: PointsLike | None = None,
    ) -> None:
        def either(given: PointsLike | None, default: PointsLike) -> PointsLike:
            return default if given is None else given

        values = {
            "win": win,
            "draw": draw,
            "loss": loss,
            "pairing_allocated_bye": either(pairing_allocated_bye, win),
            "full_point_bye": either(full_point_bye, win),
            "half_point_bye": either(half_point_bye, draw),
            "zero_point_bye": zero_point_bye,
            "forfeit_win": either(forfeit_win, win),
            "forfeit_loss": forfeit_loss,
            "adjourned": either(adjourned, draw),
            "black_win": either(black_win, win),
            "black_draw": either(black_draw, draw),
            "black_loss": either(black_loss, loss),
        }
        self._set(**{name: to_points(value, _score_name(name)) for name, value in values.items()})
        if self.win <= self.loss:
            raise InputError(
                Message(
                    "win-not-above-loss",
                    "A win scores {win} and a loss {loss}. Make a win worth more than a loss.",
                    win=self.win,
                    loss=self.loss,
                )
            )

    def of_game(self, result: Result) -> tuple[Fraction, Fraction]:
        """Return White's points and Black's. A game without a result has scored nothing yet."""
        alike = {
            Outcome.FORFEIT_WIN: self.forfeit_win,
            Outcome.FORFEIT_LOSS: self.forfeit_loss,
            Outcome.ADJOURNED: self.adjourned,
            Outcome.PENDING: Fraction(0),
        }
        as_white = {Outcome.WIN: self.win, Outcome.DRAW: self.draw, Outcome.LOSS: self.loss}
        as_black = {
            Outcome.WIN: self.black_win,
            Outcome.DRAW: self.black_draw,
            Outcome.LOSS: self.black_loss,
        }
        white, black = result.outcomes
        return (alike | as_white)[white], (alike | as_black)[black]

    def of_bye(self, kind: ByeKind) -> Fraction:
        """Return the points for a kind of bye."""
        return {
            ByeKind.PAIRING_ALLOCATED: self.pairing_allocated_bye,
            ByeKind.FULL_POINT: self.full_point_bye,
            ByeKind.HALF_POINT: self.half_point_bye,
            ByeKind.ZERO_POINT: self.zero_point_bye,
        }[kind]

    @cached_property
    def games_in_parts(self) -> Mapping[Result, tuple[int, int]]:
        """White's and Black's points for each result, in `PARTS`."""
        points = {result: self.of_game(result) for result in Result}
        return {result: (in_parts(both[0]), in_parts(both[1])) for result, both in points.items()}

    @cached_property
    def byes_in_parts(self) -> Mapping[ByeKind, int]:
        """The points for each kind of bye, in `PARTS`."""
        return {kind: in_parts(self.of_bye(kind)) for kind in ByeKind}
