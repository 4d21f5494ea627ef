"""How the history words facts. A new fact needs only its rows here."""

from collections.abc import Callable
from typing import Any

from upfloat.desk.rating import ratings
from upfloat.desk.standings import ties
from upfloat.language import _, render
from upfloat.model.points import show_points
from upfloat.ranking.playoffs import took_part

Name = Callable[[Any], str]

IDS = {"white", "black", "player", "players", "team", "spare", "apart", "bye", "idle", "leaving"}
IDS |= {
    "white_lineup",
    "black_lineup",
    "members_leaving",
    "no_half_byes",
    "expelled",
    "reentry_of",
    "absence",
}
"""The fields whose numbers are people or teams."""
OF_PEOPLE = {"player", "team", "game", "bye", "adjustments", "ratings", "claims"}
"""The kinds that name players even in a team event."""
CODED = {"result", "forfeit", "kind", "game", "bye", "team_bye", "method", "equals", "rate"}
"""The fields whose text is one of `codes`."""
UNTOLD = {"id", "basis", "rating_rules.draw", "event.lots", "event.highest_section_id"}
UNTOLD |= {"club_member", "club_rating", "is_spare_absent"}
UNTOLD |= {"event.section_order", "first_boards", "entered_from", "former_ids"}
UNTOLD |= {"highest_player_id", "highest_team_id", "caller_ids", "prize_numbers"}
"""Digests, seeds and counters, by field, by kind, or by kind and field."""


def sentences() -> dict[str, Callable[[Any, Name], str]]:
    """Return how to word the values that are told as a whole, by the name of their class."""

    def settlement(tie: Any, name: Name) -> str:
        values = [f" {show_points(value)}" for value in tie.values if value is not None]
        named = (
            name(player) + "".join(values[n : n + 1]) for n, player in enumerate(took_part(tie))
        )
        return f"{codes()[tie.method]}: {'; '.join(named)}"

    def mode(fide_mode: Any, name: Name) -> str:
        left = _("Left after round {round}") if fide_mode.left_in else _("Left before round 1")
        return _("On") if fide_mode.left_in is None else left.format(round=fide_mode.left_in)

    def sent(report: Any, name: Name) -> str:
        return _("Rounds {first_round} to {last_round}, on {day}").format(**report._asdict())

    return {
        "Settlement": settlement,
        "FideMode": mode,
        "Sent": sent,
        "Incident": lambda incident, name: render(incident.text),
    }


def pairs() -> dict[str, Callable[[Any, Name], str]]:
    """Return how to word the fields that hold bare pairs, by field."""
    return {
        "ratings": lambda pair, name: f"{name(pair[0])}: {pair[1]}",
        "start_positions": lambda pair, name: _("Round {round}: position {position}").format(
            round=pair[0], position=pair[1]
        ),
    }


def codes() -> dict[str, str]:
    """Return the label for each code that a fact may hold."""
    return {
        "*": _("No result"),
        "?": _("Postponed"),
        "+-": _("White wins by forfeit"),
        "-+": _("Black wins by forfeit"),
        "--": _("Both forfeit"),
        "pairing-allocated": _("Pairing-allocated bye"),
        "full-point": _("Full-point bye"),
        "half-point": _("Half-point bye"),
        "zero-point": _("Absent"),
        **ties.method_titles(),
        "name": _("By name"),
        "entry": _("By order of entry"),
        "fide-id": _("By FIDE ID"),
        **ratings.rate_titles(),
    }


def labels() -> dict[str, str]:
    """Return the label for each kind or field. One that is not here is shown by its name."""
    return {
        "absence": _("Reason for absence"),
        "acceleration": _("Acceleration"),
        "adjourned": _("Postponed games"),
        "adjustments": _("Bonuses and penalties"),
        "advances": _("Advances"),
        "affiliate": _("Affiliate ID"),
        "amended": _("Times changed"),
        "apart": _("Kept apart if possible"),
        "apart_until": _("Kept apart until round"),
        "assistant_id": _("Assistant director’s ID"),
        "birth": _("Born"),
        "black": _("Black"),
        "black_draw": _("Draw with Black"),
        "black_lineup": _("Line-up of the second team"),
        "black_loss": _("Loss with Black"),
        "black_win": _("Win with Black"),
        "blitz_rating": _("Blitz rating"),
        "boards": _("Boards"),
        "by_hand": _("Changed by hand"),
        "by_wish": _("Players kept apart"),
        "bye": _("Bye"),
        "byes": _("Byes"),
        "category": _("Category"),
        "checked_in": _("Checked in for round"),
        "chief_arbiter": _("Chief arbiter"),
        "city": _("City"),
        "claims": _("Report by phone"),
        "club": _("Club"),
        "club_minimum": _("Players that a team needs"),
        "club_players": _("Players who count for a team"),
        "club_rollins": _("Teams score by their players’ places (Rollins)"),
        "club_tiebreaks": _("Tie-breaks for teams"),
        "colours": _("Colours"),
        "colours_known": _("Colours known"),
        "corrections": _("Corrections"),
        "date": _("Date"),
        "day": _("Day"),
        "deputy_arbiters": _("Deputy arbiters"),
        "details": _("Details"),
        "director_id": _("Chief director’s ID"),
        "disputes": _("Results in dispute"),
        "draft": _("Draft of the next round"),
        "draw": _("Draw"),
        "end_date": _("Last day"),
        "entered_in": _("Entered in round"),
        "equals": _("Order of players with equal ratings"),
        "estimate": _("Estimate"),
        "event_name": _("Name of the event"),
        "expelled": _("Expelled"),
        "expires": _("Membership expires"),
        "federation": _("Federation"),
        "fide": _("FIDE rating"),
        "fide_id": _("FIDE ID"),
        "fide_mode": _("FIDE mode"),
        "fide_rating": _("FIDE rating"),
        "first_round": _("First round"),
        "first_table": _("First table"),
        "fixed_tables": _("Fixed table"),
        "floor": _("Rating floor"),
        "forbidden": _("Never paired"),
        "forecasts": _("Forecasts are public"),
        "forfeit": _("Forfeit"),
        "forfeit_loss": _("Loss by forfeit"),
        "forfeit_win": _("Win by forfeit"),
        "forfeits": _("Forfeits"),
        "full_point_bye": _("Full-point bye"),
        "game": _("Game"),
        "game_points": _("Game points"),
        "games": _("Played"),
        "grade": _("Grade"),
        "half_point_bye": _("Half-point bye"),
        "hall": _("Share"),
        "idle": _("Not playing"),
        "incidents": _("Log of FIDE mode"),
        "initial_colour": _("First colour"),
        "is_checked": _("Check against the lists"),
        "is_chess960": _("Chess960"),
        "is_extra": _("Extra rated games"),
        "is_finished": _("Finished"),
        "is_first_table_chosen": _("First table set by hand"),
        "is_house": _("House player"),
        "is_long": _("Longer than 30 days"),
        "is_match": _("A whole match"),
        "is_open": _("Phones are on"),
        "k": _("K"),
        "kind": _("Kind"),
        "last_round": _("Last round"),
        "late_corrections": _("Corrections for rating only"),
        "later": _("Later ratings"),
        "language": _("Language"),
        "leaving": _("Last round for"),
        "lists": _("Order of the lists"),
        "loss": _("Loss"),
        "lots": _("Shuffle round 1"),
        "match": _("Match"),
        "match_points": _("Match points"),
        "matches": _("Matches"),
        "members_leaving": _("Last round for team members"),
        "method": _("Method"),
        "name": _("Name"),
        "national": _("National rating"),
        "national_blitz": _("National blitz rating"),
        "national_id": _("National ID"),
        "national_ids": _("National IDs"),
        "national_rapid": _("National rapid rating"),
        "national_ratings": _("National ratings"),
        "nickname": _("Nickname"),
        "no_half_byes": _("No half-point byes"),
        "note": _("Note"),
        "notes": _("Notes"),
        "number": _("Number"),
        "options": _("Options"),
        "other": _("Rating at another rate of play"),
        "other_records": _("Other TRF records"),
        "paper": _("Paper size"),
        "paid": _("Paid"),
        "pairing": _("Pairing"),
        "pairing_allocated_bye": _("Pairing-allocated bye"),
        "periods": _("Rating periods"),
        "pinned_bye": _("Pinned bye"),
        "pins": _("Pinned boards"),
        "player": _("Player"),
        "player_order": _("Order of the players"),
        "players": _("Players"),
        "points": _("Points"),
        "preferences": _("Colour preferences"),
        "preset": _("Kind of event"),
        "primary": _("Pair and rank by"),
        "prizes": _("Prizes"),
        "published": _("Publication"),
        "rapid_rating": _("Rapid rating"),
        "rate": _("Rate of play"),
        "rated": _("Rated"),
        "rated_as": _("Rated as"),
        "rating": _("Rating"),
        "rating_rules": _("Rules for ratings"),
        "ratings": _("Ratings"),
        "reason": _("Reason"),
        "recorded": _("Recorded"),
        "reentry_of": _("Re-entry of"),
        "reporting": _("Rating report"),
        "resting": _("Resting"),
        "result": _("Result"),
        "resumed": _("Result of a postponed game"),
        "round": _("Round"),
        "round_dates": _("Round dates"),
        "rounds": _("Rounds"),
        "rule": _("Rule"),
        "score": _("Score"),
        "scoring": _("Points"),
        "second_title": _("Second title"),
        "secondary": _("The other score helps to give colours"),
        "section": _("Section"),
        "section_name": _("Name of the section"),
        "sent": _("Rating report issued"),
        "settled": _("Tie broken"),
        "sex": _("Sex"),
        "short_names": _("Short names in public"),
        "source": _("List"),
        "spare": _("Spare player"),
        "start_date": _("First day"),
        "start_positions": _("Start positions"),
        "state": _("State"),
        "strength": _("Strength"),
        "system": _("Pairing system"),
        "tables": _("Tables"),
        "team": _("Team"),
        "team_adjustments": _("Bonuses and penalties"),
        "team_bye": _("Bye"),
        "team_byes": _("Byes"),
        "team_order": _("Order of the teams"),
        "team_rules": _("Rules for teams"),
        "teams": _("Teams"),
        "text": _("Text"),
        "tiebreaks": _("Tie-breaks"),
        "ties": _("Ties"),
        "time_control": _("Time control"),
        "title": _("Title"),
        "titles": _("Titles"),
        "total_rounds": _("Number of rounds"),
        "unplayed": _("Points without playing"),
        "unranked_clubs": _("Left out of the team ranking"),
        "unrated": _("Rating to use for unrated players"),
        "us_chess": _("US Chess"),
        "value": _("Rating"),
        "values": _("Values"),
        "virtual_points": _("Virtual points"),
        "white": _("White"),
        "white_lineup": _("Line-up of the first team"),
        "who": _("Reported by"),
        "win": _("Win"),
        "zero_point_bye": _("Absent"),
        "zip_code": _("ZIP code"),
    }
