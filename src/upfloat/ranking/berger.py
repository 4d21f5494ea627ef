"""The schedule of a round robin: the Berger tables (C.05, Annex 1), of any number of cycles."""

from upfloat.errors import InputError
from upfloat.model import PlayerId, Tournament
from upfloat.model.lots import in_drawn_order

UNSWAPPED = "berger-round-robin"

Fixture = tuple[PlayerId | None, PlayerId | None]
"""White and Black. In an odd field, whoever meets None rests."""


def cycle_length(tournament: Tournament) -> int:
    """The rounds in which everybody meets everybody once."""
    players = len(tournament.players)
    return max(1, players - 1 + players % 2)


def scheduled_rounds(tournament: Tournament) -> int:
    """As stated, or else one cycle, or two for a double round robin."""
    cycles = 2 if "double" in tournament.system_key else 1
    return tournament.total_rounds or cycles * cycle_length(tournament)


def with_cycles(tournament: Tournament, cycles: int) -> Tournament:
    if not tournament.system_key.endswith("round-robin"):
        raise InputError("Only a round robin has cycles. Add --system round-robin.")
    if cycles < 1:
        raise InputError(f"The number of cycles is {cycles}. Give a whole number from 1.")
    return tournament.replace(total_rounds=cycles * cycle_length(tournament))


def berger_round(places: int, number: int) -> list[tuple[int, int]]:
    """One round of the table for an even number of places. Places and rounds count from 1."""
    circle = places - 1
    pivot = (number - 1) * (places // 2) % circle
    boards = [(pivot + 1, places) if number % 2 else (places, pivot + 1)]
    for step in range(1, places // 2):
        boards.append(((pivot + step) % circle + 1, (pivot - step) % circle + 1))
    return boards


def fixtures(tournament: Tournament, number: int) -> list[Fixture]:
    length = cycle_length(tournament)
    cycle, row = divmod(number - 1, length)
    is_double = length < scheduled_rounds(tournament) <= 2 * length
    if is_double and tournament.system_key != UNSWAPPED and cycle == 0 and row >= length - 2 > 0:
        # FIDE's advice: otherwise two players have one colour three times running at the turn.
        row = 2 * length - 3 - row
    ids = [player.id for player in tournament.players]
    drawn = [*in_drawn_order(ids, tournament.lots), None]
    table = berger_round(length + 1, row + 1)
    games = [(drawn[white - 1], drawn[black - 1]) for white, black in table]
    return [(black, white) for white, black in games] if cycle % 2 else games
