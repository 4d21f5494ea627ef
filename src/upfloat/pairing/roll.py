"""The roll-call before a Swiss round: who is to be paired, and whether they all can be."""

from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import ByeKind, Tournament
from upfloat.pairing.cards import Card, deal_cards
from upfloat.pairing.completion import Completion
from upfloat.pairing.field import Field


class Roll(NamedTuple):
    tournament: Tournament
    round: int
    cards: list[Card]
    """Everyone's, by pairing number."""
    playing: list[Card]
    bye: Card | None
    """Who was given the pairing-allocated bye in advance."""

    def completion(self, field: Field, *, fide: bool) -> Completion:
        """Raises `NoLegalPairingError`, with the reason, if the round cannot be completed."""
        completion = Completion(field)
        if not completion.exists:
            from upfloat.pairing.dead_end import dead_end

            raise dead_end(self.tournament, self.round, field, completion.matching.forest(), fide)
        return completion


def call_roll(tournament: Tournament) -> Roll:
    number = tournament.rounds_paired + 1
    cards = deal_cards(tournament, number)
    playing = [cards[place] for place in tournament.to_be_paired(number)]
    if not playing:
        raise InputError(f"Nobody is left to pair in round {number}. Add or readmit players.")
    byes = tournament.round(number).byes
    given = [bye.player for bye in byes if bye.kind is ByeKind.PAIRING_ALLOCATED]
    if len(given) + len(playing) % 2 > 1:
        raise InputError(
            f"Round {number} already gives the pairing-allocated bye to "
            f"{' and '.join(map(tournament.label, given))}, which leaves {len(playing)} players. "
            "A round has one such bye at most: remove it, or make it a full-point bye."
        )
    bye = next(card for card in cards if card.id == given[0]) if given else None
    return Roll(tournament, number, cards, playing, bye)
