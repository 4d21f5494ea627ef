"""What must hold of every tournament that a reader accepts."""

from contextlib import suppress
from functools import lru_cache

from upfloat import (
    InputError,
    LimitError,
    NoLegalPairingError,
    Tournament,
    check,
    explain,
    pair,
    rating_changes,
    standings,
    title_norms,
)
from upfloat.formats import FORMATS, dumps, loads
from upfloat.reports.card import card_report
from upfloat.reports.check import check_text
from upfloat.reports.crosstable import crosstable_report
from upfloat.reports.csv import as_csv
from upfloat.reports.explanation import player_text, round_text
from upfloat.reports.norms import norms_report
from upfloat.reports.pairings import pairings_report
from upfloat.reports.ratings import ratings_report
from upfloat.reports.standings import standings_report
from upfloat.reports.table import Report
from upfloat.reports.terms import terms_report
from upfloat.reports.text import as_text


@lru_cache(maxsize=4096)  # most mutations that are accepted change nothing
def require_usable(event: Tournament) -> None:
    require_round_trip(event)
    with suppress(InputError):
        require_ranked(event)
    with suppress(InputError):
        require_printable(ratings_report(event, rating_changes(event)))
        require_printable(norms_report(event, title_norms(event)))
    with suppress(InputError):
        assert check_text(event.entrants, check(event))
    try:
        pairing = pair(event, adjourn=True)
    except (InputError, NoLegalPairingError):
        return
    require_printable(pairings_report(event, pairing))
    assert event.with_pairing(pairing).rounds_paired >= pairing.round, "the round is not kept"
    with suppress(InputError):
        explanation = explain(event, pairing.round, adjourn=True)
        assert round_text(event.entrants, explanation)
        for board in pairing.boards[-1:]:
            assert player_text(event.entrants, explanation, board.black)


def require_round_trip(whole: Tournament) -> None:
    public = [player._replace(note="", paid=False) for player in whole.players]
    for form in FORMATS:
        event = whole if form == "json" else whole.replace(players=public)  # a TRF is passed on
        try:
            written = dumps(whole, form).encode()
        except LimitError:
            continue
        try:
            back = loads(written)
        except InputError as error:
            raise AssertionError(f"our own {form} is refused: {error}") from None
        changed = [it for it in Tournament._fields if getattr(back, it) != getattr(event, it)]
        assert not changed, f"{form} changes {', '.join(changed)}"


def require_ranked(event: Tournament, tiebreaks: str | None = None) -> None:
    for individual in {False, bool(event.team_rules and not tiebreaks)}:
        table = standings(event, tiebreaks, individual=individual)
        listed = event.players if individual else event.entrants.players
        assert len(table) == len(listed), "not everybody is ranked"
        require_printable(standings_report(table))
        require_printable(crosstable_report(table))
        for player in listed[:1]:
            require_printable(terms_report(table, player.id))
            require_printable(card_report(table, player.id))


def require_printable(report: Report) -> None:
    assert (as_text(report) + as_csv(report)).encode()
