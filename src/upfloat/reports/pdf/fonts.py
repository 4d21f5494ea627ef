"""The fonts of a PDF, and the letters that none of them has."""

import json
import os
import re
from collections.abc import Iterable
from functools import cache
from typing import cast

import typst

from upfloat.messages import Message, template

_BUNDLED = os.path.join(os.path.dirname(__file__), "fonts")
_MOST_WARNINGS = 10
_NO_FONT_HAS = "\U0010fffd"
_A_PAGE_EACH = b"""
#set page(width: auto, height: auto)
#set text(font: "Noto Sans")
#for letter in json(bytes(sys.inputs.letters)) { page(letter) }
"""


def fonts_for(
    texts: Iterable[str], folder: str | None, names: Iterable[tuple[str, str]]
) -> tuple[typst.Fonts, list[str]]:
    """Return the fonts, and a warning for each of `names` or other text with a missing letter.

    The computer's own fonts, and those in `folder`, are looked at only if ours lack a letter.
    """
    foreign = [text for text in dict.fromkeys(texts) if not text.isascii()]
    fonts = _bundled()
    lacking = _lacking(
        {letter for text in foreign for letter in text if not letter.isascii()}, fonts
    )
    if lacking:
        folders = [_BUNDLED, *filter(None, [folder])]
        fonts = typst.Fonts(True, False, folders)
        lacking = _lacking(lacking, fonts)
    spoilt = [
        re.sub("[\u2066-\u2069]", "", text) for text in foreign if not lacking.isdisjoint(text)
    ]
    return fonts, _warnings(spoilt, names, lacking) if spoilt else []


def _warnings(spoilt: list[str], names: Iterable[tuple[str, str]], lacking: set[str]) -> list[str]:
    """Return a warning for each of the first few names and other texts that lack a letter."""
    whole = "\n".join(spoilt)
    # A label goes with each name, since a screen may lack the letters too.
    told = {
        (label, name[:80]): name
        for label, name in names
        if not lacking.isdisjoint(name) and name in whole
    }
    covered = set("".join(told.values()))
    told |= {("", text[:80]): text for text in spoilt if lacking.intersection(text) - covered}
    warnings: list[str] = [
        _warning(label, text, lacking)
        for (label, _start), text in list(told.items())[:_MOST_WARNINGS]
    ]
    if (more := len(told) - _MOST_WARNINGS) > 0:
        warnings.append(
            Message("more-missing-letters", "The same applies to {count} more.", count=more)
        )
    return warnings


@cache
def _bundled() -> typst.Fonts:
    return typst.Fonts(False, False, [_BUNDLED])


def _lacking(letters: set[str], fonts: typst.Fonts) -> set[str]:
    """Return the letters that no font has, by comparing each with the box. Typst does not tell."""
    if not letters:
        return set()
    tried = [_NO_FONT_HAS, *letters]
    inputs = {"letters": json.dumps(tried)}
    made = typst.compile(_A_PAGE_EACH, font_paths=fonts, format="svg", sys_inputs=inputs)
    glyphs = [set(re.findall(rb'href="#(\w+)', page)) for page in cast(list[bytes], made)]
    return {letter for letter, own in zip(tried[1:], glyphs[1:], strict=True) if own & glyphs[0]}


def _warning(label: str, text: str, lacking: set[str]) -> Message:
    missing = (letter for letter in dict.fromkeys(text) if letter in lacking)
    letters = tuple(f"{letter} (U+{ord(letter):04X})" for letter in missing)
    listed = template("{letters:commas} and more") if letters[3:] else "{letters:commas}"
    wording = (
        template("{label}, “{text}”, will print with empty boxes: no font has {letters}.")
        if label
        else template("“{text}” will print with empty boxes: no font has {letters}.")
    )
    named = Message("name-letters", listed, letters=letters[:3])
    return Message("missing-letters", wording, label=label, text=text[:80], letters=named)
