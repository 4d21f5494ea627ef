"""What FIDE's tournament report (IT3) and norm certificate (IT1) ask for, to be copied in."""

from collections.abc import Sequence

from upfloat.formats.trf.rating_file import program_of
from upfloat.model import Player, Tournament
from upfloat.model.corrections import as_played
from upfloat.model.player import TITLES
from upfloat.model.system import DEFAULT_SYSTEM, SYSTEMS
from upfloat.ranking.games import HALVES, meetings, open_games
from upfloat.ranking.norms import Norm, Norms
from upfloat.ranking.norms.rules import federation_code
from upfloat.ranking.time_control import time_control_of
from upfloat.reports.norms import CAVEATS
from upfloat.reports.parts import note_lines
from upfloat.reports.table import Cell, Column, Report, Table

_NOT_THE_FORM = "These are the figures for the form, and not FIDE's form itself."


def _columns(*headings: str) -> list[Column]:
    return [Column(it.lower().replace(" ", "_"), it) for it in headings]


def _facts(caption: str, facts: dict[str, object]) -> Table:
    rows = [(item, "" if value is None else str(value)) for item, value in facts.items()]
    return Table(_columns("Item", "Value"), rows, caption)


def _event(event: Tournament) -> Table:
    details, control = event.details, time_control_of(event.details)
    system = SYSTEMS.get(event.entrants.system_key or DEFAULT_SYSTEM)
    days = [it for it in details.round_days(event.rounds_paired) if it]
    facts = {
        "Name": event.name,
        "Federation": details.federation,
        "City": details.city,
        "First day": details.start_date,
        "Last day": details.end_date,
        "Rounds": event.rounds_paired,
        "Rounds on each day": "-".join(str(days.count(it)) for it in dict.fromkeys(days)),
        "Time control": control.words if control else details.time_control,
        "Type": "team" if event.team_rules else "individual",
        "Pairing system": system.title if system else event.system,
        "Acceleration": (event.acceleration or "none").capitalize(),
        "Pairing program": program_of(details),
        "Chief arbiter": details.chief_arbiter,
        "Deputy arbiters": "; ".join(details.deputy_arbiters),
    }
    return _facts("The event", facts)


def _census(players: Sequence[Player], host: str, caption: str) -> Table:
    groups = {
        "All": players,
        "Rated": [it for it in players if it.rating],
        "Unrated": [it for it in players if not it.rating],
        **{title: [it for it in players if title in it.titles] for title in TITLES},
    }
    rows: list[list[Cell]] = []
    for name, group in groups.items():
        codes = [code for it in group if (code := federation_code(it.federation))]
        home, unknown = codes.count(host), len(group) - len(codes)
        if group:
            rows.append(
                [name, len(group), len(set(codes)), home, len(codes) - home, unknown or None]
            )
    headings = "Players", "Number", "Federations", "From the host", "From others", "Not given"
    return Table(_columns(*headings), rows, caption)


def _footer(event: Tournament, *notes: str) -> list[str]:
    is_early = open_games(event) or event.rounds_paired < (event.total_rounds or 0)
    early = ["The event is not finished."] if is_early else []
    return note_lines([*early, _NOT_THE_FORM, *notes])


def it3_report(event: Tournament, norms: Sequence[Norm]) -> Report:
    """Only those who have played a game are counted."""
    games = meetings(as_played(event))
    played = [
        player.as_rated()
        for player in event.players
        if any(game.outcome in HALVES for game in games[player.id])
    ]
    made = [
        (player.name, player.fide_id, player.federation, it.title)
        for it in norms
        if it.achieved and (player := event.player(it.player))
    ]
    tables = [
        _event(event),
        _census(played, federation_code(event.details.federation), "Those who played a game"),
        Table(_columns("Name", "FIDE ID", "Fed", "Norm"), made, "Norms", "" if made else "None."),
    ]
    return Report([event.name, "Tournament report (IT3)"], tables, _footer(event))


def it1_report(event: Tournament, norms: Norms) -> Report:
    """For each norm that has been made."""
    made = [it for it in norms.checks if it.achieved]
    tables = [_event(event), *(table for it in made for table in _certificate(event, it))]
    heading = [event.name, "Norm certificates (IT1)"]
    if not made:
        verdict = ["No norm has been made."] if norms.is_possible else []
        return Report(heading, [], note_lines([*verdict, *norms.notes]))
    return Report(heading, tables, _footer(event, *norms.notes, *CAVEATS))


def _certificate(event: Tournament, norm: Norm) -> list[Table]:
    player = event.player(norm.player)
    opponents = [event.player(game.opponent).as_rated(game.round) for game in norm.games]
    facts = {
        "FIDE ID": player.fide_id,
        "Federation": player.federation,
        "Date of birth": player.birth,
        "Sex": player.sex,
        "Games": len(norm.games),
        "Counts as": norm.counts_as,
        "Score": f"{float(norm.value('score')):g}",
        "Opponents' average": norm.value("average"),
        "Performance": norm.value("performance"),
        "Rounds left out": ", ".join(map(str, norm.dropped)) or "none",
    }
    games = [
        (
            it.round,
            met.name,
            met.fide_id,
            met.federation,
            "/".join(met.titles),
            met.rating,
            it.rating,
            it.score,
        )
        for it, met in zip(norm.games, opponents, strict=True)
    ]
    headings = "Round", "Opponent", "FIDE ID", "Fed", "Title", "Rating", "Counts as", "Score"
    return [
        _facts(f"{norm.title} norm of {player.name}", facts),
        Table(_columns(*headings), games, f"Games of {player.name}"),
        _census(
            opponents, federation_code(event.details.federation), f"Opponents of {player.name}"
        ),
    ]
