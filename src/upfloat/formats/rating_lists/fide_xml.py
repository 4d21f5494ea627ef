"""FIDE's list as XML.

A parser takes minutes over its 40 million elements. But all players have the same ones in the same
order, so a pattern is made from the first, and only a stretch that does not fit it is parsed.
"""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import chain
from xml.etree import ElementTree

from upfloat.errors import InputError
from upfloat.formats.rating_lists.columns import (
    COMBINED,
    CUT_SHORT,
    DOWNLOAD_AGAIN,
    ListFile,
    Raw,
    checked_batches,
)
from upfloat.messages import Message, Remedy, template

_FIELDS = {"fideid": "fide_id", "name": "name", "country": "federation", "sex": "sex"}
_FIELDS |= {"title": "title", "w_title": "w_title", "birthday": "birth", "flag": "is_inactive"}
_FIELDS |= {"rating": "rating", "rapid_rating": "rapid", "blitz_rating": "blitz"}
_FIELDS |= {"k": "k", "rapid_k": "rapid_k", "blitz_k": "blitz_k"}
_START = re.compile(r"\s*(?:<\?[^>]*>\s*|<!--[^>]*>\s*)*<playerslist(?:\s[^>]*)?>")
_END = re.compile(r"\s*(?:<!--[^>]*>\s*)*</playerslist>\s*(?:<!--[^>]*>\s*)*")
_MISPLACED = template('Player {number:,} has "{text}" where its {field} should be.')
_CLOSE = "</player>"
_LONGEST_PLAYER = 100_000
_MOST_ELEMENTS = 100


def read(texts: Iterator[str], notes: list[Message]) -> ListFile:
    """Open a list from the pieces of its text. Raise if it does not begin as FIDE's does."""
    start = next(texts)
    found = _START.match(start)
    if not found:
        if re.search(r"(?i)<(?:!doctype\s+)?html", start[:1000]):
            raise InputError(
                Message(
                    "rating-list-is-web-page",
                    "It is a web page, not a rating list.",
                    remedy=Remedy("Save the list itself."),
                )
            )
        if "<!DOCTYPE" in start[:1000]:
            raise InputError(
                Message(
                    "rating-list-has-doctype",
                    "It declares a document type or entities. FIDE's list has none.",
                )
            )
        raise InputError(
            Message(
                "rating-list-other-xml",
                "It is XML, but not FIDE's list, which begins with <playerslist>.",
            )
        )
    raws = _raws(chain([start[found.end() :]], texts))
    kind = COMBINED if "<rapid_rating" in start or "<blitz_rating" in start else ""
    return ListFile(kind, "", checked_batches(raws, _MISPLACED, notes), notes)


def _raws(texts: Iterator[str]) -> Iterator[Raw]:
    rest, count, pattern, tags = "", 0, None, list[str]()
    for text in texts:
        whole, close, rest = (rest + text).rpartition(_CLOSE)
        if len(rest) > _LONGEST_PLAYER:
            raise _damaged(count + whole.count(_CLOSE))
        if not close:
            continue
        whole += close
        if pattern is None:
            elements = _parsed(whole[: whole.index(_CLOSE) + len(_CLOSE)], count)[0]
            order = [element.tag for element in elements[:_MOST_ELEMENTS]]
            pattern, tags = _pattern(order), [tag for tag in order if tag in _FIELDS]
        rows = pattern.findall(whole) if {"fideid", "name"} <= set(tags) else []
        if rows and not rows[-1][-1]:
            columns = dict(zip(tags, zip(*rows, strict=True), strict=False))
            if "&" in whole:
                columns["name"] = tuple(map(unescape, columns["name"]))
        else:
            rows = _parsed(whole, count)
            columns = {tag: tuple(player.findtext(tag, "") for player in rows) for tag in _FIELDS}
        places = range(count + 1, count + len(rows) + 1)
        yield places, {_FIELDS[tag]: values for tag, values in columns.items()}
        count += len(rows)
    if not _END.fullmatch(rest):
        raise InputError(
            Message.plural(
                "rating-list-xml-ends-early",
                "It ends after {count:,} player, without </playerslist>.",
                "It ends after {count:,} players, without </playerslist>.",
                count,
                remedy=CUT_SHORT,
            )
        )


def _pattern(tags: Sequence[str]) -> re.Pattern[str]:
    """Return a pattern for a player who has these elements.

    Its last group holds something only where a player does not fit, and that ends the search.
    """
    elements = (
        rf"\s*+<{re.escape(tag)}(?:>{'([^<]*+)' if tag in _FIELDS else '[^<]*+'}"
        rf"</{re.escape(tag)}>| ?/>)"
        for tag in tags
    )
    return re.compile(rf"\s*+<player>{''.join(elements)}\s*+</player>|(.).*", re.DOTALL)


def _parsed(text: str, before: int) -> list[ElementTree.Element]:
    """Parse the players in a stretch of XML, which follows `before` other players.

    Within an element no entity can be declared, so none can be expanded.
    """
    try:
        players = ElementTree.fromstring(f"<list>{text}</list>").findall("player")
    except ElementTree.ParseError as error:
        lines = text.split("\n")[: error.position[0] - 1]
        raise _damaged(before + "".join(lines).count(_CLOSE)) from None
    if not players:
        raise _damaged(before)
    return players


def _damaged(count: int) -> InputError:
    return InputError(
        Message.plural(
            "rating-list-xml-damaged",
            "The XML is damaged after {count:,} player.",
            "The XML is damaged after {count:,} players.",
            count,
            remedy=DOWNLOAD_AGAIN,
        )
    )
