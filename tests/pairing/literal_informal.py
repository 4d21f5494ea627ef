"""The `simple` and `club` systems by plain backtracking. It shares no code with the engine."""

from functools import cache
from itertools import groupby

from upfloat import ByeKind


class Position:
    def __init__(self, event):
        number = event.rounds_paired + 1
        self.event, self.first = event, number == 1
        self.points = event.scores()
        self.opponents = {player.id: [] for player in event.players}
        self.colours = {player.id: [] for player in event.players}
        for held in event.rounds:
            for game in held.games:
                if not game.result.is_forfeit:
                    self.opponents[game.white].append(game.black)
                    self.opponents[game.black].append(game.white)
                    self.colours[game.white].append(1)
                    self.colours[game.black].append(-1)
        allocated = [
            (n, bye.player)
            for n, held in enumerate(event.rounds, 1)
            for bye in held.byes
            if bye.kind is ByeKind.PAIRING_ALLOCATED
        ]
        self.had_bye = {player for _, player in allocated}
        self.given_bye = dict(allocated).get(number)
        self.apart = [set(group.players) for group in event.forbidden if group.holds_in(number)]
        self.playing = [event.players[place] for place in event.to_be_paired(number)]
        self.pairable = cache(self._pairable)

    def may_meet(self, a, b):
        return b not in self.opponents[a] and not any({a, b} <= group for group in self.apart)

    def _pairable(self, players):
        return not players or any(
            self.may_meet(players[0], other) and self.pairable(without(players[1:], other))
            for other in players[1:]
        )

    def split_off_bye(self, ranking):
        """The bye and the rest, or None."""
        if len(ranking) % 2 == 0:
            return (self.given_bye, ranking) if self.pairable(ranking) else None
        for player in reversed(ranking):
            if player not in self.had_bye and self.pairable(without(ranking, player)):
                return player, without(ranking, player)
        return None


def without(players, *gone):
    return tuple(player for player in players if player not in gone)


def simple(event):
    at = Position(event)

    def key(player):
        games = [game[:2] for held in event.rounds for game in held.games if player.id in game[:2]]
        buchholz = sum(at.points[other] for game in games for other in without(game, player.id))
        return -at.points[player.id], -buchholz, "" if at.first else player.name.lower()

    if not (split := at.split_off_bye(tuple(p.id for p in sorted(at.playing, key=key)))):
        return None
    bye, free = split
    pairs = []
    while free:
        a = free[0]
        b = next(b for b in free[1:] if at.may_meet(a, b) and at.pairable(without(free, a, b)))
        pairs.append((a, b))
        free = without(free, a, b)
    return pairs, bye


def club(event):
    at = Position(event)
    ranked = sorted(at.playing, key=lambda p: (-at.points[p.id], -(p.rating or 0)))
    if not (split := at.split_off_bye(tuple(player.id for player in ranked))):
        return None
    bye, ranking = split
    pairs, floaters, below = [], (), ranking
    for _, members in groupby(ranking, at.points.get):
        group = tuple(members)
        below = below[len(group) :]
        candidates = [
            (made, left)
            for made, left in _matchings(at, floaters + group, set(floaters))
            if at.pairable(left + below)
        ]
        made, floaters = min(candidates, key=lambda c: _club_order(floaters, group, *c))
        pairs += made
    pairs.sort(key=lambda p: (-at.points[p[0]], -at.points[p[1]], ranking.index(p[0])))
    return [_coloured(at, board, *pair) for board, pair in enumerate(pairs)], bye


def _matchings(at, players, moved_down):
    if not players:
        yield [], ()
        return
    a = players[0]
    for made, left in _matchings(at, players[1:], moved_down):
        yield made, (a, *left)
    for b in players[1:]:
        if b not in moved_down and at.may_meet(a, b):
            for made, left in _matchings(at, without(players, a, b), moved_down):
                yield [(a, b), *made], left


def _club_order(moved_down, group, made, left):
    opponent = dict(made)
    taken = [opponent.get(player) for player in moved_down]
    rest = without(group, *taken, *left)
    half = len(rest) // 2
    choices = rest[half:] + rest[:half][::-1]
    return (
        len(left),
        [len(group) if player is None else group.index(player) for player in taken],
        [player not in left for player in reversed(group)],
        [choices.index(opponent[player]) for player in rest if player in opponent],
    )


def _coloured(at, board, higher, lower):
    mine, theirs = at.colours[higher], at.colours[lower]
    white_first = (at.event.initial_colour or "white") == "white"
    wishes = [
        sum(theirs) - sum(mine),
        *(b - a for a, b in zip(mine[::-1], theirs[::-1], strict=False)),
        *(-colour for colour in mine[-1:]),
        *theirs[-1:],
        1 if (board % 2 == 0) == white_first else -1,
    ]
    return (higher, lower) if next(filter(None, wishes)) > 0 else (lower, higher)
