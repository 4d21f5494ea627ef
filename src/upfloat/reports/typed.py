"""A round's pairings as lines of a results file, with the results left to fill in."""

import re
from functools import partial

from upfloat.formats.typed.words import meaning
from upfloat.model import Pairing, PlayerId, Result, Tournament

_NEEDS_QUOTES = re.compile(r'[,;|\t"]|^#')


def typed_name(entrants: Tournament, player: PlayerId) -> str:
    """Return a name as a results file has it, in quotes if it holds a separator."""
    text = entrants.player(player).name or f"{entrants.entrant.title()} {entrants.number(player)}"
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text


def as_typed(tournament: Tournament, pairing: Pairing) -> str:
    """Return the lines, after a line break so that they can be appended to any file."""
    tournament = tournament.entrants
    name = partial(typed_name, tournament)
    lines = ["", f"Round {pairing.round}"]
    for board in pairing.boards:
        # Without a mark, a game against a team called Advance would say that its opponent does.
        is_plain = isinstance(meaning([name(board.black)]), Result | None)
        lines.append(f"{name(board.white)}, {name(board.black)}, {'' if is_plain else '*'}")
    lines += [f"{name(game.white)}, {name(game.black)}, {game.result}" for game in pairing.forfeits]
    booked = {bye.player for bye in tournament.round(pairing.round).byes}
    if pairing.bye is not None and pairing.bye not in booked:
        lines.append(f"{name(pairing.bye)}, bye")
    return "\n".join(lines) + "\n"
