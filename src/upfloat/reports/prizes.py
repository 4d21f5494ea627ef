"""The prize list, with where each amount comes from."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from upfloat.explaining.words import ordinal
from upfloat.model import Tournament
from upfloat.ranking.descriptors import SCORES
from upfloat.ranking.prizes import Award, Prizes
from upfloat.ranking.prizes.pots import Prize
from upfloat.ranking.standings import Standings
from upfloat.reports.parts import PLAYER_COLUMNS, POINTS_COLUMN, note_lines, player_cells, titled
from upfloat.reports.standings import tiebreak_columns
from upfloat.reports.table import Cell, Column, Report, Table, as_data, as_json

_METHODS = {
    "equal": "{who}s {level} share the overall prizes equally",
    "hort": "{who}s {level} share the overall prizes by the Hort system",
    "tiebreak": "by tie-break",
    "pool": "{who}s {level} pool all the prizes open to them",
}
_WINNER = (
    Column("rank", "Rank"),
    *PLAYER_COLUMNS,
    Column("rating", "Rating"),
    POINTS_COLUMN,
)


def prizes_report(prizes: Prizes, ranking: Standings, currency: str) -> Report:
    tournament = ranking.entrants
    amounts = [it.amount for it in prizes.awards] + [it.amount for it in prizes.unawarded]
    with_cents = any(amount.denominator > 1 for amount in amounts)

    def money(amount: Fraction) -> str:
        whole, cents = divmod(int(100 * amount), 100)
        return f"{whole}.{cents:02}" if with_cents else str(whole)

    columns = [
        Column("amount", f"Amount {currency}".strip(), to_the_right=True),
        Column("prize", "Prize"),
        Column("status", ""),
    ]
    status = "provisional" if prizes.provisional else "awarded"
    awards = [
        [*_winner(tournament, award), money(award.amount), _source(award), status]
        for award in prizes.awards
    ]
    unawarded = [[money(prize.amount), _named([prize]), "unawarded"] for prize in prizes.unawarded]
    left = sum((prize.amount for prize in prizes.unawarded), Fraction(0))
    fund = f"{currency} {money(prizes.fund)}".strip()
    shared = f"{money(prizes.fund - left)} awarded, {money(left)} not" if left else "all awarded"
    total = f"Fund {fund}: {shared}."
    knockout = tournament.spec.is_knockout
    points = SCORES.get(ranking.primary, "points")
    method = _METHODS[prizes.method].format(
        who=tournament.entrant, level="of the same rank" if knockout else f"level on {points}"
    )
    title = f"{'PROVISIONAL prizes' if prizes.provisional else 'Prizes'}: {method}"
    # A knockout's own notes say how it is ranked.
    tiebreaks = [column.heading for column in tiebreak_columns(ranking)]
    by = "" if knockout else f" by {', '.join((points, *tiebreaks))}"
    order = f"Ranked after round {ranking.after}{by}."
    return Report(
        titled(tournament, title),
        [
            Table([*_WINNER, *columns], awards),
            Table(
                columns, unawarded, f"Not awarded, since no eligible {tournament.entrant} is left"
            ),
        ],
        note_lines([total, *prizes.notes, order, *ranking.notes]),
    )


def prizes_data(prizes: Prizes, ranking: Standings, currency: str) -> dict[str, Any]:
    tournament = ranking.entrants
    return {
        "method": prizes.method,
        "after": ranking.after,
        "tiebreaks": ranking.tiebreaks,
        "edition": ranking.edition,
        "provisional": prizes.provisional,
        "currency": currency or None,
        "fund": as_json(prizes.fund),
        "awards": [
            as_data(_WINNER, _winner(tournament, award))
            | {
                "id": award.player,
                "amount": as_json(award.amount),
                "prizes": [_prize_data(prize) for prize in award.prizes],
                "shared_by": award.shared_by,
            }
            for award in prizes.awards
        ],
        "unawarded": [_prize_data(prize) for prize in prizes.unawarded],
        "notes": [*tournament.notes, *ranking.notes, *prizes.notes],
    }


def _prize_data(prize: Prize) -> dict[str, Any]:
    return prize._asdict() | {"category": prize.category or None, "amount": as_json(prize.amount)}


def _winner(tournament: Tournament, award: Award) -> list[Cell]:
    rating = tournament.player(award.player).rating or None
    return [award.rank, *player_cells(tournament, award.player), rating, award.points]


def _source(award: Award) -> str:
    named = _named(award.prizes)
    return f"{named}, shared by {award.shared_by}" if award.shared_by > 1 else named


def _named(prizes: Sequence[Prize]) -> str:
    """Name the prizes, as in "2nd-4th + U1800 1st"."""
    parts = []
    for category, group in groupby(sorted(prizes), lambda prize: prize.category):
        places = [prize.place for prize in group]
        is_a_run = len(places) > 1 and places[-1] - places[0] == len(places) - 1
        span = ", ".join(map(ordinal, places))
        if is_a_run:
            span = f"{ordinal(places[0])}-{ordinal(places[-1])}"
        parts.append(f"{category} {span}".strip())
    return " + ".join(parts)
