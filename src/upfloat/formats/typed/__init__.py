"""A tournament from a list of players and a list of results, typed or in a spreadsheet."""

import os
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

from upfloat.errors import InputError
from upfloat.formats import files
from upfloat.formats.files import FilePath
from upfloat.formats.typed.players import numbered_players, read_players, teams_of
from upfloat.formats.typed.results import read_results
from upfloat.formats.typed.rounds import ArrangedResults, arrange
from upfloat.formats.typed.rows import PLAYERS_BOX, RESULTS_BOX, Source
from upfloat.messages import Message, Remedy
from upfloat.model import ByeKind, Player, Round, Team, Tournament
from upfloat.model.matches import games_a_match, rounds_as_games
from upfloat.model.system import SYSTEMS, SystemName, system_named
from upfloat.pairing.numbering import in_starting_order
from upfloat.schedules import berger

__all__ = ["loads_typed", "open_ended", "read_typed"]


class _Schedule(NamedTuple):
    total_rounds: int | None
    cycles: int | None
    lots: int | None


def read_typed(
    players: FilePath | BinaryIO | int,
    results: FilePath | BinaryIO | None = None,
    *,
    system: SystemName | None = None,
    total_rounds: int | None = None,
    cycles: int | None = None,
    lots: int | None = None,
    boards: int | None = None,
    encoding: str | None = None,
) -> Tournament:
    """Read a tournament from a players file and a results file: text, CSV or a spreadsheet.

    A number in place of `players` stands for "Player 1" to "Player N". The system, by default
    "simple", decides how players are numbered; their ids are those numbers. What was assumed is in
    the tournament's `notes`. Raises `InputError` with every problem found, or `OSError`.

    With a system for teams, or with none and match scores, the list is of teams or their rosters.
    Without `boards`, the size of a match is taken from the results and the rosters.
    """

    def opened(path: FilePath | BinaryIO, role: str) -> Source:
        name = os.fspath(path) if isinstance(path, str | os.PathLike) else role
        return Source(name, files.read_bytes(path), encoding)

    return _tournament(
        players if isinstance(players, int) else opened(players, PLAYERS_BOX),
        Source(RESULTS_BOX, "") if results is None else opened(results, RESULTS_BOX),
        system,
        _Schedule(total_rounds, cycles, lots),
        boards,
    )


def loads_typed(
    players: str | bytes | int,
    results: str | bytes = "",
    *,
    system: SystemName | None = None,
    total_rounds: int | None = None,
    cycles: int | None = None,
    lots: int | None = None,
    boards: int | None = None,
    encoding: str | None = None,
) -> Tournament:
    """Read a tournament as `read_typed` does, from the content of the two files."""
    return _tournament(
        players if isinstance(players, int) else Source(PLAYERS_BOX, players, encoding),
        Source(RESULTS_BOX, results, encoding),
        system,
        _Schedule(total_rounds, cycles, lots),
        boards,
    )


def open_ended(tournament: Tournament) -> Tournament | None:
    """Return a copy to pair, never to keep, whose next round is not the last.

    Return None if the tournament needs no such copy.
    """
    is_fide = system_named(tournament.entrants.system).is_fide_swiss
    if not is_fide or tournament.total_rounds or tournament.acceleration == "baku":
        return None
    exact_from = tournament.spec.needs_true_length_from
    if exact_from and tournament.rounds_paired + 1 >= exact_from:
        return None
    games = games_a_match(tournament.system)
    return tournament.replace(total_rounds=games * (tournament.rounds_paired // games + 2))


def _tournament(
    players: Source | int,
    results: Source,
    system: str | None,
    schedule: _Schedule,
    boards: int | None,
) -> Tournament:
    if system is not None and system_named(system).for_teams:
        return _team_tournament(players, results, system.strip().lower(), schedule, boards)
    # Teams are tried only if no game can be read, so that a list of players takes no longer.
    try:
        tournament = _individual_tournament(players, results, system, schedule)
    except InputError as error:
        if not _are_matches(players, results, system, error.problems):
            raise
    else:
        has_only_titles = results.notes and not tournament.rounds
        if not (has_only_titles and _are_matches(players, results, system, ())):
            if boards is None:
                return tournament
            raise InputError(
                Message(
                    "boards-without-teams",
                    "Only a team event has boards, and this is none.",
                    remedy=Remedy(
                        "Leave out the number of boards, or choose a system for teams.",
                        setting="boards",
                    ),
                )
            )
    from upfloat.model.system import DEFAULT_TEAM_SYSTEM

    event = _team_tournament(
        players if isinstance(players, int) else players.afresh(),
        results.afresh(),
        DEFAULT_TEAM_SYSTEM,
        schedule,
        boards,
    )
    note = Message(
        "team-event-assumed",
        "The results are matches, so this is a team event. The system is {system}.",
        system=DEFAULT_TEAM_SYSTEM,
    )
    return event.replace(notes=(note, *event.notes))


def _are_matches(
    players: Source | int, results: Source, system: str | None, problems: Sequence[str]
) -> bool:
    """Return whether the results are team matches. Raise if they are, but the system is not."""
    from upfloat.formats.typed.teams import are_match_results

    if games_a_match(system) > 1 or not are_match_results(players, results):
        return False
    if system is None:
        return True
    known = tuple(name for name, candidate in SYSTEMS.items() if candidate.for_teams)
    problem = Message(
        "matches-for-player-system",
        "These look like matches between teams, but {system} is a system for players. Those for "
        "teams are {systems:commas}.",
        system=system,
        systems=known,
        place=results.place(),
    )
    raise InputError(problem, *problems[:1]) from None


def _team_tournament(
    teams: Source | int, results: Source, system: str, schedule: _Schedule, boards: int | None
) -> Tournament:
    from upfloat.formats.typed.teams import team_event

    def scheduled(event: ArrangedResults, notes: list[Message]) -> Tournament:
        return _with_schedule(event, system, schedule, notes)

    return team_event(teams, results, system_named(system), boards, scheduled)


def _individual_tournament(
    players: Source | int, results: Source, system: str | None, schedule: _Schedule
) -> Tournament:
    notes = []
    if system is None:
        notes.append(
            Message(
                "simple-system-assumed",
                "The system is simple. To balance colours, choose the system club or dutch.",
            )
        )
    system = (system or "simple").strip().lower()
    spec = system_named(system)
    if isinstance(players, int):
        listed, teams = numbered_players(players), dict[str, str]()
    else:
        listed, teams = read_players(players)
        listed = _in_order(listed, system)
        notes += players.notes
    if not listed:
        raise InputError(
            Message(
                "no-typed-players",
                "There are no players.",
                remedy=Remedy("Give a list with one name per line, or a number."),
            )
        )
    event = arrange(read_results(results, listed), listed, spec, results)
    return _with_schedule(
        event, system, schedule, [*notes, *results.notes], teams_of(listed, teams)
    )


def _with_schedule(
    event: ArrangedResults,
    system: str,
    schedule: _Schedule,
    notes: list[Message],
    teams: Sequence[Team] = (),
) -> Tournament:
    tournament = Tournament(
        event.players,
        event.rounds,
        system=system,
        total_rounds=rounds_as_games(system, schedule.total_rounds),
        lots=schedule.lots,
        advances=event.advances,
        teams=teams,
        notes=notes,
    )
    if schedule.cycles is not None:
        tournament = berger.with_cycles(tournament, schedule.cycles)
    if tournament.spec.is_round_robin:
        typed = _with_rests(tournament)
        tournament = berger.in_table_order(typed)
        if tournament.rounds != typed.rounds:
            kept = [note for note in typed.notes if note not in event.notes_on_rounds]
            moved = Message(
                "games-moved-to-table-order",
                "Games played out of turn were put in their rounds of the Berger table.",
            )
            return tournament.replace(notes=(*kept, moved))
    return tournament


def _with_rests(tournament: Tournament) -> Tournament:
    """Remove the pairing-allocated byes: in a round robin the odd player rests for no points."""
    rounds = tuple(
        Round(
            played.games, [bye for bye in played.byes if bye.kind is not ByeKind.PAIRING_ALLOCATED]
        )
        for played in tournament.rounds
    )
    if rounds == tournament.rounds:
        return tournament
    note = Message("bye-is-rest", "In a round robin a bye is a round of rest, and scores nothing.")
    return tournament.replace(rounds=rounds, notes=(*tournament.notes, note))


def _in_order(players: Sequence[Player], system: str) -> list[Player]:
    ordered = in_starting_order(players, system)
    return [player._replace(id=number) for number, player in enumerate(ordered, 1)]
