"""Starting an event: from a list of names and a preset, or from a tournament begun elsewhere."""

import csv
import io
import secrets
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from upfloat.analysis.replay import replayable
from upfloat.desk.event import Event, Section
from upfloat.desk.fide import judging, mode
from upfloat.desk.folder import Folder
from upfloat.desk.text import _
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.formats.trf.ids import Ids, with_ids
from upfloat.formats.typed import loads_typed
from upfloat.model import Colour, Game, Match, PlayerId, Round, Tournament
from upfloat.model.checks import require, text_problems
from upfloat.model.matches import rounds_as_games
from upfloat.model.points import in_parts
from upfloat.model.team.table import DEFAULT_TEAM_SYSTEM
from upfloat.model.tournament import with_round
from upfloat.pairing import SYSTEMS, pair, system_named
from upfloat.pairing.acceleration import virtual_points
from upfloat.pairing.schedule import rounds_for
from upfloat.pairing.systems import DEFAULT_SYSTEM

_USUAL_FIELD = 16

# The headings by which a typed list is read.
_COLUMNS = {"name": "Name", "rating": "Rating", "title": "Title", "federation": "Federation"}
_COLUMNS |= {"club": "Club", "fide_id": "FIDE ID", "birth": "Birth", "sex": "Sex"}


class Preset(NamedTuple):
    title: str
    about: str
    system: str
    tiebreaks: tuple[str, ...] = ()
    """By default the system's."""


def presets() -> dict[str, Preset]:
    return {
        "school": Preset(_("School"), _("Winners meet winners. No ratings, no colours."), "simple"),
        "club": Preset(_("Club"), _("Fair colours, and seeding by any ratings."), "club"),
        "fide": Preset(
            _("FIDE-rated"),
            _("The Dutch system, FIDE mode and the rating report."),
            "dutch",
            ("BH/C1", "BH", "SB", "DE", "WIN"),
        ),
    }


def listed(
    text: str,
    preset: str,
    *,
    system: str = "",
    rounds: int | None = None,
    boards: int | None = None,
    drawn: Colour = Colour.WHITE,
) -> Tournament:
    """A pasted list, or a number of players, with the usual rounds. `drawn` is the lot's colour."""
    chosen, typed = presets()[preset], text.strip()
    rules = system_named(system := system or chosen.system)
    entries = int(typed) if typed.isdecimal() and len(typed) < 10 else text
    event = loads_typed(entries, system=system, boards=boards if rules.for_teams else None)
    if rules.is_swiss and not rounds:
        rounds = rounds_for(max(2, len(event.entrants.players))).usual
    return event.replace(
        total_rounds=rounds_as_games(system, rounds),
        initial_colour=drawn if rules.is_fide_swiss else None,
        tiebreaks=chosen.tiebreaks if system == chosen.system else (),
    )


def holds_rosters(text: str) -> bool:
    """Whether a list of players could as well be one of teams. Only its author knows."""
    if ":" not in text and "team" not in text.lower():
        return False
    try:
        teams = loads_typed(text, system=DEFAULT_TEAM_SYSTEM).teams
    except InputError:
        return False
    return len(teams) > 1 and all(team.players for team in teams)


def unlisted(preset: str, system: str, rounds: int | None, boards: int | None) -> Tournament:
    """For an event whose players are still to come."""
    like = listed(str(_USUAL_FIELD), preset, system=system, rounds=rounds, boards=boards)
    return like.replace(players=(), teams=())


def as_list(*events: Tournament) -> str:
    """Their players, and any teams, as a spreadsheet's cells that `listed` reads."""
    fields = [it for it in _COLUMNS if any(getattr(p, it) for e in events for p in e.players)]
    headings, rows = [_COLUMNS[name] for name in fields], list[list[object]]()
    for event in events:
        home = {player: team for team in event.teams for player in team.players}
        players = [event.player(each) for each in home] if event.team_rules else event.players
        for player in players:
            team = home.get(player.id)
            cells = [getattr(player, name) for name in fields]
            rows.append([*cells, team and team.name, team and team.strength])
        bare = (team for team in event.teams if event.team_rules and not team.players)
        rows += [[*[""] * len(fields), team.name, team.strength] for team in bare]
    headings += ["Team", "Strength"]
    kept = [place for place in range(len(headings)) if any(row[place] for row in rows)]
    rows.insert(0, [*headings])
    rows = [[row[place] or "" for place in kept] for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def carried_on(event: Tournament, *, has_boards: bool = False) -> Tournament:
    """With numbers for ids, names for all, a system that we have, and its boards in order.

    If its source `has_boards`, as a TRF has not, they keep their order.
    """
    notes, usual = event.notes, DEFAULT_TEAM_SYSTEM if event.team_rules else DEFAULT_SYSTEM
    if event.system and event.system_key not in SYSTEMS:
        text = _("Upfloat does not have the system {system}, so it is set to: {title}.")
        notes += (text.format(system=event.system, title=SYSTEMS[usual].title),)
    event = event.replace(
        players=[it._replace(name=it.name or str(it.id)) for it in event.players],
        teams=[it._replace(name=it.name or str(it.id)) for it in event.teams],
        system=event.system_key if event.system_key in SYSTEMS else usual,
        notes=notes,
    )
    if system_named(event.system).for_teams and not event.team_rules:
        raise InputError(_("The file names a system for teams, but has no teams."))
    players: Ids = {it.id: place for place, it in enumerate(event.players, 1)}
    event = with_ids(event, players, {it.id: place for place, it in enumerate(event.teams, 1)})
    system = system_named(event.system)
    if system.is_swiss and not has_boards:
        event = event.replace(rounds=_in_board_order(event))
    if event.rounds_paired and not has_boards and (event.team_rules or not system.is_fide_swiss):
        event = in_system_order(event, event.rounds_paired)  # people may be sitting there
    return event.replace(notes=notes)


def in_system_order(event: Tournament, number: int) -> Tournament:
    """If the system gives this very round, its boards are put in the system's own order."""
    with suppress(InputError, NoLegalPairingError):
        pairing = pair(replayable(event.entrants)[0].before_round(number), adjourn=True)
        due = {board[1:]: board.number for board in pairing.boards}
        held, kind = event.round(number), "matches" if event.team_rules else "games"
        if due.keys() == {it[:2] for it in getattr(held, kind)}:
            seats = sorted(getattr(held, kind), key=lambda it: due[it[:2]])
            return with_round(event, number, held.replace(**{kind: seats}))
    return event


def _in_board_order(event: Tournament) -> list[Round]:
    """A TRF has none, so it is that of C.04.2 3.6, with any virtual points (C.04.7 1.5)."""
    entrants, rounds = event.entrants, []
    games, byes = entrants.scoring.games_in_parts, entrants.scoring.byes_in_parts
    scores: Counter[PlayerId] = Counter()
    virtual: Counter[PlayerId] = Counter()
    stages = entrants.virtual_points
    with suppress(InputError):  # which pairing will tell
        stages = virtual_points(entrants)

    def key(seat: Game | Match) -> tuple[int, int, PlayerId]:
        higher, lower = sorted((-scores[player] - virtual[player], player) for player in seat[:2])
        return higher[0], lower[0], higher[1]

    for number, held in enumerate(event.rounds, 1):
        virtual.clear()
        for stage in (it for it in stages if it.first_round <= number <= it.last_round):
            virtual.update(dict.fromkeys(stage.players, in_parts(stage.points)))
        if event.team_rules:
            rounds.append(held.replace(matches=sorted(held.matches, key=key)))
        else:
            rounds.append(held.replace(games=sorted(held.games, key=key)))
        for game in entrants.round(number).games:
            scores.update(dict(zip(game[:2], games[game.result], strict=True)))
        scores.update({bye.player: byes[bye.kind] for bye in entrants.round(number).byes})
    return rounds


def start(
    folder: Folder,
    tournament: Tournament,
    name: str,
    preset: str,
    who: str,
    confirmed: Collection[str] = (),
) -> str:
    """Store it as a new event. Returns its name in the folder. Raises as `EventFile.apply`."""
    usual = _("Tournament of {date}").format(date=date.today().isoformat())
    name = " ".join(name.split()) or tournament.name or usual
    require(text_problems(name, _("The name")))
    section = Section(1, _("Open"), tournament.replace(name="", notes=(), stated_ranks={}))
    section = section._replace(fide_mode=mode.at_start(preset))
    event = Event(name, preset, (section,), lots=secrets.randbelow(2**53) + 1)
    asked = _("{name} is opened in FIDE mode, with what follows on record.").format(name=name)
    event = judging.passed(event, judging.on_arrival(section), confirmed, who, asked)
    return folder.create(event, who, _("The event is started."))
