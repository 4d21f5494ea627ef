"""Children's names for the public: the given name, and the surname's first letter."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import TypeVar

from upfloat.model.letters import words_of

_Key = TypeVar("_Key", bound=Hashable)
_MOST_LETTERS = 3


def shortened(names: Mapping[_Key, str]) -> dict[_Key, str]:
    """Return a short name for each key, no two alike.

    Names that would be alike get up to three letters, but never a whole surname, or else a number.
    """
    alike = defaultdict[tuple[str, ...], list[_Key]](list)
    for key, name in names.items():
        alike[words_of(_short(name, 1))].append(key)
    found, taken = {}, set(alike)
    for keys in alike.values():
        if len(keys) == 1:
            found[keys[0]] = _short(names[keys[0]], 1)
            continue
        for letters in range(2, _MOST_LETTERS + 1):
            longer = {key: _short(names[key], letters) for key in keys}
            if len(set(map(words_of, longer.values())) - taken) == len(keys):
                found |= longer
                taken.update(map(words_of, longer.values()))
                break
        else:
            number = 1
            for key in keys:
                while words_of(name := f"{_short(names[key], 1)} {number}") in taken:
                    number += 1
                found[key] = name
                taken.add(words_of(name))
    return found


@lru_cache(maxsize=2**15)
def _short(name: str, letters: int) -> str:
    given, surname = _parts(name)
    kept = [letter for letter in surname if letter.isalpha()]
    initial = "".join(kept[: max(1, min(letters, len(kept) - 1))])
    return f"{given} {initial.capitalize()}.".strip() if initial else given


def _parts(name: str) -> tuple[str, str]:
    """Return the first given name, and the word of the surname that has its initial."""
    name = unicodedata.normalize("NFC", re.sub(r"\(.*?\)", " ", name).strip() or name)
    before, comma, after = name.partition(",")
    words = [word for word in before.split() if any(map(str.isalpha, word))]
    if comma and words:
        surname = next((word for word in words if word[0].isupper()), words[0])
        return next(iter(after.replace(",", " ").split()), ""), surname
    if len(words) > 1:
        capitals = [
            word
            for word in words
            if word.isupper() and len(word.strip(".")) > 1 and "." not in word
        ]
        if others := capitals and [word for word in words if word not in capitals]:  # NOVAK Ana
            return others[0], capitals[0]
        return words[0], words[-1]
    if len(name) > 1 and all(unicodedata.east_asian_width(letter) == "W" for letter in name):
        return "○" + name[1:], ""  # the surname comes first, with no space, and is one sign
    return name, ""
