"""An engine's round in the form that the literal references give it."""

from upfloat import NoLegalPairingError
from upfloat.pairing import system_named


def answer(position, **options):
    try:
        pairing = system_named(position.system).load().pair_round(position, **options)
    except NoLegalPairingError:
        return None
    return [(board.white, board.black) for board in pairing.boards], pairing.bye
