"""The option --player, and finding the player whom somebody means."""

import argparse

from upfloat.cli.options import Parser
from upfloat.errors import InputError
from upfloat.language import render
from upfloat.messages import Message, sentences, some_of
from upfloat.model import PlayerId, Tournament
from upfloat.model.letters import plain_letters


def add_argument(parser: Parser, purpose: str) -> None:
    """Add the option --player, whose help begins with `purpose`."""
    parser.add_argument("--player", help=f"{purpose}; a number or part of a name")


def chosen(tournament: Tournament, options: argparse.Namespace) -> PlayerId | None:
    """Return the id of the player whom --player names, or None if it was not given."""
    if options.player is None:
        return None
    try:
        return find(tournament, options.player)
    except InputError as error:
        if tournament.entrant == "team" and hasattr(options, "individual"):
            hint = "For one of the players, add --individual."
            raise InputError(sentences(error.message, hint)) from None
        raise


def find(tournament: Tournament, text: str) -> PlayerId:
    """Return the id of the player with this number, or with this part of a name.

    Case, accents and the order of the words do not matter.
    """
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
    found = _matching(wanted, names)
    if len(found) == 1:
        return found[0]
    if found:
        named = render(
            Message("name-candidates", "{items}", items=some_of(found, tournament.named))
        )
        raise InputError(
            f"{text!r} fits {len(found)} {who}s: {named}. Give the number, or more of the name."
        )
    nearest = _nearest(" ".join(wanted), names)
    if nearest is None:
        raise InputError(f"No {who} is called {text!r}. Check the name.")
    guess = render(tournament.named(nearest))
    raise InputError(f"No {who} is called {text!r}. Did you mean {guess}?")


def _matching(wanted: list[str], names: dict[PlayerId, list[str]]) -> list[PlayerId]:
    """Return who has just these words as a name, or else these words, or else these parts."""
    return (
        [player for player, words in names.items() if sorted(words) == sorted(wanted)]
        or [player for player, words in names.items() if set(wanted) <= set(words)]
        or [
            player
            for player, words in names.items()
            if all(part in " ".join(words) for part in wanted)
        ]
    )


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
