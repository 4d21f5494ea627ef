"""A team event as its players' own standings see it."""

from upfloat.model.tournament import Tournament


class TeamPlayers(Tournament):
    """The players of a team event, without its matches.

    A full-point bye in it is how the model stores a win by forfeit against an empty board.
    """
