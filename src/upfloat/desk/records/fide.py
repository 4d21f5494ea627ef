"""FIDE mode, and the record of what was done under it."""

from typing import NamedTuple


class FideMode(NamedTuple):
    pass


class Incident(NamedTuple):
    pass
