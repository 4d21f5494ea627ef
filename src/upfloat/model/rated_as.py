"""How an event's games are rated, where its record of results does not say so."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from upfloat.model.choices import RateOfPlay
from upfloat.model.player import PlayerId
from upfloat.model.round import Bye, Game, Match, TeamId

RATES: tuple[str, ...] = get_args(RateOfPlay)


class LateCorrection(NamedTuple):
    """Where a round differed from its record. It counts for rating only (C.04.2 4.3)."""

    round: int
    recorded: tuple[Game, ...] = ()
    games: tuple[Game, ...] = ()
    """What was played in their place."""
    matches: tuple[Match, ...] = ()
    """The matches whose score or line-ups differ."""
    byes: tuple[Bye, ...] = ()
    """The byes of all who faced an empty board in those `matches`."""


class RatedAs(NamedTuple):
    """What rating changes and norms need to know. Pairings and standings never look at it."""

    rate: str = ""
    """The rate of play that the players' FIDE ratings and K are for, if that is known."""
    is_chess960: bool = False
    corrections: tuple[LateCorrection, ...] = ()

    def renamed(
        self, player_ids: Mapping[PlayerId, PlayerId], team_ids: Mapping[TeamId, TeamId]
    ) -> "RatedAs":
        """Return this with each id replaced as the tables say."""

        def games(old: tuple[Game, ...]) -> tuple[Game, ...]:
            return tuple(
                game._replace(white=player_ids[game.white], black=player_ids[game.black])
                for game in old
            )

        def lineup(old: tuple[PlayerId | None, ...]) -> tuple[PlayerId | None, ...]:
            return tuple(None if player is None else player_ids[player] for player in old)

        def match(old: Match) -> Match:
            return old._replace(
                white=team_ids[old.white],
                black=team_ids[old.black],
                white_lineup=lineup(old.white_lineup),
                black_lineup=lineup(old.black_lineup),
            )

        corrections = (
            LateCorrection(
                correction.round,
                games(correction.recorded),
                games(correction.games),
                tuple(map(match, correction.matches)),
                tuple(bye._replace(player=player_ids[bye.player]) for bye in correction.byes),
            )
            for correction in self.corrections
        )
        return self._replace(corrections=tuple(corrections))
