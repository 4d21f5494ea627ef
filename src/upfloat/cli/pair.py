"""Pair the next round of a tournament."""

import argparse
import os

from upfloat import formats
from upfloat.cli import arguments, console
from upfloat.model import Pairing, Tournament
from upfloat.pairing import SYSTEMS
from upfloat.reports.pairings import pairings_data, pairings_report

_BY_SUFFIX = {".json": "json", ".csv": "csv", ".trf": "trf", ".trfx": "trf"}


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a TRF or JSON file; - for standard input")
    parser.add_argument(
        "--system", metavar="NAME", help=f"{', '.join(SYSTEMS)}; by default the file's, or dutch"
    )
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=["text", "json", "csv", "trf"],
        help="by default as OUT's suffix says, or text; trf is the whole event with the new round",
    )
    parser.add_argument("-o", "--output", metavar="OUT", help="write here, not to the screen")
    parser.add_argument(
        "--save", metavar="EVENT", help="also save the event with the new round; may be FILE"
    )
    arguments.add_pairing_options(parser)


def run(options: argparse.Namespace) -> None:
    suffix = os.path.splitext(options.output or "")[1].lower()
    form = options.format or _BY_SUFFIX.get(suffix, "text")
    if form != "trf":
        arguments.refuse_to_overwrite(options.file, options.output)
        arguments.refuse_to_overwrite(options.save, options.output)
    tournament = arguments.read_tournament(options)
    pairing = arguments.pair_next_round(tournament, options)
    console.answer(_render(tournament, pairing, form, options.system), options.output)
    if options.save:
        formats.write(_with_round(tournament, pairing, options.system), options.save)
        console.say(f"Round {pairing.round} is saved in {options.save}.")


def _with_round(tournament: Tournament, pairing: Pairing, system: str | None) -> Tournament:
    paired = tournament.with_pairing(pairing)
    return paired.replace(system=system.strip().lower()) if system else paired


def _render(tournament: Tournament, pairing: Pairing, form: str, system: str | None) -> str:
    """Each form is imported only when asked for."""
    if form == "trf":
        return formats.dumps(_with_round(tournament, pairing, system))
    if form == "json":
        import json

        return json.dumps(pairings_data(tournament, pairing), ensure_ascii=False) + "\n"
    if form == "csv":
        from upfloat.reports.csv import as_csv

        return as_csv(pairings_report(tournament, pairing))
    from upfloat.reports.text import as_text

    return as_text(pairings_report(tournament, pairing))
