"""What is wrong with a line of results that cannot be read."""

import re
from collections.abc import Iterator, Sequence

from upfloat.formats.typed.names import NameIndex
from upfloat.formats.typed.rows import shortened
from upfloat.formats.typed.words import HAS_WON, Status, is_date_or_time, meaning
from upfloat.messages import Message, Remedy, some_of, template
from upfloat.model import ByeKind, Result

MOST_PARTS = 24
_ONE_AND_A_HALF, _HALF = r"1 ?(?:[.,] ?5|½|1/2)", r"(?:0?[.,] ?5|½|1/2)"
_MATCH_SCORE = re.compile(
    f"2-0|0-2|1-1|{_ONE_AND_A_HALF}-{_HALF}|{_HALF}-{_ONE_AND_A_HALF}".replace("-", " ?[-–:] ?")
)
_VERSUS = re.compile(r" (?:[-–—]|vs?\.?) ")


def explain(cells: list[str], index: NameIndex, with_hints: bool) -> Iterator[Message]:
    """Yield what is wrong with a line. Hints are optional, being slow to find in a long list."""
    text = ", ".join(cells)
    if len(cells) == 1:
        cells = _cut_at_spaces(text, index)
    find = index.find
    parts = _names_joined(cells[:MOST_PARTS], index)
    if cause := _unclear_words(parts, index):
        yield cause
        return
    last = meaning(parts[-1:])
    if len(parts) == 3 and last is None and meaning(parts[1:2]) is not None:
        parts = [parts[0], parts[2], parts[1]]
        last = meaning(parts[-1:])
    names, known = _likely_names(parts, index)
    unknown = [name for name in names if not find(name)]
    ends_well = isinstance(last, Result)
    if parts[2:] and isinstance(meaning(parts[:1]), Result) and not (ends_well or find(parts[0])):
        yield Message(
            "result-comes-first",
            "The result comes first, so it is not clear who had White.",
            remedy=Remedy('Put it last, or add a header such as "Result, White, Black".'),
        )
    elif unknown and len(parts) > 1:
        yield from (unknown_name(name, index, with_hints) for name in unknown)
    elif len(known) == 2 and len(parts) > 2:
        yield _unknown_result(", ".join(parts[2:]))
    else:
        yield Message(
            "not-a-game",
            '"{text}" is not a game or a bye.',
            text=shortened(text),
            remedy=Remedy('Write "Ana, Ben, 1-0" or "Ana, bye", or put # before a remark.'),
        )


def _likely_names(parts: Sequence[str], index: NameIndex) -> tuple[Sequence[str], list[str]]:
    """Return the parts that are meant for names, and the names in the line that are listed."""
    last = meaning(parts[-1:])
    names = parts[:2] if last is None or all(map(index.find, parts[:2])) else parts[:-1]
    wanted = 1 if isinstance(last, ByeKind | Status) else 2
    known = [name for name in names if index.find(name)]
    if len(known) < len(names) and len(names) > wanted:  # the unknown name holds a comma
        unknown = [name for name in names if name not in known]
        size = 2 if len(unknown) == 2 * (wanted - len(known)) else len(unknown)
        names = [", ".join(unknown[at : at + size]) for at in range(0, len(unknown), size)]
    return names, known


def _unclear_words(parts: Sequence[str], index: NameIndex) -> Message | None:
    if len(parts) < 2 or not index.find(parts[0]) or index.find(parts[1]):
        return None
    rest = ", ".join(parts[1:])
    if re.search(r"\bbye\b", rest, re.IGNORECASE) or isinstance(meaning(parts[1:2]), ByeKind):
        return unclear_bye(
            rest, Remedy("Write bye for 1 point, half bye or absent, and put # before a remark.")
        )
    name, _, verb = rest.rpartition(" ")
    if verb.lower() in HAS_WON and index.find(name):
        wording = (
            template("It is not clear who won.")
            if HAS_WON[verb.lower()]
            else template("It is not clear who lost.")
        )
        return Message(
            "unclear-winner", wording, remedy=Remedy("Write 1-0 or 0-1 after the two names.")
        )
    return None


def unclear_bye(text: str, remedy: Remedy) -> Message:
    """Return the problem that the words for a bye do not say how many points it gives."""
    return Message(
        "unclear-bye",
        'It is not clear what "{text}" is worth.',
        text=shortened(text),
        remedy=remedy,
    )


def unknown_name(name: str, index: NameIndex, with_hint: bool, *, is_team: bool = False) -> Message:
    """Return the problem that a name is not in the list, perhaps with the nearest that is."""
    if namesakes := index.namesakes(name):
        return Message(
            "name-of-several",
            'Several players are called "{name}".',
            name=shortened(name),
            remedy=Remedy("Write {names:or}.", names=some_of(namesakes)),
        )
    nearest = index.nearest(name) if with_hint else None
    if is_team and nearest:
        wording = template('"{name}" is not in the list of teams. The nearest name is "{nearest}".')
    elif is_team:
        wording = template('"{name}" is not in the list of teams.')
    elif nearest:
        wording = template(
            '"{name}" is not in the list of players. The nearest name is "{nearest}".'
        )
    else:
        wording = template('"{name}" is not in the list of players.')
    return Message(
        "unlisted-name",
        wording,
        name=shortened(name),
        nearest=nearest and shortened(nearest),
        remedy=Remedy("Correct it, or add it there."),
    )


def _cut_at_spaces(text: str, index: NameIndex) -> list[str]:
    """Return the likely parts of a line such as "Ana - Ben 1-0" or "Ana Ben 1-0"."""
    names, _, last = text.rpartition(" ")
    what = meaning([last])
    if not names or (what is None and not re.fullmatch(r"\d\W\d", last)):
        return _VERSUS.split(text)
    parts = _VERSUS.split(names)
    if len(parts) == 1 and not isinstance(what, ByeKind | Status) and not index.find(names):
        words = names.split()[:MOST_PARTS]
        cuts = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
        parts = next((cut for cut in cuts if any(map(index.find, cut))), parts)
    return [*parts, last]


def _names_joined(cells: Sequence[str], index: NameIndex) -> list[str]:
    joined: list[str] = []
    for cell in cells:
        if joined and index.find(f"{joined[-1]}, {cell}"):
            joined[-1] += f", {cell}"
        else:
            joined.append(cell)
    return joined


def _unknown_result(text: str) -> Message:
    if is_date_or_time(text):
        return Message(
            "result-became-date",
            'The result is "{text}": a spreadsheet has turned it into a date or a time.',
            text=shortened(text),
            remedy=Remedy(
                "Format the column as text and type it again, or write white, black or draw."
            ),
        )
    if _MATCH_SCORE.fullmatch(text):
        return Message(
            "match-score-for-game",
            '"{text}" is the score of a match, not of a game.',
            text=shortened(text),
            remedy=Remedy(
                "Type each game on a line of its own, with White first and 1-0, 0-1 or draw."
            ),
        )
    return Message(
        "unreadable-result",
        '"{text}" is not a result.',
        text=shortened(text),
        remedy=Remedy("Write 1-0, 0-1 or draw; for a forfeit, +- or -+. Put # before a remark."),
    )
