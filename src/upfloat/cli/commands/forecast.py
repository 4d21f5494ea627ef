"""Give the chances of each next opponent, of first place and of the top places."""

import argparse
import gc

from upfloat.analysis.forecast import Forecast, forecast
from upfloat.cli import console, steps
from upfloat.cli.options import Parser, one_player, output, ranked, source
from upfloat.desk.background import default_runner
from upfloat.desk.processes import MOST_JOBS, cores
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.reports.forecast import (
    first_place_line,
    forecast_data,
    forecast_report,
    forecast_sheet,
)


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat forecast`."""
    one_player.add_argument(parser, "show only this player, with every possible opponent")
    add = parser.add_argument
    add(
        "--top",
        type=int,
        metavar="N",
        help="how many top places to give the chances for; by default 3",
    )
    add(
        "--runs",
        type=int,
        metavar="N",
        help="how many times to play the event out; by default it depends on its size",
    )
    add("--seed", type=int, default=0, help="the same seed gives the same answer")
    add("--jobs", type=int, metavar="N", help="the number of processes; by default one per core")
    output.add_arguments(parser)
    ranked.add_tiebreaks(parser, rated_in="results and tie-breaks")
    source.add_arguments(parser)
    source.add_pairing_settings(parser, adjourn=False)


def run(options: argparse.Namespace) -> None:
    """Play the event out many times, and write the chances."""
    jobs = cores() if options.jobs is None else options.jobs
    if not 1 <= jobs <= MOST_JOBS:
        raise InputError(
            _("--jobs is {jobs}. Give a whole number from 1 to {most_jobs}.").format(
                jobs=jobs, most_jobs=MOST_JOBS
            )
        )
    steps.refuse_to_overwrite(options.file, options.output)  # before the wait, not after it
    tournament = source.read(options)
    player, form = one_player.chosen(tournament, options), output.form(options)
    gc.enable()  # unlike the other commands, this one can run for long
    with console.progress() as show, default_runner().pool(jobs) as spread:
        show(_("Playing the event out..."))
        estimate = ""

        def show_progress(done: int, total: int) -> None:
            text = (
                _("{percent}% done. First place: {chances}")
                if estimate
                else _("Playing the event out: {percent}%")
            )
            show(text.format(percent=100 * done // total, chances=estimate))

        def keep_estimate(so_far: Forecast) -> None:
            nonlocal estimate
            estimate = first_place_line(tournament, so_far, player)

        found = forecast(
            tournament,
            options.tiebreaks,
            top=options.top,
            runs=options.runs,
            seed=options.seed,
            edition=options.edition,
            unrated=options.unrated,
            spread=spread,
            progress=show_progress,
            so_far=keep_estimate,
        )
    if form == "json":
        output.write(forecast_data(tournament, found, player), options)
    elif form == "csv":  # which has no room for the model
        console.note(found.notes)
        output.write(forecast_sheet(tournament, found, player), options)
    else:
        output.write(forecast_report(tournament, found, player), options)
