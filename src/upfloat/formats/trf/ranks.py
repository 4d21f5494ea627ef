"""What a TRF needs so that another program arrives at the same standings."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate

from upfloat.errors import InputError
from upfloat.formats.trf.comments import comment
from upfloat.formats.trf.national import method_record, national_record
from upfloat.formats.trf.sheet import TIE_RATINGS
from upfloat.model import Adjustment, PlayerId, TeamAdjustment, Tournament
from upfloat.ranking.counted_points import counted_points, counted_team_scores
from upfloat.ranking.progress import last_round_begun
from upfloat.ranking.us_names import as_codes

WITHDRAWAL_NOTE = comment(  # not prose
    "note",
    ["After a withdrawal from a round robin, records 299 give the standings' points (C.05 6.6)."],
)
_TIE_RATINGS_NOTE = comment(  # not prose
    "note", [f"The records {TIE_RATINGS} hold the ratings used in the tie-breaks."]
)


def ranks_by_points(scores: Mapping[PlayerId, Fraction]) -> dict[PlayerId, int]:
    """Return ranks that go by points alone, with equals sharing one."""
    counts = Counter(scores.values())
    levels = sorted(counts, reverse=True)
    first_ranks = accumulate((counts[level] for level in levels), initial=1)
    first_with = dict(zip(levels, first_ranks, strict=False))
    return {player: first_with[score] for player, score in scores.items()}


def standing_ranks(event: Tournament) -> dict[PlayerId, int]:
    """Return the ranks of the standings. Whoever has none there comes last."""
    from upfloat.ranking.standings import standings

    table = standings(event)
    return {row.player.id: row.rank or len(table) for row in table}


def ranks_to_write(
    event: Tournament, scores: Mapping[PlayerId, Fraction], most: int
) -> Mapping[PlayerId, int]:
    """Return the stated ranks while they hold, or else those by the tie-breaks that it names."""
    if all(1 <= event.stated_ranks.get(entrant, 0) <= most for entrant in scores):
        return event.stated_ranks
    follows_standings = event.tiebreaks or event.spec.has_place_values
    try:
        return standing_ranks(event) if follows_standings else ranks_by_points(scores)
    except InputError:  # a list of tie-breaks that makes no sense must not stop it being saved
        return ranks_by_points(scores)


def tiebreaks_to_write(event: Tournament) -> tuple[str, ...]:
    """Return the event's own tie-breaks, or else the usual ones if its stated ranks need them."""
    stated = event.stated_ranks
    if event.tiebreaks or not stated or stated == ranks_by_points(counted_points(event)):
        return tuple(as_codes(event.tiebreaks))
    from upfloat.ranking.standings import standings

    try:
        return standings(event, after=0).tiebreaks if stated == standing_ranks(event) else ()
    except InputError:  # a part of a knockout has no standings of its own
        return ()


def with_withdrawals_counted(event: Tournament) -> Tournament:
    """Return the event with adjustments that bring its totals to those of the standings.

    An early withdrawal from a round robin annuls games (C.05 6.6), which are still rated and so
    stay in the file. Other programs refuse totals that neither a game nor a record 299 explains.
    """
    entrants = event.teams if event.team_rules else event.players
    has_withdrawal = any(entrant.last_round is not None for entrant in entrants)
    if not (has_withdrawal and event.spec.is_predetermined):
        return event
    after = last_round_begun(event)
    if event.team_rules:
        totals = event.team_scores(after)
        of_teams = [
            TeamAdjustment(team, match - totals[team][0], game - totals[team][1], after)
            for team, (match, game) in counted_team_scores(event, after).items()
            if (match, game) != totals[team]
        ]
        changes = (*event.team_adjustments, *of_teams)
        return event.replace(team_adjustments=changes) if of_teams else event
    scores, counted = event.scores(after), counted_points(event, after)
    of_players = [
        Adjustment(player, counted[player] - points, after)
        for player, points in scores.items()
        if counted[player] != points
    ]
    return event.replace(adjustments=(*event.adjustments, *of_players)) if of_players else event


def tie_rating_records(
    event: Tournament, tiebreaks: tuple[str, ...], other_lines: list[str]
) -> Iterator[str]:
    """Yield the ratings that the tie-breaks use, unless the FIDE ratings alone would give them.

    The records of a national list are a TRF's only place for another rating, so these are written
    as those of a federation that does not exist. They must follow any true ones.
    """
    if event.team_rules or not tiebreaks:
        return
    chosen, unrated = dict(event.ties.ratings), event.ties.unrated
    used = [chosen.get(player.id, player.rating) or unrated for player in event.players]
    official = [player.as_rated().rating or None for player in event.players]
    has_nationals = any(line.startswith("172 ") for line in other_lines)
    if (used == official and not has_nationals) or not _has_rating_tiebreak(event):
        return
    yield _TIE_RATINGS_NOTE
    yield method_record(TIE_RATINGS, "NIDOF")
    ratings = zip((int(player.id) for player in event.players), used, strict=True)
    for number, rating in sorted(ratings, key=lambda pair: pair[0]):
        if rating:
            yield national_record(TIE_RATINGS, number, rating)


def _has_rating_tiebreak(event: Tournament) -> bool:
    from upfloat.ranking.descriptors import parse
    from upfloat.ranking.selection import is_by_rating
    from upfloat.ranking.standings import standings

    try:
        return any(is_by_rating(parse(text)) for text in standings(event, after=0).tiebreaks)
    except InputError:
        return False
