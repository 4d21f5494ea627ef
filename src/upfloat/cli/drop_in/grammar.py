"""The arguments of bbpPairings and of JaVaFo, in any order, and our own settings among them."""

import os
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from upfloat.cli import console, steps
from upfloat.cli.drop_in.call import ACTIONS, FLAGS, VARIABLE, Call, beside
from upfloat.errors import InputError

if TYPE_CHECKING:
    from argparse import Namespace

_USAGE = """\
upfloat [-r] [--SYSTEM] FILE [-b] -p [OUT] [-l [LIST]]
       upfloat [-r] [--SYSTEM] FILE -c [ROUND] [-l [LIST]]
       upfloat [-r] [--SYSTEM] -check FILE
       upfloat [-r] [--SYSTEM] (MODEL -g | -g [CONFIG | SEED]) [-b] -o TRF
               [-s SEED] [-l [LIST]]"""
_ABOUT = f"""\
In place of bbpPairings or JaVaFo.

  -p [OUT]     pair the next round; a bare name goes beside FILE
  -c [ROUND]   pair every round again, or one, and list the differences
  -check FILE  the same, and list ranks that contradict the tie-breaks
  -g, -o TRF   play a random tournament, and save it
  -s SEED      the same seed gives the same tournament
  -l [LIST]    write the check-list, by default as FILE with the suffix .list
  -b           JaVaFo's Baku acceleration
  -r           print the version first
  -w, -q [N]   accepted, with no effect

With no --SYSTEM, such as --dutch, record 192 decides, and then {VARIABLE},
which also says which edition --dutch means."""

_SWITCHES = ("-r", "-b", "-w", "-check")
_WITH_NAME = ("-p", "-g", "-l", "-o", "-s")
_WITH_NUMBER = ("-c", "-q")
_HELP = "See: upfloat --dutch --help"


def parse(words: Sequence[str]) -> Call:
    """Return what the arguments ask for. Raise `InputError` if they do not fit together."""
    systems = {FLAGS[word] for word in words if word in FLAGS}
    words, settings = [word for word in words if word not in FLAGS], None
    if any(word.startswith("--") or word in ("-h", console.STANDARD_STREAM) for word in words):
        settings, words = _settings(words)
        systems.update(filter(None, [settings.system]))
    if len(systems) > 1:
        raise InputError(f"Choose one system, not {' and '.join(sorted(systems))}.")
    files, options = _split(words)
    if not systems and not files and not options.keys() - {"-r"}:
        return Call(None, "", {"-r": ""})
    _check(files, options)
    call = Call(next(iter(systems), None), "".join(files), options)
    if settings:
        settings.file, settings.system, call.settings = call.file, call.system, settings
    if "-o" in options:
        options["-o"] = beside(call.file or options["-g"], options["-o"]) or ""
    if "-l" in options:
        options["-l"] = _checklist_path(call)
    return call


def _settings(words: list[str]) -> tuple["Namespace", list[str]]:
    from upfloat.cli.options import Parser, source

    parser = Parser(prog="upfloat --dutch", usage=_USAGE, description=_ABOUT)
    group = parser.add_argument_group("the tournament")
    group.add_argument("--system", metavar="NAME", help=f"or a flag: {', '.join(FLAGS)}")
    source.add_settings(group)
    source.add_pairing_settings(parser)
    settings, rest = parser.parse_known_args(words)
    given = {name for name, value in vars(settings).items() if value not in (None, False)}
    if "-g" in rest and given - {"system", "encoding"}:
        raise InputError("-g takes its settings from a file. For options, use: upfloat simulate")
    return settings, rest


def _split(words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Return the files, and the options, each with its value or with nothing."""
    files, options, queue = [], {}, deque(words)
    while queue:
        word = queue.popleft()
        if not _is_option(word):
            files.append(word)
        elif word in options:
            raise InputError(f"{word} is given twice. {_HELP}")
        elif word in (*_SWITCHES, *_WITH_NAME, *_WITH_NUMBER):
            after = queue[0] if queue else ""
            fits = after.isdecimal() if word in _WITH_NUMBER else word in _WITH_NAME
            options[word] = queue.popleft() if queue and fits and not _is_option(after) else ""
        elif word.startswith("--"):
            raise InputError(f"There is no option or system {word}. Use {', '.join(FLAGS)}.")
        else:
            raise InputError(f"There is no option {word}. {_HELP}")
    return files, options


def _is_option(word: str) -> bool:
    return word.startswith("-") and word != console.STANDARD_STREAM


def _check(files: list[str], options: dict[str, str]) -> None:
    generates, seed = "-g" in options, options.get("-s", "0")
    for is_wrong, problem in (
        (sum(action in options for action in ACTIONS) != 1, "Give one of -p, -c and -g"),
        (len(files) > 1, f"Give one tournament file, not {' and '.join(files)}"),
        (not generates and not any(files), "Give the tournament file, before -p or -c"),
        (not generates and options.keys() & {"-o", "-s"}, "-o and -s go only with -g"),
        (generates and not options.get("-o"), "-g needs the file to write, as -o event.trf"),
        (files and options.get("-g"), "Give -g a model or a configuration file, not both"),
        (not seed.isdecimal() or len(seed) > 20, "-s needs a whole number of up to 20 digits"),
    ):
        if is_wrong:
            raise InputError(f"{problem}. {_HELP}")


def _checklist_path(call: Call) -> str:
    options = call.options
    event = options.get("-o") or call.file
    if event == console.STANDARD_STREAM and not options["-l"]:
        raise InputError("With no file to name it after, the check-list needs a name: -l LIST")
    path = beside(event, options["-l"]) or f"{os.path.splitext(event)[0]}.list"
    for other in (call.file, event, options.get("-g"), beside(event, options.get("-p", ""))):
        if steps.is_same_file(other, path):
            raise InputError(f"The check-list would be written over {other}. Give -l another name.")
    return path
