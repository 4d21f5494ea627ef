"""Random teams, line-ups and matches."""

from collections.abc import Mapping
from random import Random

from upfloat.analysis.chances import Chances, random_result
from upfloat.model import Player, PlayerId, Team, TeamRules, Tournament
from upfloat.model.limits import HIGHEST_RATING
from upfloat.model.team.entry import MatchCards, turned
from upfloat.model.tournament import with_round

_SPREAD = 400  # of the ratings within a team
_RESERVE_PLAYS = 0.4
_ABSENT_TEAM = 0.5  # as a share of the chance that a game is forfeited
_UNRATED = 1400


def with_rosters(event: Tournament, rules: TeamRules, rng: Random) -> Tournament:
    """Turn each player of an entry list into a team of about that rating, with one reserve."""
    squads = []
    for entrant in event.players:
        middle, size = entrant.rating or _UNRATED, rules.boards + 1
        drawn = (middle + int(_SPREAD * (rng.random() - 0.5)) for _ in range(size))
        squads.append(
            sorted((max(1, min(rating, HIGHEST_RATING)) for rating in drawn), reverse=True)
        )
    squads.sort(key=lambda ratings: (-sum(ratings[:-1]), -ratings[-1]))
    players: list[Player] = []
    teams = []
    for number, (entrant, ratings) in enumerate(zip(event.players, squads, strict=True), 1):
        ids = range(len(players) + 1, len(players) + len(ratings) + 1)
        players += [
            Player(n, f"Player {n}", rating) for n, rating in zip(ids, ratings, strict=True)
        ]
        teams.append(Team(number, f"Team {number}", tuple(ids), first_round=entrant.first_round))

    return event.replace(players=players, teams=teams, team_rules=rules)


def with_absences_of(event: Tournament, table: Tournament) -> Tournament:
    """Return the event with the withdrawals and the next round's byes of its table of teams."""
    number = event.rounds_paired + 1
    teams = [
        team._replace(last_round=entrant.last_round)
        for team, entrant in zip(event.teams, table.players, strict=True)
    ]
    coming = event.round(number).replace(team_byes=table.round(number).byes)
    return with_round(event, number, coming, teams=teams)


def with_random_matches(
    event: Tournament, ratings: Mapping[PlayerId, int], chances: Chances, rng: Random
) -> Tournament:
    """Return the event with line-ups and results for every match of the round last paired."""
    number, rules = event.rounds_paired, event.team_rules or TeamRules()
    cards = MatchCards(event, number)
    for match in event.round(number).matches:
        if match.forfeit:
            continue
        lineups = [_lineup(event.team(team), rules, rng) for team in (match.white, match.black)]
        for team, lineup in zip((match.white, match.black), lineups, strict=True):
            cards.line_up(team, lineup)
        if rng.random() < chances.forfeit * _ABSENT_TEAM:
            cards.enter({match.white: "+-" if rng.random() < 0.5 else "-+"})
            continue
        results = []
        for one, other, colour in zip(*lineups, rules.colours, strict=True):
            lead = ratings[one] - ratings[other]
            result = random_result(lead if colour == "W" else -lead, chances, rng)
            results.append(result if colour == "W" else turned(result))
        cards.enter({match.white: results})
    return with_round(event, number, cards.round())


def _lineup(team: Team, rules: TeamRules, rng: Random) -> list[PlayerId]:
    """Draw a line-up, in which one player rests and the others move up."""
    players = list(team.players)
    if rng.random() < _RESERVE_PLAYS:
        del players[int(rng.random() * rules.boards)]
    return players[: rules.boards]
