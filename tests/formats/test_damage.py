"""A damaged file is read right or refused. It is never misread, and never gives a traceback."""

import contextlib
import random
from pathlib import Path

import pytest

from upfloat.errors import InputError
from upfloat.formats import FORMATS, dumps, loads

SAMPLES = Path(__file__).parent / "samples"
LINES = [
    "012 Damage",
    "142 5",
    "XXC black1",
    "162  W 3.0    D 1.0",
    "001    1 m GM Novak, Ivo                        2550 CRO    14500001 1990/01/02  4.0    1"
    "     3 w 1    12 b =",
    "001    2 w    Müller, Jördis                     950 GER             2011        3.0    3"
    "               3 b +",
    "001    3      Okafor, Cy                        1875                             0.0    4"
    "     1 b 0     2 w -",
    "001   12      Παπαδόπουλος                                                       4.0    1"
    "  0000 - U     1 w =",
    "240 H 003    2",
    "250       1.0 001 002    1    2",
    "260 001 004    1    2",
    "299          -1.0  004   12",
    "XXP 3 12",
    "XXA    3  1.0  0.0  0.5",
    "XXZ 3",
]


def meaning(lines):
    event = loads("\n".join(lines))
    players = [(player.id, player.rating) for player in event.players]
    rules = event.scoring, event.virtual_points, event.forbidden, event.adjustments
    return players, event.rounds, event.total_rounds, event.initial_colour, rules


def slips(line):
    """What an editor or a careless hand does to white space and case."""
    yield from (line.lower(), line.upper(), f'"{line}"', " ".join(line.split()), "\t" + line)
    yield from ("\t".join(line.split()), line.replace("    ", "\t"), line[1:], "0" + line)
    for at in range(len(line)):
        yield from (
            line[:at] + gap + line[at:] for gap in (" ", "   ", "\t", "\n") if at in gaps(line)
        )
        if line[at : at + 2] == "  ":
            yield line[:at] + line[at + 1 :]
            yield line[:at] + "\t" + line[at + 1 :]


def gaps(line):
    return {0, *(at for at in range(80, len(line)) if line[at] == " ")} | {
        at for at in range(len(line)) if line[at : at + 2] == "  "
    }


@pytest.mark.parametrize("at", range(1, len(LINES)))
def test_a_slip_in_a_record_never_changes_its_meaning(at):
    right = meaning(LINES)
    for slip in set(slips(LINES[at])):
        if "\n" in slip and not slip.startswith("001"):
            continue  # a list cut in two is a shorter list
        with contextlib.suppress(InputError):
            assert meaning([*LINES[:at], slip, *LINES[at + 1 :]]) == right, slip


@pytest.mark.parametrize("format", FORMATS)
def test_random_damage_raises_nothing_but_input_errors(format):
    rng = random.Random(format)
    sources = (SAMPLES / "version-1.json").read_bytes(), "\n".join(LINES)
    texts = [dumps(loads(source), format) for source in sources]
    junk = [*' \t\n0129-+=.,"wbUHZ[]{}:½²٣ß', "", "9" * 30, "1e999", "null", "true", "NaN"]
    for _ in range(1500):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(junk) + text[at + rng.choice([0, 1, 1, 3]) :]
        with contextlib.suppress(InputError):
            loads(text)
