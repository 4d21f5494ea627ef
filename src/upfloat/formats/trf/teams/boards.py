"""What the players' games show of the matches: who met whom, and on which boards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from upfloat.formats.trf.teams.results import Lineup
from upfloat.model import ByeKind, Game, PlayerId, Round, Team, TeamId

Seats = dict[PlayerId, tuple[TeamId, int]]
"""Each player's team, and place on its roster."""


def seats_of(teams: Iterable[Team]) -> Seats:
    """Return each player's team and place on its roster."""
    return {player: (team.id, place) for team in teams for place, player in enumerate(team.players)}


class RoundBoards:
    """The games and byes of one round by team, in an event whose ids are numbers."""

    def __init__(self, played: Round, seats: Seats) -> None:
        self.games: dict[PlayerId | None, Game] = {}
        self.between: dict[tuple[TeamId, TeamId], dict[PlayerId, PlayerId]] = defaultdict(dict)
        """For two teams, in either order: the players of the first, with their opponents."""
        self.byes: dict[TeamId, dict[PlayerId, ByeKind]] = defaultdict(dict)
        self._seats = seats
        for game in played.games:
            white, black = game.white, game.black
            self.games[white] = self.games[black] = game
            if white in seats and black in seats:
                one, other = seats[white][0], seats[black][0]
                self.between[one, other][white] = black
                self.between[other, one][black] = white
        for player, kind in played.byes:
            if player in seats:
                self.byes[seats[player][0]][player] = kind

    def meetings(self, taken: Iterable[TeamId] = ()) -> list[tuple[TeamId, TeamId]]:
        """Return the matches: each team meets the team with which it has the most games."""
        busy, found = set(taken), []
        pairs = [
            (-len(games), pair)
            for pair, games in self.between.items()
            if int(pair[0]) < int(pair[1])
        ]
        for _, pair in sorted(pairs):
            if busy.isdisjoint(pair):
                busy.update(pair)
                found.append(pair)
        return found

    def unopposed(self, team: TeamId) -> list[PlayerId]:
        """Return a team's players who won against an empty board, in roster order."""
        byes = self.byes.get(team)
        if not byes:
            return []
        winners = (player for player, kind in byes.items() if kind is ByeKind.FULL_POINT)
        return sorted(winners, key=self._seats.__getitem__)

    def in_roster_order(self, one: TeamId, other: TeamId) -> tuple[Lineup, Lineup]:
        """Return both line-ups in roster order. Where the rosters disagree, the first decides."""
        opponents, seats = self.between.get((one, other), {}), self._seats
        first: list[PlayerId | None] = [
            *sorted([*opponents, *self.unopposed(one)], key=seats.__getitem__)
        ]
        second = [None if player is None else opponents.get(player) for player in first]
        for player in self.unopposed(other):
            below = (
                board
                for board, seated in enumerate(second)
                if seated and seats[seated][1] > seats[player][1]
            )
            board = next(below, len(second))
            first.insert(board, None)
            second.insert(board, player)
        return tuple(first), tuple(second)

    def facing(self, lineup: Lineup, team: TeamId, other: TeamId) -> Lineup:
        """Return the other team's side of a line-up, or nothing if no board shows it."""
        opponents, spare = self.between.get((team, other), {}), self.unopposed(other)
        if not (opponents or spare or self.unopposed(team)):
            return ()
        rest = iter(spare)
        return tuple([opponents.get(player) if player else next(rest, None) for player in lineup])

    def colours(self, lineup: Lineup) -> str:
        """Return W or B for each board of a line-up, or ? where no game tells."""
        games = [self.games.get(player) for player in lineup]
        return "".join(
            [
                "?" if not (game and game.colours_known) else "W" if game.white == player else "B"
                for player, game in zip(lineup, games, strict=True)
            ]
        )


def form_matches(rounds: Sequence[Round], seats: Seats, least_boards: int) -> bool:
    """Return whether nearly all games fall into matches. A league may have a guest's game."""
    sizes = []
    for played in rounds:
        boards = RoundBoards(played, seats)
        sizes += [len(boards.between[pair]) for pair in boards.meetings()]
    in_matches = sum(size for size in sizes if size >= least_boards)
    return 10 * in_matches >= 9 * sum(len(played.games) for played in rounds)


def opposite(colours: str) -> str:
    """Return the colours of the other team."""
    return colours.translate(str.maketrans("WB", "BW"))


def usual_colours(rounds: Sequence[Round], seats: Seats, least_boards: int) -> str:
    """Return the colours that most matches of the largest size have, or else alternating ones."""
    seen = []
    for played in rounds:
        boards = RoundBoards(played, seats)
        seen += [boards.colours(boards.in_roster_order(*pair)[0]) for pair in boards.meetings()]
    count = max([least_boards, *map(len, seen)])
    full = [
        row if row[0] == "W" else opposite(row)
        for row in seen
        if len(row) == count and "?" not in row
    ]
    for colours, times in Counter(full).most_common(1):
        if 2 * times > len(full):
            return colours
    return ("WB" * count)[:count]
