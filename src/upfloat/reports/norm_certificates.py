"""A certificate to sign for each title norm, with the content of FIDE's form IT1."""

from collections.abc import Sequence
from fractions import Fraction

from upfloat.language import _, render
from upfloat.messages import Message, template
from upfloat.model import Player, Tournament
from upfloat.model.corrections import as_played
from upfloat.model.points import show_points
from upfloat.ranking.games import meetings
from upfloat.ranking.norms import Norm, Norms, rules
from upfloat.ranking.norms.event import guests_by_round
from upfloat.reports.fide_forms import event_facts, facts_table, table_columns, unfinished_notes
from upfloat.reports.norms import CAVEATS
from upfloat.reports.table import Report, Table

LAYOUT = "norm"
"""The PDF layout. It makes one page of every five tables, in the order of `_certificate`."""

_NOT_FIDES_FORM = Message(
    "certificate-not-fides-form",
    "Made with Upfloat. It follows the content of form IT1, but is not issued or approved by FIDE.",
)


def certificates_report(event: Tournament, norms: Norms) -> Report:
    """Return the certificate of each norm that has been made, or else say why there is none."""
    heading = [event.name, _("Norm certificates (IT1)")]
    made = [norm for norm in norms.checks if norm.achieved]
    if not made:
        verdict = [Message("no-norm-made", "No norm has been made.")] if norms.is_possible else []
        return Report(heading, [], [*verdict, *norms.notes], wraps_footer=True)
    tables = [table for norm in made for table in _certificate(event, norm)]
    footer = [*unfinished_notes(event), _NOT_FIDES_FORM, *norms.notes, *CAVEATS]
    return Report(heading, tables, footer, wraps_footer=True)


def _certificate(event: Tournament, norm: Norm) -> list[Table]:
    """Return a norm's five tables: the player, the event, the games, the result and signatures."""
    player = event.player(norm.player)
    opponents = [event.player(game.opponent).as_rated(game.round) for game in norm.games]
    person = {
        _("Name"): player.name,
        _("FIDE ID"): player.fide_id,
        _("Federation"): player.federation,
        _("Sex"): {"m": _("Male"), "w": _("Female")}.get(player.sex, player.sex),
        _("Date of birth"): player.birth,
        _("Place of birth"): "",
    }
    left_out = _("Rounds on each day"), _("Acceleration"), _("Pairing program")
    about = {item: fact for item, fact in event_facts(event).items() if item not in left_out}
    signatures = {
        _("Chief arbiter"): event.details.chief_arbiter,
        _("Chief arbiter’s signature"): "",
        _("Date signed by the arbiter"): "",
        _("Confirming federation and its official"): "",
        _("Official’s signature"): "",
        _("Date signed by the official"): "",
    }
    caption = _("{title} norm of {name}").format(title=norm.title, name=player.name)
    return [
        facts_table(caption, person),
        facts_table(_("The event"), about),
        _games(norm, opponents),
        facts_table(_("The result"), _opposition(event, norm, opponents) | _result(event, norm)),
        facts_table(_("Signatures"), signatures),
    ]


def _games(norm: Norm, opponents: Sequence[Player]) -> Table:
    heads = table_columns(template("Round"), template("Opponent"), template("FIDE ID"))
    heads += table_columns(template("Fed"), template("Title"), template("Rating"))
    heads += table_columns(template("Counts as"), template("Score"))
    rows = [
        (
            *(game.round, met.name, met.fide_id, met.federation, "/".join(met.titles)),
            *(met.rating, game.rating, game.score),
        )
        for game, met in zip(norm.games, opponents, strict=True)
    ]
    return Table(heads, rows, _("The games"))


def _opposition(event: Tournament, norm: Norm, opponents: Sequence[Player]) -> dict[str, object]:
    """Return how many of the games were against each kind of opponent (B.01 1.4.3 to 1.4.5)."""
    host = rules.federation_code(event.details.federation)
    own = rules.federation_code(event.player(norm.player).federation)
    federations = [game.federation for game in norm.games if game.federation]
    titles = [game.title for game in norm.games if game.title in rules.TITLED]
    held = (f"{titles.count(title)} {title}" for title in rules.TITLED if title in titles)
    return {
        _("Games"): len(norm.games),
        _("Rated opponents"): sum(bool(opponent.rating) for opponent in opponents),
        _("Titled opponents"): f"{len(titles)} ({', '.join(held)})",
        _("Federations met, other than own"): norm.value("federations"),
        _("Opponents not from own federation"): len(federations) - federations.count(own),
        _("Opponents from the host federation"): federations.count(host) if host else "",
    }


def _result(event: Tournament, norm: Norm) -> dict[str, object]:
    title = next(title for title in rules.TITLES if title.name == norm.title)
    score = Fraction(norm.value("score"))
    needed = Fraction(rules.halves_needed(title, norm.games), 2)
    return {
        _("Opponents' average"): norm.value("average"),
        _("Performance"): norm.value("performance"),
        _("Score required"): show_points(needed),
        _("Score"): show_points(score),
        _("Points above the requirement"): show_points(score - needed),
        _("Games towards the title"): norm.counts_as,
        _("Remarks"): " ".join(map(render, _remarks(event, norm))),
    }


def _remarks(event: Tournament, norm: Norm) -> list[str]:
    """Return which rounds are left out, and why the rules on federations do not apply."""
    remarks: list[str] = []
    if norm.dropped:
        text = template("Rounds left out: {rounds:commas}.")
        remarks.append(Message("certificate-rounds-left-out", text, rounds=norm.dropped))
    if any(condition.waived for condition in norm.conditions):
        played = as_played(event)
        host = rules.federation_code(event.details.federation)
        by_round = guests_by_round(played, meetings(played), host)
        rated, federations, masters = map(min, zip(*by_round, strict=True))
        remarks.append(
            Message(
                "certificate-federations-waived",
                "The rules on federations are waived (B.01 1.4.3). From outside the host "
                "federation, every round had at least {rated} rated players, {federations} "
                "federations, and {masters} GMs, IMs, WGMs or WIMs.",
                rated=rated,
                federations=federations,
                masters=masters,
            )
        )
    return remarks
