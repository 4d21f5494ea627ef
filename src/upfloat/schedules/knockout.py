"""The state of a knockout bracket, worked out from the games alone."""

from collections.abc import Iterator
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message, Named, Remedy
from upfloat.model import Game, PlayerId, Tournament
from upfloat.model.round import UNFINISHED


class KnockoutMatch(NamedTuple):
    """One match of a knockout. The higher seed comes first, and an empty place is None."""

    players: tuple[PlayerId, PlayerId | None]
    games: tuple[Game, ...]
    winner: PlayerId | None

    @property
    def loser(self) -> PlayerId | None:
        """The player who has lost, or None if the match is undecided or had one player."""
        higher, lower = self.players
        if self.winner is None:
            return None
        return lower if self.winner == higher else higher


def _seed_order(places: int) -> list[int]:
    """Return the seeds from the top of a bracket down.

    Every match adds up alike: 1 8 4 5 2 7 3 6.
    """
    seeds = [1]
    while len(seeds) < places:
        seeds = [seed for top in seeds for seed in (top, 2 * len(seeds) + 1 - top)]
    return seeds


class KnockoutBracket:
    """The matches of a knockout after some round.

    Its `stages` go as far as the first that has an undecided match, or to the final.
    """

    def __init__(self, tournament: Tournament, after: int) -> None:
        self._tournament, self._after = tournament, after
        self._seed = {player.id: place for place, player in enumerate(tournament.players)}
        self._games: dict[frozenset[PlayerId], list[tuple[int, Game]]] = {}
        for number, recorded in enumerate(tournament.rounds[:after], 1):
            for game in recorded.games:
                self._games.setdefault(frozenset((game.white, game.black)), []).append(
                    (number, game)
                )
        self._advances = {tuple(advance) for advance in tournament.advances}
        self.stages = list(self._stages())
        self.third_place: KnockoutMatch | None = None
        if len(self.stages) > 1 and len(self.stages[-1]) == 1:
            first, second = (match.loser for match in self.stages[-2])
            if first is not None and second is not None:
                self.third_place = self._match(first, second)

    def progress(self) -> list[int]:
        """Return a number for each place in the list, greater for those who have gone further."""
        self.check()
        reached = [0] * len(self._seed)
        for depth, stage in enumerate(self.stages):
            for match in stage:
                for player in match.players:
                    if player is not None:
                        still_in = match.winner is None or match.winner == player
                        reached[self._seed[player]] = 3 * depth + 2 * still_in
        # That match is optional, so a withdrawal decides it only once it has begun.
        if (third := self.third_place) and third.games and third.winner is not None:
            reached[self._seed[third.winner]] += 1
        return reached

    def _matches(self) -> list[KnockoutMatch]:
        matches = [match for stage in self.stages for match in stage]
        return [*matches, self.third_place] if self.third_place else matches

    def strays(self) -> list[tuple[int, Game]]:
        """Return the first game, with its round, of each pair that the bracket has not made."""
        known = {frozenset(match.players) for match in self._matches()}
        return [games[0] for pair, games in self._games.items() if pair not in known]

    def overturning_replays(self) -> dict[frozenset[PlayerId], int]:
        """Return each pair whose match was won and then reopened, with the round that did so."""
        found = {}
        for match in self._matches():
            higher, lower = match.players
            if lower is None:
                continue
            pair = frozenset((higher, lower))
            played = self._games.get(pair, [])
            for count in range(1, len(played)):
                if lead := self._lead(higher, played[:count]):
                    if match.winner != (higher if lead > 0 else lower):
                        found[pair] = played[count][0]
                    break
        return found

    def check(self) -> None:
        """Refuse games between players whom the bracket has not brought together."""
        named = self._tournament.named
        if strays := self.strays():
            raise InputError(
                *(
                    Message(
                        "pair-not-in-bracket",
                        "{white} and {black} do not meet in the bracket.",
                        white=named(game.white),
                        black=named(game.black),
                        remedy=Remedy(
                            "Check the names, and check that the players are in the same order as "
                            "when the bracket was made. If an earlier result was corrected, "
                            "unpair the later rounds."
                        ),
                    )
                    for _number, game in strays
                ),
                *(
                    self.still_level(match)
                    for match in self._matches()
                    if match.games and match.winner is None
                ),
            )

    def names(self, match: KnockoutMatch) -> tuple[Named, ...]:
        """Return the players of a match, as messages name them."""
        return tuple(
            self._tournament.named(player) for player in match.players if player is not None
        )

    def still_level(self, match: KnockoutMatch) -> Message:
        """Say that a match has been played without a winner."""
        return Message(
            "knockout-match-level",
            "{players} are tied. They play again, unless you choose who advances.",
            players=self.names(match),
        )

    def _stages(self) -> Iterator[list[KnockoutMatch]]:
        ids = list(self._seed)
        if len(ids) < 2:
            return
        order = _seed_order(len(ids))
        stage = [
            self._match(ids[top - 1], ids[bottom - 1] if bottom <= len(ids) else None)
            for top, bottom in zip(order[::2], order[1::2], strict=True)
        ]
        while True:
            yield stage
            winners = [match.winner for match in stage if match.winner is not None]
            if len(winners) < max(2, len(stage)):
                return
            stage = [self._match(*pair) for pair in zip(winners[::2], winners[1::2], strict=True)]

    def _match(self, one: PlayerId, other: PlayerId | None) -> KnockoutMatch:
        if other is None:
            return KnockoutMatch((one, None), (), one)
        if self._seed[other] < self._seed[one]:
            one, other = other, one
        played = self._games.get(frozenset((one, other)), [])
        return KnockoutMatch(
            (one, other), tuple(game for _, game in played), self._winner(one, other, played)
        )

    def _winner(
        self, one: PlayerId, other: PlayerId, played: list[tuple[int, Game]]
    ) -> PlayerId | None:
        """Return who has more points, or else whom the arbiter names, or else who has not
        withdrawn.
        """
        lead = self._lead(one, played)
        if lead is None:
            return None
        if lead:
            return one if lead > 0 else other
        named = [
            player
            for player in (one, other)
            for number, _ in played
            if (player, number) in self._advances
        ]
        if len(set(named)) == 1:
            return named[0]
        staying = [player for player in (one, other) if not self._has_withdrawn(player)]
        if not staying:  # whoever left later may have gone on by walkover before that
            return max(
                one, other, key=lambda player: self._tournament.player(player).last_round or 0
            )
        return None if len(staying) == 2 else staying[0]

    def _lead(self, player: PlayerId, played: list[tuple[int, Game]]) -> int | None:
        """Return how far ahead the player is after these games, or None if one has no result."""
        if any(game.result in UNFINISHED for _, game in played):
            return None
        lead = 0
        for _, game in played:
            white, black = self._tournament.scoring.games_in_parts[game.result]
            lead += white - black if game.white == player else black - white
        return lead

    def _has_withdrawn(self, player: PlayerId) -> bool:
        last = self._tournament.player(player).last_round
        return last is not None and last <= self._after


def is_won(tournament: Tournament, after: int | None = None) -> bool:
    """Return whether the event is a knockout whose final has been decided."""
    if not tournament.spec.is_knockout:
        return False
    stages = KnockoutBracket(
        tournament, tournament.rounds_paired if after is None else after
    ).stages
    return bool(stages) and len(stages[-1]) == 1 and stages[-1][0].winner is not None
