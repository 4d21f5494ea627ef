"""The option --player, and what to say when it is taken for --players or the other way round."""

import argparse
import os

from upfloat.cli import console
from upfloat.cli.arguments import Parser
from upfloat.errors import InputError
from upfloat.model import PlayerId, Tournament

DIFFERENCE = "--player names one player, and --players gives the list of all of them."


def add_argument(parser: Parser, purpose: str) -> None:
    parser.add_argument("--player", help=f"{purpose}; a number or part of a name")


def refuse_mix_up(options: argparse.Namespace) -> None:
    """Before anything is read, since the reader's complaint would point the wrong way."""
    one, many = options.player, options.players
    if one is not None and many is None and options.file is None:
        raise InputError(f"{DIFFERENCE} Give a tournament file, or write: --players {one}")
    if one is not None or many in (None, console.STANDARD_STREAM) or os.path.exists(many):
        return
    if options.file is not None:
        raise InputError(
            f"{DIFFERENCE} For one player of {options.file}, write: --player {many!r}. "
            "If that file holds typed results, put --results before it."
        )
    if not many.lstrip("-").isdecimal() and not {".", "/", os.sep} & {*many}:
        raise InputError(
            f"There is no file {many!r}. {DIFFERENCE} For one player, write: --player {many!r}"
        )


def chosen(tournament: Tournament, options: argparse.Namespace) -> PlayerId | None:
    if options.player is None:
        return None
    from upfloat.cli.players import find

    try:
        return find(tournament, options.player)
    except InputError as error:
        if tournament.entrant == "team" and hasattr(options, "individual"):
            hint = "For one of the players, add --individual."
            raise InputError(f"{error.problems[0]} {hint}") from None
        raise
