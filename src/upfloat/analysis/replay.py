"""An event made ready for its rounds to be paired again."""

from upfloat.errors import InputError, NoLegalPairingError
from upfloat.model import Bye, ByeKind, Pairing, Round, Tournament, remedies
from upfloat.model.matches import is_second_game
from upfloat.model.system import system_named
from upfloat.model.tournament import with_round
from upfloat.pairing.colours import initial_colour
from upfloat.systems import pair


def replayable(event: Tournament) -> tuple[Tournament, list[str]]:
    """With what only later rounds show, since each round is replayed without them."""
    paired, notes = event.rounds_paired, []
    is_fide = system_named(event.system).is_fide_swiss
    if event.total_rounds and paired > event.total_rounds:
        raise InputError(
            f"The event has {event.total_rounds} rounds, but {paired} are paired. "
            + remedies.CORRECT_ROUNDS
        )
    if is_fide and event.total_rounds is None:
        event = event.replace(total_rounds=paired + is_second_game(event.system, paired + 1))
        notes.append(
            f"The number of rounds is not given, so round {paired} is taken to be the last. "
            + remedies.IF_NOT_LAST_ROUND
        )
    if is_fide and event.initial_colour is None and (colour := initial_colour(event)):
        event = event.replace(initial_colour=colour)
        notes.append(f"The initial colour is not given. The first game shows {colour.title()}.")
    for number, held in enumerate(event.rounds[:paired], 1):
        if not held.games:  # or it would be taken for a round that is still to come
            absent = [it.id for it in event.unlisted(number) if it.takes_part_in(number)]
            byes = [*held.byes, *(Bye(player, ByeKind.ZERO_POINT) for player in absent)]
            event = with_round(event, number, Round((), byes))
    return event, notes


def paired_again(event: Tournament, number: int) -> tuple[Tournament, Pairing | None]:
    """A `replayable` event before this round, and the rules' pairing of it, if they have one."""
    position = event.before_round(number)
    if not position.to_be_paired(number):
        return position, Pairing(event.system_key, number, (), None)
    try:
        return position, pair(position, adjourn=True)
    except NoLegalPairingError:
        return position, None
    except InputError:
        if not is_scheduled(event, number):
            raise
        return position, None


def is_scheduled(event: Tournament, number: int) -> bool:
    """By a draw, or by game 1 of its match. Such a round is refused once the games leave that."""
    return not system_named(event.system).is_swiss or is_second_game(event.system, number)
