"""The printouts for the prize-giving: the list to read out, and certificates."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from upfloat.desk.event import Section
from upfloat.desk.output.printouts.job import Job, columns
from upfloat.desk.players.finding import by_name
from upfloat.desk.standings.prize_list import Winners, has_awards, winners
from upfloat.errors import InputError
from upfloat.language import _, render, show_days
from upfloat.messages import Message, lines, sentences
from upfloat.model import PlayerId, Tournament
from upfloat.model.player import name_of
from upfloat.model.reentries import earlier_entries
from upfloat.ranking.club_names import club_key
from upfloat.ranking.prizes.trophies import Winner, has_played
from upfloat.ranking.standings import standings
from upfloat.reports.ceremony import Presentation, ceremony_table, presentations
from upfloat.reports.table import Cell, Report, Table
from upfloat.reports.trophies import tie_notes

_SUFFIX = re.compile(r"(?i:jr|sr)\.?|II|III|IV")
NO_AWARDS = Message(
    "no-prizes-entered", "There are no prizes yet. Enter them under Standings, Prizes."
)


def ceremony(job: Job) -> Report:
    """Return the list to read out, with the lowest places first."""
    tables, is_over = [], True
    for section, won in _winners_by_section(job):
        prizes, is_over = won.prizes, is_over and won.can_present
        table = ceremony_table(prizes, won.currency, section.name if job.all_sections else "")
        if job.bare and job.all_sections:
            heads = [*columns(section=""), *table.columns]
            table = Table(heads, [[section.name, *row] for row in table.rows])
        tables.append(table._replace(remark=lines(*_to_check(won))))
    title = _("Awards ceremony") if is_over else _("Provisional awards")
    order = _("Read from the top. Each award runs from its lowest place up to first place.")
    heading = [job.event.name, title] if job.all_sections else job.heading(title)
    without = [section.name for section in job.sections if not has_awards(section)]
    note = Message("sections-without-awards", "No awards in: {names:commas}.", names=tuple(without))
    return Report([*heading, order], tables, [note] if without else [])


def _to_check(won: Winners) -> Iterator[str]:
    """Yield what the presenter must know of a section's list."""
    prizes = won.prizes
    if not won.can_present:
        yield Message("awards-may-change", "Play is not over, so the winners may still change.")
    else:
        yield from tie_notes(prizes.trophies, prizes.ranking.entrants)
    yield from prizes.trophies.warnings
    spare = [own for own in prizes.trophies.given if not (own.winner or own.candidates)]
    if count := len(spare) + len(prizes.unawarded):
        yield Message.plural(
            "prizes-left-over",
            "{count} prize is not awarded, because nobody is left who can win it.",
            "{count} prizes are not awarded, because nobody is left who can win them.",
            count=count,
        )


def _winners_by_section(job: Job) -> list[tuple[Section, Winners]]:
    found = []
    for section in filter(has_awards, job.sections):
        try:
            found.append((section, winners(section)))
        except InputError as error:
            raise _in_section(job, section, error.message) from error
    if not found:
        raise InputError(NO_AWARDS)
    return found


def _in_section(job: Job, section: Section, problem: Message) -> InputError:
    if not job.all_sections:
        return InputError(problem)
    return InputError(
        Message("in-section", "{section}: {summary}", section=section.name, summary=problem)
    )


def certificates(job: Job) -> Report:
    """Return a page for each winner, in the order of the ceremony. No tie may be left open."""
    pages = []
    for section, won in _winners_by_section(job):
        event = won.prizes.ranking.entrants
        if not won.can_present:
            problem = Message(
                "certificates-before-the-end",
                "The winners can still change. Print their certificates when every round has "
                "been played.",
            )
            raise _in_section(job, section, problem)
        if ties := tie_notes(won.prizes.trophies, event):
            raise _in_section(job, section, sentences(*ties))
        awards: dict[Winner, list[str]] = {}
        calls = presentations(won.prizes, won.currency)
        places = Counter(call.award for call in calls)
        for call in calls:
            if call.winner:  # who is called last for their best award, which is named first
                awards[call.winner] = [
                    _citation(call, places[call.award]),
                    *awards.pop(call.winner, []),
                ]
        for winner, citations in awards.items():
            who = _names(section.tournament, event, winner)
            pages.append(_page(job, section, _("Certificate of Achievement"), who, citations))
    return _certificates(job, pages)


def _citation(call: Presentation, places: int) -> str:
    text = _("{place} place, {award}") if call.is_trophy else _("Prize winner, {award}")
    if places == 1:
        text = _("Winner, {award}")
    return text.format(place=render(call.place), award=render(call.title))


def _names(whole: Tournament, entrants: Tournament, winner: Winner) -> tuple[str, str]:
    """Return a winner's name, and their school or else the players of the team."""
    if winner.player is None:
        return winner.club, _listed(whole, winner.members)
    player = entrants.player(winner.player)
    if entrants.entrant == "team":
        name = name_of(player) or entrants.named(player.id)
        return name, _listed(whole, whole.team(player.id).players)
    return _spoken(entrants, player.id), player.club


def _spoken(event: Tournament, player: PlayerId) -> str:
    """Return a name as it is said: "Novak, Ana" as "Ana Novak"."""
    name = name_of(event.player(player)) or event.named(player)
    surname, *rest = (part.strip() for part in name.split(","))
    is_reversed = len(rest) == 1 and not _SUFFIX.fullmatch(rest[0])
    return f"{rest[0]} {surname}".strip() if is_reversed else name


def _listed(event: Tournament, players: Iterable[PlayerId]) -> str:
    return " · ".join(_spoken(event, player) for player in players)


def participation(job: Job) -> Report:
    """Return a page for each player who has played, by school and name for handing out."""
    pages = []
    for section in job.sections:
        event = section.tournament
        if not (event.rounds_paired and event.players):
            continue
        table = standings(event, (), individual=True)
        players = [
            row.player
            for row in table
            if row.player.id not in event.entrants.ties.expelled or event.team_rules
            if has_played(table, row.player.id)
        ]
        came = {player.id for player in players}
        players = [own for own in players if came.isdisjoint(earlier_entries(event, own.id))]
        for player in sorted(by_name(players), key=lambda player: club_key(player.club)):
            who = _spoken(event, player.id), player.club
            title, text = _("Certificate of Participation"), _("for taking part in")
            pages.append(_page(job, section, title, who, [text]))
    return _certificates(job, pages)


def _page(
    job: Job, section: Section, title: str, who: tuple[str, str], citations: list[str]
) -> list[Cell]:
    details = section.tournament.details
    place = " · ".join(filter(None, [details.city, show_days(details.start, details.end)]))
    event = job._replace(section=section).name
    return [title, *who, "\n".join(citations), event, place, details.chief_arbiter]


def _certificates(job: Job, pages: list[list[Cell]]) -> Report:
    if not pages:
        raise InputError(
            Message("no-certificates", "There are no certificates to print, as nobody has played.")
        )
    heads = columns(
        title=_("Title"),
        name=_("Awarded to"),
        about=_("School or club"),
        text=_("Award"),
        event=_("Event"),
        place=_("Place and date"),
        signature=_("Signature"),
    )
    return Report([job.event.name, _("Certificates")], [Table(heads, pages)])
