"""Which round each game and bye belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from upfloat.formats.typed.results import ResultLine
from upfloat.model import ByeKind, PlayerId
from upfloat.model.checks import check_size


class RoundAssignment:
    """The lines of results, each assigned to a round."""

    def __init__(self) -> None:
        self.rounds: defaultdict[int, list[ResultLine]] = defaultdict(list)
        self.played = 0
        """The last round with a game."""
        self.is_packed = False
        """Whether the rounds are our own making, and need not be those that were played."""
        self.clashes: list[tuple[int, ResultLine, ResultLine]] = []
        """A round, an entry that is stated to be in it, and the player's other entry there."""
        self._seats: defaultdict[int, dict[PlayerId, ResultLine]] = defaultdict(dict)

    def seat(self, number: int, players: Iterable[PlayerId]) -> ResultLine | None:
        """Return the entry that one of these players has in this round, if there is one."""
        seats = self._seats[number]
        for player in players:
            if player in seats:
                return seats[player]
        return None

    def put(self, number: int, entry: ResultLine) -> None:
        """Add an entry to a round, or record a clash if one of its players is there already."""
        if other := self.seat(number, entry.players):
            if entry.is_game or other.what is not entry.what:
                self.clashes.append((number, entry, other))
            return
        self.rounds[number].append(entry)
        self._seats[number].update(dict.fromkeys(entry.players, entry))
        if entry.is_game:
            self.played = max(self.played, number)

    def first_free(self, entry: ResultLine) -> int:
        """Return the first round in which none of the entry's players has anything."""
        number = 1
        while self.seat(number, entry.players):
            number += 1
        return number


def in_order(entries: Iterable[ResultLine]) -> RoundAssignment:
    """Assign entries as typed: a round begins where the file says so, or when a name recurs."""
    assignment = RoundAssignment()
    number, heading, only_byes = 1, 0, False
    for entry in entries:
        if entry.heading != heading:
            number, heading, only_byes = entry.round, entry.heading, False
        is_bye = not entry.is_game
        if is_bye and only_byes and not assignment.seat(number - 1, entry.players):
            assignment.put(number - 1, entry)  # it closes the round just played
            continue
        other = assignment.seat(number, entry.players)
        if other and other.heading == heading:
            number, only_byes = number + 1, True
        only_byes &= is_bye
        assignment.put(number, entry)
    return assignment


def by_player(entries: Iterable[ResultLine]) -> RoundAssignment:
    """Assign each entry to the round after its players' last, as the games of a knockout need."""
    assignment = RoundAssignment()
    latest: Counter[PlayerId] = Counter()
    for entry in entries:
        number = 1 + max(latest[player] for player in entry.players)
        check_size(0, number)
        assignment.put(number, entry)
        for player in entry.players:
            latest[player] = number
    return assignment


def in_any_order(entries: Sequence[ResultLine]) -> RoundAssignment:
    """Assign rounds that do not depend on the order of the lines, unless the file states them."""
    games = [entry for entry in entries if entry.is_game]
    stated = max((game.round for game in games), default=0)
    last_game = games[-1].line if games else 0
    booked = [entry for entry in entries if entry.round > stated and entry.line > last_game]
    lines = {entry.line for entry in booked}
    entries = [entry for entry in entries if entry.line not in lines]
    assignment = in_order(entries)
    if assignment.clashes or assignment.played != stated:
        unstated = [entry._replace(round=0, heading=0) for entry in entries]
        assignment = _fewest_rounds(unstated)
    for entry in booked:
        assignment.put(entry.round, entry)
    return assignment


def _fewest_rounds(entries: Sequence[ResultLine]) -> RoundAssignment:
    games = [entry for entry in entries if entry.is_game]
    least = _least_rounds(entries, games)
    check_size(0, least)
    typed = in_order(entries)
    places = [
        (number, entry)
        for number, in_round in typed.rounds.items()
        for entry in in_round
        if entry.is_game
    ]
    assignment = RoundAssignment()
    if typed.played > least:
        from upfloat.formats.typed.packing import pack

        numbers = pack([tuple(sorted(game.players)) for game in games], least)
        if max(numbers) + 1 < typed.played:
            places = [(number + 1, game) for number, game in zip(numbers, games, strict=True)]
            assignment.is_packed = True
    for number, game in places:
        assignment.put(number, game)
    byes = [entry for entry in entries if not entry.is_game]
    # Nobody types an old absence last, since it scores nothing: it is meant for the next round.
    coming = set(typed.rounds[typed.played + 1]) if assignment.played == typed.played else set()
    for bye in sorted(byes, key=lambda bye: list(ByeKind).index(ByeKind(bye.what.value))):
        is_coming = bye.what is ByeKind.ZERO_POINT and bye in coming
        assignment.put(assignment.played + 1 if is_coming else assignment.first_free(bye), bye)
    return assignment


def _least_rounds(entries: Sequence[ResultLine], games: Sequence[ResultLine]) -> int:
    """Return how many rounds the busiest player, the boards and the median player need."""
    if not games:
        return 0
    played = Counter(player for game in games for player in game.players)
    listed = sorted(Counter(player for entry in entries for player in entry.players).values())
    check_size(0, listed[-1])
    boards = len(played) // 2
    return max(*played.values(), -(-len(games) // boards), listed[(len(listed) - 1) // 2])
