"""The club's grands prix: their tables, their setup, and what is printed and put online."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from litestar import Response, get, post
from litestar.params import FromPath

from upfloat.desk.club.actions.grand_prix import SaveGrandPrix
from upfloat.desk.club.grand_prix import ClubGrandPrix, date_order, setup_of, work_out
from upfloat.desk.club.records import Club, new_id
from upfloat.desk.club.results import read_results
from upfloat.desk.output.paper import MEDIA_TYPES, ReportRenderer
from upfloat.desk.records.grand_prix import GrandPrixSetup, GrandPrixStage
from upfloat.desk.storage.folder import safe_name
from upfloat.errors import InputError
from upfloat.language import _, current_reader, in_language
from upfloat.messages import some_of
from upfloat.model.grand_prix import GrandPrixRules
from upfloat.model.option_fields import as_text, fields_of
from upfloat.reports.grand_prix import grand_prix_report
from upfloat.web.context import DeskRequest
from upfloat.web.hall import grand_prix_site
from upfloat.web.pages.club.shared import CLUB, club_page, club_url, perform
from upfloat.web.paper import for_the_desk
from upfloat.web.problems import UNREADABLE_REQUEST
from upfloat.web.render import Html, download

_ALL = CLUB + "/grand-prix"
_ONE = _ALL + "/{grand_prix:int}"


class _Offer(NamedTuple):
    """A row of the form: an event or a section that may count."""

    event: int
    section: int | None
    title: str
    stage: GrandPrixStage | None
    is_missing: bool = False
    day: str = ""


@get(_ALL, sync_to_thread=True)
def grands_prix(request: DeskRequest) -> Html:
    """List the club's grands prix."""
    return club_page(request, "club/grands_prix.html")


def _offers(request: DeskRequest, club: Club, setup: GrandPrixSetup) -> Iterator[_Offer]:
    """Yield the club's events, the latest first, and then what counts but is no longer there."""
    stages = {(stage.event, stage.section): stage for stage in setup.stages}
    events = read_results(request.folder, club).events.values()
    for counted in sorted(events, key=date_order, reverse=True):
        whole = stages.pop((counted.id, None), None)
        yield _Offer(counted.id, None, counted.event.name, whole, day=counted.day)
        sections = counted.event.paired_sections
        for section in sections:
            stage = stages.pop((counted.id, section.id), None)
            if stage or len(sections) > 1:
                yield _Offer(counted.id, section.id, section.name, stage)
    for stage in stages.values():
        yield _Offer(stage.event, stage.section, stage.title, stage, is_missing=True)


def _setup_page(request: DeskRequest, grand_prix: int | None) -> Html:
    def values(club: Club) -> dict[str, Any]:
        new = GrandPrixSetup("", rules=GrandPrixRules(year=date.today().year))
        setup = setup_of(club, grand_prix) if grand_prix is not None else new
        return {
            "grand_prix": grand_prix,
            "saved_as": grand_prix or new_id(),
            "setup": setup,
            "offers": list(_offers(request, club, setup)),
            "rule_fields": fields_of(GrandPrixRules),
            "as_text": as_text,
        }

    return club_page(request, "club/grand_prix_setup.html", values)


@get(_ALL + "/new", sync_to_thread=True)
def new_grand_prix(request: DeskRequest) -> Html:
    """Show the form that sets a grand prix up."""
    return _setup_page(request, None)


@get(_ONE + "/setup", sync_to_thread=True)
def grand_prix_setup(request: DeskRequest, grand_prix: FromPath[int]) -> Html:
    """Show the form with the events and the rules of a grand prix."""
    return _setup_page(request, grand_prix)


@post(_ALL, sync_to_thread=True)
def save_grand_prix(request: DeskRequest) -> Html:
    """Save a grand prix, and show its tables."""
    action = request.fields.read(SaveGrandPrix)
    return perform(request, action, club_url("grand-prix", action.grand_prix))


@get(_ONE, sync_to_thread=True)
def grand_prix_tables(request: DeskRequest, grand_prix: FromPath[int]) -> Html:
    """Show the tables, or else what has to be settled first."""

    def values(club: Club) -> dict[str, Any]:
        found = work_out(request.folder, club, setup_of(club, grand_prix))
        uploader = request.app.state.get("uploader")
        return {
            "grand_prix": grand_prix,
            "found": found,
            "report": found.standings and grand_prix_report(found.standings._replace(notes=())),
            "guests": some_of(found.guests),
            "online": uploader and uploader.grands_prix.status(club, grand_prix),
        }

    return club_page(request, "club/grand_prix.html", values)


def _worked_out(request: DeskRequest, grand_prix: int) -> tuple[Club, ClubGrandPrix]:
    club = request.folder.club.state().club
    return club, work_out(request.folder, club, setup_of(club, grand_prix))


@get(_ONE + "/print", sync_to_thread=True)
def print_grand_prix(request: DeskRequest, grand_prix: FromPath[int]) -> Response[Any]:
    """Send the tables as a file, in the language and on the paper of the latest event."""
    form = request.fields.get("format", "pdf")
    if form not in ("pdf", "xlsx", "csv"):
        raise InputError(UNREADABLE_REQUEST)
    club, found = _worked_out(request, grand_prix)
    standings, latest = found.complete(), found.events[-1] if found.events else None
    fonts = str(request.folder.path / "fonts")
    renderer = ReportRenderer(paper=latest.paper if latest else "a4", fonts=fonts)
    with in_language(latest.language if latest else current_reader().language):
        report = grand_prix_report(standings, (club.name or _("Grand prix"), found.setup.name))
        content, warnings = renderer.render(for_the_desk(report), form)
    if warnings and not request.fields.get("anyway"):
        values = {"warnings": warnings, "renderer": renderer, "anyway": "?anyway=1"}
        return club_page(request, "print/letters.html", lambda _club: values)
    return download(content, f"{safe_name(found.setup.name)}.{form}", MEDIA_TYPES[form])


@get(_ONE + "/zip", sync_to_thread=True)
def grand_prix_zip(request: DeskRequest, grand_prix: FromPath[int]) -> Response[bytes]:
    """Send the public page, with its styles, as a zip."""
    _club, found = _worked_out(request, grand_prix)
    found.complete()
    name = f"{safe_name(found.setup.name)}-site.zip"
    return download(grand_prix_site.as_zip(found), name, "application/zip")


ROUTES = [grands_prix, new_grand_prix, grand_prix_setup, save_grand_prix, grand_prix_tables]
ROUTES += [print_grand_prix, grand_prix_zip]
