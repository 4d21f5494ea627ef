"""What the hall is shown, and the results that it reports."""

from typing import NamedTuple


class Hall(NamedTuple):
    pass


class Claim(NamedTuple):
    pass
