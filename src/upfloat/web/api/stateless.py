"""A tournament in, an answer out, with the caller's own ids. Nothing is stored."""

from typing import Any

from litestar import post
from litestar.params import FromQuery

from upfloat import formats
from upfloat.model import Tournament
from upfloat.ranking.standings import standings
from upfloat.reports.pairings import pairings_data
from upfloat.reports.standings import standings_data
from upfloat.systems import pair
from upfloat.web.api import shapes
from upfloat.web.api.advice import WITHOUT_STORING, with_advice
from upfloat.web.api.shapes import TournamentBody, answers

_ROUTE: dict[str, Any] = {
    "status_code": 200,
    "sync_to_thread": True,
    "request_max_body_size": shapes.LARGEST_TOURNAMENT,
    "tags": ["Without storing"],
}


@post("/pair", operation_id="pair", responses=answers(shapes.Pairings, 413, 422), **_ROUTE)
def pair_round(
    data: TournamentBody, system: FromQuery[str | None] = None, adjourn: FromQuery[bool] = False
) -> dict[str, Any]:
    """Pair the next round. With `adjourn`, games that have no result count as draws."""
    tournament = formats.from_dict(data)
    pairing = pair(tournament, system, adjourn=adjourn)
    return with_advice(pairings_data(tournament, pairing), WITHOUT_STORING)


@post(
    "/standings", operation_id="standings", responses=answers(shapes.Standings, 413, 422), **_ROUTE
)
def rank(
    data: TournamentBody,
    tiebreaks: FromQuery[str | None] = None,
    after: FromQuery[int | None] = None,
    edition: FromQuery[str | None] = None,
    unrated: FromQuery[int | None] = None,
) -> dict[str, Any]:
    """Rank the players or teams. `tiebreaks` is a list such as BH/C1,BH,SB."""
    tournament = formats.from_dict(data)
    answer = ranked(tournament, tiebreaks, after=after, edition=edition, unrated=unrated)
    return with_advice(answer, WITHOUT_STORING)


def ranked(tournament: Tournament, tiebreaks: str | None, **options: Any) -> dict[str, Any]:
    return standings_data(standings(tournament, tiebreaks, **options))


ROUTES = [pair_round, rank]
