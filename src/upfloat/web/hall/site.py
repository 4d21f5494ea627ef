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
from upfloat.web.hall import overview, projector
from upfloat.web.hall.boards import CROSSTABLE, SectionPages
from upfloat.web.hall.public_forecasts import Made
from upfloat.web.render import TEMPLATES, static

INDEX = "index.html"
ASSET_PREFIX = "upfloat-"
"""The start of the file names of the styles and scripts of a static site."""
RANKS, NEWS = "upfloat-ranks.js", "upfloat-news.js"
"""The scripts that a static site's open pages load again: everybody's rank, and its edition."""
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
        self.is_live = want_forecast is not None
        self.sections = [SectionPages(section) for section in event.sections]
        self._reasons_of, self._reasons = reasons_of, dict[int, PublicReasons]()
        self._is_prepared = False
        self._frames: dict[int, list[str]] = {}
        self._cards: set[str] = set()
        self.pages: dict[str, Callable[[], str]] = {INDEX: self._index}
        for boards in self.sections:
            self._add(boards)
        if self.is_live:
            for name, show, sections in projector.choices(self.sections):
                self.pages[name] = partial(self._projector, show, sections)

    def _add(self, at: SectionPages) -> None:
        """Add a section's pages, those first that people wait for."""
        pages = self.pages
        pages[at.url("round")] = partial(self._round, at, at.paired)
        for view in at.views:
            pages[at.url("standings", view)] = partial(self._standings, at, view, None)
        if not self.is_live:
            pages[at.url("embed")] = partial(self._embedded, at)
        if at.public.awards.offered or at.public.awards.won:
            pages[at.url("awards")] = partial(self._awards, at)
        if self.event.forecasts and at.can_forecast:
            pages[at.url("forecast")] = partial(self._forecast, at)
        pages[at.url("info")] = partial(self._info, at)
        for number in range(1, at.paired + 1):
            pages[at.url("round", number)] = partial(self._round, at, number)
            for view in at.views:
                pages[at.standings_url(view, number)] = partial(self._standings, at, view, number)
        if at.paired and not self.is_live:  # a link that is to last needs no second copy
            for kind in ("round",), *(("standings", view) for view in at.views):
                pages[at.url(*kind, at.paired)] = partial(self._forward, at, at.url(*kind))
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
        address = static if self.is_live else beside
        return TEMPLATES.get_template(f"public/{template}.html").render(
            context, site=self, at=at, is_live=self.is_live, static=address, news=NEWS, ranks=RANKS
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
        is_held = not self.is_live and view == CROSSTABLE and not after and at.holds_crosstable
        shown = at.standings(view, at.paired - 1 if is_held else after)
        return self._render("standings", at, **shown | {"after": after, "is_held": is_held})

    def _forward(self, at: SectionPages, target: str) -> str:
        return self._render("forward", at, target=target)

    def _embedded(self, at: SectionPages) -> str:
        return self._render("embed", at, **overview.embedded(at))

    def _info(self, at: SectionPages) -> str:
        return self._render("info", at, **overview.info(at))

    def _awards(self, at: SectionPages) -> str:
        return self._render("awards", at, **overview.awards(at))

    def _forecast(self, at: SectionPages) -> str:
        if self._want_forecast:
            self._want_forecast(at.public)
        made = self.forecasts.get(at.id)
        report = None
        if made and (found := made.found):
            notes = tuple(note for note in found.notes if not _is_about_bookings(note))
            report = forecast_report(made.tournament, found._replace(notes=notes), None)
        links = at.links(at.event.players)
        is_stale = made and made.is_stale(at.public)
        return self._render(
            "forecast", at, made=made, report=report, links=links, is_stale=is_stale
        )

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


def beside(name: str) -> str:
    """Return the name that a style or script has in a static site."""
    return ASSET_PREFIX + name
