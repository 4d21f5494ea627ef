"""The command line of bbpPairings, which tournament managers call: --dutch FILE -p [OUT]."""

import os
from collections.abc import Callable, Sequence

from upfloat import formats
from upfloat.cli import console, steps
from upfloat.errors import NoLegalPairingError
from upfloat.model import Pairing, Tournament
from upfloat.pairing import SYSTEMS

_FLAGS = {f"--{name}": name for name in SYSTEMS}


def is_called(words: Sequence[str]) -> bool:
    return bool(words) and words[0] in _FLAGS


def run(words: Sequence[str]) -> None:
    # Managers send just this, for every round, and argparse would add a twentieth to its time.
    paths = [*words[1:2], *words[3:]]
    if list(words[2:3]) == ["-p"] and len(paths) <= 2 and not any(p.startswith("-") for p in paths):
        _pair(paths[0], paths[1] if paths[1:] else None, lambda: _read(paths[0], _FLAGS[words[0]]))
    else:
        _run_with_options(words)


def _read(path: str, system: str) -> Tournament:
    tournament = formats.read(path)
    console.note(tournament.notes)
    return tournament.replace(system=system)


def _run_with_options(words: Sequence[str]) -> None:
    from upfloat.cli import arguments, source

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
    _pair(options.file, options.output, lambda: source.read(options), options.adjourn)


def _pair(
    path: str, output: str | None, read: Callable[[], Tournament], adjourn: bool = False
) -> None:
    if output and output != console.STANDARD_STREAM and not os.path.dirname(output):
        output = os.path.join(os.path.dirname(path), output)
    steps.refuse_to_overwrite(path, output)
    tournament = read()
    try:
        pairing = steps.pair_next_round(tournament, adjourn)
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
