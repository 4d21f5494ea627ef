"""Load, download, search or remove the rating lists that the desk uses.

upfloat rating-list                         the lists that are loaded
upfloat rating-list load FILE [--name NAME] FIDE's TXT or XML, zipped or not,
                                            or any spreadsheet of players
upfloat rating-list download [RATE]         from FIDE: the combined list, or
                                            standard, rapid or blitz
upfloat rating-list search WORDS            a name, its beginnings, or an ID
upfloat rating-list remove NAME
"""

import argparse
from pathlib import Path

from upfloat.cli import console
from upfloat.cli.options import Parser, data_folder, one_of
from upfloat.desk.errors import StorageError
from upfloat.desk.rating.lists.store import FIDE_LISTS, RatingListStore
from upfloat.desk.records.ratings import RatingRules
from upfloat.errors import InputError
from upfloat.language import _, render
from upfloat.model.rated_as import RATES
from upfloat.reports.table import Column, Report, Table
from upfloat.reports.text import as_text

_HEADINGS = ("FIDE ID", "Title", "Name", "Fed", "Born", "Rating", "National ID")
_BAR = 30
_MOST_FOUND = 20


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat rating-list`."""
    verbs = ("load", "download", "search", "remove")
    parser.add_argument("verb", nargs="?", choices=verbs, metavar="WHAT", help="as above")
    parser.add_argument("words", nargs="*", metavar="...", help="the file, rate, words or name")
    parser.add_argument(
        "--name", default="", help="for a list of your own; loading it again replaces it"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="the file's encoding, if names look wrong"
    )
    parser.add_argument(
        "--month", default="", metavar="YYYY-MM", help="for a list that does not name its month"
    )
    parser.add_argument("--rate", **one_of(RATES), default="standard", help="by default standard")
    data_folder.add_argument(parser)


def run(options: argparse.Namespace) -> bool:
    """Do what the verb asks. Return False if a search finds nobody."""
    store, verb, text = (
        RatingListStore(data_folder.chosen(options)),
        options.verb,
        " ".join(options.words),
    )
    if not text and verb in ("load", "search", "remove"):
        raise InputError(_("Say what to {verb}. See: upfloat rating-list --help").format(verb=verb))
    try:
        if verb == "search":
            return _search(store, text, options.rate)
        if verb == "remove":
            console.answer(
                _("{title} is removed.").format(title=render(store.remove(text).title)) + "\n"
            )
        elif verb:
            _load(store, options, text)
        else:
            _show(store)
    except StorageError as error:
        raise OSError(0, render(error.message).rstrip("."), str(store.path)) from error
    return True


def _load(store: RatingListStore, options: argparse.Namespace, text: str) -> None:
    with console.progress() as show:

        def progress(share: float) -> None:
            show(f"[{'#' * int(_BAR * share):-<{_BAR}}] {share:4.0%}")

        if options.verb == "load":
            loaded, notes = store.load(
                Path(text),
                progress,
                name=options.name,
                encoding=options.encoding,
                month=options.month,
            )
        elif (text or FIDE_LISTS[0]) in FIDE_LISTS:
            from upfloat.desk.rating.lists.download import download

            loaded, notes = download(store, text or FIDE_LISTS[0], progress)
        else:
            raise InputError(_("Name standard, rapid or blitz, or nothing for the combined list."))
    console.note(notes)
    console.answer(
        _("{title} ({date}) is loaded: {players:,} players.").format(
            title=render(loaded.title), date=loaded.date, players=loaded.players
        )
        + "\n"
    )


def _show(store: RatingListStore) -> None:
    lists = store.lists()
    for loaded in lists:
        console.answer(
            _("{name}: {players:,} players, of {date}, from {file}").format(
                name=loaded.name, players=loaded.players, date=loaded.date, file=loaded.file
            )
            + "\n"
        )
        if loaded.doubt and not loaded.is_stale:
            console.note([loaded.doubt])
        if loaded.is_stale:
            update = f"upfloat rating-list download {loaded.name}".removesuffix(" fide")
            console.note(
                [
                    _("{title} is of an earlier month. To update it: {update}").format(
                        title=render(loaded.title), update=update
                    )
                ]
            )
    if not lists:
        console.answer(
            _("No list is loaded in {path}. See: upfloat rating-list --help").format(
                path=store.path.parent
            )
            + "\n"
        )


def _search(store: RatingListStore, text: str, rate: str) -> bool:
    from upfloat.desk.rating.lists.lookup import Lists  # which loading starts faster without

    with store.open() as indexes:
        if not indexes:
            raise InputError(_("No list is loaded. Load one with: upfloat rating-list load FILE"))
        found = Lists(indexes, RatingRules(rate=rate)).search(text, _MOST_FOUND)
    if not found:
        console.say(_("No player in the rating lists matches that."))
        return False
    rows = [
        (
            entry.fide_id or None,
            "/".join(filter(None, (entry.title, entry.second_title))),
            entry.name,
            entry.federation,
            entry.birth,
            rating,
            listed.national_id,
        )
        for entry, listed, rating in found
    ]
    columns = [Column(heading, heading) for heading in _HEADINGS]
    console.answer(as_text(Report((), [Table(columns, rows)])))
    return True
