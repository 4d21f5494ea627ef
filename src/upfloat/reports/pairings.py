"""A round's pairings, with everyone who is not playing and why."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from upfloat.language import _, render
from upfloat.messages import Message, template
from upfloat.model import ByeKind, Pairing, PlayerId, Tournament
from upfloat.model.system import system_named
from upfloat.pairing.acceleration import virtual_points
from upfloat.pairing.idle import ON_BYE
from upfloat.ranking.counted_points import counted_points, counted_team_scores
from upfloat.reports.parts import player_data, system_heading, titled
from upfloat.reports.sides import side_headings
from upfloat.reports.table import Cell, Column, Report, Table, as_json

_HEADINGS = {
    "points": template("Pts"),
    "match_points": template("MP"),
    "game_points": template("GP"),
}


def name_columns(side: str, heading: str, *, with_titles: bool) -> list[Column]:
    """Return the column for one side's name, between its title and federation if wanted."""
    name = Column(f"{side}_name", heading)
    if not with_titles:
        return [name]
    return [Column(f"{side}_title", _("Title")), name, Column(f"{side}_federation", _("Fed"))]


def _columns(side: str, heading: str, scores: Iterable[str], *, with_titles: bool) -> list[Column]:
    return [
        Column(f"{side}_number", _("No.")),
        *name_columns(side, heading, with_titles=with_titles),
        Column(f"{side}_rating", _("Rating")),
        *(Column(f"{side}_{score}", _(_HEADINGS[score])) for score in scores),
    ]


def _scores(event: Tournament, after: int) -> dict[str, dict[PlayerId, Fraction]]:
    if event.team_rules is None:
        return {"points": counted_points(event, after)}
    both = counted_team_scores(event, after)
    return {
        name: {team: points[which] for team, points in both.items()}
        for which, name in enumerate(("match_points", "game_points"))
    }


def pairings_report(
    event: Tournament,
    pairing: Pairing,
    results: Mapping[int, str] | None = None,
    reasons: Mapping[PlayerId, str] | None = None,
    *,
    with_titles: bool = False,
) -> Report:
    """Return the boards of a round, and who is not playing.

    For a round under way, `results` go by board, and `reasons` name all who are not playing.
    `with_titles` adds the titles and federations, for which a terminal has no room.
    """
    tournament, scores = event.entrants, _scores(event, pairing.round - 1)

    def cells(player: PlayerId) -> list[Cell]:
        entrant = tournament.player(player)
        points = [score[player] for score in scores.values()]
        name: list[Cell] = [tournament.shown_name(player)]
        if with_titles:
            name = [entrant.title or None, *name, entrant.federation or None]
        return [tournament.number(player), *name, entrant.rating or None, *points]

    place = _("Table") if event.team_rules else _("Board")
    columns = partial(_columns, scores=scores, with_titles=with_titles)
    white, black = map(columns, ("white", "black"), side_headings(tournament))
    games = Table(
        [Column("board", place), *white, Column("result", _("Result")), *black],
        [
            [number, *cells(first), (results or {}).get(number, ""), *cells(second)]
            for number, first, second in pairing.boards
        ],
    )
    idle = _not_playing(tournament, pairing) if reasons is None else dict(reasons)
    if pairing.bye is not None:
        idle = {pairing.bye: ON_BYE[ByeKind.PAIRING_ALLOCATED]} | idle
    others = Table(
        [*columns("white", _("Name")), Column("note", _("Why"))],
        [[*cells(player), render(reason)] for player, reason in idle.items()],
        _("Not playing"),
    )
    heading = titled(tournament, system_heading(pairing, tournament.total_rounds))
    return Report(heading, [games, others], list(map(render, _footer(event, pairing, len(idle)))))


def _head_count(event: Tournament, boards: int, idle: int) -> Message:
    """Say how many are in the event, on how many boards, and how many are not playing."""
    size = len(event.entrants.players)
    if event.team_rules:
        field = Message.plural("name-teams", "{count} team", "{count} teams", count=size)
        seats = Message.plural("name-tables", "{count} table", "{count} tables", count=boards)
    else:
        field = Message.plural("name-players", "{count} player", "{count} players", count=size)
        seats = Message.plural("name-boards", "{count} board", "{count} boards", count=boards)
    text = (
        template("{field}: {playing} on {seats}, {idle} not playing.")
        if idle
        else template("{field} on {seats}.")
    )
    return Message("head-count", text, field=field, playing=2 * boards, seats=seats, idle=idle)


def _footer(event: Tournament, pairing: Pairing, idle: int) -> Iterator[str]:
    yield _head_count(event, len(pairing.boards), idle)
    if (rules := event.team_rules) and rules.boards > 1:
        whites = tuple(board for board, colour in enumerate(rules.colours, 1) if colour == "W")
        yield Message.plural(
            "white-boards",
            "The team named first has White on board {boards}.",
            "The team named first has White on boards {boards}.",
            count=len(whites),
            boards=whites,
        )
    virtual = virtual_points(event.entrants) if system_named(pairing.system).accelerates else ()
    if any(stage.first_round <= pairing.round <= stage.last_round for stage in virtual):
        yield _(
            "This round is accelerated. It was paired with extra (virtual) points, which are not "
            "shown here."
        )


def pairings_data(event: Tournament, pairing: Pairing) -> dict[str, Any]:
    """Return a pairing as plain data for JSON. A team's points are its primary score."""
    tournament, scores = event.entrants, _scores(event, pairing.round - 1)
    if event.team_rules:
        scores = {"points": scores[event.team_rules.primary.replace(" ", "_")]} | scores

    def entry(player: PlayerId) -> dict[str, Any]:
        points = {name: as_json(score[player]) for name, score in scores.items()}
        rating = tournament.player(player).rating or None
        return player_data(tournament, player) | {"rating": rating} | points

    return {
        "system": pairing.system,
        "round": pairing.round,
        "boards": [
            {"board": board.number, "white": entry(board.white), "black": entry(board.black)}
            for board in pairing.boards
        ],
        "bye": None if pairing.bye is None else entry(pairing.bye),
        "not_paired": [
            entry(player) | {"reason": reason}
            for player, reason in _not_playing(tournament, pairing).items()
        ],
        "notes": [*tournament.notes, *pairing.notes],
    }


def _not_playing(tournament: Tournament, pairing: Pairing) -> dict[PlayerId, str]:
    """Return why each of those who were not to be paired is out, in the order of their numbers."""
    byes = {bye.player: bye.kind for bye in tournament.round(pairing.round).byes}
    idle, reasons = dict(pairing.idle), dict[PlayerId, str]()
    for player in tournament.players:
        if player.id == pairing.bye:
            continue
        if player.id in byes:
            kind = byes[player.id]
            if kind is not ByeKind.PAIRING_ALLOCATED:
                reasons[player.id] = ON_BYE[kind]
        elif player.id in idle:
            reasons[player.id] = idle[player.id]
        elif pairing.round < player.first_round:
            reasons[player.id] = Message(
                "name-late-entry", "enters in round {round}", round=player.first_round
            )
        elif not player.takes_part_in(pairing.round):
            reasons[player.id] = Message("name-withdrawn", "withdrawn")
    return reasons
