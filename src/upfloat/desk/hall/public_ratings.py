"""Performance and rating change for the public cards."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from upfloat.desk.event import Section
from upfloat.desk.rating import official
from upfloat.model import PlayerId
from upfloat.ranking.ratings import RatingCalculator


class PublicRating(NamedTuple):
    """What the event has done to one player's rating so far. What does not apply is None."""

    performance: int | None
    change: Fraction | None


class PublicRatings:
    """Gives the desk's own figures, and keeps to itself the details that they are made from."""

    def __init__(self, section: Section) -> None:
        self._section = section

    @cached_property
    def _calculator(self) -> RatingCalculator:
        return RatingCalculator(official.with_official_data(self._section))

    def prepare(self) -> None:
        """Work out what all the players share, so that each one's figures are quick."""
        self._calculator  # noqa: B018

    def of(self, player: PlayerId) -> PublicRating:
        """Return a player's figures."""
        row = self._calculator.change_of(player)
        return PublicRating(row.performance, row.change)

    def basis(self) -> object:
        """Return all that the figures depend on beside the public tournament. Never show it."""
        section, event = self._section, self._section.tournament
        players = [
            (player.birth, player.second_title, player.fide_rating, player.k, player.periods)
            for player in event.players
        ]
        records = {player: (own.fide, own.later) for player, own in section.ratings.items()}
        rules = section.rating_rules.rate, section.reporting.is_chess960, section.late_corrections
        return players, records, rules, event.details, event.rated_as

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PublicRatings) and self.basis() == other.basis()

    __hash__ = None  # type: ignore[assignment]
