"""How the games of a Double-Swiss match count in the tie-breaks (C.04.5, preface)."""

from upfloat.model import ByeKind, Outcome, Tournament
from upfloat.model.matches import matches_of
from upfloat.ranking.round_entry import NOBODY, Entry

_AS_PLAYED = {Outcome.FORFEIT_WIN: Outcome.WIN, Outcome.FORFEIT_LOSS: Outcome.LOSS}


def as_matches(event: Tournament, chart: list[list[Entry]], after: int) -> list[list[Entry]]:
    """Return the chart as the tie-breaks count it when each match has two games.

    A forfeited game counts as played, unless a player forfeited both. Game 2 of the
    pairing-allocated bye is part of that bye, however it is written.
    """
    counted = [entries.copy() for entries in chart]
    places = {player.id: place for place, player in enumerate(event.players)}
    for first in range(1, after, 2):
        for bye in event.round(first).byes:
            entries = counted[places[bye.player]]
            number, opponent, mark = entries[first]
            if bye.kind is ByeKind.PAIRING_ALLOCATED and opponent == NOBODY:
                entries[first] = number, NOBODY, mark._replace(kind=bye.kind, voluntary=False)
        for match in matches_of(event.round(first), event.round(first + 1)):
            if any(game.result.is_forfeit for game in match.games) and not match.forfeited_by():
                for player in (match.games[0].white, match.games[0].black):
                    both = counted[places[player]][first - 1 : first + 1]
                    counted[places[player]][first - 1 : first + 1] = map(_as_played, both)
    return counted


def _as_played(entry: Entry) -> Entry:
    number, opponent, mark = entry
    if not isinstance(mark.kind, Outcome) or mark.kind not in _AS_PLAYED:
        return entry
    kind = _AS_PLAYED[mark.kind]
    return number, opponent, mark._replace(kind=kind, played=True, unplayed=False, voluntary=False)
