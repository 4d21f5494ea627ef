"""Make a printout as PDF, or a table as xlsx, CSV, text or PGN.

OUT's suffix says which.

examples:
  upfloat print pairings open.trf -o round.pdf
  upfloat print standings open.upfloat --section U12 -o standings.xlsx
  upfloat print slips --players names.txt --results games.txt -o slips.pdf
"""

import argparse
import os
from pathlib import Path

from upfloat.cli import console, event_file, steps
from upfloat.cli.options import Parser, flag, one_of, one_player, output, source, subgroup
from upfloat.desk.event import Event, Section
from upfloat.desk.output import printouts
from upfloat.desk.output.paper import PAPERS, ReportRenderer
from upfloat.desk.output.printouts import PRINTOUTS
from upfloat.desk.output.printouts.job import Job
from upfloat.desk.setup import unstored
from upfloat.desk.setup.importing import in_system_order, normalise_import
from upfloat.desk.standings import tables
from upfloat.desk.storage.event_file import read
from upfloat.errors import InputError
from upfloat.formats.files import is_event_file
from upfloat.language import _, current_reader, switch_to

_ONLY_FOR = {
    "player": ("cards",),
    "prizes": ("prizes", "rules", "awards", "certificates"),
    "all_sections": ("awards", "certificates", "participation"),
    **dict.fromkeys(("club", "grade", "category", "details"), ("standings",)),
    "url": ("poster",),
    "view": ("standings", "crosstable", "wall-chart", "cards"),
}


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat print`."""
    lines = (
        f"  {name:17}{printout.title}. {printout.about}" for name, printout in PRINTOUTS.items()
    )
    parser.epilog = "\n".join(["printouts:", *lines])
    add = parser.add_argument
    add("what", **one_of(PRINTOUTS), metavar="WHAT", help="a printout: see below")
    add("-o", "--output", metavar="OUT", help="write here, not to the screen")
    add(
        "--round",
        type=int,
        metavar="ROUND",
        help=(
            "the round to print, or to print the standings after; by default the one being "
            "played, or else the next"
        ),
    )
    add("--paper", **one_of(PAPERS), help="by default an event file's own, or a4")
    add("--fonts", metavar="DIR", help="a folder with more fonts, such as for Chinese names")
    add("--view", **one_of(["players", "boards", "clubs"]), help="other standings than the usual")
    one_player.add_argument(parser, "for one card")
    add(
        "--prizes",
        action="append",
        metavar="LINE",
        help="a line of the prize list, as '500, 300' or 'U1800: 100'; may be repeated",
    )
    add(
        "--all-sections",
        action="store_true",
        default=None,
        help="the awards or certificates of every section of an event file",
    )
    add("--top", type=int, metavar="N", help="in a PGN, only the first N boards, or matches")
    add("--url", metavar="ADDRESS", help="where the poster's QR code leads")
    subgroup.add_arguments(parser)
    source.add_arguments(parser, "WHAT {} [options]")
    source.add_pairing_settings(parser)
    # Or argparse would take FILE to be left out when an option follows WHAT.
    parser.parse_args = parser.parse_intermixed_args  # type: ignore[method-assign]


def run(options: argparse.Namespace) -> None:
    """Make the printout, and write it in the format that the output's suffix names."""
    name, wanted, form = options.what, PRINTOUTS[options.what], _form(options)
    for option, names in _ONLY_FOR.items():
        if getattr(options, option) is not None and name not in names:
            raise InputError(
                _("{option} is only for: {names}. Leave it out.").format(
                    option=flag(option), names=", ".join(names)
                )
            )
    if options.top is not None and form != "pgn":
        raise InputError(_("--top is only for a PGN, as in: pairings -o live.pgn --top 8"))
    if name == "poster" and options.url is None:
        raise InputError(_("Give the poster's address, as in --url https://example.org/open"))
    if options.fonts is not None:
        os.listdir(options.fonts)  # so that a missing folder is told as any file is
    steps.refuse_to_overwrite(options.file, options.output)
    job, revision = _job(options)
    if not options.lang:
        switch_to(job.event.language)
    if form == "pgn":
        content, warnings = printouts.pgn(name, job._replace(top=options.top)), list[str]()
    else:
        paper = options.paper or job.event.paper
        renderer = ReportRenderer(revision, paper, options.fonts, job.tournament)
        content, warnings = renderer.render(wanted.report(job, form), form, wanted.layout_for(job))
    output.send(content.decode() if form == "txt" else content, options.output)
    if warnings:
        console.warn([*warnings, _("Name a folder with a font that has the letters: --fonts DIR")])


def _form(options: argparse.Namespace) -> str:
    forms = PRINTOUTS[options.what].forms
    form = Path(options.output).suffix[1:].lower() if console.is_file(options.output) else "txt"
    if form not in forms:
        files = [f"{options.what}.{suffix}" for suffix in forms]
        names = current_reader().conjoin(files, is_choice=True)
        raise InputError(_("Name the file to write with -o, such as {names}.").format(names=names))
    return form


def _job(options: argparse.Namespace) -> tuple[Job, int | None]:
    name, number, revision = options.what, options.round, None
    group = PRINTOUTS[name].group
    if number is not None and group in ("opening", "awards"):
        raise InputError(
            _("The printout {name} is not for a single round. Leave out --round.").format(name=name)
        )
    if is_event_file(options.file):
        source.refuse_overrides(options, _("An event file is printed with its own settings."))
        event, revision = read(event_file.existing(options.file))
        if options.all_sections and (options.section or options.prizes):
            raise InputError(_("--all-sections cannot be combined with --section or --prizes."))
        section = (
            event.sections[0]
            if options.all_sections
            else event_file.chosen_section(event, options.section)
        )
    else:
        section = _section(options, is_of_a_round=group == "round")
        event = Event(section.tournament.name, "", (section,))
    if options.prizes:
        section = section._replace(prizes="\n".join(options.prizes), prize_numbers=())
        event = event.with_section(section)
    is_bare = not (section.prizes or options.all_sections)
    if name in ("prizes", "awards", "certificates") and is_bare:
        raise InputError(_("Give the prizes, as in --prizes '500, 300, 100' --prizes 'U1800: 50'."))
    choice = tables.Choice(options.view or "", number if group == "results" else None)
    club, grade, category = subgroup.chosen(options)
    details = "show" if options.details else ""
    choice = choice._replace(club=club, grade=grade, category=category, details=details)
    among = section.tournament if options.view else section.tournament.entrants
    entrant = one_player.chosen(among, options)
    job = Job(event, section, number, choice, entrant, options.url or "")
    return job._replace(all_sections=bool(options.all_sections)), revision


def _section(options: argparse.Namespace, *, is_of_a_round: bool) -> Section:
    """Return a file's tournament, with its next round paired if that is the one to print."""
    event = source.read(options)
    is_trf = source.is_trf(options)
    if is_trf:
        notes, event = event.notes, normalise_import(event)
        console.note(event.notes[len(notes) :])
    section, paired = unstored.as_section(event), event.rounds_paired
    if not is_of_a_round:
        return section
    number = unstored.due_round(section) if options.round is None else options.round
    if number == paired + 1:
        pairing = steps.pair_next_round(source.ready_to_pair(event, options), options.adjourn)
        console.note(
            [
                _("Round {number} is paired as by 'upfloat pair', and is not saved.").format(
                    number=number
                )
            ]
        )
        return unstored.as_section(event.with_pairing(pairing))
    if not 1 <= number <= paired:
        raise InputError(
            _("There is no round {number} yet. Give --round from 1 to {last}.").format(
                number=number, last=paired + 1
            )
        )
    return section._replace(tournament=in_system_order(event, number)) if is_trf else section
