"""The table of commands. Each is a module with `add_arguments` and `run`."""

import os
from collections.abc import Sequence
from importlib import import_module

from upfloat import __version__

_COMMANDS = {
    "serve": "run events in the browser, at the arbiter's desk",
    "pair": "pair the next round of a tournament file or of typed lists",
    "explain": "say why a round is paired as it is, or why not otherwise",
    "forecast": "give the chances of each next opponent, and of the top places",
    "check": "check the pairings and ranks of a tournament against the rules",
    "convert": "write a tournament or typed lists as TRF or JSON",
    "standings": "rank the players by points and tie-breaks",
    "crosstable": "show every result, with the players in ranking order",
    "card": "show one player's rounds",
    "ratings": "work out rating changes, performances and initial ratings",
    "rating-list": "load, download or search FIDE's and other rating lists",
    "report": "check that a tournament is ready to be sent to FIDE for rating",
    "norms": "check title norms, and what the last round must bring",
    "prizes": "share out the prize fund",
    "print": "make a printout as PDF, or a table as xlsx, CSV or text",
    "publish": "write the public pages as a static web site",
    "quick": "build the quick page as a static folder that needs no install",
    "rounds": "say how many rounds a number of players needs",
    "simulate": "play a random tournament and save it",
    "launcher": "put a launcher for the arbiter's desk on the desktop",
}

_EPILOG = """\
in place of bbpPairings or JaVaFo (see: upfloat --dutch --help):
  upfloat [--dutch] FILE -p [OUT] [-l [LIST]]     pair
  upfloat [--dutch] FILE -c [ROUND]               check
  upfloat [--dutch] -g [CONFIG] -o TRF [-s SEED]  generate

exit codes:
  0 done, 1 the answer is no (such as: no legal pairing), 2 a fault in Upfloat,
  3 bad input, 4 too large, 5 a file cannot be read or written
"""


def is_command(word: str) -> bool:
    """A slip of the finger counts as one, unless a file has that name."""
    if word in _COMMANDS:
        return True
    if not word.isalpha() or os.path.exists(word):
        return False
    from difflib import get_close_matches

    return bool(get_close_matches(word.lower(), _COMMANDS))


def run(words: Sequence[str]) -> bool:
    """False if the command's `run` returns that, to answer "no"."""
    from upfloat.cli.arguments import Parser  # which `is_command` need not wait for

    if words and words[0] in _COMMANDS:  # the others are not loaded, so that this starts fast
        command = import_module(f"upfloat.cli.{words[0].replace('-', '_')}")
        parser = Parser(prog=f"upfloat {words[0]}", description=command.__doc__)
        command.add_arguments(parser)
        return command.run(parser.parse_args(words[1:])) is not False
    parser = Parser(
        prog="upfloat", description="Exact and fast Swiss-system pairings.", epilog=_EPILOG
    )
    parser.add_argument("--version", action="version", version=f"Upfloat {__version__}")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        choices.add_parser(name, help=summary)
    parser.parse_args(words)
    parser.print_help()
    return True
