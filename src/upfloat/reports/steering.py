"""Pinned boards and dropped wishes on the sheet, and what is offered at or before a dead end."""

from collections.abc import Iterator
from typing import Any

from upfloat.analysis.look_ahead import Outlook
from upfloat.analysis.steering import Steered, impurity
from upfloat.analysis.ways_on import WaysOn
from upfloat.errors import NoLegalPairingError
from upfloat.explaining import words
from upfloat.model import Tournament
from upfloat.model.pairing import Pins
from upfloat.reports.pairings import pairings_data, pairings_report
from upfloat.reports.parts import player_data
from upfloat.reports.table import Column, Report

_MOST_LISTED = 8

_WAYS = {
    "C1": "The fewest rematches",
    "C3": "The fewest colour breaches",
    "C2": "The bye for a player who may not have it",
    "forbidden": "The fewest forbidden pairs",
    "several": "The fewest breaches, since setting one rule aside is not enough",
}


def steered_report(tournament: Tournament, steered: Steered) -> Report:
    report = pairings_report(tournament, steered.pairing)
    games, others = report.tables
    marked = {"pinned": set(steered.pins), "wish dropped": set(steered.dropped)}
    rows = []
    for row, board in zip(games.rows, steered.pairing.boards, strict=True):
        marks = [mark for mark, boards in marked.items() if board[1:] in boards]
        rows.append([*row, ", ".join(marks) or None])
    games = games._replace(columns=[*games.columns, Column("note", "Note")], rows=rows)
    if steered.bye is not None:
        (*player, why), *rest = others.rows
        others = others._replace(rows=[[*player, f"{why}, pinned"], *rest])
    footer = [] if steered.is_pure else [f"This is {impurity(steered.pairing)}."]
    return Report(report.heading, [games, others], [*report.footer, *footer])


def steered_data(tournament: Tournament, steered: Steered) -> dict[str, Any]:
    data = pairings_data(tournament, steered.pairing)
    pinned, dropped = set(steered.pins), set(steered.dropped)
    for entry, board in zip(data["boards"], steered.pairing.boards, strict=True):
        entry |= {"pinned": board[1:] in pinned, "wish_dropped": board[1:] in dropped}
    if data["bye"]:
        data["bye"]["pinned"] = steered.bye is not None
    named = tournament.entrants
    breaches = [
        {"rule": it.rule, "text": it.text, "players": [player_data(named, p) for p in it.players]}
        for it in steered.breaches
    ]
    return data | {"pure": steered.is_pure, "breaches": breaches}


def ways_on_text(tournament: Tournament, ways: WaysOn, given: Pins) -> str:
    return "\n".join(_ways_on_lines(tournament, ways, given))


def _ways_on_lines(tournament: Tournament, ways: WaysOn, given: Pins) -> Iterator[str]:
    yield ""
    yield "Nothing has been paired. You can choose:"
    if given.pairs or given.bye is not None:
        yield "- Other pins, or fewer."
    for rule, way in ways.pairings.items():
        options = _options(tournament, way, given)
        yield f"- {_WAYS[rule]}: {len(options) // 2}."
        yield from (f"    {breach.text}" for breach in way.breaches[:_MOST_LISTED])
        if more := len(way.breaches[_MOST_LISTED:]):
            yield f"    And {more} more."
        yield from _offer(tournament, way, options)
    yield "- A pairing by hand: give each board as --pin WHITE,BLACK."
    entries = words.count(ways.more_players, f"more {tournament.entrant}")
    yield f"- {entries}: the rules can then pair the round."
    if ways.round > 1:
        yield f"- Ending the event after round {ways.round - 1}: see upfloat standings."
    else:
        yield "- Calling the event off."


def ways_on_data(
    tournament: Tournament, error: NoLegalPairingError, ways: WaysOn, given: Pins
) -> dict[str, Any]:
    return {
        "round": ways.round,
        "dead_end": {
            "text": str(error),
            "players": [player_data(tournament.entrants, player) for player in error.players],
            "rules": error.rules,
        },
        "ways_on": {
            "pairings": [
                {"rule": rule} | _offer_data(tournament, way, given)
                for rule, way in ways.pairings.items()
            ],
            "more_players": ways.more_players,
            "end_after_round": ways.round - 1,
        },
    }


def outlook_text(tournament: Tournament, outlook: Outlook, given: Pins) -> str:
    lines = [
        f"Warning: if all these games are played, round {outlook.round} will have no legal "
        "pairing, whatever the results."
    ]
    if outlook.instead:
        legal = "Apart from the pins it is legal" if outlook.instead.breaches else "It is legal"
        lines.append(
            f"Another pairing avoids that. {legal}, but {impurity(outlook.instead.pairing)}."
        )
        lines += _offer(tournament, outlook.instead, _options(tournament, outlook.instead, given))
    elif outlook.gave_up:
        lines.append("A limited search found no legal pairing of this round that avoids it.")
    else:
        around = " around the pins" if given.pairs or given.bye is not None else ""
        lines.append(f"No legal pairing of this round{around} avoids it.")
    return "\n".join(lines)


def outlook_data(tournament: Tournament, outlook: Outlook, given: Pins) -> dict[str, Any]:
    return {
        "impossible_round": outlook.round,
        "instead": outlook.instead and _offer_data(tournament, outlook.instead, given),
        "gave_up": outlook.gave_up,
    }


def _offer(tournament: Tournament, way: Steered, options: list[str]) -> Iterator[str]:
    pairing, number = way.pairing, tournament.number
    if len(pairing.boards) <= _MOST_LISTED:
        boards = [f"{number(board.white)}-{number(board.black)}" for board in pairing.boards]
        boards += [] if pairing.bye is None else [f"bye for {number(pairing.bye)}"]
        yield f"    The round would be: {', '.join(boards)}."
    yield f"    To take it, add: {' '.join(options)}"


def _offer_data(tournament: Tournament, way: Steered, given: Pins) -> dict[str, Any]:
    options = _options(tournament.entrants, way, given)
    return {"options": options, "pairing": steered_data(tournament, way)}


def _options(tournament: Tournament, way: Steered, given: Pins) -> list[str]:
    """What the command needs, beyond the pins that it had."""
    had = set(given.pairs)
    number = tournament.number
    pins = [f"{number(one)},{number(other)}" for one, other in way.pins if (one, other) not in had]
    if way.bye is not None and way.bye != given.bye:
        pins.append(f"{number(way.bye)},bye")
    return [word for pin in pins for word in ("--pin", pin)]
