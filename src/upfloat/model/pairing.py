"""The answer to "who plays whom?"."""

from typing import NamedTuple

from upfloat.model.player import PlayerId
from upfloat.model.round import Bye, Colour, Game


class Board(NamedTuple):
    """One board of a pairing: its number, and the ids of White and Black."""

    number: int
    white: PlayerId
    black: PlayerId


class Pins(NamedTuple):
    """What is settled before a Swiss round is paired. The system still gives the colours."""

    pairs: tuple[tuple[PlayerId, PlayerId], ...] = ()
    bye: PlayerId | None = None


NO_PINS = Pins()


class Pairing(NamedTuple):
    """The pairing of one round. Players are given by their ids."""

    system: str
    """The system's name with its edition, such as "dutch-2026"."""
    round: int
    boards: tuple[Board, ...]
    bye: PlayerId | None
    """Who has the pairing-allocated bye."""
    initial_colour: Colour | None = None
    """The colour drawn by lot before round 1, as given, inferred or assumed."""
    notes: tuple[str, ...] = ()
    """What was assumed in order to pair."""
    idle: tuple[tuple[PlayerId, str], ...] = ()
    """Others whom the system leaves without a game, each with the reason."""
    forfeits: tuple[Game, ...] = ()
    """Games of a fixed schedule that are lost in advance, since a player has withdrawn."""
    byes: tuple[Bye, ...] = ()
    """In game 2 of a match, how the byes of game 1 are to be entered, that of `bye` included."""
