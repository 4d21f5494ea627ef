"""From the lines of a results file to the rounds of a tournament."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from upfloat.formats.typed import doubts
from upfloat.formats.typed.calendar import Calendar, by_player, in_any_order, in_order
from upfloat.formats.typed.matches import in_matches
from upfloat.formats.typed.results import Entry
from upfloat.formats.typed.rows import Source
from upfloat.formats.typed.words import Status
from upfloat.model import Advance, Bye, ByeKind, Game, Player, PlayerId, Result, Round, remedies
from upfloat.model.checks import check_size


class Event(NamedTuple):
    players: list[Player]
    rounds: list[Round]
    advances: list[Advance]
    notes_on_rounds: list[str]
    games: Iterable[Entry]
    """Round by round."""


def arrange(
    entries: Sequence[Entry], players: Sequence[Player], family: str, source: Source
) -> Event:
    names = {player.id: player.name for player in players}
    play = [entry for entry in entries if not isinstance(entry.what, Status)]
    if family == "double_swiss":
        calendar = in_matches(play, source)
    else:
        calendar = {"simple": in_any_order, "knockout": by_player}.get(family, in_order)(play)
    for number, entry, other in calendar.clashes:
        player = next(player for player in entry.players if player in other.players)
        source.refuse(
            entry.line,
            f"{names[player]} is already in round {number}, on {source.unit} {other.line}. "
            "Remove one of the two, or correct the number of the round.",
        )
    source.check()
    last = max((number for number, held in calendar.rounds.items() if held), default=0)
    check_size(0, last)
    advances = _advances(entries, calendar, family, source)
    source.check()

    withdrawn = _last_rounds(entries, calendar)
    players = [
        player._replace(last_round=withdrawn[player.id]) if player.id in withdrawn else player
        for player in players
    ]
    notes = doubts.note_all(entries, calendar, players, family, source)
    rounds = [calendar.rounds[number] for number in range(1, last + 1)]
    games = (entry for held in rounds for entry in held if isinstance(entry.what, Result))
    return Event(players, list(map(_round, rounds)), advances, notes, games)


def _last_rounds(entries: Sequence[Entry], calendar: Calendar) -> dict[PlayerId, int]:
    """Of those who withdrew. The forfeits that follow a withdrawal do not put it off."""
    lines = {entry.players[0]: entry.line for entry in entries if entry.what is Status.WITHDRAWN}
    last = dict.fromkeys(lines, 0)
    for number in range(1, calendar.played + 1):
        for entry in calendar.rounds[number] if lines else ():
            is_forfeit = isinstance(entry.what, Result) and entry.what.is_forfeit
            for player in entry.players:
                if player in lines and not (is_forfeit and entry.line > lines[player]):
                    last[player] = number
    return last


def _round(entries: Sequence[Entry]) -> Round:
    return Round(
        [Game(e.players[0], e.players[1], e.what) for e in entries if isinstance(e.what, Result)],
        [Bye(e.players[0], e.what) for e in entries if isinstance(e.what, ByeKind)],
    )


def _advances(
    entries: Sequence[Entry], calendar: Calendar, family: str, source: Source
) -> list[Advance]:
    if not any(entry.what is Status.ADVANCES for entry in entries):
        return []
    round_of = {entry.line: number for number, held in calendar.rounds.items() for entry in held}
    latest: dict[PlayerId, int] = {}
    advances = []
    for entry in entries:
        if isinstance(entry.what, Result):
            latest.update(dict.fromkeys(entry.players, round_of[entry.line]))
        elif entry.what is not Status.ADVANCES:
            continue
        elif family != "knockout":
            source.refuse(
                entry.line, f"only in a knockout does a player advance. {remedies.USE_KNOCKOUT}"
            )
        elif entry.players[0] not in latest:
            source.refuse(entry.line, "this player has no game yet. Put it below the level match.")
        else:
            advances.append(Advance(entry.players[0], latest[entry.players[0]]))
    return advances
