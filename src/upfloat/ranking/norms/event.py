"""What the event as a whole allows of a title norm (B.01 1.4.1 to 1.4.3)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from upfloat.model import Bye, ByeKind, Outcome, Player, PlayerId, Tournament
from upfloat.ranking.berger import cycle_length, is_predetermined
from upfloat.ranking.games import HALVES, Meeting, last_round_of
from upfloat.ranking.norms import rules

_Meetings = Mapping[PlayerId, Sequence[Meeting]]


class Event(NamedTuple):
    last_round: int
    rounds_paired: int
    cycles: int
    """0 unless it is a round robin."""
    highest_rating: int
    to_be_paired: frozenset[PlayerId]
    """For the last round, if that is next."""
    had_the_bye: frozenset[PlayerId]
    not_counted: frozenset[PlayerId]


def event_of(tournament: Tournament, played: _Meetings) -> Event:
    players, paired = tournament.players, tournament.rounds_paired
    last_round = last_round_of(tournament)
    declared = is_predetermined(tournament.system) or is_predetermined(tournament.details.kind)
    all_met = all(
        len({game.opponent.id for game in games}) == len(players) - 1 for games in played.values()
    )
    cycles = max(1, last_round // cycle_length(tournament)) if declared or all_met else 0
    if tournament.team_rules:  # whoever the teams meet, their players do not all play all
        cycles = 0
    next_up = tournament.to_be_paired(last_round) if last_round == paired + 1 else []
    # In a round robin, whoever has had every game rests in the last round.
    games_each = cycles * (len(players) - 1) or last_round
    waiting = [players[place].id for place in next_up]
    if tournament.team_rules:
        waiting = _yet_to_line_up(tournament, last_round)
    return Event(
        last_round,
        paired,
        cycles,
        max((player.rating or 0 for player in players), default=0),
        frozenset(player for player in waiting if len(played[player]) < games_each),
        frozenset(player for player, _ in _allocated_byes(tournament)),
        frozenset(
            player.id for player in players if cycles and _is_pointless(player, played[player.id])
        ),
    )


def _yet_to_line_up(event: Tournament, number: int) -> list[PlayerId]:
    """The players of the teams that may still play in this round, if it is paired or is next."""
    teams = [
        team
        for match in event.round(number).matches
        if not (match.score or match.forfeit or (match.white_lineup and match.black_lineup))
        for team in match[:2]
    ]
    if number == event.rounds_paired + 1:
        teams = [event.teams[place].id for place in event.entrants.to_be_paired(number)]
    rosters = (event.team(team).players for team in teams)
    return [it for roster in rosters for it in roster if event.player(it).takes_part_in(number)]


def _allocated_byes(tournament: Tournament) -> list[tuple[PlayerId, int]]:
    """A team's is that of all its players. In a round robin it is only the round of rest."""
    found = []
    is_swiss = not is_predetermined(tournament.system)
    for number, held in enumerate(tournament.rounds[: tournament.rounds_paired], 1):
        byes = list(held.byes)
        for team, kind in held.team_byes if is_swiss else ():
            byes += [Bye(player, kind) for player in tournament.team(team).players]
        found += [(bye.player, number) for bye in byes if bye.kind is ByeKind.PAIRING_ALLOCATED]
    return found


def _is_pointless(player: Player, games: Sequence[Meeting]) -> bool:
    """1.4.2: a round robin's unrated player who scored nothing against the rated."""
    return not player.rating and not any(
        game.opponent.rating and HALVES.get(game.outcome) for game in games
    )


def is_international(tournament: Tournament, played: _Meetings, host: str) -> bool:
    """1.4.3: in every round, 20 rated guests from 3 federations, 10 of them GM, IM, WGM or WIM."""
    rounds = range(1, tournament.rounds_paired + 1)
    present = {
        player: {game.round for game in games if game.outcome is not Outcome.FORFEIT_LOSS}
        for player, games in played.items()
    }
    for player, number in _allocated_byes(tournament):
        present[player].add(number)
    guests = [
        player
        for player in tournament.players
        if player.rating
        and rules.federation_code(player.federation) not in (host, rules.NO_FEDERATION, "")
        and len(present[player.id]) >= len(rounds) - 1
    ]

    def suffice(there: Sequence[Player]) -> bool:
        federations = {rules.federation_code(player.federation) for player in there}
        masters = sum(player.title.upper() in ("GM", "IM", "WGM", "WIM") for player in there)
        return len(there) >= 20 and len(federations) >= 3 and masters >= 10

    return bool(host and rounds) and all(
        suffice([player for player in guests if number in present[player.id]]) for number in rounds
    )
