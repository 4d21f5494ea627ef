"""Pair the next round of a tournament."""

import argparse

from upfloat import formats
from upfloat.cli import arguments, console, output, source, steps
from upfloat.errors import InputError
from upfloat.model import Pairing, Tournament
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


def run(options: argparse.Namespace) -> None:
    named = formats.format_of(options.output or "")
    form = options.format or named or output.form(options)
    if options.save == console.STANDARD_STREAM:
        raise InputError("--save needs the name of a file. For standard output, use --format trf.")
    if form not in _WHOLE_EVENT or named == "json":
        steps.refuse_to_overwrite(options.file, options.output)
        steps.refuse_to_overwrite(options.save, options.output)
    tournament = source.read(options)
    pairing = steps.pair_next_round(source.ready_to_pair(tournament, options), options.adjourn)
    answer = _render(tournament, pairing, form)
    if options.save:  # first, so that no sheet is shown for a round that could not be saved
        formats.write(tournament.with_pairing(pairing), options.save)
        console.say(f"Round {pairing.round} is saved in {options.save}.")
    console.answer(answer, options.output)


def _render(tournament: Tournament, pairing: Pairing, form: str) -> str:
    """Each form is imported only when asked for."""
    if form in _WHOLE_EVENT:
        return formats.dumps(tournament.with_pairing(pairing), form)
    if form == "json":
        import json

        return json.dumps(pairings_data(tournament, pairing), ensure_ascii=False) + "\n"
    if form == "typed":
        from upfloat.reports.typed import as_typed

        return as_typed(tournament, pairing)
    if form == "csv":
        from upfloat.reports.csv import as_csv

        return as_csv(pairings_report(tournament, pairing))
    from upfloat.reports.text import as_text

    return as_text(pairings_report(tournament, pairing))
