"""Team scores in an individual event: the points of each school's or club's best players."""

from fractions import Fraction
from typing import NamedTuple

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.model import PlayerId, Tournament
from upfloat.model.checks import is_whole
from upfloat.model.letters import plain_letters
from upfloat.model.limits import MOST_PLAYERS
from upfloat.ranking.descriptors import Descriptor, parse
from upfloat.ranking.elements import Total, half_up, mean
from upfloat.ranking.encounter import by_score
from upfloat.ranking.order import ranks
from upfloat.ranking.selection import is_by_rating
from upfloat.ranking.standings import Standing, Standings, standings
from upfloat.ranking.tiebreaks import Measure


class ClubStanding(NamedTuple):
    """One row of the ranking of clubs or teams in an individual event."""

    rank: int
    name: str
    points: Fraction
    values: tuple[Fraction | int | None, ...]
    """The sums of the players' tie-breaks, or the mean of those that are averages or ratings.
    None for one that cannot be combined, such as DE."""
    players: tuple[Standing, ...]
    """The players who count, best first."""


def club_standings(
    tournament: Tournament, best: int, ranking: Standings | None = None
) -> tuple[ClubStanding, ...]:
    """Rank the event's `teams`, or failing those its players' clubs, by their `best` players.

    `ranking` is the players' standings, by default `standings(tournament, individual=True)`.
    """
    if not is_whole(best, 1, MOST_PLAYERS):
        raise InputError(
            Message(
                "best-players-not-whole",
                "The best {best!r} players are to count. Give a whole number from 1.",
                best=best,
            )
        )
    ranking = standings(tournament, individual=True) if ranking is None else ranking
    if ranking.primary:
        raise InputError(
            Message(
                "clubs-in-team-event",
                "This is a team event, so its standings rank the teams already.",
                remedy=Remedy(
                    "To add up their best players instead, rank the players.", setting="individual"
                ),
            )
        )
    names, homes = memberships(tournament)
    members: dict[int, list[Standing]] = {}
    for row in ranking:
        if row.rank is not None and row.player.id in homes:
            members.setdefault(homes[row.player.id], []).append(row)
    tiebreaks = [parse(text) for text in ranking.tiebreaks]
    clubs = [_club_row(names[home], members[home][:best], tiebreaks) for home in sorted(members)]
    merits = {
        index: (club.points, [value or 0 for value in club.values])
        for index, club in enumerate(clubs)
    }
    return tuple(clubs[index]._replace(rank=rank) for rank, index in ranks(by_score(merits)))


def memberships(event: Tournament) -> tuple[list[str], dict[PlayerId, int]]:
    """Return the names of the teams or clubs, and each player's place in that list.

    In a club's name, case, accents and spacing do not matter.
    """
    if any(team.players for team in event.teams):
        homes = {player: n for n, team in enumerate(event.teams) for player in team.players}
        return [team.name or event.named_team(team.id) for team in event.teams], homes
    names: list[str] = []
    places: dict[str, int] = {}
    homes = {}
    for player in event.players:
        if key := " ".join(plain_letters(player.club).split()):
            if key not in places:
                places[key] = len(names)
                names.append(player.club)
            homes[player.id] = places[key]
    if not homes:
        raise InputError(
            Message(
                "no-teams-or-clubs",
                "No player has a team or a club. Give a list of players with a Club column, "
                "or a file with teams.",
            )
        )
    return names, homes


def is_averaged(tiebreak: Descriptor) -> bool:
    """Return whether a team has the mean of its players' values, since a sum would mean nothing."""
    rule = tiebreak.tiebreak.rule
    return is_by_rating(tiebreak) or (isinstance(rule, Measure) and rule.total is mean)


def _combined(tiebreak: Descriptor, values: list[Fraction | int]) -> Total:
    """Return a team's value of a tie-break, from those of the players who count."""
    rule = tiebreak.tiebreak.rule
    if not values or not isinstance(rule, Measure):
        return None
    if rule.lowest_first or tiebreak.modifiers.reverse:
        return None
    if not is_averaged(tiebreak):
        return sum(values)
    average = Fraction(sum(values), len(values))
    return half_up(average.numerator, average.denominator) if is_by_rating(tiebreak) else average


def _club_row(name: str, rows: list[Standing], tiebreaks: list[Descriptor]) -> ClubStanding:
    values = [
        _combined(tiebreak, [value for row in rows if (value := row.values[column]) is not None])
        for column, tiebreak in enumerate(tiebreaks)
    ]
    points = sum((row.points for row in rows), Fraction(0))
    return ClubStanding(0, name, points, tuple(values), tuple(rows))
