"""An engine's round in the form that the literal references give it."""

from upfloat import NoLegalPairingError
from upfloat.model.pairing import NO_PINS
from upfloat.systems import engine_of


def answer(position, **options):
    try:
        pairing = engine_of(position).pair_round(position, NO_PINS, **options)
    except NoLegalPairingError:
        return None
    return [(board.white, board.black) for board in pairing.boards], pairing.bye
