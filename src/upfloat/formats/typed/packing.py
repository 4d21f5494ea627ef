"""Games into as few rounds as can be found, whatever order they come in.

This is edge colouring, for which no quick exact method exists. Swapping two rounds along a chain
of games, with a little chance from a fixed seed, finds the fewest for the games of real events.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from upfloat.model import PlayerId

_STEPS_FOR_A_GAME = 60
_LEAST_STEPS = 60_000


def pack(games: Sequence[tuple[PlayerId, ...]], least: int) -> list[int]:
    """Return the round of each game, from 0. More than `least` are used only if need be."""
    packing = _Packing(games, least)
    for game in sorted(range(len(games)), key=games.__getitem__):
        packing.add(game)
    return packing.round_of


class _Packing:
    def __init__(self, games: Sequence[tuple[PlayerId, ...]], rounds: int) -> None:
        self.round_of = [0] * len(games)
        self._games, self._rounds = games, rounds
        self._diary: defaultdict[PlayerId, dict[int, int]] = defaultdict(dict)
        self._random = Random(0).random  # the one method that Python keeps the same for ever
        self._steps = _LEAST_STEPS + _STEPS_FOR_A_GAME * len(games)

    def add(self, game: int) -> None:
        while True:
            one, other = self._games[game]
            free, others_free = self._free(one), self._free(other)
            if shared := set(free).intersection(others_free):
                self._put(game, min(shared))
                return
            if self._steps < 0:
                self._rounds += 1
                self._steps = _LEAST_STEPS // self._rounds
                continue
            self._steps -= self._rounds
            if self._random() < 0.5:
                one, other, free, others_free = other, one, others_free, free
            wanted, spare = self._any(free), self._any(others_free)
            chain, end = self._chain(other, wanted, spare)
            if end != one:
                self._swap(chain, wanted, spare)
                self._put(game, wanted)
                return
            # The chain closes an odd ring. Stir the rounds, or let another game look for a place.
            if self._random() < 0.5:
                third = self._any(list(self._diary[other]))
                self._swap(self._chain(other, third, spare)[0], third, spare)
            else:
                self._take(chain[0])
                self._put(game, wanted)
                game = chain[0]

    def _free(self, player: PlayerId) -> list[int]:
        busy = self._diary[player]
        return [number for number in range(self._rounds) if number not in busy]

    def _any(self, rounds: Sequence[int]) -> int:
        return rounds[int(self._random() * len(rounds))]

    def _chain(self, player: PlayerId, first: int, second: int) -> tuple[list[int], PlayerId]:
        """Return this player's chain of games that alternate between two rounds, and its end."""
        chain = []
        while (game := self._diary[player].get(first)) is not None:
            chain.append(game)
            white, black = self._games[game]
            player = black if player == white else white
            first, second = second, first
        self._steps -= len(chain)
        return chain, player

    def _swap(self, chain: Sequence[int], one: int, other: int) -> None:
        for game in chain:
            self._take(game)
        for game in chain:
            self._put(game, one + other - self.round_of[game])

    def _put(self, game: int, number: int) -> None:
        self.round_of[game] = number
        for player in self._games[game]:
            self._diary[player][number] = game

    def _take(self, game: int) -> None:
        for player in self._games[game]:
            del self._diary[player][self.round_of[game]]
