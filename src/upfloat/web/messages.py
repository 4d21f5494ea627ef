"""What the pages tell of an action, and the engine's sentences without the command line's flags."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from upfloat.desk.text import _

# By name, since a player's own name may hold two hyphens.
_FLAGS = (
    "acceleration|adjourn|against|boards|cycles|date|edition|encoding|format|host|individual|k|pin|"
    "players?|prizes|provisional|results|rounds|runs|system|tiebreaks|unrated"
)
_FLAG = rf"(?<![\w-])--(?:{_FLAGS})\b"


class Message(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    undo: str | None = None
    """The address that takes it back."""
    is_undo: bool = False


def reworded(text: str, own: Mapping[str, str] | None = None) -> str:
    """A sentence that names a flag gives way to what can be done at the desk, or to nothing.

    `own` has the remedies, by flag, of a page that is not the desk.
    """
    text = text.replace("; more --runs narrow them", "")  # the rest of its sentence holds here too
    if not re.search(_FLAG, text):
        return text
    return "\n".join(_reworded_line(line, own) for line in text.split("\n")).strip()


def _reworded_line(line: str, own: Mapping[str, str] | None) -> str:
    sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", line)
    return " ".join(filter(None, dict.fromkeys(_reworded_sentence(it, own) for it in sentences)))


def _reworded_sentence(sentence: str, own: Mapping[str, str] | None) -> str:
    flag = re.search(_FLAG, sentence)
    if not flag:
        return sentence
    remedies = {
        "--rounds": _("Change the number of rounds in Settings."),
        "--system": _("Another pairing system can be chosen in Settings."),
        "--acceleration": _("Change the acceleration in Settings."),
        "--cycles": _("Change the number of rounds in Settings."),
        "--boards": _("Check the number of boards in a match."),
        "--tiebreaks": _("Change the tie-breaks in Settings."),
        "--date": _("Give the event’s dates in Settings."),
        "--encoding": _("If it cannot be read as it is, save the file as UTF-8."),
        "--adjourn": _("Enter the missing results, or mark those games as postponed."),
        "--provisional": _("Finish the event first."),
    }
    return (remedies if own is None else own).get(flag[0], "")
