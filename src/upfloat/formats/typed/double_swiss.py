"""The rounds of a Double Swiss, whose games are typed round by round or match by match."""

from collections.abc import Sequence
from itertools import pairwise

from upfloat.formats.typed.results import ResultLine
from upfloat.formats.typed.round_assignment import RoundAssignment, in_order
from upfloat.formats.typed.rows import Source
from upfloat.messages import Message, Remedy
from upfloat.model import ByeKind

_HOW = Remedy(
    'Type one game per line, in one of two ways: match 2 as "Round 2", with each pair\'s two '
    'games together, or as "Round 3" for all its first games and "Round 4" for the second.'
)


def in_matches(entries: Sequence[ResultLine], source: Source) -> RoundAssignment:
    """Assign the lines to the two games of each match, and record any that do not fit."""
    games = [entry for entry in entries if entry.is_game]
    together = len(games) > 1 and _is_return(games[0], games[1])
    assignment = _match_by_match(entries, games) if together else in_order(entries)
    if together and (
        gaps := [n for n in range(1, assignment.played, 2) if not assignment.rounds[n]]
    ):
        later = min(
            entry.line
            for n in range(gaps[0], assignment.played + 1)
            for entry in assignment.rounds[n]
        )
        problem = Message(
            "typed-match-missing",
            "Match {match} is missing above this.",
            match=(gaps[0] + 1) // 2,
            remedy=_HOW,
        )
        source.refuse(later, problem)
    for first in range(1, assignment.played + 1, 2):
        _check(assignment, first, source)
        if first < assignment.played:
            _cover_byes(assignment, first)
    return assignment


def _is_return(first: ResultLine, second: ResultLine) -> bool:
    return set(first.players) == set(second.players) and first.heading == second.heading


def _match_by_match(entries: Sequence[ResultLine], games: Sequence[ResultLine]) -> RoundAssignment:
    """Assign games that are typed two by two, under headings that count matches."""
    second_of: dict[ResultLine, ResultLine] = {}
    seconds: set[ResultLine] = set()
    for first, second in pairwise(games):
        if first not in seconds and _is_return(first, second):
            second_of[first] = second
            seconds.add(second)
    matches, assignment = (
        in_order(entry for entry in entries if entry not in seconds),
        RoundAssignment(),
    )
    assignment.clashes = [(2 * match - 1, one, other) for match, one, other in matches.clashes]
    for match, in_round in matches.rounds.items():
        for entry in in_round:
            both = filter(None, (entry, second_of.get(entry)))
            for number, game in enumerate(both, 2 * match - 1):
                assignment.put(number, game._replace(round=number))
    return assignment


def _check(assignment: RoundAssignment, first: int, source: Source) -> None:
    """Record any match, in the round `first` and the next, that lacks one of its two games.

    One game taken for a whole match would put every later game in the wrong round.
    """
    ones, twos = (
        [entry for entry in assignment.rounds[n] if entry.is_game] for n in (first, first + 1)
    )
    pairs = {frozenset(game.players) for game in ones}
    if strays := [game for game in twos if frozenset(game.players) not in pairs]:
        problem = Message(
            "first-game-missing",
            "This would be game 2 of match {match}, but these two players have no game 1.",
            match=(first + 1) // 2,
            remedy=_HOW,
        )
        source.refuse(strays[0].line, problem)
    elif ones and not twos and first < assignment.played:
        problem = Message(
            "second-games-missing",
            "This match has no game 2, though later ones follow.",
            remedy=_HOW,
        )
        source.refuse(ones[0].line, problem)
    elif first + 1 < assignment.played:  # in the last round, every missing player is noted anyway
        lone = (game for game in ones if not assignment.seat(first + 1, game.players))
        note = Message(
            "second-game-missing", "This match has no game 2, so no points are given for that game."
        )
        source.note_some((game.line, note) for game in lone)


def _cover_byes(assignment: RoundAssignment, first: int) -> None:
    """Extend each bye to the match's second game.

    The pairing-allocated bye is worth a win and a draw.
    """
    for bye in assignment.rounds[first]:
        if not bye.is_game:
            is_allocated = bye.what is ByeKind.PAIRING_ALLOCATED
            cover = bye._replace(what=ByeKind.HALF_POINT if is_allocated else bye.what)
            typed = assignment.seat(first + 1, bye.players)
            if typed is None:
                assignment.put(first + 1, cover._replace(round=first + 1))
            elif typed.what is bye.what:
                in_round = assignment.rounds[first + 1]
                in_round[in_round.index(typed)] = cover._replace(round=first + 1)
