"""The public pages by their names. They are the same for phones and for a static site."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from markupsafe import Markup, escape

from upfloat.desk.hall.public import PublicEvent, PublicSection
from upfloat.desk.hall.public_reasons import PublicReasons
from upfloat.desk.hall.public_seats import Who
from upfloat.language import _
from upfloat.messages import Message
from upfloat.model.letters import words_of
from upfloat.model.system import system_named
from upfloat.reports.direction import isolated
from upfloat.reports.forecast import forecast_report
from upfloat.web.hall import projector
from upfloat.web.hall.boards import SectionPages
from upfloat.web.hall.public_forecasts import Made
from upfloat.web.render import TEMPLATES, static

INDEX = "index.html"
ASSET_PREFIX = "upfloat-"
"""The start of the file names of the styles and scripts of a static site."""
_GAP = "\0"  # which no name can hold


class Site:
    """An event's public pages, in the language of whoever it is made for.

    It is live if it can `want_forecast`. Otherwise its files lie beside its pages.
    """

    def __init__(
        self,
        event: PublicEvent,
        reasons_of: Callable[[PublicSection], PublicReasons],
        forecasts: Mapping[int, Made],
        want_forecast: Callable[[PublicSection], None] | None = None,
    ) -> None:
        self.event, self.forecasts, self._want_forecast = event, forecasts, want_forecast
        self.sections = [SectionPages(section) for section in event.sections]
        self._reasons_of, self._reasons = reasons_of, dict[int, PublicReasons]()
        self._is_prepared = False
        self._frames: dict[int, list[str]] = {}
        self._cards: set[str] = set()
        self.pages: dict[str, Callable[[], str]] = {INDEX: self._index}
        for boards in self.sections:
            self._add(boards)
        if want_forecast:
            for name, show, sections in projector.choices(self.sections):
                self.pages[name] = partial(self._projector, show, sections)

    def _add(self, at: SectionPages) -> None:
        pages = self.pages
        pages[at.url("round")] = partial(self._round, at, at.paired)
        for number in range(1, at.paired):
            pages[at.url("round", number)] = partial(self._round, at, number)
        if at.paired:  # under its own number too, for a link that is to last
            pages[at.url("round", at.paired)] = pages[at.url("round")]
        for view in at.views:
            for after in (None, *range(1, at.begun + 1)):
                pages[at.standings_url(view, after)] = partial(self._standings, at, view, after)
        if self.event.forecasts and at.can_forecast:
            pages[at.url("forecast")] = partial(self._forecast, at)
        for who in at.people:
            pages[name := at.url(*who)] = partial(self._card, at, who)
            self._cards.add(name)
            if at.paired and who == at.entrant(who.id):
                pages[at.url("why", who.id)] = partial(self._why, at, who)

    def has(self, name: str) -> bool:
        """Return whether there is a page of this name."""
        return name in self.pages

    def page(self, name: str) -> str:
        """Return the HTML of a page."""
        return self.pages[name]()

    def prepare(self) -> None:
        """Work out what the players' pages share, before anybody asks for one."""
        for boards in self.sections:
            boards.prepare()
        self._is_prepared = True

    def is_quick(self, name: str) -> bool:
        """Return whether a page is so quick to make that it needs no thread."""
        return self._is_prepared and name in self._cards

    def _render(self, template: str, at: SectionPages, /, **context: Any) -> str:
        is_live = self._want_forecast is not None
        return TEMPLATES.get_template(f"public/{template}.html").render(
            context, site=self, at=at, is_live=is_live, static=static if is_live else _beside
        )

    def _index(self) -> str:
        listed = [(at, who, person) for at in self.sections for who, person in at.people.items()]
        listed.sort(key=lambda entry: words_of(entry[2].name))
        return self._render("index", self.sections[0], listed=listed)

    def _card(self, at: SectionPages, who: Who) -> str:
        """Return a player's page. All ask at the same moment, so its frame is rendered once."""
        if at.id not in self._frames:
            self._frames[at.id] = self._render("card_frame", at, gap=_GAP).split(_GAP)
        head, top, end = self._frames[at.id]
        card = self._render("card", at, _=_word, **at.card(who))
        return f"{head}{escape(isolated(at.people[who].name))}{top}{card}{end}"

    def _why(self, at: SectionPages, who: Who) -> str:
        if at.id not in self._reasons:
            self._reasons[at.id] = self._reasons_of(at.public)
        reasons = self._reasons[at.id]
        system = system_named(at.event.entrants.system).title
        told = {"caveat": reasons.caveat, "why": reasons.why(who.id)}
        return self._render("why", at, who=who, system=system, **told)

    def _round(self, at: SectionPages, number: int) -> str:
        return self._render("round", at, **at.round(number))

    def _standings(self, at: SectionPages, view: str, after: int | None) -> str:
        return self._render("standings", at, **at.standings(view, after))

    def _forecast(self, at: SectionPages) -> str:
        if self._want_forecast:
            self._want_forecast(at.public)
        made = self.forecasts.get(at.id)
        report = None
        if made and (found := made.found):
            notes = tuple(note for note in found.notes if not _is_about_bookings(note))
            report = forecast_report(made.tournament, found._replace(notes=notes), None)
        links = at.links(at.event.players)
        return self._render("forecast", at, made=made, report=report, links=links)

    def _projector(self, show: str, sections: list[SectionPages]) -> str:
        sheets = [slide for at in sections for slide in projector.slides(at, show)]
        chosen = sections[0].id if len(sections) < len(self.sections) else ""
        shows = projector.shows()
        return self._render(
            "projector", sections[0], sheets=sheets, show=show, shows=shows, chosen=chosen
        )


def _is_about_bookings(note: str) -> bool:
    """Return whether a note says that booked byes count, which is not so in a public forecast."""
    return isinstance(note, Message) and note.code == "forecast-keeps-bookings"


def _word(message: str) -> Markup:
    """Translate a label, in place of the templates' own gettext, which formats each time."""
    return _escaped(_(message))


_escaped = cache(escape)


def _beside(name: str) -> str:
    return ASSET_PREFIX + name
