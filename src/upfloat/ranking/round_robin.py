"""What is different in the standings of a round robin (C.05 6.6, C.07 15.2)."""

from upfloat.model import ByeKind, Tournament
from upfloat.ranking.marks import Entry

_NAMES = ("roundrobin", "berger", "scheveningen", "schiller")


def is_predetermined(system: str | None) -> bool:
    """By our own names, and by those that TRF record 192 may have."""
    letters = "".join(filter(str.isalpha, (system or "").lower()))
    return any(name in letters for name in _NAMES)


def cycle_length(tournament: Tournament) -> int:
    """The rounds in which everybody meets everybody once."""
    players = len(tournament.players)
    return max(1, players - 1 + players % 2)


def scheduled_rounds(tournament: Tournament) -> int:
    """As stated, or else one cycle, or two for a double round robin."""
    cycles = 2 if "double" in (tournament.system or "").lower() else 1
    return tournament.total_rounds or cycles * cycle_length(tournament)


def most_games(tournament: Tournament, rounds: int, left_out: int = 0) -> int:
    """The most games that a player has in so many rounds, with some opponents left out."""
    cycles, more = divmod(rounds, cycle_length(tournament))
    opponents = len(tournament.players) - 1 - left_out
    return cycles * opponents + min(more, opponents)


def annulled(tournament: Tournament, chart: list[list[Entry]], after: int) -> frozenset[int]:
    """The places of those who have withdrawn with fewer than half their games played."""
    rounds = max(scheduled_rounds(tournament), tournament.rounds_paired)
    games = most_games(tournament, rounds)
    return frozenset(
        place
        for place, player in enumerate(tournament.players)
        if player.last_round is not None
        and player.last_round <= min(after, rounds - 1)
        and 2 * sum(not mark.unplayed for _, _, mark in chart[place]) < games
    )


def counted(chart: list[list[Entry]], without: frozenset[int]) -> list[list[Entry]]:
    """The chart without rest rounds, and without the games that count for nobody."""
    return [
        [
            (number, opponent, mark)
            for number, opponent, mark in entries
            if mark.kind is not ByeKind.ZERO_POINT and without.isdisjoint((place, opponent))
        ]
        for place, entries in enumerate(chart)
    ]
