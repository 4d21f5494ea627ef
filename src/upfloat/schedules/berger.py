"""The schedule of a round robin: the Berger tables (C.05 Annex 1), of any number of cycles."""

from collections import Counter
from collections.abc import Iterator

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import Game, PlayerId, Round, Tournament
from upfloat.model.lots import in_drawn_order
from upfloat.model.system import RoundRobinOptions

Fixture = tuple[PlayerId | None, PlayerId | None]
"""White and Black. In an odd field, whoever meets None rests."""


def cycle_length(tournament: Tournament) -> int:
    """Return the number of rounds in which everybody meets everybody once."""
    players = len(tournament.entrants.players)
    return max(1, players - 1 + players % 2)


def scheduled_rounds(tournament: Tournament) -> int:
    """Return the stated number of rounds, or else one cycle, or two for a double round robin."""
    cycles = tournament.spec.options_of(RoundRobinOptions).cycles
    return tournament.total_rounds or cycles * cycle_length(tournament)


def known_rounds(tournament: Tournament) -> int | None:
    """Return any event's number of rounds, if it is stated or a round robin's schedule gives it."""
    return (
        scheduled_rounds(tournament) if tournament.spec.is_round_robin else tournament.total_rounds
    )


def with_cycles(tournament: Tournament, cycles: int) -> Tournament:
    """Return a round robin with the number of rounds that these cycles take."""
    if not tournament.spec.is_round_robin:
        raise InputError(
            Message(
                "cycles-need-round-robin",
                "Only a round robin has cycles.",
                remedy=Remedy(
                    "Choose a round robin as the system.", setting="system", set_to="round-robin"
                ),
            )
        )
    if type(cycles) is not int or cycles < 1:
        raise InputError(
            Message(
                "bad-number-of-cycles",
                "The number of cycles is {value!r}.",
                value=cycles,
                remedy=Remedy("Give a whole number of 1 or more."),
            )
        )
    return tournament.replace(total_rounds=cycles * cycle_length(tournament))


def berger_round(places: int, number: int) -> list[tuple[int, int]]:
    """Return one round of the table for an even number of places. Both count from 1."""
    circle = places - 1
    pivot = (number - 1) * (places // 2) % circle
    boards = [(pivot + 1, places) if number % 2 else (places, pivot + 1)]
    for step in range(1, places // 2):
        boards.append(((pivot + step) % circle + 1, (pivot - step) % circle + 1))
    return boards


def _swapped(tournament: Tournament, cycle: int, row: int) -> int:
    """Return the table's row to play.

    The first cycle of a double swaps its last two, as FIDE advises.

    Otherwise two players have one colour three times running at the turn.
    """
    length = cycle_length(tournament)
    is_double = length < scheduled_rounds(tournament) <= 2 * length
    options = tournament.spec.options_of(RoundRobinOptions)
    swaps = is_double and options.swaps_last_rounds and cycle == 0
    if not swaps or length <= 2:
        return row
    last = length - 1
    return {last - 1: last, last: last - 1}.get(row, row)


def fixtures(tournament: Tournament, number: int) -> list[Fixture]:
    """Return who has White and Black on each board of a round, by the table."""
    length = cycle_length(tournament)
    cycle, row = divmod(number - 1, length)
    ids = [player.id for player in tournament.players]
    drawn = [*in_drawn_order(ids, tournament.lots), None]
    table = berger_round(length + 1, _swapped(tournament, cycle, row) + 1)
    games = [(drawn[white - 1], drawn[black - 1]) for white, black in table]
    return [(black, white) for white, black in games] if cycle % 2 else games


def table_rounds(tournament: Tournament) -> Iterator[tuple[int, Game, int]]:
    """Yield the round in which each game is recorded, the game, and its round in the schedule."""
    length = cycle_length(tournament)
    drawn = in_drawn_order([player.id for player in tournament.players], tournament.lots)
    place = {player: index for index, player in enumerate(drawn)}
    meetings: Counter[frozenset[PlayerId]] = Counter()
    for number, recorded in enumerate(tournament.rounds, 1):
        for game in recorded.games:
            low, high = sorted((place[game.white], place[game.black]))
            cycle = meetings[pair := frozenset((game.white, game.black))]
            meetings[pair] += 1
            row = (low + (low if high == length else high)) % length
            yield number, game, cycle * length + _swapped(tournament, cycle, row) + 1


def in_table_order(tournament: Tournament) -> Tournament:
    """Return the event with each game in its round of the schedule, whenever it was played.

    One whose first round is not the table's has a schedule of its own, and is left as it is.
    """
    placed = list(table_rounds(tournament))
    moved_from = {was for was, _, due in placed if was != due}
    if not moved_from or 1 in moved_from:
        return tournament
    paired = max(due for _, _, due in placed)
    games: list[list[Game]] = [[] for _ in range(paired + 1)]
    for _, game, due in placed:
        games[due - 1].append(game)
    coming = tournament.rounds_paired + 1
    rounds = []
    for number, round_games in enumerate(games, 1):
        busy = {player for game in round_games for player in (game.white, game.black)}
        asked = tournament.round(coming if number > paired else number).byes
        rounds.append(Round(round_games, [bye for bye in asked if bye.player not in busy]))
    latest = min(paired, max(paired, scheduled_rounds(tournament)) - 1)
    players = [
        player
        if player.last_round is None
        else player._replace(last_round=min(player.last_round, latest))
        for player in tournament.players
    ]
    return tournament.replace(players=players, rounds=rounds)
