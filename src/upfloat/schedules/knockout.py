"""The state of a knockout bracket, worked out from the games alone."""

from collections.abc import Iterator
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.model import Game, PlayerId, Tournament
from upfloat.model.round import UNFINISHED


class KnockoutMatch(NamedTuple):
    """The higher seed comes first. A side is None for an empty place."""

    players: tuple[PlayerId, PlayerId | None]
    games: tuple[Game, ...]
    winner: PlayerId | None

    @property
    def loser(self) -> PlayerId | None:
        higher, lower = self.players
        if self.winner is None:
            return None
        return lower if self.winner == higher else higher


def _seed_order(places: int) -> list[int]:
    """Seeds from the top of a bracket down. Every match adds up alike: 1 8 4 5 2 7 3 6."""
    seeds = [1]
    while len(seeds) < places:
        seeds = [seed for top in seeds for seed in (top, 2 * len(seeds) + 1 - top)]
    return seeds


class KnockoutBracket:
    """`stages` go as far as the first that has an undecided match, or to the final."""

    def __init__(self, tournament: Tournament, after: int) -> None:
        self._tournament, self._after = tournament, after
        self._seed = {player.id: place for place, player in enumerate(tournament.players)}
        self._games: dict[frozenset[PlayerId], list[tuple[int, Game]]] = {}
        for number, held in enumerate(tournament.rounds[:after], 1):
            for game in held.games:
                self._games.setdefault(frozenset(game[:2]), []).append((number, game))
        self._advances = {tuple(advance) for advance in tournament.advances}
        self.stages = list(self._stages())
        self.third_place: KnockoutMatch | None = None
        if len(self.stages) > 1 and len(self.stages[-1]) == 1:
            first, second = (match.loser for match in self.stages[-2])
            if first is not None and second is not None:
                self.third_place = self._match(first, second)

    def progress(self) -> list[int]:
        """By place in the list: greater for those who have gone further."""
        self.check()
        reached = [0] * len(self._seed)
        for depth, stage in enumerate(self.stages):
            for match in stage:
                for player in match.players:
                    if player is not None:
                        still_in = match.winner is None or match.winner == player
                        reached[self._seed[player]] = 3 * depth + 2 * still_in
        if self.third_place and self.third_place.winner is not None:
            reached[self._seed[self.third_place.winner]] += 1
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
        label = self._tournament.label
        if strays := self.strays():
            raise InputError(
                *(
                    f"The bracket has not paired {label(game.white)} with {label(game.black)}. "
                    "Check the names, and that the players are listed as when it was drawn. "
                    "If an earlier result was corrected, take the later rounds back."
                    for _number, game in strays
                ),
                *(self.still_level(m) for m in self._matches() if m.games and m.winner is None),
            )

    def both(self, match: KnockoutMatch) -> str:
        return " and ".join(self._tournament.label(p) for p in match.players if p is not None)

    def still_level(self, match: KnockoutMatch) -> str:
        return f"{self.both(match)} are level: they play again, unless you say who advances."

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
        """By points; if level, by the arbiter's word; failing that, whoever has not withdrawn."""
        lead = self._lead(one, played)
        if lead is None:
            return None
        if lead:
            return one if lead > 0 else other
        named = [p for p in (one, other) for number, _ in played if (p, number) in self._advances]
        if len(set(named)) == 1:
            return named[0]
        staying = [p for p in (one, other) if not self._has_withdrawn(p)]
        if not staying:  # whoever left later may have gone on by walkover before that
            return max(one, other, key=lambda p: self._tournament.player(p).last_round or 0)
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
    """Whether the event is a knockout whose final has been decided."""
    if not tournament.spec.is_knockout:
        return False
    stages = KnockoutBracket(
        tournament, tournament.rounds_paired if after is None else after
    ).stages
    return bool(stages) and len(stages[-1]) == 1 and stages[-1][0].winner is not None
