"""A round's pairings as lines of a results file, with the results left to fill in."""

import re
from collections.abc import Iterable

from upfloat.formats.typed.names import name_key, typed_names
from upfloat.formats.typed.words import meaning
from upfloat.model import Pairing, PlayerId, Result, Tournament

_NEEDS_QUOTES = re.compile(r'[,;|\t"“”„]|^[#`]')
_QUOTATION_MARK = re.compile('["“”„]')  # all of them are read as plain ones


def names_to_type(entrants: Tournament) -> dict[PlayerId, str]:
    """Return each name as a results file has it, in quotes if it holds a separator."""
    marked = typed_names(entrants.players)
    names = {}
    for player in entrants.players:
        text = marked[player.id][0] if player.id in marked else player.name
        text = text or f"{entrants.entrant.title()} {entrants.number(player.id)}"
        is_plain = not _NEEDS_QUOTES.search(text)
        names[player.id] = text if is_plain else '"{}"'.format(_QUOTATION_MARK.sub('""', text))
    return names


def as_typed(tournament: Tournament, pairing: Pairing) -> str:
    """Return the lines, after a line break so that they can be appended to any file."""
    tournament = tournament.entrants
    names = names_to_type(tournament)
    name = names.__getitem__
    lines = ["", f"Round {pairing.round}"]
    for board in pairing.boards:
        # Without a mark, a game against a team called Advance would say that its opponent does.
        is_plain = isinstance(meaning([name(board.black)]), Result | None)
        is_plain &= name_key(name(board.white)) != "bye"
        lines.append(f"{name(board.white)}, {name(board.black)}, {'' if is_plain else '*'}")
    lines += [f"{name(game.white)}, {name(game.black)}, {game.result}" for game in pairing.forfeits]
    booked = {bye.player for bye in tournament.round(pairing.round).byes}
    if pairing.bye is not None and pairing.bye not in booked:
        lines.append(f"{name(pairing.bye)}, {_word_for_bye(names.values())}")
    return "\n".join(lines) + "\n"


def _word_for_bye(names: Iterable[str]) -> str:
    """Return "bye", or if somebody is called so, a spelling of it that is nobody's name."""
    taken, word = set(map(name_key, names)), "bye"
    while word in taken:
        word = "pairing-allocated bye" if word == "bye" else f"({word})"  # not prose
    return word
