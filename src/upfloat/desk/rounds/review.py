"""A round as the arbiter looks it over: who sits where, what stands out, and what was altered."""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from upfloat.desk.event import Section
from upfloat.desk.players.finding import words_of
from upfloat.desk.players.namesakes import told_apart
from upfloat.desk.rounds import drafts, roll_call, seating
from upfloat.desk.rounds.seating import Seating
from upfloat.language import _
from upfloat.model import Board, ByeKind, Player, PlayerId, Tournament
from upfloat.pairing.cards import BLACK, WHITE
from upfloat.ranking.counted_points import counted_points
from upfloat.reports.table import Cell, Column, Table
from upfloat.systems import explainer_of, prepare_round


class Entrant(NamedTuple):
    player: Player
    number: int
    points: Fraction
    """Before the round. A team's are its primary score."""
    marks: tuple[str, ...]
    """Of "down" and "up" for floats, "colour" for one that is denied, and "bye"."""

    @property
    def name(self) -> str:
        return self.player.name or str(self.number)


class Row(NamedTuple):
    table: int
    white: Entrant
    black: Entrant
    is_pinned: bool
    is_unwished: bool


class Sheet(NamedTuple):
    """Everyone in the section is in it once."""

    rows: list[Row]
    free: list[Entrant]
    """In the round, but with neither a game nor a bye."""
    others: list[tuple[Entrant, str]]
    """With the reason. The bye comes first."""

    def entrants(self) -> list[Entrant]:
        seated = [it for row in self.rows for it in (row.white, row.black)]
        return [*seated, *self.free, *(it for it, _why in self.others)]


class Difference(NamedTuple):
    """Between a round and the one that the system and the organiser's wishes give."""

    due: Seating | None
    """The system's boards that the round lacks. None if the system has no pairing."""
    instead: Seating
    verdict: str = ""
    """Why the system's round is better, if this one is legal and complete."""


def sheet(
    section: Section, number: int, *, marked: bool = False, taken: Collection[int] = ()
) -> Sheet:
    """Of a published round or, `marked` if wanted, of the draft, without the tables `taken`."""
    seats = seating.seating_of(section, number, taken)
    is_draft = number > section.tournament.rounds_paired
    draft = section.draft if is_draft else None
    tournament = drafts.position(section) if draft else section.tournament
    entrants, scores = tournament.entrants, counted_points(tournament, number - 1)
    found = marks(entrants, seats) if draft and marked else {}
    listed = {
        it.id: Entrant(it, entrants.number(it.id), scores[it.id], found.get(it.id, ()))
        for it in entrants.players
    }
    pins = set(draft.pins if draft else ())
    unwished = set(seating.unwished(section, entrants, seats.boards) if draft else ())
    rows = [
        Row(it.number, listed.pop(it.white), listed.pop(it.black), it[1:] in pins, it in unwished)
        for it in seats.boards
    ]
    why = roll_call.excused(entrants, number, draft.resting if draft else section.spare)
    if draft:
        why |= {player: roll_call.idle_words(text) for player, text in draft.pairing.idle}
    elif drafts.is_scheduled(entrants, number):
        why = dict.fromkeys(listed, _("No game in this round")) | why
    others = [(listed.pop(it), roll_call.bye_words(ByeKind.PAIRING_ALLOCATED)) for it in seats.byes]
    others += [(it, why[player]) for player, it in listed.items() if player in why]
    return Sheet(rows, [it for player, it in listed.items() if player not in why], others)


def by_name(sheet: Sheet) -> Table:
    """For the wall: everyone can find themselves, whether they play or not."""
    apart = told_apart({it.number: it.player for it in sheet.entrants()})
    name = {it.number: apart[it.player.id] or it.name for it in sheet.entrants()}
    lines: list[tuple[Entrant, list[Cell]]] = [(it, [None, "", _("No game")]) for it in sheet.free]
    lines += [(it, [None, "", why]) for it, why in sheet.others]
    as_white, as_black = _("White"), _("Black")
    for table, white, black, *_marks in sheet.rows:
        lines.append((white, [table, as_white, name[black.number]]))
        lines.append((black, [table, as_black, name[white.number]]))
    lines.sort(key=lambda line: (words_of(line[0].name), line[0].number))
    columns = {"name": _("Name"), "points": _("Pts"), "table": _("Table"), "colour": _("Colour")}
    return Table(
        [*(Column(*it) for it in columns.items()), Column("opponent", _("Opponent"))],
        [[name[it.number], it.points, *cells] for it, cells in lines],
    )


def marks(position: Tournament, seats: Seating) -> dict[PlayerId, tuple[str, ...]]:
    if drafts.is_scheduled(position, position.rounds_paired + 1):
        return {}
    roll = prepare_round(position)[0]
    cards = {card.id: card for card in roll.cards}
    has_preferences = position.spec.has_colours and position.spec.has_colour_preferences
    found: dict[PlayerId, tuple[str, ...]] = dict.fromkeys(seats.byes, ("bye",))
    for _table, white, black in seats.boards:
        for player, opponent, other_colour in (white, black, BLACK), (black, white, WHITE):
            card, lead = cards[player], cards[player].score - cards[opponent].score
            is_denied = has_preferences and card.preference.colour == other_colour
            holds = {"down": lead > 0, "up": lead < 0, "colour": is_denied}
            found[player] = tuple(mark for mark in holds if holds[mark])
    return found


def both_denied(position: Tournament, seats: Seating) -> list[Board]:
    """The boards on which neither has the colour that is due."""
    found = marks(position, seats)
    return [it for it in seats.boards if all("colour" in found.get(each, ()) for each in it[1:])]


def difference(section: Section, number: int, seats: Seating) -> Difference:
    position = seating.before(section, number)
    if (own := drafts.due(section, position)) is None:
        return Difference(None, seats)
    due, explainer = seating.of_pairing(section, own.pairing), explainer_of(position)
    found = Difference(due.beyond(seats), seats.beyond(due))
    if not own.is_pure or seats.placed() != due.placed():
        return found
    if explainer.breaches(seats.boards, seats.byes):
        return found
    return found._replace(
        verdict=explainer.compare(seats.boards, next(iter(seats.byes), None)).text
    )
