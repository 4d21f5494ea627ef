"""Small events written as a wall chart would show them."""

import re

from upfloat import Bye, ByeKind, Game, Player, Result, Round, Tournament

BYES = {
    "U": ByeKind.PAIRING_ALLOCATED,
    "F": ByeKind.FULL_POINT,
    "H": ByeKind.HALF_POINT,
    "Z": ByeKind.ZERO_POINT,
}


def event(players, *rounds, **settings):
    """Players 1 to N. A round reads "1 1-0 4, 5 = 2, 3 +- 6, 7 U": White first, then the byes."""
    settings = {"total_rounds": 9, "initial_colour": "white"} | settings
    if isinstance(players, int):
        players = [Player(number, f"Player {number}") for number in range(1, players + 1)]
    return Tournament(players, map(_round, rounds), **settings)


def _round(text):
    games, byes = [], []
    for words in map(str.split, re.split(",", text)):
        if len(words) == 2:
            byes.append(Bye(int(words[0]), BYES[words[1]]))
        elif words:
            result = Result.DRAW if words[1] == "=" else Result(words[1])
            games.append(Game(int(words[0]), int(words[2]), result))
    return Round(games, byes)


def shown(pairing):
    """As "1-4 5-2 3-6 bye 7", in board order."""
    boards = " ".join(f"{board.white}-{board.black}" for board in pairing.boards)
    return boards if pairing.bye is None else f"{boards} bye {pairing.bye}".strip()
