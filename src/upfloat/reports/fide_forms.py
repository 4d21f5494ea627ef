"""What FIDE's tournament report (IT3) asks for, to be copied in."""

from collections.abc import Mapping, Sequence

from upfloat.formats.trf.rating_file import program_of
from upfloat.language import _, render
from upfloat.messages import Message, template
from upfloat.model import Player, Tournament
from upfloat.model.corrections import as_played
from upfloat.model.player import TITLES
from upfloat.model.system import DEFAULT_SYSTEM, SYSTEMS
from upfloat.ranking.games import HALVES, meetings, open_games
from upfloat.ranking.norms import Norm
from upfloat.ranking.norms.rules import federation_code
from upfloat.ranking.time_control import time_control_of
from upfloat.reports.table import Cell, Column, Report, Table

_NOT_THE_FORM = Message(
    "not-fides-form", "These are the figures to enter in FIDE's form. This is not the form itself."
)


def table_columns(*headings: str) -> list[Column]:
    """Return columns with these headings, translated. Their keys are made from the English."""
    return [Column(heading.lower().replace(" ", "_"), _(heading)) for heading in headings]


def facts_table(caption: str, facts: Mapping[str, object]) -> Table:
    """Return a table with a row for each item and its value."""
    rows = [(item, "" if value is None else str(value)) for item, value in facts.items()]
    return Table(table_columns(template("Item"), template("Value")), rows, caption)


def event_facts(event: Tournament) -> dict[str, object]:
    """Return what FIDE's forms ask about the event, by label."""
    details, control = event.details, time_control_of(event.details)
    system = SYSTEMS.get(event.entrants.system_key or DEFAULT_SYSTEM)
    days = [day for day in details.round_days(event.rounds_paired) if day]
    return {
        _("Name"): event.name,
        _("Federation"): details.federation,
        _("City"): details.city,
        _("First day"): details.start_date,
        _("Last day"): details.end_date,
        _("Rounds"): event.rounds_paired,
        _("Rounds on each day"): "-".join(str(days.count(day)) for day in dict.fromkeys(days)),
        _("Time control"): render(control.words) if control else details.time_control,
        _("Type"): _("team") if event.team_rules else _("individual"),
        _("Pairing system"): render(system.title) if system else event.system,
        _("Acceleration"): event.acceleration.capitalize() if event.acceleration else _("None"),
        _("Pairing program"): program_of(details),
        _("Chief arbiter"): details.chief_arbiter,
        _("Deputy arbiters"): "; ".join(details.deputy_arbiters),
    }


def _census(players: Sequence[Player], host: str, caption: str) -> Table:
    groups = {
        _("All"): players,
        _("Rated"): [player for player in players if player.rating],
        _("Unrated"): [player for player in players if not player.rating],
        **{title: [player for player in players if title in player.titles] for title in TITLES},
    }
    rows: list[list[Cell]] = []
    for name, group in groups.items():
        codes = [code for player in group if (code := federation_code(player.federation))]
        home, unknown = codes.count(host), len(group) - len(codes)
        if group:
            rows.append(
                [name, len(group), len(set(codes)), home, len(codes) - home, unknown or None]
            )
    headings = (
        template("Players"),
        template("Number"),
        template("Federations"),
        template("From the host"),
        template("From others"),
        template("Not given"),
    )
    return Table(table_columns(*headings), rows, caption)


def unfinished_notes(event: Tournament) -> list[str]:
    """Return a warning for a form if the event is not finished, or else nothing."""
    is_early = open_games(event) or event.rounds_paired < (event.total_rounds or 0)
    return [Message("form-before-the-end", "The event is not finished.")] if is_early else []


def it3_report(event: Tournament, norms: Sequence[Norm]) -> Report:
    """Return the figures for the tournament report. Only those who played a game count."""
    games = meetings(as_played(event))
    played = [
        player.as_rated()
        for player in event.players
        if any(game.outcome in HALVES for game in games[player.id])
    ]
    made = [
        (player.name, player.fide_id, player.federation, norm.title)
        for norm in norms
        if norm.achieved and (player := event.player(norm.player))
    ]
    tables = [
        facts_table(_("The event"), event_facts(event)),
        _census(played, federation_code(event.details.federation), _("Those who played a game")),
        Table(
            table_columns(template("Name"), template("FIDE ID"), template("Fed"), template("Norm")),
            made,
            _("Norms"),
            "" if made else _("None."),
        ),
    ]
    return Report(
        [event.name, _("Tournament report (IT3)")],
        tables,
        [*unfinished_notes(event), _NOT_THE_FORM],
        wraps_footer=True,
    )
