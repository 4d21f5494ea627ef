"""A round's pairings, with everyone who is not playing and why."""

from typing import Any

from upfloat.analysis.words import count
from upfloat.model import ByeKind, Pairing, PlayerId, Tournament, VirtualPoints
from upfloat.model.matches import round_title
from upfloat.model.player import name_of
from upfloat.pairing import system_named
from upfloat.pairing.acceleration import virtual_points
from upfloat.reports.table import Cell, Column, Report, Table, as_json


def _player_columns(side: str, heading: str) -> list[Column]:
    return [
        Column(f"{side}_number", "No."),
        Column(f"{side}_name", heading),
        Column(f"{side}_rating", "Rating"),
        Column(f"{side}_points", "Pts"),
    ]


def pairings_report(tournament: Tournament, pairing: Pairing) -> Report:
    scores = tournament.scores(pairing.round - 1)

    def cells(player: PlayerId) -> list[Cell]:
        rating = tournament.player(player).rating or None
        return [
            tournament.number(player),
            name_of(tournament.player(player)),
            rating,
            scores[player],
        ]

    white, black = _player_columns("white", "White"), _player_columns("black", "Black")
    games = Table(
        [Column("board", "Board"), *white, Column("result", "Result"), *black],
        [[board.number, *cells(board.white), "", *cells(board.black)] for board in pairing.boards],
    )
    idle = _not_playing(tournament, pairing)
    if pairing.bye is not None:
        idle = {pairing.bye: f"{ByeKind.PAIRING_ALLOCATED} bye"} | idle
    others = Table(
        [*_player_columns("white", "Name"), Column("note", "Why")],
        [[*cells(player), reason] for player, reason in idle.items()],
        "Not playing",
    )
    title = round_title(pairing.system, pairing.round, tournament.total_rounds)
    heading = [f"{title}: {system_named(pairing.system).title}"]
    boards = len(pairing.boards)
    total = f"{count(len(tournament.players), 'player')}"
    total += f": {2 * boards} on " if idle else " on "
    total += count(boards, "board") + (f", {len(idle)} not playing." if idle else ".")
    footer = [total]
    if any(
        it.first_round <= pairing.round <= it.last_round for it in _virtual(tournament, pairing)
    ):
        footer.append(
            "The round is accelerated: it was paired with virtual points, not shown here."
        )
    return Report(
        [tournament.name, *heading] if tournament.name else heading, [games, others], footer
    )


def pairings_data(tournament: Tournament, pairing: Pairing) -> dict[str, Any]:
    """The same for programs, as plain data for JSON."""
    scores = tournament.scores(pairing.round - 1)

    def entry(player: PlayerId) -> dict[str, Any]:
        rating, points = tournament.player(player).rating or None, as_json(scores[player])
        return entry_of(tournament, player) | {"rating": rating, "points": points}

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


def entry_of(tournament: Tournament, player: PlayerId) -> dict[str, Any]:
    return {
        "number": tournament.number(player),
        "name": name_of(tournament.player(player)),
        "id": player,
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


def _virtual(tournament: Tournament, pairing: Pairing) -> tuple[VirtualPoints, ...]:
    return virtual_points(tournament) if system_named(pairing.system).accelerates else ()
