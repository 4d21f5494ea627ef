"""A round's pairings, with everyone who is not playing and why."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from upfloat.explaining.words import listed
from upfloat.model import ByeKind, Pairing, PlayerId, Tournament
from upfloat.model.matches import round_title
from upfloat.model.player import counted, name_of
from upfloat.model.system import system_named
from upfloat.pairing.acceleration import virtual_points
from upfloat.ranking.counted_points import counted_points, counted_team_scores
from upfloat.reports.parts import player_data, titled
from upfloat.reports.sides import side_headings
from upfloat.reports.table import Cell, Column, Report, Table, as_json

_HEADINGS = {"points": "Pts", "match_points": "MP", "game_points": "GP"}


def _columns(side: str, heading: str, scores: Iterable[str], *, with_titles: bool) -> list[Column]:
    name = [Column(f"{side}_name", heading)]
    if with_titles:
        name = [Column(f"{side}_title", "Title"), *name, Column(f"{side}_federation", "Fed")]
    return [
        Column(f"{side}_number", "No."),
        *name,
        Column(f"{side}_rating", "Rating"),
        *(Column(f"{side}_{score}", _HEADINGS[score]) for score in scores),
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
        points = [each[player] for each in scores.values()]
        name: list[Cell] = [name_of(entrant)]
        if with_titles:
            name = [entrant.title or None, *name, entrant.federation or None]
        return [tournament.number(player), *name, entrant.rating or None, *points]

    place = "table" if event.team_rules else "board"
    columns = partial(_columns, scores=scores, with_titles=with_titles)
    white, black = map(columns, ("white", "black"), side_headings(tournament))
    games = Table(
        [Column("board", place.title()), *white, Column("result", "Result"), *black],
        [
            [number, *cells(first), (results or {}).get(number, ""), *cells(second)]
            for number, first, second in pairing.boards
        ],
    )
    idle = _not_playing(tournament, pairing) if reasons is None else dict(reasons)
    if pairing.bye is not None:
        idle = {pairing.bye: f"{ByeKind.PAIRING_ALLOCATED} bye"} | idle
    others = Table(
        [*columns("white", "Name"), Column("note", "Why")],
        [[*cells(player), reason] for player, reason in idle.items()],
        "Not playing",
    )
    title = round_title(pairing.system, pairing.round, tournament.total_rounds)
    heading = titled(tournament, f"{title}: {system_named(pairing.system).title}")
    return Report(heading, [games, others], list(_footer(event, pairing, place, len(idle))))


def _footer(event: Tournament, pairing: Pairing, place: str, idle: int) -> Iterator[str]:
    tournament, rules, boards = event.entrants, event.team_rules, len(pairing.boards)
    field, seats = counted(len(tournament.players), tournament.entrant), counted(boards, place)
    yield (
        f"{field}: {2 * boards} on {seats}, {idle} not playing." if idle else f"{field} on {seats}."
    )
    if rules and rules.boards > 1:
        whites = [str(n) for n, colour in enumerate(rules.colours, 1) if colour == "W"]
        on = "boards" if len(whites) > 1 else "board"
        yield f"The team named first has White on {on} {listed(whites)}."
    virtual = virtual_points(tournament) if system_named(pairing.system).accelerates else ()
    if any(it.first_round <= pairing.round <= it.last_round for it in virtual):
        yield "The round is accelerated: it was paired with virtual points, not shown here."


def pairings_data(event: Tournament, pairing: Pairing) -> dict[str, Any]:
    """The same for programs, as plain data for JSON. A team's points are its primary score."""
    tournament, scores = event.entrants, _scores(event, pairing.round - 1)
    if event.team_rules:
        scores = {"points": scores[event.team_rules.primary.replace(" ", "_")]} | scores

    def entry(player: PlayerId) -> dict[str, Any]:
        points = {name: as_json(each[player]) for name, each in scores.items()}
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
    """Those who were not to be paired, in the order of their numbers."""
    byes = {bye.player: bye.kind for bye in tournament.round(pairing.round).byes}
    idle, reasons = dict(pairing.idle), {}
    for player in tournament.players:
        if player.id == pairing.bye:
            continue
        if player.id in byes:
            kind = byes[player.id]
            if kind is not ByeKind.PAIRING_ALLOCATED:
                reasons[player.id] = "absent" if kind is ByeKind.ZERO_POINT else f"{kind} bye"
        elif player.id in idle:
            reasons[player.id] = idle[player.id]
        elif pairing.round < player.first_round:
            reasons[player.id] = f"enters in round {player.first_round}"
        elif not player.takes_part_in(pairing.round):
            reasons[player.id] = "withdrawn"
    return reasons
