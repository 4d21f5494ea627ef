"""A public section with what its pages share, each part worked out once."""

from functools import cached_property
from html import escape
from typing import Any, Literal

from markupsafe import Markup

from upfloat.desk.hall.public import PublicSection
from upfloat.desk.hall.public_seats import Seat, Who, seats
from upfloat.desk.results import result_sheet
from upfloat.desk.rounds import review, roll_call
from upfloat.desk.standings import tables
from upfloat.errors import InputError
from upfloat.language import _
from upfloat.model import ByeKind, Colour, Outcome, Player, PlayerId
from upfloat.model.points import show_points
from upfloat.ranking.card import CardRound
from upfloat.ranking.progress import last_round_begun
from upfloat.ranking.standings import Standing, Standings
from upfloat.reports.crosstable import crosstable_report
from upfloat.reports.standings import rules
from upfloat.web.hall.public_forecasts import can_forecast
from upfloat.web.messages import reworded
from upfloat.web.tables import Links

_Ranked = tuple[Standings, dict[PlayerId, Standing]]
_CROSSTABLE = "crosstable"
COLOURS = {Colour.WHITE: _("White"), Colour.BLACK: _("Black")}
_SWATCH = Markup('<span class="colour {}" role="img" aria-label="{}"></span>')
_SWATCHES = {colour: _SWATCH.format(colour, name) for colour, name in COLOURS.items()}


def page_url(section: int, *parts: object) -> str:
    """Return a page's name. Pages lie side by side, so that links hold on a disk too."""
    return "-".join(str(part) for part in (section, *parts) if part != "") + ".html"


class Boards:
    def __init__(self, public: PublicSection) -> None:
        self.public, self.section, self.event = public, public.as_section(), public.tournament
        self.id, self.name, self.paired = public.id, public.name, len(public.rounds)
        self.begun = last_round_begun(self.event)
        self.title = self.round_title(self.paired)
        self.can_forecast = can_forecast(public)
        self.views = tables.views(self.event) | {_CROSSTABLE: _("Crosstable")}
        self.people = {Who("player", it.id): it for it in self.event.players}
        self.team_of: dict[PlayerId, Who] = {}
        if self.event.team_rules:
            self.people |= {Who("team", it.id): it for it in self.event.entrants.players}
            self.team_of = {
                player: Who("team", team.id) for team in self.event.teams for player in team.players
            }
        self._links: dict[tuple[str, PlayerId], Markup] = {}
        self._ranked: dict[tuple[str, int | None], _Ranked | None] = {}

    def url(self, *parts: object) -> str:
        return page_url(self.id, *parts)

    def link(self, kind: Literal["player", "team"], which: PlayerId) -> Markup:
        if (found := self._links.get((kind, which))) is None:
            name, url = escape(self.people[Who(kind, which)].name), escape(self.url(kind, which))
            found = self._links[kind, which] = Markup(f'<a href="{url}"><bdi>{name}</bdi></a>')
        return found

    def entrant(self, player: PlayerId) -> Who:
        return Who("team" if self.event.team_rules else "player", player)

    def round_title(self, number: int) -> str:
        return roll_call.title(self.event.entrants, number) if number else _("Before round 1")

    @cached_property
    def seats(self) -> dict[Who, Seat]:
        return seats(self.public)

    def prepare(self) -> None:
        """After this, a player's page takes the same short time in a field of any size."""
        for view in ("", "players") if self.team_of else ("",):
            self.ranked(view)
        self.seats  # noqa: B018

    def ranked(self, view: str, after: int | None = None) -> _Ranked | None:
        """Return the standings after that round, by default the latest, and their rows by id.

        None means that the settings allow no standings, which only the arbiter can mend.
        """
        if (view, after) not in self._ranked:
            try:
                table = self.public.ranked(view, after)
                self._ranked[view, after] = table, {row.player.id: row for row in table}
            except InputError:
                self._ranked[view, after] = None
        return self._ranked[view, after]

    def standings_url(self, view: str, after: int | None) -> str:
        """Return the page of the standings after that round, or of the latest ones."""
        return self.url("standings", view, after or "")

    def card(self, who: Who) -> dict[str, Any]:
        is_member = who != self.entrant(who.id)
        ranked = self.ranked("players" if is_member and self.team_of else "")
        row = ranked[1].get(who.id) if ranked and (self.team_of or not is_member) else None
        rounds = ranked[0].card(who.id) if ranked and row else ()
        team = self.team_of.get(who.id) if is_member else None
        late = {number for number, it in self.public.rated_otherwise if who == ("player", it)}
        return {
            "who": who,
            "person": self.people[who],
            "seat": self.seats.get(who),
            "team": team,
            "paired_as": team if is_member else who,
            "members": self.event.team(who.id).players if who.kind == "team" else (),
            "row": row,
            "late": late,
            "team_scores": ranked and ranked[0].team_scores.get(who.id),
            "games": Markup("".join(self._game(who, it, late) for it in reversed(rounds))),
        }

    def _game(self, who: Who, held: CardRound, late: set[int]) -> str:
        """A template takes three times as long, and a thousand phones are waiting."""
        is_coloured = self.event.spec.has_colours or who != self.entrant(who.id)
        colour = _SWATCHES[held.colour] if held.colour and is_coloured else ""
        opponent = self.link(who.kind, held.opponent.id) if held.opponent else ""
        return (
            f'<tr><td class="num">{held.round}</td><td>{colour}{opponent}</td>'
            f"<td>{escape(_outcome(held))}{' †' * (held.round in late)}</td>"
            f'<td class="num">{show_points(held.total)}</td></tr>'
        )

    def round(self, number: int) -> dict[str, Any]:
        if not number:
            return {"number": 0}
        sheet = review.sheet(self.section, number)
        return {
            "number": number,
            "tables": result_sheet.tables(self.section, number),
            "late": {it for n, it in self.public.rated_otherwise if n == number},
            "swatches": _SWATCHES,
            "signs": result_sheet.result_signs(),
            "others": [*sheet.others, *((it, _("No game")) for it in sheet.free)],
        }

    def standings(self, view: str, after: int | None) -> dict[str, Any]:
        if not (ranked := self.ranked("" if view == _CROSSTABLE else view, after)):
            return {"view": view, "after": after, "when": _("Standings"), "tables": None}
        table = ranked[0]
        if view == _CROSSTABLE:
            report = crosstable_report(table)
        else:
            report = tables.report(self.event, table, tables.Choice(view, after))
        return {
            "view": view,
            "after": after,
            "when": self.when(table),
            "tables": tables.marked(self.section, table, report).tables,
            "links": self.links(table.entrants.players, is_teams=bool(table.primary)),
            "key": list(tables.key(table)),
            "notes": [it for it in (rules(table), *tables.notes(table)) if reworded(it) == it],
        }

    def links(self, listed: tuple[Player, ...], *, is_teams: bool = False) -> Links:
        kind, event = ("team", self.event.entrants) if is_teams else ("player", self.event)
        urls: dict[object, str] = {event.number(it.id): self.url(kind, it.id) for it in listed}
        return {"name": lambda row: urls.get(row.get("number"))}

    def when(self, table: Standings) -> str:
        if tables.is_final(self.section, table):
            return _("Final standings")
        if not table.after:
            return _("Standings before round 1")
        if table.open_games:
            return _("Provisional standings in round {round}").format(round=table.after)
        return _("Standings after round {round}").format(round=table.after)


def _outcome(held: CardRound) -> str:
    if isinstance(held.outcome, ByeKind):
        is_out = held.outcome is ByeKind.ZERO_POINT
        return _("No game") if held.rests or is_out else roll_call.bye_words(held.outcome)
    return _("Annulled") if held.annulled else _OUTCOMES[held.outcome]


_OUTCOMES = {
    Outcome.WIN: _("Won"),
    Outcome.DRAW: _("Drew"),
    Outcome.LOSS: _("Lost"),
    Outcome.FORFEIT_WIN: _("Won by forfeit"),
    Outcome.FORFEIT_LOSS: _("Lost by forfeit"),
    Outcome.ADJOURNED: _("Postponed"),
    Outcome.PENDING: "",
}
