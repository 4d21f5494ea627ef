"""The command line of bbpPairings, which tournament managers call: --dutch FILE -p [OUT]."""

import os
from collections.abc import Sequence

from upfloat.cli import arguments, console, source
from upfloat.errors import NoLegalPairingError
from upfloat.model import Pairing, Tournament
from upfloat.pairing import SYSTEMS

_FLAGS = {f"--{name}": name for name in SYSTEMS}


def is_called(words: Sequence[str]) -> bool:
    return bool(words) and words[0] in _FLAGS


def run(words: Sequence[str]) -> None:
    parser = arguments.Parser(
        prog=f"upfloat {words[0]}", description="Pair the next round, as bbpPairings does."
    )
    parser.set_defaults(system=_FLAGS[words[0]])
    parser.add_argument("file", metavar="FILE", help="the tournament")
    parser.add_argument(
        "-p",
        dest="output",
        nargs="?",
        required=True,
        metavar="OUT",
        help="write the pairs here; a bare name goes beside FILE",
    )
    source.add_settings(parser)
    source.add_pairing_settings(parser)
    options = parser.parse_args(words[1:])
    output = options.output
    if output and output != console.STANDARD_STREAM and not os.path.dirname(output):
        output = os.path.join(os.path.dirname(options.file), output)
    arguments.refuse_to_overwrite(options.file, output)
    tournament = source.read(options)
    try:
        pairing = arguments.pair_next_round(tournament, options)
    except NoLegalPairingError:
        console.answer("", output)  # managers take an empty file for "no pairing"
        raise
    console.answer(_pairs(tournament, pairing), output)


def _pairs(tournament: Tournament, pairing: Pairing) -> str:
    number = tournament.number
    lines = [f"{number(board.white)} {number(board.black)}\n" for board in pairing.boards]
    if pairing.bye is not None:
        lines.append(f"{number(pairing.bye)} 0\n")
    return f"{len(lines)}\n{''.join(lines)}"
