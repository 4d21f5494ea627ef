"""How an event's games are rated, where its record of results does not say so."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from upfloat.errors import InputError
from upfloat.model.player import PlayerId
from upfloat.model.round import UNFINISHED, Bye, Game, Match, TeamId

if TYPE_CHECKING:
    from upfloat.model.tournament import Tournament

RATES = ("standard", "rapid", "blitz")


class LateCorrection(NamedTuple):
    """Where a round differed from its record. It counts for rating only (C.04.2 4.3)."""

    round: int
    recorded: tuple[Game, ...] = ()
    games: tuple[Game, ...] = ()
    """What was played in their place."""
    matches: tuple[Match, ...] = ()
    """Those whose score or line-ups differ."""
    byes: tuple[Bye, ...] = ()
    """With `matches`: all who faced an empty board."""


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


def corrected(event: "Tournament", correction: LateCorrection) -> "Tournament":
    """Return the event with one round as it was really played.

    Raises `InputError` if the round no longer has the boards that were corrected.
    """
    from upfloat.model.team.entry import turned
    from upfloat.model.tournament import with_round

    number, recorded, games, matches, byes = correction
    if not (recorded or games or matches):
        return event
    held = event.round(number)
    now = {game[:2]: game for game in held.games}
    if any(game[:2] not in now for game in recorded):
        raise InputError(f"Round {number} no longer has the boards that were corrected.")
    for old, new in zip(recorded, games, strict=False):
        if old.result in UNFINISHED and new.result in UNFINISHED:  # it may have ended since
            result = now[old[:2]].result
            new = new._replace(result=turned(result) if new.white == old.black else result)
        now[old[:2]] = new
    for old in recorded[len(games) :]:
        del now[old[:2]]
    real = {match[:2]: match for match in matches}
    truth = held.replace(
        games=[*now.values(), *games[len(recorded) :]],
        matches=[real.get(match[:2], match) for match in held.matches],
        byes=byes if matches else held.byes,
    )
    return with_round(event, number, truth)


def as_played(event: "Tournament") -> "Tournament":
    """Return the event with its late corrections made, but for any that no longer fit."""
    corrections = event.rated_as.corrections
    if corrections:
        event = event.replace(rated_as=event.rated_as._replace(corrections=()))
    for correction in corrections:
        with suppress(InputError):
            event = corrected(event, correction)
    return event
