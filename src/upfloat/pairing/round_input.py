"""The input of a Swiss round: who is to be paired, and whether they all can be."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import ByeKind, Tournament, remedies
from upfloat.model.pairing import NO_PINS, Pins
from upfloat.pairing.cards import Card, Watcher, deal_cards
from upfloat.pairing.completion import Completion
from upfloat.pairing.graph import PairingGraph
from upfloat.pairing.schedule import safe_rounds
from upfloat.pairing.unplayed import RULES_2026, UnplayedRules

_SMALL_FIELD = 16
_MOST_NAMED = 12


class RoundInput(NamedTuple):
    tournament: Tournament
    round: int
    cards: list[Card]
    """Everyone's, by pairing number."""
    playing: list[Card]
    bye: Card | None
    """Who was given the pairing-allocated bye in advance, or by a pin."""
    pins: Pins = NO_PINS

    def unpinned(self, cards: list[Card]) -> list[Card]:
        """Those whom the system is still to pair."""
        pinned = {player for pair in self.pins.pairs for player in pair}
        return [card for card in cards if card.id not in pinned] if pinned else cards

    def rounds_planned(self, why: str) -> int:
        """For a system that needs to know. `why` follows "needs it:"."""
        if (total := self.tournament.total_rounds) is None:
            raise InputError(
                f"The number of rounds is not given, and this system needs it: {why}. "
                + remedies.GIVE_ROUNDS
            )
        return total

    def ratings(self, cards: Iterable[Card], why: str) -> list[int]:
        """Everyone's, by place. These players must have one. `why` follows "needs ratings:"."""
        ratings = [player.rating or 0 for player in self.tournament.players]
        if unrated := sorted(card.place for card in cards if not ratings[card.place]):
            names = [self.tournament.label(self.cards[place].id) for place in unrated[:_MOST_NAMED]]
            more = f" and {len(unrated) - len(names)} more" * (len(unrated) > len(names))
            raise InputError(
                f"No rating is given for {', '.join(names)}{more}. This system needs ratings: "
                f"{why}. Give each an estimated rating (C.04.2 2.1), or choose another system."
            )
        return ratings

    def with_pinned(
        self, field: PairingGraph, pairs: Iterable[tuple[int, int]], ranked: list[Card]
    ) -> list[tuple[Card, Card]]:
        """The field's pairs and the pinned ones, in the order of their higher-ranked players.

        `ranked` is everyone who plays, in the order that equal scores keep.
        """
        made = [(field.cards[higher], field.cards[lower]) for higher, lower in sorted(pairs)]
        if not self.pins.pairs:
            return made
        cards = sorted(ranked, key=lambda card: -card.score)
        rank = {card.id: place for place, card in enumerate(cards)}
        both = [*self.pins.pairs, *((higher.id, lower.id) for higher, lower in made)]
        places = sorted(sorted((rank[one], rank[other])) for one, other in both)
        return [(cards[higher], cards[lower]) for higher, lower in places]

    def notes(self) -> Iterator[str]:
        """What the arbiter may not have meant."""
        tournament, number, who = self.tournament, self.round, self.tournament.entrant
        if self.bye and self.pins.bye is None:
            name = tournament.label(self.bye.id)
            yield f"Round {number} is paired around the bye that {name} was given in advance."
            if not self.bye.takes_bye:
                cites = tournament.spec.cites
                cause = cites.bye_bars if cites else "a bye"
                yield f"The rules bar {name} from the bye, after {cause}."
        elif number > 1 and not tournament.round(number - 1).games:
            yield f"This is round {number}: everybody had a bye in round {number - 1}."
        elif number > 1 and 4 * len(tournament.round(number - 1).games) < len(self.playing) - 1:
            yield f"This is round {number}, though most {who}s did not play in the one before."
        if (excused := len(tournament.round(number).byes)) > max(2, len(self.playing)):
            yield f"Most {who}s, {excused} of them, are entered as absent or on a bye this round."
        players = len(self.playing) + (self.pins.bye is not None)
        games = tournament.spec.games_per_match
        total, safe = (
            (tournament.total_rounds or 0) // games,
            safe_rounds(players, tournament.spec.looks_ahead),
        )
        if number == 1 and total > max(safe, 2):
            yield (
                f"With {players} {who}s, the pairings may run out after "
                f"{'match' if games > 1 else 'round'} {safe} of {total}. "
                + (remedies.SAFE_DOUBLE_ROUND_ROBIN if games > 1 else remedies.SAFE_ROUND_ROBIN)
            )

    def completion(self, field: PairingGraph) -> Completion:
        """Raises `NoLegalPairingError`, with the reason, if the round cannot be completed."""
        completion = Completion(field)
        if not completion.exists:
            from upfloat.pairing.dead_end import dead_end

            # The proof is plainer without the colours, if it holds without them.
            plain = PairingGraph(field.cards, colours_bar=False)
            if not (without_colours := Completion(plain)).exists:
                field, completion = plain, without_colours
            forest, pinned = completion.matching.forest(), self.pins != NO_PINS
            raise dead_end(self.tournament, self.round, field, forest, pinned)
        return completion


def is_small(tournament: Tournament, number: int) -> bool:
    """Whether so few play in this round that a look at the one after it is worth while."""
    return len(tournament.to_be_paired(number)) <= _SMALL_FIELD


def collect_players(
    tournament: Tournament,
    pins: Pins = NO_PINS,
    rules: UnplayedRules = RULES_2026,
    before_each: Watcher | None = None,
) -> RoundInput:
    number = tournament.rounds_paired + 1
    cards = deal_cards(tournament, number, rules, before_each)
    playing = [cards[place] for place in tournament.to_be_paired(number)]
    if not playing:
        raise InputError(f"Nobody is left to pair in round {number}. Add or readmit players.")
    byes = tournament.round(number).byes
    given = [bye.player for bye in byes if bye.kind is ByeKind.PAIRING_ALLOCATED]
    if len(given) + len(playing) % 2 > 1:
        raise InputError(
            f"Round {number} cannot be paired yet. The bye is for one {tournament.entrant}, when "
            f"the number is odd. Here it is given to {' and '.join(map(tournament.label, given))}, "
            f"which leaves {len(playing)} to pair. Remove a bye, or change it to an absence, a "
            "half-point bye or a full-point bye."
        )
    if pins.bye is not None:
        given, playing = [pins.bye], [card for card in playing if card.id != pins.bye]
    bye = next(card for card in cards if card.id == given[0]) if given else None
    return RoundInput(tournament, number, cards, playing, bye, pins)
