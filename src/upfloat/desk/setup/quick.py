"""An event that is no more than two typed lists: where it stands, and what comes next.

The quick page runs this in a browser too, so it stays clear of the rest of the desk.
"""

from collections.abc import Sequence
from typing import NamedTuple

from upfloat.analysis.planning import BlockedRound, RoundPlan, plan_round
from upfloat.errors import InputError, LimitError
from upfloat.formats.typed import ListOptions, open_ended, tournament_in
from upfloat.formats.typed.results import ResultLine, read_results
from upfloat.formats.typed.rows import PLAYERS_BOX, RESULTS_BOX, Source
from upfloat.formats.typed.words import meaning
from upfloat.messages import Message
from upfloat.model import Board, ByeKind, Pairing, Result, Tournament
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.matches import allocated_byes, games_a_match, rounds_as_games
from upfloat.model.system import system_named
from upfloat.pairing.round_counts import rounds_for
from upfloat.pairing.solver import waits_for_results
from upfloat.reports.typed import names_to_type
from upfloat.schedules.berger import known_rounds

USUAL_FIELD = 16
MOST_PLAYERS = 2000
"""The whole answer is drawn again at every pause in typing."""


class QuickGame(NamedTuple):
    """A game of the round in play."""

    result: Result
    line: int = 0
    start: str = ""
    """Its line without the result, if it is written so plainly that it can be written again."""


class InPlay(NamedTuple):
    """A round that still waits for results, with a seat for each board."""

    pairing: Pairing
    seats: Sequence[QuickGame]


def read(players: str, results: str, system: str, rounds: str) -> Tournament:
    """Return the tournament in the page's boxes, read as the command line reads lists.

    Without players, it has the usual number of them.
    """
    listed, rounds = players.strip() or str(USUAL_FIELD), rounds.strip()
    if rounds and not (rounds.isdecimal() and len(rounds) < 9 and 0 < int(rounds) <= MOST_ROUNDS):
        raise InputError(
            Message(
                "quick-rounds-invalid",
                "Rounds: Enter a whole number from 1 to {most}, or leave it empty.",
                most=MOST_ROUNDS,
            )
        )
    is_number = listed.isdecimal() and len(listed) < 100
    _check_size(int(listed) if is_number else 0)
    total = int(rounds) if rounds else None
    # The page cannot ask about columns or sections, so its notes say what was taken.
    options = ListOptions(system, total, columns={"section": None}, may_ask=False)
    event = tournament_in(
        int(listed) if is_number else Source(PLAYERS_BOX, players),
        Source(RESULTS_BOX, results),
        options,
    )
    _check_size(len(event.entrants.players))
    if len(event.entrants.players) < 2:
        raise InputError(
            Message("quick-needs-two", "At least two players are needed. Add another name.")
        )
    return event


def _check_size(players: int) -> None:
    if players > MOST_PLAYERS:
        raise LimitError(
            Message(
                "quick-too-many-players",
                "This page takes up to {most:,} players. For more, start an event at the desk.",
                most=MOST_PLAYERS,
            )
        )


def in_play(event: Tournament, results: str) -> InPlay | None:
    """Return the round whose games wait for a result, or None if none does."""
    entrants, number = event.entrants, event.rounds_paired
    if event.team_rules:  # a score is typed, so no line is wanted
        waiting = (
            {(game.white, game.black): game.result for game in entrants.unfinished(number)}
            if number
            else {}
        )
        entries = [
            ResultLine(
                0, (game.white, game.black), waiting.get((game.white, game.black), game.result)
            )
            for game in (entrants.round(number).games if waiting else ())
        ]
        byes = allocated_byes(entrants, number) if waiting else []
    else:
        entries = _open_rounds(read_results(Source(RESULTS_BOX, results), event.players), event)
        byes = [entry.players[0] for entry in entries if entry.what is ByeKind.PAIRING_ALLOCATED]
    if all(entry.what is not Result.PENDING for entry in entries):
        return None
    lines, typed = results.split("\n"), names_to_type(entrants)
    boards: list[Board] = []
    seats = []
    for entry in entries:
        if isinstance(entry.what, Result):
            boards.append(Board(len(boards) + 1, *entry.players))
            start = ", ".join(typed[player] for player in entry.players)
            line = lines[entry.line - 1] if 0 < entry.line <= len(lines) else ""
            names, _comma, rest = line.rpartition(",")
            is_plain = names.casefold() == start.casefold() and meaning([rest]) is entry.what
            seats.append(QuickGame(entry.what, entry.line, f"{names}, " if is_plain else ""))
    pairing = Pairing(event.system_key, number, tuple(boards), byes[0] if byes else None)
    return InPlay(pairing, seats)


def _open_rounds(entries: Sequence[ResultLine], event: Tournament) -> list[ResultLine]:
    """Return the lines of the rounds that are in play.

    It goes by the "Round" lines where there are any, since the rounds of `simple` are only
    inferred.
    """
    headings = {entry.heading for entry in entries if entry.what is Result.PENDING} - {0}
    if headings or not event.rounds_paired:
        return [
            entry for entry in entries if entry.heading in headings or entry.what is Result.PENDING
        ]
    this_round = event.round(event.rounds_paired)
    latest: dict[object, int] = {(entry.players, entry.what): entry.line for entry in entries}
    lines = {latest.get(((game.white, game.black), game.result)) for game in this_round.games}
    lines |= {latest.get(((bye.player,), bye.kind)) for bye in this_round.byes}
    return [entry for entry in entries if entry.line in lines or entry.what is Result.PENDING]


def is_played_out(event: Tournament) -> bool:
    """Return whether the last round has been paired."""
    last = known_rounds(event)
    return last is not None and event.rounds_paired == last


def next_round(event: Tournament, playing: InPlay | None) -> RoundPlan | BlockedRound | None:
    """Plan the next round. Return None if it has to wait for results, or if none is left."""
    if is_played_out(event) or (playing and waits_for_results(event, event.rounds_paired + 1)):
        return None
    return plan_round(open_ended(event) or event)


def to_keep(event: Tournament) -> Tournament:
    """Return the event with the number of rounds that a stored Swiss needs.

    The number leaves the next pairing as it is.
    """
    if event.total_rounds or not system_named(event.system).is_swiss:
        return event
    usual = rounds_as_games(event.system, rounds_for(len(event.entrants.players)).usual) or 0
    games = games_a_match(event.system)
    least = (open_ended(event) or event).total_rounds or games * (event.rounds_paired // games + 1)
    return event.replace(total_rounds=max(usual, least))
