"""An event as it was really played, where late corrections differ from its record."""

from contextlib import suppress

from upfloat.errors import InputError
from upfloat.messages import Message
from upfloat.model.rated_as import LateCorrection
from upfloat.model.round import UNFINISHED
from upfloat.model.team.entry import turned
from upfloat.model.tournament import Tournament, with_round


def corrected(event: Tournament, correction: LateCorrection) -> Tournament:
    """Return the event with one round as it was really played.

    Raises `InputError` if the round no longer has the boards that were corrected.
    """

    number, recorded, games, matches, byes = correction
    if not (recorded or games or matches):
        return event
    this_round = event.round(number)
    now = {game.sides: game for game in this_round.games}
    if any(game.sides not in now for game in recorded):
        raise InputError(
            Message(
                "corrected-boards-gone",
                "Round {round} no longer has the boards that were corrected.",
                round=number,
            )
        )
    for old, new in zip(recorded, games, strict=False):
        if old.result in UNFINISHED and new.result in UNFINISHED:  # it may have ended since
            result = now[old.sides].result
            new = new._replace(result=turned(result) if new.white == old.black else result)
        now[old.sides] = new
    for old in recorded[len(games) :]:
        del now[old.sides]
    real = {match.sides: match for match in matches}
    truth = this_round.replace(
        games=[*now.values(), *games[len(recorded) :]],
        matches=[real.get(match.sides, match) for match in this_round.matches],
        byes=byes if matches else this_round.byes,
    )
    return with_round(event, number, truth)


def as_played(event: Tournament) -> Tournament:
    """Return the event with its late corrections made, but for any that no longer fit."""
    corrections = event.rated_as.corrections
    if corrections:
        event = event.replace(rated_as=event.rated_as._replace(corrections=()))
    for correction in corrections:
        with suppress(InputError):
            event = corrected(event, correction)
    return event
