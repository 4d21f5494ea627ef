"""Children's names for the public: the given name, and the surname's first letter."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import TypeVar

from upfloat.desk.players.finding import words_of

_Key = TypeVar("_Key", bound=Hashable)
_MOST_LETTERS = 3


def shortened(names: Mapping[_Key, str]) -> dict[_Key, str]:
    """No two are alike. They get up to three letters, never a whole surname; or else a number."""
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
    kept = [it for it in surname if it.isalpha()]
    initial = "".join(kept[: max(1, min(letters, len(kept) - 1))])
    return f"{given} {initial.capitalize()}.".strip() if initial else given


def _parts(name: str) -> tuple[str, str]:
    """The first given name, and the word of the surname that has its initial."""
    name = unicodedata.normalize("NFC", re.sub(r"\(.*?\)", " ", name).strip() or name)
    before, comma, after = name.partition(",")
    words = [it for it in before.split() if any(map(str.isalpha, it))]
    if comma and words:
        surname = next((it for it in words if it[0].isupper()), words[0])
        return next(iter(after.replace(",", " ").split()), ""), surname
    if len(words) > 1:
        capitals = [it for it in words if it.isupper() and len(it.strip(".")) > 1 and "." not in it]
        if others := capitals and [it for it in words if it not in capitals]:  # NOVAK Ana
            return others[0], capitals[0]
        return words[0], words[-1]
    if len(name) > 1 and all(unicodedata.east_asian_width(it) == "W" for it in name):
        return "○" + name[1:], ""  # the surname comes first, with no space, and is one sign
    return name, ""
