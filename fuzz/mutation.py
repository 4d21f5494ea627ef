"""Mutations that keep a file's structure, and so get past the first check of a reader."""

import json
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

_NUMBERS = "0 1 2 3 4 5 6 7 9 00 -1 0.5 ½ 1,5 0.25 0.001 99 100 101 999 1000 9999 10000 1e3 ² ٣"
_ODD = [
    *_NUMBERS.split(),
    *("9" * 12, "9" * 5000, "NaN", "", " ", "\t", "\xa0", "\ufeff", "\x1b", "\x85", "\u2028"),
    *("\u0301", "ß", "İ", "ǆ", "王", "\u202e", "{name} %s", "=1+1", "x" * 40, "y" * 1001),
    *"\"'#,;:|-+=*?()[]{}<>/\\.",
]
_VALUES = [None, True, False, 0, 1, 2, 3, -1, 0.5, 0.125, 999, 1000, -1000, 10**6, 10**15, [], {}]
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|\S")


class Mutator:
    """It borrows lines, words and values from the seeds, so that they are mostly in place."""

    def __init__(self, seeds: Sequence[str]) -> None:
        self._lines = sorted({line for seed in seeds for line in seed.splitlines()})
        self._words = sorted({word for seed in seeds for word in _TOKEN.findall(seed)})
        trees = [json.loads(seed) for seed in seeds if seed.startswith("{")]
        self._items = [(key, json.dumps(at[key])) for tree in trees for at, key in _places(tree)]

    def mutate(self, data: bytes, rng: Random) -> bytes:
        text = data.decode(errors="replace")
        for _ in range(rng.choice((1, 1, 2, 3))):
            try:
                text = self._in_tree(text, rng) if self._items else self._in_text(text, rng)
            except (ValueError, IndexError, RecursionError):  # it is no JSON, or is empty
                text = rng.choice(self._lines)
        return text.encode(errors="replace")

    def _in_text(self, text: str, rng: Random) -> str:
        lines = text.split("\n")
        at, choice = rng.randrange(len(lines)), rng.random()
        if choice < 0.1:
            del lines[at : at + rng.choice((1, 1, 4))]
        elif choice < 0.25:
            lines.insert(at, rng.choice(self._lines))
        elif choice < 0.3:
            lines.insert(rng.randrange(len(lines)), rng.choice((lines[at], lines.pop(at))))
        elif choice < 0.35:
            lines = [line for line in lines if line[:3] != lines[at][:3]]
        elif choice < 0.45:  # a name or a number, wherever it stands
            old = re.escape(rng.choice(_TOKEN.findall(text)))
            new = self._word(rng) + rng.choice(("", "", self._word(rng), " " + self._word(rng)))
            return re.sub(rf"\b{old}\b", lambda _: new, text)
        elif tokens := list(_TOKEN.finditer(line := lines[at])):
            start, end = rng.choice(tokens).span()
            new = rng.choice(_NUMBERS.split()) if line[start].isdigit() else self._word(rng)
            if choice < 0.6:
                new = self._word(rng) + rng.choice(("", line[start:end]))
            elif line[start - 2 : start].isspace():  # the columns stay where they are
                start = max(0, min(start, end - len(new)))
                new = new.rjust(end - start)
            lines[at] = line[:start] + new + line[end:]
        return "\n".join(lines)

    def _word(self, rng: Random) -> str:
        return rng.choice(rng.choice((self._words, _ODD)))

    def _in_tree(self, text: str, rng: Random) -> str:
        tree = json.loads(text)
        holder, key = rng.choice(list(_places(tree)))
        choice = rng.random()
        if choice < 0.15:
            del holder[key]
        elif choice < 0.35:
            name, value = rng.choice([it for it in self._items if isinstance(it[0], str)])
            fits = [at for at, other in _places(tree) if other == name]
            rng.choice(fits or [tree])[name] = json.loads(value)
        elif choice < 0.45 and isinstance(holder, list):
            holder.insert(rng.randrange(len(holder)), holder[key])
        elif choice < 0.7 and (alike := [it for name, it in self._items if name == key]):
            holder[key] = json.loads(rng.choice(alike))
        elif isinstance(holder[key], str):
            holder[key] = rng.choice((self._word(rng), self._in_text(holder[key] or "x", rng)))
        else:
            holder[key] = rng.choice(_VALUES)
        return json.dumps(tree)


def _places(tree: Any) -> Iterator[tuple[Any, Any]]:
    """Every list or object in it, with each of its keys."""
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from _places(tree[key])
