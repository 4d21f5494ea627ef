"""Says what a text seems to be, if it is no list of players."""

import re
from collections.abc import Sequence

from upfloat.formats.typed.headers import result_columns
from upfloat.formats.typed.rows import Source, SourceRow
from upfloat.messages import Message, Remedy, template

GIVE_RESULTS = Remedy("Give the results in a list of their own.", setting="results")

_RESULT = re.compile(r"1-0|0-1|draw|½-½|1/2-1/2", re.IGNORECASE)
_TOURNAMENT = re.compile(r'\[? ?\{ ?(?:"|$)|\[$|001 \d+ .* \d+\.\d')
_OTHER_TEXTS = {  # not prose
    r'\[(?:Event|Site|White) "': template(
        "This seems to be a PGN file of games, not a list of players."
    ),
    r"<(?:!doctype html|html|table|head|body)\b": template(
        "This seems to be a web page, not a list of players."
    ),
    r"<\?xml\b": template("This seems to be an XML file, not a list of players."),
    r"begin:v(?:card|calendar)": template(
        "This seems to be a file of contacts or a calendar, not a list of players."
    ),
}
_COPY_THE_LIST = Remedy("Copy the players into a spreadsheet, or type one name per line.")
_MOST_WORDS_IN_A_LINE = 12


def refuse_other_files(rows: Sequence[SourceRow], source: Source, has_header: bool) -> None:
    """Raise if the rows are those of a tournament file, results, games, a web page or prose."""
    top = rows[:100]
    for row in top:
        first = row.cells[0]
        if _TOURNAMENT.match(first):
            remedy = Remedy(
                "Give it as the tournament file, and leave out the list of players.",
                setting="players",
            )
            wording = template("This is a whole tournament, not a list of players.")
            source.stop(None, Message("tournament-as-players", wording, remedy=remedy))
        for start, wording in _OTHER_TEXTS.items():
            if re.match(start, first, re.IGNORECASE):
                source.stop(None, Message("not-a-list", wording, remedy=_COPY_THE_LIST))
        is_game = not has_header and len(row.cells) > 2 and _RESULT.fullmatch(row.cells[-1])
        if is_game or {"white", "black", "result"} <= (result_columns(row.cells) or {}).keys():
            wording = template("This is a game, not a player. The list seems to be of results.")
            source.stop(row.line, Message("game-as-player", wording, remedy=GIVE_RESULTS))
    long_lines = sum(
        (row.by_commas and len(re.findall(r"\b[a-z]{2,}\b", " ".join(row.cells))) > 7)
        or row.cells[0].count(" ") > _MOST_WORDS_IN_A_LINE
        for row in top
    )
    if not has_header and 3 * long_lines > len(top):
        wording = template("This seems to be running text, not a list of players.")
        source.stop(None, Message("not-a-list", wording, remedy=_COPY_THE_LIST))
