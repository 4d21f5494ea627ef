"""The fonts of a PDF, and the letters that none of them has."""

import json
import os
import re
from collections.abc import Iterable
from functools import cache
from typing import cast

import typst

_BUNDLED = os.path.join(os.path.dirname(__file__), "fonts")
_MOST_NAMED = 10
_NO_FONT_HAS = "\U0010fffd"
_A_PAGE_EACH = b"""
#set page(width: auto, height: auto)
#set text(font: "Noto Sans")
#for letter in json(bytes(sys.inputs.letters)) { page(letter) }
"""


def fonts_for(
    texts: Iterable[str], folder: str | None, names: Iterable[tuple[str, str]]
) -> tuple[typst.Fonts, list[str]]:
    """With a warning for each of `names`, or other text, that will have a box in it.

    The computer's own fonts, and those in `folder`, are looked at only if ours lack a letter.
    """
    foreign = [text for text in dict.fromkeys(texts) if not text.isascii()]
    fonts = _bundled()
    lacking = _lacking({it for text in foreign for it in text if not it.isascii()}, fonts)
    if lacking:
        folders = [_BUNDLED, *filter(None, [folder])]
        fonts = typst.Fonts(True, False, folders)
        lacking = _lacking(lacking, fonts)
    spoilt = [re.sub("[\u2066-\u2069]", "", it) for it in foreign if not lacking.isdisjoint(it)]
    whole, told = "\n".join(spoilt), {}
    for label, name in names if spoilt else ():  # a screen may lack the letters too
        if not lacking.isdisjoint(name) and name in whole:
            told[f"{label}, “{name[:80]}”,"] = name
    covered = set("".join(told.values()))
    told |= {f"“{it[:80]}”": it for it in spoilt if lacking.intersection(it) - covered}
    warnings = [_warning(*it, lacking) for it in list(told.items())[:_MOST_NAMED]]
    if len(told) > _MOST_NAMED:
        warnings.append(f"The same goes for {len(told) - _MOST_NAMED} more.")
    return fonts, warnings


@cache
def _bundled() -> typst.Fonts:
    return typst.Fonts(False, False, [_BUNDLED])


def _lacking(letters: set[str], fonts: typst.Fonts) -> set[str]:
    """Typst does not tell. So each is set by itself, and compared with the box."""
    if not letters:
        return set()
    tried = [_NO_FONT_HAS, *letters]
    inputs = {"letters": json.dumps(tried)}
    made = typst.compile(_A_PAGE_EACH, font_paths=fonts, format="svg", sys_inputs=inputs)
    glyphs = [set(re.findall(rb'href="#(\w+)', page)) for page in cast(list[bytes], made)]
    return {it for it, own in zip(tried[1:], glyphs[1:], strict=True) if own & glyphs[0]}


def _warning(label: str, text: str, lacking: set[str]) -> str:
    letters = [f"{it} (U+{ord(it):04X})" for it in dict.fromkeys(text) if it in lacking]
    listed = ", ".join(letters[:3]) + (" and more" if letters[3:] else "")
    return f"{label} will print with empty boxes: no font has {listed}."
