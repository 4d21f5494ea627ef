"""Rating changes as FIDE will see them: official ratings, the list's K and late corrections."""

from fractions import Fraction
from itertools import pairwise

from upfloat.desk.event import Section
from upfloat.desk.rating import ratings, reporting
from upfloat.desk.text import _
from upfloat.formats.trf.rating_file import round_days
from upfloat.model import PlayerId, Round, Tournament
from upfloat.ranking import elo
from upfloat.ranking.elements import half_up
from upfloat.ranking.ratings import RatingChange, Ratings, changes_of


def rating_changes(
    section: Section, player: PlayerId | None = None, rate: str = ""
) -> tuple[Tournament, Ratings]:
    """Of everybody or of one player, with the tournament that they are worked out from."""
    event = reporting.as_rated(section)
    paired, rate = event.rounds_paired, rate or section.rating_rules.rate
    starts = [it for it in ratings.periods(section) if it <= max(paired, 1)]
    parts = []
    for first, end in pairwise([*starts, paired + 1]):
        part, day = event, None
        if len(starts) > 1:
            part = reporting.as_rated(section, first)
            rounds = enumerate(part.rounds, 1)
            part = part.replace(
                rounds=[held if first <= n < end else _unrated(held) for n, held in rounds]
            )
            day = round_days(event.details, first)[-1]
        players = part.players if player is None else [part.player(player)]
        k = ratings.k_factors(section, first) if rate == section.rating_rules.rate else None
        parts.append(changes_of(part, players, rate, k, day.isoformat() if day else None))
    notes = list(parts[0].notes)
    if len(parts) > 1:
        notes.append(_("Each game counts with the ratings and the K of its own rating period."))
    if section.late_corrections:
        notes.append(_("Corrections that came too late for the standings are counted here."))
    if section.reporting.is_chess960:
        notes.append(_("These are Chess960 games, which may not be rated."))
    rows = tuple(map(_joined, zip(*(it.changes for it in parts), strict=True)))
    return event, Ratings(rows, rate, tuple(notes))


def _unrated(held: Round) -> Round:
    return held.replace(games=[game._replace(rated=False) for game in held.games])


def _joined(periods: tuple[RatingChange, ...]) -> RatingChange:
    """The new rating is left to FIDE's lists, which already hold the earlier periods."""
    played = [it for it in periods if it.games]
    if len(played) < 2:
        return (played or periods)[0]
    games = tuple(game for it in played for game in it.games)
    rated = [it for it in played if it.change is not None]
    return played[0]._replace(
        games=games,
        score=sum((it.score for it in played), Fraction(0)),
        average=half_up(sum(it.opponent_rating for it in games), len(games)),
        performance=elo.performance(
            [it.opponent_rating for it in games], int(2 * sum(it.score for it in played))
        ),
        expected=Fraction(sum(it.expected or 0 for it in rated)) if rated else None,
        change=Fraction(sum(it.change or 0 for it in rated)) if rated else None,
        new_rating=None,
        remark=_("over {count} rating periods").format(count=len(played)),
    )
