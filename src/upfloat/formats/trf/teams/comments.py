"""Our comments on teams. Each holds what the records cannot, while they stay as they were."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, TypeVar

from upfloat.formats.codec import UnknownKeyError
from upfloat.formats.model_codecs import TEAM, TEAM_ADJUSTMENT
from upfloat.formats.trf.comments import (
    STALE,
    Row,
    checksum,
    comment,
    keyed_row,
    parse,
    read_keyed_row,
    unless_stale,
    unsealed,
)
from upfloat.formats.trf.rated_as import match_row, read_match
from upfloat.formats.trf.sheet import OURS_ON_TEAMS, TEAM_299, TrfSheet
from upfloat.formats.trf.teams.matches import Fixtures
from upfloat.formats.trf.teams.rosters import in_columns
from upfloat.messages import Message
from upfloat.model import ByeKind, Match, Round, Team, TeamAdjustment, TeamId, TeamRules
from upfloat.model.checks import is_whole
from upfloat.model.limits import MOST_ROUNDS
from upfloat.model.player_checks import player_problems
from upfloat.model.points import show_points

INDIVIDUAL = comment("teams", ["of an individual event"])  # not prose
_SUBJECTS = ("team", "team_rules", "team_adjustments", "team_match", "team_bye")

_Value = TypeVar("_Value")


def _seal(sheet: TrfSheet, subject: str) -> str:
    is_rules = subject == "team_rules"
    lines = [line for _, line in sheet.records(TEAM_299) if bool(line[4:5].strip()) == is_rules]
    if is_rules:
        lines += [line for _, line in sheet.records("192", "352", "362")]
        lines += [line[:13] for _, line in sheet.records("320")]
    return checksum(lines)


def _round_seal(fixtures: Fixtures, number: int, teams: Iterable[TeamId]) -> str:
    """Return a checksum of all that the records say about these teams in a round."""
    boards, facts = fixtures.boards[number], [str(fixtures.rules.boards)]
    for team in teams:
        match, byes = fixtures.matches[number].get(team), boards.byes.get(team, {})
        facts += map(str, (*(match_row(match) if match else ()), fixtures.byes[number].get(team)))
        for player in fixtures.rosters[team]:
            if told := boards.games.get(player, ())[:3] or byes.get(player, "")[:1]:
                facts += map(str, (player, *told))
    return checksum(facts)


def _shown(values: Iterable[Any]) -> list[Any]:
    return [show_points(value) if isinstance(value, Fraction) else value for value in values]


def rules_comment(sheet: TrfSheet, rules: TeamRules) -> str:
    """Return the comment that holds the team rules exactly."""
    row = [rules.colours, rules.win, rules.draw, rules.loss, rules.primary, int(rules.secondary)]
    row += [
        rules.preferences,
        *(value for kind, worth in rules.unplayed for value in (kind, *worth)),
    ]
    return comment("team_rules", [_seal(sheet, "team_rules"), *_shown(row)])


def adjustment_comments(sheet: TrfSheet, changes: Iterable[TeamAdjustment]) -> Iterator[str]:
    """Return the comments that hold the teams' adjustments exactly."""
    seal = _seal(sheet, "team_adjustments")
    rows = [TEAM_ADJUSTMENT.to_row(change) for change in changes] or [[]]
    return (comment("team_adjustments", [seal, *row]) for row in rows)


def team_comments(exact: Team, read: Team, coming: int, excused: bool) -> Iterator[str]:
    """Yield a comment with whatever a team's record would not give back, if there is anything."""
    row = keyed_row(TEAM, exact._replace(players=read.players), read)
    if exact.first_round != 1 or exact.last_round is not None:
        row += ["coming", coming, "excused", int(excused)]
    if row:
        yield comment("team", [read.id, read.name, *row])


def round_comments(fixtures: Fixtures, number: int, played: Round) -> Iterator[str]:
    """Yield a comment for each match and bye that the records would give otherwise."""
    fixtures.open(number)
    matches, byes, exact = fixtures.matches[number], fixtures.byes[number], dict(played.team_byes)
    playing = {team for match in played.matches for team in (match.white, match.black)}
    for match in played.matches:
        if matches.get(match.white) != match or match.white in byes or match.black in byes:
            seal = _round_seal(fixtures, number, (match.white, match.black))
            yield comment("team_match", [number, seal, *match_row(match)])
    for team in fixtures.rosters:
        if team not in playing and (team in matches or byes.get(team) != exact.get(team)):
            seal = _round_seal(fixtures, number, [team])
            yield comment("team_bye", [number, seal, team, exact.get(team)])


class Comments:
    """Reads our comments on teams. One that cannot be honoured gives a note."""

    def __init__(self, sheet: TrfSheet) -> None:
        self._sheet = sheet
        self._rows: dict[str, list[tuple[int, Row]]] = {}
        self.says_individual = False
        for at, line in sheet.records(OURS_ON_TEAMS):
            if line == INDIVIDUAL:
                self.says_individual = True
                continue
            with unless_stale(sheet, at):
                subject, row = parse(line)
                if subject not in _SUBJECTS:
                    raise UnknownKeyError(subject)
                self._rows.setdefault(subject, []).append((at, row))

    def _sealed(self, subject: str, read: Callable[[list[Row]], _Value]) -> _Value | None:
        """Return what the comments on a subject give, if there are any and their seal holds."""
        if found := self._rows.get(subject):
            with unless_stale(self._sheet, found[0][0]):
                return read(unsealed([row for _, row in found], _seal(self._sheet, subject)))
        return None

    def rules(self) -> TeamRules | None:
        """Return the exact team rules, or None if no comment holds them."""
        return self._sealed("team_rules", _rules)

    def adjustments(self) -> tuple[TeamAdjustment, ...] | None:
        """Return the exact adjustments, or None if no comment holds them."""
        return self._sealed("team_adjustments", _adjustments)

    def teams(
        self, listed: list[Team], fixtures: Fixtures | None
    ) -> tuple[list[Team], dict[TeamId, TeamId]]:
        """Return the exact teams, still under their numbers, and their ids. Amends `fixtures`."""
        teams, ids = {team.id: team for team in listed}, dict[TeamId, TeamId]()
        for at, row in self._rows.get("team", ()):
            with unless_stale(self._sheet, at):
                exact, in_full = self._team(teams[row[0]], row[1], row[2:], fixtures)
                ids[row[0]], teams[row[0]] = exact.id, exact._replace(id=row[0])
                if not in_full:
                    self._sheet.note(STALE, at)
        ids = ids and {number: ids.get(number, number) for number in teams}
        if len(set(ids.values())) < len(ids):
            self._sheet.note(
                Message(
                    "trf-shared-team-id",
                    "Upfloat's comments give two teams one id, so numbers were used.",
                ),
                at,
            )
            ids = {}
        return list(teams.values()), ids

    def _team(
        self, read: Team, name: str, row: Row, fixtures: Fixtures | None
    ) -> tuple[Team, bool]:
        stated, coming, excused = read_keyed_row(TEAM, row)
        exact = read._replace(**stated)
        is_sound = isinstance(exact.nickname, str) and not any(player_problems([exact.as_player()]))
        if name != read.name or "players" in stated or not is_sound:
            raise ValueError("it is about another team")
        written = in_columns(exact, int(read.id), bool(self._sheet.records("310")))
        fields = stated.keys() & {"nickname", "strength"}
        edited = [field for field in fields if getattr(written, field) != getattr(read, field)]
        if fixtures and stated.keys() & {"first_round", "last_round"}:
            was_put_back = any(
                read.id in matches and not exact.as_player().takes_part_in(number)
                for number, matches in fixtures.matches.items()
                if number >= coming
            )
            bye = fixtures.byes.get(coming, {}).get(read.id)
            if was_put_back or (excused and bye is not ByeKind.ZERO_POINT):
                edited += ["first_round", "last_round"]
            elif excused:
                del fixtures.byes[coming][read.id]
        return exact._replace(**{field: getattr(read, field) for field in edited}), not edited

    def amend(self, fixtures: Fixtures) -> None:
        """Put the exact matches and byes in the place of those that the records gave."""
        changes = []
        for subject in "team_match", "team_bye":
            for at, row in self._rows.get(subject, ()):
                with unless_stale(self._sheet, at):
                    changes.append(_change(fixtures, subject == "team_match", *row))
        for number, teams, entry in changes:
            matches, byes = fixtures.matches[number], fixtures.byes[number]
            for team in teams:
                byes.pop(team, None)
                for side in matches.get(team, ())[:2]:
                    del matches[side]
            if isinstance(entry, Match):
                matches |= dict.fromkeys(teams, entry)
            elif entry:
                byes[teams[0]] = entry


def _rules(rows: list[Row]) -> TeamRules:
    [[colours, win, draw, loss, primary, secondary, kind, *rest]] = rows
    unplayed = {rest[n]: rest[n + 1 : n + 3] for n in range(0, len(rest), 3)}
    options = {"primary": primary, "secondary": secondary, "preferences": kind}
    points = {"win": win, "draw": draw, "loss": loss, "unplayed": unplayed}
    return TeamRules(len(colours), colours=colours, **points, **options)


def _adjustments(rows: list[Row]) -> tuple[TeamAdjustment, ...]:
    return tuple(TEAM_ADJUSTMENT.from_row(row) for row in rows if row)


def _change(
    fixtures: Fixtures, is_match: bool, number: int, seal: str, *row: Any
) -> tuple[int, Row, Match | ByeKind | None]:
    if not is_whole(number, 1, MOST_ROUNDS):
        raise ValueError("there is no such round")
    fixtures.open(number)
    teams = row[:2] if is_match else row[:1]
    if seal != _round_seal(fixtures, number, teams) or len(set(teams)) < len(teams):
        raise ValueError("the records have changed")
    if not is_match:
        return number, teams, None if row[1] is None else ByeKind(row[1])
    return number, teams, read_match(row)
