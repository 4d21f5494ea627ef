"""The ties in a section's standings, and advice on its tie-breaks."""

from collections.abc import Callable, Iterable
from itertools import groupby

from upfloat.desk.event import Section
from upfloat.desk.rating import ratings
from upfloat.language import _
from upfloat.messages import Message, template
from upfloat.model import PlayerId, Tournament
from upfloat.model.ties import HAND, LOTS, PLAY_OFF
from upfloat.ranking import selection
from upfloat.ranking.descriptors import parse
from upfloat.ranking.standings import Standing, Standings, standings

Tie = list[Standing]


def method_titles() -> dict[str, str]:
    """Return the names of the ways to settle a tie."""
    return {
        PLAY_OFF: _("Play-off"),
        LOTS: _("Lots"),
        HAND: _("By hand"),
        "values": _("Other values"),
    }


def shared(table: Iterable[Standing]) -> list[Tie]:
    """Return the groups who share a place, from the top."""
    return _ties(table, lambda row: row.rank)


def _ties(table: Iterable[Standing], rank_of: Callable[[Standing], int | None]) -> list[Tie]:
    groups = (list(rows) for rank, rows in groupby(table, rank_of) if rank)
    return [rows for rows in groups if len(rows) > 1]


def levels(event: Tournament, table: Standings) -> list[Tie]:
    """Return the groups who are level before any tie-break, and so can play off."""
    plain = standings(event.replace(ties=event.ties._replace(settled=())), (), after=table.after)
    level = {row.player.id: row.rank for row in plain}
    return _ties(table, lambda row: level[row.player.id])


def ids(tie: Tie) -> tuple[PlayerId, ...]:
    """Return the ids of those in a tie."""
    return tuple(row.player.id for row in tie)


def holding(found: list[Tie], player: PlayerId) -> Tie:
    """Return the tie that this player is in, or an empty one."""
    return next((tie for tie in found if player in ids(tie)), [])


def can_settle(event: Tournament, table: Standings) -> bool:
    """Return whether the table is that of the latest round, with every result in."""
    return bool(table.after) and table.after == event.rounds_paired and not table.open_games


def by_rating(event: Tournament) -> list[str]:
    """Return the headings of the event's tie-breaks that use ratings."""
    listed = map(parse, standings(event, after=0).tiebreaks)
    return [descriptor.heading for descriptor in listed if selection.is_by_rating(descriptor)]


def advice(section: Section) -> list[str]:
    """Return what the arbiter should know before relying on tie-breaks by rating (C.07 10)."""
    event, texts = section.tournament, {}
    has_estimates = section.fide_mode is not None and any(
        player.rating and not ratings.official(section, player.id).value for player in event.players
    )
    if has_estimates and all(player.rating or event.ties.unrated for player in event.players):
        texts["tiebreaks-use-estimates"] = template(
            "Some players have no FIDE rating, so these tie-breaks use their estimated or "
            "national rating: {tiebreaks:commas}. Announce this before "
            "round 1, or choose other tie-breaks (C.07 10)."
        )
    if section.rating_rules.is_long:
        texts["tiebreaks-in-long-event"] = template(
            "Ratings can change in an event of more than 30 days, so tie-breaks that use ratings "
            "are not recommended (C.07 10): {tiebreaks:commas}. They use the first ratings, "
            "unless you choose others."
        )
    used = by_rating(event) if texts else []
    return [Message(code, text, tiebreaks=tuple(used)) for code, text in texts.items() if used]


def ratings_of_round(section: Section, number: int) -> tuple[tuple[PlayerId, int], ...]:
    """Return the ratings in this round that differ from the first ones."""
    if section.tournament.team_rules:
        return ()
    first = {player.id: player.rating for player in section.tournament.players}
    then = ratings.in_round(section, number).players
    return tuple(
        sorted(
            (player.id, player.rating)
            for player in then
            if player.rating and player.rating != first[player.id]
        )
    )


def ratings_round(section: Section) -> int | None:
    """Return the round whose ratings the tie-breaks use, or None if those have changed."""
    used = tuple(sorted(section.tournament.ties.ratings))
    rounds = ratings.periods(section)
    return next((number for number in rounds if ratings_of_round(section, number) == used), None)
