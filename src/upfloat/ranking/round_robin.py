"""What is different in the standings of a round robin (C.05 6.6, C.07 15.2, US Chess 30B)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from upfloat.model import ByeKind, Game, PlayerId, Result, Round, Tournament
from upfloat.model.round import by_forfeit
from upfloat.model.system import names_fixed_schedule
from upfloat.ranking.round_entry import Entry
from upfloat.schedules.berger import (
    cycle_length,
    fixtures,
    games_before,
    scheduled_rounds,
)


def looks_like_one(tournament: Tournament) -> bool:
    """Return whether an event seems a round robin, by its description or its pairings."""
    tournament = tournament.entrants
    players = len(tournament.players)
    if names_fixed_schedule(tournament.details.kind):
        return True
    if not 3 <= cycle_length(tournament) <= len(tournament.rounds):
        return False
    return 2 * len(_meetings(tournament)) == players * (players - 1)


def planned_rounds(tournament: Tournament) -> int:
    """Return the rounds of all cycles. A game postponed to a later round does not add one."""
    if tournament.total_rounds:
        return tournament.total_rounds
    cycles = -(-max(_meetings(tournament).values(), default=1) // tournament.spec.games_per_match)
    return max(scheduled_rounds(tournament), cycles * cycle_length(tournament))


def _meetings(tournament: Tournament) -> Counter[frozenset[PlayerId]]:
    games = (game for this_round in tournament.rounds for game in this_round.games)
    return Counter(frozenset((game.white, game.black)) for game in games)


def most_games(tournament: Tournament, rounds: int) -> int:
    """Return the most games that a player has in so many rounds."""
    cycles, more = divmod(rounds, cycle_length(tournament))
    in_a_cycle = (len(tournament.players) - 1) * tournament.spec.games_per_match
    return cycles * in_a_cycle + min(more, in_a_cycle)


def with_games_owed(tournament: Tournament) -> Tournament:
    """Return the event with each game that its rounds so far should have, entered or not.

    One that is missing has no result yet, unless a player has withdrawn and so forfeits it.
    """
    paired, planned = tournament.rounds_paired, planned_rounds(tournament)
    left = {
        player.id: player.last_round
        for player in tournament.players
        if player.last_round is not None
    }
    meetings = _meetings(tournament)

    def settled(game: Game, number: int) -> Game:
        stays = (number <= left.get(game.white, number), number <= left.get(game.black, number))
        if game.result is Result.PENDING and not all(stays):
            return game._replace(result=by_forfeit(*stays))
        return game

    rounds = list(tournament.rounds)
    for number, this_round in enumerate(rounds[:paired], 1):
        games = [settled(game, number) for game in this_round.games]
        if tournament.spec.is_round_robin and number <= planned:
            missing = _missing_games(tournament, number, meetings)
            games += [settled(game, paired + 1) for game in missing]
        playing = _players_of(games)
        byes = [bye for bye in this_round.byes if bye.player not in playing]
        rounds[number - 1] = Round(games, byes)
    return tournament if tuple(rounds) == tournament.rounds else tournament.replace(rounds=rounds)


def _missing_games(
    tournament: Tournament, number: int, meetings: Counter[frozenset[PlayerId]]
) -> Iterator[Game]:
    """Yield the games that the schedule has in a round, and that are entered in no round."""
    this_round = tournament.round(number)
    busy = _players_of(this_round.games)
    busy.update(bye.player for bye in this_round.byes if bye.kind is not ByeKind.ZERO_POINT)
    earlier = games_before(tournament, number)
    for white, black in fixtures(tournament, number):
        if white is None or black is None or not busy.isdisjoint((white, black)):
            continue
        if meetings[frozenset((white, black))] <= earlier:
            yield Game(white, black)


def _players_of(games: Iterable[Game]) -> set[PlayerId]:
    return {player for game in games for player in (game.white, game.black)}


def games_needed(tournament: Tournament) -> int:
    """Return how many games somebody who withdraws must have played for them to count: half."""
    return (most_games(tournament, planned_rounds(tournament)) + 1) // 2


def leaves_early(tournament: Tournament, last_round: int) -> bool:
    """Return whether somebody whose last round this is misses the end of the event."""
    return last_round < max(planned_rounds(tournament), tournament.rounds_paired)


def annulling_article(tournament: Tournament) -> str:
    """Return the article of the event's own rulebook by which an early leaver's games are void."""
    return "US Chess 30B" if tournament.spec.is_us_chess else "C.05 6.6"  # not prose


def annulled(tournament: Tournament, chart: list[list[Entry]], after: int) -> frozenset[int]:
    """Return the places of those who have withdrawn with fewer than half their games played."""
    needed = games_needed(tournament)
    return frozenset(
        place
        for place, player in enumerate(tournament.players)
        if player.last_round is not None
        and player.last_round <= after
        and leaves_early(tournament, player.last_round)
        and sum(not mark.unplayed for _, _, mark in chart[place]) < needed
    )


def counted(chart: list[list[Entry]], without: frozenset[int]) -> list[list[Entry]]:
    """Return the chart without rest rounds, and without the games that count for nobody."""
    return [
        [
            (number, opponent, mark)
            for number, opponent, mark in entries
            if mark.kind is not ByeKind.ZERO_POINT and without.isdisjoint((place, opponent))
        ]
        for place, entries in enumerate(chart)
    ]
