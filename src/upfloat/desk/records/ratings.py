"""Where ratings come from."""

from typing import NamedTuple


class RatingRules(NamedTuple):
    pass


class Ratings(NamedTuple):
    pass
