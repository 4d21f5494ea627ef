"""The option --player, and finding the player whom somebody means."""

import argparse

from upfloat.cli.options import Parser
from upfloat.errors import InputError
from upfloat.model import PlayerId, Tournament
from upfloat.model.letters import plain_letters

_MOST_NAMED = 8


def add_argument(parser: Parser, purpose: str) -> None:
    parser.add_argument("--player", help=f"{purpose}; a number or part of a name")


def chosen(tournament: Tournament, options: argparse.Namespace) -> PlayerId | None:
    if options.player is None:
        return None
    try:
        return find(tournament, options.player)
    except InputError as error:
        if tournament.entrant == "team" and hasattr(options, "individual"):
            hint = "For one of the players, add --individual."
            raise InputError(f"{error.problems[0]} {hint}") from None
        raise


def find(tournament: Tournament, text: str) -> PlayerId:
    """By number, or by part of the name, whatever its case, accents and order of words."""
    players, who = tournament.players, tournament.entrant
    if text.strip().isdecimal() and len(text) < 20:
        for player in players:
            if tournament.number(player.id) == int(text):
                return player.id
        raise InputError(f"No {who} has the number {int(text)}. Give a number or part of a name.")
    wanted = _words(text)
    if not wanted:
        raise InputError(f"Give a {who}'s number, or part of a name.")
    names = {player.id: _words(player.name or str(player.id)) for player in players}
    found = (
        [player for player, words in names.items() if sorted(words) == sorted(wanted)]
        or [player for player, words in names.items() if set(wanted) <= set(words)]
        or [p for p, words in names.items() if all(part in " ".join(words) for part in wanted)]
    )
    if len(found) == 1:
        return found[0]
    if found:
        named = "; ".join(tournament.label(player) for player in found[:_MOST_NAMED])
        more = f"; and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else ""
        raise InputError(
            f"{text!r} fits {len(found)} {who}s: {named}{more}. "
            "Give the number, or more of the name."
        )
    nearest = _nearest(" ".join(wanted), names)
    guess = "Check the name." if nearest is None else f"Did you mean {tournament.label(nearest)}?"
    raise InputError(f"No {who} is called {text!r}. {guess}")


def _words(name: str) -> list[str]:
    return plain_letters(name).translate(str.maketrans(",.-", "   ")).split()


def _nearest(wanted: str, names: dict[PlayerId, list[str]]) -> PlayerId | None:
    from difflib import get_close_matches

    spellings = {
        spelling: player
        for player, words in reversed(names.items())
        for spelling in (*words, " ".join(words), " ".join(reversed(words)))
    }
    return next((spellings[match] for match in get_close_matches(wanted, spellings, 1)), None)
