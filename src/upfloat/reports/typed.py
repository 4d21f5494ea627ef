"""A round's pairings as lines of a results file, with the results left to fill in."""

import re

from upfloat.formats.typed.names import typed_names
from upfloat.formats.typed.words import meaning
from upfloat.model import Pairing, PlayerId, Result, Tournament

_NEEDS_QUOTES = re.compile(r'[,;|\t"]|^#')


def names_to_type(entrants: Tournament) -> dict[PlayerId, str]:
    """Return each name as a results file has it, in quotes if it holds a separator."""
    marked = typed_names(entrants.players)
    names = {}
    for player in entrants.players:
        text = marked[player.id][0] if player.id in marked else player.name
        text = text or f"{entrants.entrant.title()} {entrants.number(player.id)}"
        is_plain = not _NEEDS_QUOTES.search(text)
        names[player.id] = text if is_plain else '"{}"'.format(text.replace('"', '""'))
    return names


def as_typed(tournament: Tournament, pairing: Pairing) -> str:
    """Return the lines, after a line break so that they can be appended to any file."""
    tournament = tournament.entrants
    name = names_to_type(tournament).__getitem__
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
