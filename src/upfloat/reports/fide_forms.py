"""What FIDE's tournament report (IT3) and norm certificate (IT1) ask for, to be copied in."""

from collections.abc import Sequence

from upfloat.formats.trf.rating_file import program_of
from upfloat.language import _, render
from upfloat.messages import Message, template
from upfloat.model import Player, Tournament
from upfloat.model.corrections import as_played
from upfloat.model.player import TITLES
from upfloat.model.system import DEFAULT_SYSTEM, SYSTEMS
from upfloat.ranking.games import HALVES, meetings, open_games
from upfloat.ranking.norms import Norm, Norms
from upfloat.ranking.norms.rules import federation_code
from upfloat.ranking.time_control import time_control_of
from upfloat.reports.norms import CAVEATS
from upfloat.reports.table import Cell, Column, Report, Table

_NOT_THE_FORM = Message(
    "not-fides-form", "These are the figures for the form, and not FIDE's form itself."
)


def _columns(*headings: str) -> list[Column]:
    """Return columns with these headings, translated. Their keys are made from the English."""
    return [Column(heading.lower().replace(" ", "_"), _(heading)) for heading in headings]


def _facts(caption: str, facts: dict[str, object]) -> Table:
    rows = [(item, "" if value is None else str(value)) for item, value in facts.items()]
    return Table(_columns(template("Item"), template("Value")), rows, caption)


def _event(event: Tournament) -> Table:
    details, control = event.details, time_control_of(event.details)
    system = SYSTEMS.get(event.entrants.system_key or DEFAULT_SYSTEM)
    days = [day for day in details.round_days(event.rounds_paired) if day]
    facts = {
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
    return _facts(_("The event"), facts)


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
    return Table(_columns(*headings), rows, caption)


def _footer(event: Tournament, *notes: str) -> list[str]:
    is_early = open_games(event) or event.rounds_paired < (event.total_rounds or 0)
    early = [Message("form-before-the-end", "The event is not finished.")] if is_early else []
    return [*early, _NOT_THE_FORM, *notes]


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
        _event(event),
        _census(played, federation_code(event.details.federation), _("Those who played a game")),
        Table(
            _columns(template("Name"), template("FIDE ID"), template("Fed"), template("Norm")),
            made,
            _("Norms"),
            "" if made else _("None."),
        ),
    ]
    return Report(
        [event.name, _("Tournament report (IT3)")], tables, _footer(event), wraps_footer=True
    )


def it1_report(event: Tournament, norms: Norms) -> Report:
    """Return the figures for the certificate of each norm that has been made."""
    made = [norm for norm in norms.checks if norm.achieved]
    tables = [_event(event), *(table for norm in made for table in _certificate(event, norm))]
    heading = [event.name, _("Norm certificates (IT1)")]
    if not made:
        verdict = [Message("no-norm-made", "No norm has been made.")] if norms.is_possible else []
        return Report(heading, [], [*verdict, *norms.notes], wraps_footer=True)
    return Report(heading, tables, _footer(event, *norms.notes, *CAVEATS), wraps_footer=True)


def _certificate(event: Tournament, norm: Norm) -> list[Table]:
    player = event.player(norm.player)
    opponents = [event.player(game.opponent).as_rated(game.round) for game in norm.games]
    facts = {
        _("FIDE ID"): player.fide_id,
        _("Federation"): player.federation,
        _("Date of birth"): player.birth,
        _("Sex"): player.sex,
        _("Games"): len(norm.games),
        _("Counts as"): norm.counts_as,
        _("Score"): f"{float(norm.value('score')):g}",
        _("Opponents' average"): norm.value("average"),
        _("Performance"): norm.value("performance"),
        _("Rounds left out"): ", ".join(map(str, norm.dropped)) or _("none"),
    }
    games = [
        (
            game.round,
            met.name,
            met.fide_id,
            met.federation,
            "/".join(met.titles),
            met.rating,
            game.rating,
            game.score,
        )
        for game, met in zip(norm.games, opponents, strict=True)
    ]
    headings = (
        template("Round"),
        template("Opponent"),
        template("FIDE ID"),
        template("Fed"),
        template("Title"),
        template("Rating"),
        template("Counts as"),
        template("Score"),
    )
    return [
        _facts(_("{title} norm of {name}").format(title=norm.title, name=player.name), facts),
        Table(_columns(*headings), games, _("Games of {name}").format(name=player.name)),
        _census(
            opponents,
            federation_code(event.details.federation),
            _("Opponents of {name}").format(name=player.name),
        ),
    ]
