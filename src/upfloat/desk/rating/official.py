"""Carrying what a section knows about FIDE ratings into its tournament, and back again.

A stored section keeps this in records of its own, with their sources. A tournament that leaves the
desk has it in its players and in `rated_as`, where rating changes, norms and files look for it.
"""

from upfloat.desk.event import Event, Section
from upfloat.desk.rating import ratings
from upfloat.desk.records.ratings import Period, Rating, Ratings
from upfloat.model import Player, RatedAs, Tournament
from upfloat.ranking.time_control import time_control_of


def with_official_data(section: Section) -> Tournament:
    """Return the section's tournament with its FIDE ratings, K, rate and late corrections."""
    event, records, rate = section.tournament, section.ratings, section.rating_rules.rate
    # A section is standard until somebody says otherwise, which tells nothing of typed ratings.
    is_rate_known = rate != "standard" or any(own.fide.source for own in records.values())
    rated_as = RatedAs(
        rate if is_rate_known else "", section.reporting.is_chess960, section.late_corrections
    )
    players = tuple(
        ratings.with_fide_details(player, records[player.id]) if player.id in records else player
        for player in event.players
    )
    if players == event.players and rated_as == event.rated_as:
        return event
    return event.replace(players=players, rated_as=rated_as)


def tournament_of(event: Event, section: Section) -> Tournament:
    """Return the same under the name that files and reports give it."""
    return event.titled(section._replace(tournament=with_official_data(section)))


def adopted(section: Section) -> Section:
    """Return a section that was made from a file, with the file's official data in its records."""
    event, control = section.tournament, time_control_of(section.tournament.details)
    records = {
        player.id: _record_of(player)
        for player in event.players
        if player.fide_rating is not None or player.k or player.periods
    }
    if records or event.rated_as != RatedAs():
        players = [
            player._replace(fide_rating=None, k=None, periods=()) for player in event.players
        ]
        section = section.changed(players=players, rated_as=RatedAs())
    rules = section.rating_rules._replace(
        rate=event.rated_as.rate or (control and control.rate) or section.rating_rules.rate,
        is_long=section.rating_rules.is_long or any(own.later for own in records.values()),
    )
    is_chess960 = event.rated_as.is_chess960 or section.reporting.is_chess960
    section = section._replace(
        rating_rules=rules,
        reporting=section.reporting._replace(is_chess960=is_chess960),
        late_corrections=event.rated_as.corrections or section.late_corrections,
    )
    return ratings.with_records(section, records) if records else section


def _record_of(player: Player) -> Ratings:
    """Return the record for a player of a file. A rating that is not FIDE's is an estimate."""
    fide = Rating(player.as_rated().rating or None, k=player.k)
    own = Ratings(fide, estimate=None if player.rating == fide.value else player.rating or None)
    for first_round, rating, k, title, second_title in player.periods:
        titles = title, second_title
        is_new = titles != ratings.titles_in(player, own, first_round)
        period = Period(first_round, Rating(rating or None, k=k), titles if is_new else None)
        own = own._replace(later=(*own.later, period))
    return own
