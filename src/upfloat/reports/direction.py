"""Keeping right-to-left names from turning round the text that stands beside them (UAX 9).

It works on finished text and needs no list of names, so it also covers stored sentences.
"""

import re

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
"""The blocks of the right-to-left scripts, with their digits and punctuation."""
_CONTROLS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_ISOLATE = "\u2068{}\u2069"

# These are compiled when first needed, which keeps the command line quick to start.
_HAS_DIRECTION = f"[{_LETTERS}{_CONTROLS}]"
_WORD = f"[{_LETTERS}](?:[-./'’\"\u200b-\u200d]?[{_LETTERS}]|[\u0300-\u036f])*+['’]?"
_WORDS = f"{_WORD}(?:[ \xa0]{_WORD})*+"
_ONE_NAME = rf"(\s*+)((?:\d+ )?{_WORD}(?:[,.]?[ \xa0](?:{_WORD}|\d+))*+\.?)(\s*)"
_HTML_PART = r"(?s)<(textarea|script|style)\b.*?</\1>|<[^>]*>|(?P<text>[^<]+)"


def isolated(text: str) -> str:
    """Return the text with its right-to-left words between the marks U+2068 and U+2069.

    Direction controls that were in the text are dropped, so none can mirror a result. A comma or
    a number may stand between two people, so it is kept inside the marks only if the whole text
    can be one name.
    """
    if text.isascii() or not re.search(_HAS_DIRECTION, text):
        return text
    text = re.sub(f"[{_CONTROLS}]", "", text)
    if one_name := re.fullmatch(_ONE_NAME, text):
        before, name, after = one_name.groups()
        return before + _ISOLATE.format(name) + after
    return re.sub(_WORDS, lambda words: _ISOLATE.format(words[0]), text)


def isolated_html(page: str) -> str:
    """Return HTML with its text isolated. Attributes and text boxes keep exactly what was typed."""
    import html  # which the command line can start without

    def isolate_part(part: re.Match[str]) -> str:
        text = part["text"]
        if not text or text.isascii() or not re.search(_HAS_DIRECTION, text):
            return part[0]
        return html.escape(isolated(html.unescape(text)))

    return re.sub(_HTML_PART, isolate_part, page) if re.search(_HAS_DIRECTION, page) else page
