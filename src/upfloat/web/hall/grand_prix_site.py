"""The public page of a grand prix, for the index of the club's events or as a zip."""

from upfloat.desk.club.grand_prix import ClubGrandPrix, work_out
from upfloat.desk.club.records import Club
from upfloat.desk.storage.folder import Folder
from upfloat.language import SOURCE_LANGUAGE, reader_of, reading
from upfloat.reports.grand_prix import grand_prix_report
from upfloat.web.hall.event_index import ASSETS, GrandPrixPage
from upfloat.web.hall.site import INDEX, beside
from upfloat.web.hall.site_archive import zipped
from upfloat.web.hall.static_site import SiteFiles
from upfloat.web.readers import IN_THE_HALL
from upfloat.web.render import TEMPLATES


def public_pages(folder: Folder, club: Club) -> list[GrandPrixPage]:
    """Return the page of each grand prix that is to be uploaded."""
    pages = []
    for key, setup in club.grands_prix.items():
        if setup.is_public:
            found = work_out(folder, club, setup)
            text = _page(found, has_index=True)
            rows = found.standings.tables[0].rows if found.standings else ()
            members = tuple(int(row.player.id) for row in rows)
            pages.append(GrandPrixPage(key, setup.name, text, found.has_short_names, members))
    return pages


def as_zip(found: ClubGrandPrix) -> bytes:
    """Return a zip of the page and its styles."""
    files = SiteFiles({})
    files.add_assets(ASSETS)
    files.add(INDEX, _page(found, has_index=False))
    return zipped(files.build.changed)


def _page(found: ClubGrandPrix, *, has_index: bool) -> str:
    """Return the page in the language of the latest event. While in doubt, it has no totals."""
    language = found.events[-1].language if found.events else SOURCE_LANGUAGE
    with reading(reader_of(language, IN_THE_HALL)):
        standings = found.public()
        return TEMPLATES.get_template("public/grand_prix.html").render(
            title=found.setup.name,
            report=standings and grand_prix_report(standings),
            short_names=found.has_short_names,
            has_index=has_index,
            static=beside,
        )
