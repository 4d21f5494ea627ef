"""Pair the next round of a tournament."""

import argparse
from typing import Any

from upfloat import formats
from upfloat.analysis.look_ahead import Outlook, look_ahead
from upfloat.analysis.steering import Steered, steer
from upfloat.analysis.ways_on import ways_on
from upfloat.cli import arguments, console, output, source, steering, steps
from upfloat.errors import InputError, InternalError, NoLegalPairingError
from upfloat.model import Tournament
from upfloat.model.pairing import NO_PINS
from upfloat.reports import steering as reports
from upfloat.reports.pairings import pairings_data, pairings_report

_WHOLE_EVENT = ("trf", "trf16")


def add_arguments(parser: arguments.Parser) -> None:
    source.add_arguments(parser)
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=["text", "json", "csv", "typed", *_WHOLE_EVENT],
        help="by default as OUT's suffix says, or text; trf is the whole event with the new round; "
        "typed is lines to add to the results",
    )
    parser.add_argument("-o", "--output", metavar="OUT", help="write here, not to the screen")
    parser.add_argument(
        "--save", metavar="EVENT", help="also save the event with the new round; may be FILE"
    )
    source.add_pairing_settings(parser)
    steering.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    named = formats.format_of(options.output or "")
    form = options.format or named or output.form(options)
    if options.save == console.STANDARD_STREAM:
        raise InputError("--save needs the name of a file. For standard output, use --format trf.")
    if form not in _WHOLE_EVENT or named == "json":
        steps.refuse_to_overwrite(options.file, options.output)
        steps.refuse_to_overwrite(options.save, options.output)
    if options.file is None and options.players is None and (options.pin or options.apart):
        raise InputError("Give the tournament file, and put it before --pin and --apart.")
    tournament = source.read(options)
    position = source.ready_to_pair(tournament, options)
    asked = steering.read(tournament, options)
    try:
        with steps.pairing_progress(position):
            steered = steer(position, **asked._asdict(), adjourn=options.adjourn)
    except NoLegalPairingError as error:
        raise _with_ways_on(error, position, asked, options.adjourn, form) from None
    pairing = steered.pairing
    console.note(pairing.notes)
    outlook = look_ahead(position, pairing, **asked._asdict())
    answer = _render(tournament, steered, asked, outlook, form)
    if options.save:  # first, so that no sheet is shown for a round that could not be saved
        formats.write(tournament.with_pairing(pairing), options.save)
        console.say(f"Round {pairing.round} is saved in {options.save}.")
    console.answer(answer, options.output)
    if outlook:  # last, so that the sheet does not push it off the screen
        console.say(reports.outlook_text(tournament, outlook, asked.pinned))
        if outlook.instead and options.save:
            console.say(f"That needs the event as it was before round {pairing.round} was saved.")


def _with_ways_on(
    error: NoLegalPairingError,
    position: Tournament,
    asked: steering.Steering,
    adjourn: bool,
    form: str,
) -> NoLegalPairingError:
    """Their JSON goes to standard output even with -o, whose file holds only real rounds."""
    ways = ways_on(position, **asked._asdict(), adjourn=adjourn)
    if ways is None:
        raise InternalError("A round was found both possible and impossible.")
    if form == "json":
        console.answer(_as_json(reports.ways_on_data(position, error, ways, asked.pinned)))
    return NoLegalPairingError(f"{error}\n{reports.ways_on_text(position, ways, asked.pinned)}")


def _as_json(data: dict[str, Any]) -> str:
    import json

    return json.dumps(data, ensure_ascii=False) + "\n"


def _render(
    tournament: Tournament,
    steered: Steered,
    asked: steering.Steering,
    outlook: Outlook | None,
    form: str,
) -> str:
    """Each form is imported only when asked for."""
    pairing, is_plain = steered.pairing, asked.pinned == NO_PINS and not asked.apart
    if form in _WHOLE_EVENT:
        return formats.dumps(tournament.with_pairing(pairing), form)
    if form == "json":
        data = (
            pairings_data(tournament, pairing)
            if is_plain
            else reports.steered_data(tournament, steered)
        )
        if outlook:
            data["warning"] = reports.outlook_data(tournament, outlook, asked.pinned)
        return _as_json(data)
    if form == "typed":
        from upfloat.reports.typed import as_typed

        return as_typed(tournament, pairing)
    report = (
        pairings_report(tournament, pairing)
        if is_plain
        else reports.steered_report(tournament, steered)
    )
    if form == "csv":
        from upfloat.reports.csv import as_csv

        return as_csv(report)
    from upfloat.reports.text import as_text

    return as_text(report)
