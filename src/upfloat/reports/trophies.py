"""The trophies as a table and as data, and the words for their winners."""

from typing import Any

from upfloat.language import _
from upfloat.messages import Message, Remedy, some_of, template
from upfloat.model import Tournament
from upfloat.model.words import ordinal
from upfloat.ranking.prizes.trophies import ITEMS, Trophies, Trophy, Winner
from upfloat.reports.parts import POINTS_COLUMN, player_data
from upfloat.reports.table import Cell, Column, Table, as_json, translated

_COLUMNS = (
    Column("award", template("Award")),
    Column("place", template("Place")),
    Column("prize", template("Prize")),
    Column("name", template("Winner")),
    Column("club", template("School or club")),
    Column("rank", template("Rank")),
    POINTS_COLUMN,
    Column("status", ""),
)


def item_name(item: str) -> str:
    """Return what a prize is called: "Trophy" in the reader's language, or the organiser's word."""
    return _(ITEMS[item]) if item in ITEMS else item


def winner_name(event: Tournament, winner: Winner) -> str:
    """Return the name of a player, a team, or a school or club."""
    if winner.player is None:
        return winner.club
    return event.shown_name(winner.player) or event.named(winner.player)


def winner_names(event: Tournament, winners: tuple[Winner, ...]) -> tuple[object, ...]:
    """Return the first few names for a sentence, with numbers that tell namesakes apart."""
    return some_of(winners, lambda own: own.club if own.player is None else event.named(own.player))


def affiliation(event: Tournament, winner: Winner) -> str:
    """Return a player's school or club, or the names of the players who count for one."""
    if winner.player is not None:
        return event.player(winner.player).club
    return "; ".join(map(event.shown_name, winner.members))


def outcome(event: Tournament, trophy: Trophy) -> str:
    """Return the name of a trophy's winner, or why it has none."""
    if trophy.winner:
        return winner_name(event, trophy.winner)
    if not trophy.candidates:
        return Message("name-trophy-unawarded", "Not awarded: nobody is left who can win it")
    names = winner_names(event, trophy.candidates)
    return Message("name-trophy-undecided", "Depends on a tie: {names:semicolons}", names=names)


def _status(trophy: Trophy, provisional: bool) -> str:
    if trophy.winner:
        return "provisional" if provisional else "awarded"
    return "tied" if trophy.candidates else "unawarded"


def trophies_table(trophies: Trophies, event: Tournament, provisional: bool) -> Table:
    """Return a row for each trophy, in the order in which they were given out."""
    rows: list[list[Cell]] = []
    for trophy in trophies.given:
        about: list[Cell] = [None, None, None]
        if winner := trophy.winner:
            about = [affiliation(event, winner) or None, winner.rank, winner.points]
        prize = trophy.name, ordinal(trophy.place), item_name(trophy.item)
        rows.append([*prize, outcome(event, trophy), *about, _status(trophy, provisional)])
    return Table(translated(_COLUMNS), rows, _("Trophies and other awards"))


def tie_notes(trophies: Trophies, event: Tournament) -> list[Message]:
    """Return a note for each tie that has to be settled before a trophy can be given."""
    of_players = Remedy("Settle it by a play-off, by drawing lots or by hand.")
    of_clubs = Remedy("Choose which team goes first.")
    return [
        Message(
            "trophy-needs-tie-settled",
            "A trophy depends on a tie that the tie-breaks do not decide: {names:semicolons}.",
            names=winner_names(event, tie),
            remedy=of_clubs if tie[0].player is None else of_players,
        )
        for tie in trophies.ties
    ]


def trophies_data(trophies: Trophies, event: Tournament, provisional: bool) -> list[dict[str, Any]]:
    """Return the trophies as plain data for JSON."""

    def winner_data(winner: Winner) -> dict[str, Any]:
        who = {"number": None, "name": winner.club, "id": None}
        return (who if winner.player is None else player_data(event, winner.player)) | {
            "rank": winner.rank,
            "points": as_json(winner.points),
            "members": [player_data(event, member) for member in winner.members],
        }

    return [
        {
            "name": trophy.name,
            "place": trophy.place,
            "item": trophy.item,
            "status": _status(trophy, provisional),
            "winner": trophy.winner and winner_data(trophy.winner),
            "candidates": list(map(winner_data, trophy.candidates)),
        }
        for trophy in trophies.given
    ]
