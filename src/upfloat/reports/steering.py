"""Pinned boards and dropped wishes on the sheet, and the data of what a dead end offers."""

from typing import Any

from upfloat.analysis.look_ahead import Outlook
from upfloat.analysis.steering import Steered, impurity_note
from upfloat.analysis.ways_on import WaysOn
from upfloat.errors import NoLegalPairingError
from upfloat.language import _, render
from upfloat.model import Tournament
from upfloat.model.pairing import Pins
from upfloat.reports.pairings import pairings_data, pairings_report
from upfloat.reports.parts import player_data
from upfloat.reports.table import Column, Report


def steered_report(
    tournament: Tournament, steered: Steered, *, with_titles: bool = False
) -> Report:
    """Return the pairings with pinned boards and dropped wishes marked."""
    report = pairings_report(tournament, steered.pairing, with_titles=with_titles)
    games, others = report.tables
    marked = {_("pinned"): set(steered.pins), _("not kept apart"): set(steered.dropped)}
    rows = []
    for row, board in zip(games.rows, steered.pairing.boards, strict=True):
        marks = [mark for mark, boards in marked.items() if (board.white, board.black) in boards]
        rows.append([*row, ", ".join(marks) or None])
    games = games._replace(columns=[*games.columns, Column("note", _("Note"))], rows=rows)
    if steered.bye is not None:
        (*player, why), *rest = others.rows
        others = others._replace(rows=[[*player, _("{reason}, pinned").format(reason=why)], *rest])
    footer = [] if steered.is_pure else [render(impurity_note(steered.pairing))]
    return Report(report.heading, [games, others], [*report.footer, *footer])


def steered_data(tournament: Tournament, steered: Steered) -> dict[str, Any]:
    """Return a steered pairing as plain data for JSON, with any rules that it breaks."""
    data = pairings_data(tournament, steered.pairing)
    pinned, dropped = set(steered.pins), set(steered.dropped)
    for entry, board in zip(data["boards"], steered.pairing.boards, strict=True):
        pair = board.white, board.black
        entry |= {"pinned": pair in pinned, "wish_dropped": pair in dropped}
    if data["bye"]:
        data["bye"]["pinned"] = steered.bye is not None
    named = tournament.entrants
    breaches = [
        {
            "rule": breach.rule,
            "text": breach.text,
            "players": [player_data(named, player) for player in breach.players],
        }
        for breach in steered.breaches
    ]
    return data | {"pure": steered.is_pure, "breaches": breaches}


def ways_on_data(
    tournament: Tournament, error: NoLegalPairingError, ways: WaysOn, given: Pins
) -> dict[str, Any]:
    """Return a dead end and the ways on from it as plain data for JSON."""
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


def outlook_data(tournament: Tournament, outlook: Outlook, given: Pins) -> dict[str, Any]:
    """Return the warning of a coming dead end as plain data for JSON."""
    return {
        "impossible_round": outlook.round,
        "instead": outlook.instead and _offer_data(tournament, outlook.instead, given),
        "gave_up": outlook.gave_up,
    }


def _offer_data(tournament: Tournament, way: Steered, given: Pins) -> dict[str, Any]:
    options = pin_options(tournament.entrants, way, given)
    return {"options": options, "pairing": steered_data(tournament, way)}


def pin_options(tournament: Tournament, way: Steered, given: Pins) -> list[str]:
    """Return the arguments that ask for this pairing beyond the given pins, as JSON has them."""
    had = set(given.pairs)
    number = tournament.number
    pins = [f"{number(one)},{number(other)}" for one, other in way.pins if (one, other) not in had]
    if way.bye is not None and way.bye != given.bye:
        pins.append(f"{number(way.bye)},bye")
    return [word for pin in pins for word in ("--pin", pin)]  # not prose
