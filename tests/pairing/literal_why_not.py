"""What decides against another opponent, colour or bye, by the literal Dutch reference."""

from collections.abc import Collection, Iterator

from tests.pairing.literal_cards import Card
from tests.pairing.literal_dutch import Pairs, Players, RoundPairing, compatible, scores
from upfloat.model import Colour, PlayerId, Tournament

CRITERIA = [f"C{number}" for number in range(6, 22)]


def brackets(paired: RoundPairing) -> Iterator[tuple[Players, Pairs, Players]]:
    """The MDPs, pairs and downfloaters of each, once `answer` has settled the bye."""
    mdps = ()
    for bracket in range(len(paired.scoregroups)):
        pairs, floaters = paired.pair_bracket(bracket, mdps)
        yield mdps, pairs, floaters
        mdps = floaters


class WhyNot:
    """Each answer is "same", a rule or criterion, or "later"."""

    def __init__(self, position: Tournament) -> None:
        self.position = position
        self.paired = RoundPairing(position)
        self.boards, self.bye = self.paired.answer()
        self.brackets = list(brackets(self.paired))
        self.cards = {card.id: card for card in self.paired.players}

    def against(self, player: PlayerId, opponent: PlayerId) -> str:
        if (player, opponent) in self.boards or (opponent, player) in self.boards:
            return "same"
        for held in self.position.rounds:
            for game in held.games:
                if {game.white, game.black} == {player, opponent} and not game.result.is_forfeit:
                    return "C1"
        if opponent in self.cards[player].may_not_meet:
            return "forbidden"
        if not compatible(self.cards[player], self.cards[opponent]):
            return "C3"
        return self._narrowed(player, [opponent])

    def the_bye(self, player: PlayerId) -> str:
        if player == self.bye:
            return "same"
        if len(self.cards) % 2 == 0:
            return "even"
        return self._narrowed(player, []) if self.cards[player].may_have_bye else "C2"

    def colour(self, player: PlayerId, colour: Colour) -> str:
        if any(board[colour is Colour.BLACK] == player for board in self.boards):
            return "same"
        card = self.cards[player]
        opponents = [
            other.id
            for other in self.paired.players
            if other is not card and compatible(card, other) and self._gets(card, other) is colour
        ]
        return self._narrowed(player, opponents) if opponents else "against nobody"

    def _gets(self, card: Card, other: Card) -> Colour:
        colour = self.paired.colour_of_higher(*sorted((card, other)))
        return colour if card < other else colour.opposite

    def _narrowed(self, player: PlayerId, opponents: Collection[PlayerId]) -> str:
        """With no opponents, the player has the bye."""
        other = RoundPairing(self.position)
        for card in other.players:
            if card.id == player:
                card.may_not_meet |= self.cards.keys() - opponents
                card.may_have_bye &= not opponents
            elif card.id not in opponents:
                card.may_not_meet.add(player)
        if other.answer() is None:
            return "C4"
        if other.bye_score != self.paired.bye_score:
            return "C5"
        for bracket, (_, made, left) in enumerate(brackets(other)):
            mdps, best, best_left = self.brackets[bracket]
            pairs = tuple((self.cards[a.id], self.cards[b.id]) for a, b in made)
            if set(map(frozenset, pairs)) != set(map(frozenset, best)):
                ours = self._measures(bracket, mdps, best, best_left)
                theirs = self._measures(bracket, mdps, pairs, tuple(self.cards[p.id] for p in left))
                assert ours <= theirs
                differing = zip(CRITERIA, ours, theirs, strict=True)
                return next((name for name, a, b in differing if a != b), "later")
        raise AssertionError("the round was narrowed, so some bracket differs")

    def _measures(self, bracket: int, mdps: Players, pairs: Pairs, floaters: Players) -> tuple:
        return (
            len(floaters),
            scores(floaters),
            self.paired.next_bracket(bracket, floaters),
            *self.paired.quality(bracket, mdps, pairs, floaters),
        )
