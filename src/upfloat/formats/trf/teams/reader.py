"""The teams' part in reading a TRF."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from upfloat.formats.trf import header
from upfloat.formats.trf.players import PlayerRecord
from upfloat.formats.trf.ranks import with_withdrawals_counted
from upfloat.formats.trf.rounds import Crosstable
from upfloat.formats.trf.sheet import TrfSheet, words_of
from upfloat.formats.trf.teams import audit
from upfloat.formats.trf.teams.boards import form_matches, opposite, seats_of, usual_colours
from upfloat.formats.trf.teams.comments import Comments
from upfloat.formats.trf.teams.matches import Fixtures
from upfloat.formats.trf.teams.results import Stated
from upfloat.formats.trf.teams.rosters import read_teams, with_sound_rosters
from upfloat.formats.trf.teams.rules import read_adjustments, read_colours, read_rules
from upfloat.messages import Message, Remedy
from upfloat.model import ByeKind, Round, Scoring, TeamId, TeamRules, Tournament
from upfloat.model.limits import MOST_BOARDS
from upfloat.model.team.checks import doubts

_ONLY_OF_MATCHES = ("300", "320", "330", "352", "362", "802")


class TeamReader:
    """Settles what kind of event it is, on which the meaning of other records depends."""

    def __init__(self, sheet: TrfSheet, entries: list[PlayerRecord]) -> None:
        self.ids: dict[TeamId, TeamId] = {}
        self._sheet, self._comments = sheet, Comments(sheet)
        self._listed = read_teams(sheet)
        self._at = min(at for at, _ in sheet.records("310") or sheet.records("013", "192"))
        self.table = Crosstable(sheet, entries, of_teams=True)
        if self._is_team_event():
            sheet.settle_as_team_event()
        else:
            self.table = Crosstable(sheet, entries)
        self._listed = with_sound_rosters(sheet, self._listed)
        sheet.stop_at_problems()  # or each record that names a team left out would be blamed too
        header.check_count(sheet, "082", len(self._listed))
        colours = read_colours(sheet)
        is_turned = colours.startswith("B")
        if is_turned:
            at = sheet.records("352")[0][0]
            sheet.note(
                Message(
                    "trf-teams-turned",
                    "The team that has White on board 1 was taken as the White team.",
                ),
                at,
            )
        self._colours = opposite(colours) if is_turned else colours
        if sheet.is_team_event:
            self._stated = Stated(sheet, is_turned)

    def _is_team_event(self) -> bool:
        sheet = self._sheet
        code, kind = sheet.text("192").upper(), sheet.text("092").lower()
        if "TEAM" in code or any(sheet.filled(*_ONLY_OF_MATCHES)):
            return True
        has_310, says_team = bool(sheet.text("310")), "team" in kind
        if self._comments.says_individual or "individual" in kind or (code and not has_310):
            return False
        if any(self.table.games):
            seats = seats_of(entry.team for entry in self._listed)
            found = form_matches(self.table.rounds(), seats, 1 if says_team or has_310 else 2)
        else:
            found = says_team or (has_310 and not code)
        if not found and not code:
            sheet.note(
                Message(
                    "trf-no-matches",
                    "Each team was kept, but no games form matches, so the players are paired as "
                    "individuals.",
                    remedy=Remedy("For a team event, add the record 192 FIDE_TEAM."),
                ),
                self._at,
            )
        elif found and not header.type_code(sheet):
            sheet.note(
                Message(
                    "trf-read-as-teams",
                    "This was read as a team event. It has no record 192 that names its system.",
                ),
                self._at,
            )
        return found

    def fields(
        self, rounds: Sequence[Round], scoring: Scoring, system: header.System
    ) -> dict[str, Any]:
        """Return the arguments of `Tournament` that teams add or change."""
        sheet, comments = self._sheet, self._comments
        teams = [entry.team for entry in self._listed]
        if not sheet.is_team_event:
            teams, self.ids = comments.teams(teams, None)
            return {"teams": teams}
        if not teams and sheet.names:
            sheet.note(
                Message(
                    "trf-no-teams",
                    "This is a team event, but it has no teams.",
                    remedy=Remedy("Add a record 310 for each team."),
                ),
                self._at,
            )
        code = header.type_code(sheet)
        rules = comments.rules() or read_rules(
            sheet, code, self._colours or self._inferred_colours(rounds, scoring), scoring
        )
        fixtures = Fixtures(sheet, self._stated, teams, rules, scoring, rounds)
        teams, self.ids = comments.teams(teams, fixtures)
        comments.amend(fixtures)
        self._read_xx(fixtures)
        adjustments = comments.adjustments()
        return {
            "system": system,
            "teams": teams,
            "team_rules": rules,
            "team_adjustments": read_adjustments(sheet) if adjustments is None else adjustments,
            "rounds": list(fixtures.rounds()),
            "stated_ranks": {entry.number: entry.rank for entry in self._listed if entry.rank},
        }

    def _inferred_colours(self, rounds: Sequence[Round], scoring: Scoring) -> str:
        stated, teams = self._stated, [entry.team for entry in self._listed]
        sizes = [len(lineup) for by_team in stated.lineups.values() for lineup in by_team.values()]
        sizes += [
            ceil(
                (cell.points + (by_team[cell.opponent].points or 0)) / (scoring.win + scoring.loss)
            )
            for by_team in stated.cells.values()
            for cell in by_team.values()
            if cell.points
            and cell.opponent
            and cell.opponent in by_team
            and scoring.win > -scoring.loss
        ]
        if not any(played.games for played in rounds) and not sizes:
            usual = TeamRules().boards
            sizes = [min(usual, max((len(team.players) for team in teams), default=0) or usual)]
        colours = usual_colours(rounds, seats_of(teams), max([1, *sizes]))[:MOST_BOARDS]
        self._sheet.note(
            Message(
                "trf-boards-inferred",
                "With no record 352, a match was taken to have the {boards} boards {colours}.",
                boards=len(colours),
                colours=colours,
            ),
            self._at,
        )
        return colours

    def _read_xx(self, fixtures: Fixtures) -> None:
        sheet = self._sheet
        for at, _ in sheet.filled("XXA", "XXP", "XXZ"):
            sheet.note(
                Message(
                    "trf-xx-for-teams",
                    "The numbers in XXA, XXP and XXZ were read as those of teams.",
                ),
                at,
            )
        for record in sheet.filled("XXZ"):
            coming = 1 + max((n for n, matches in fixtures.matches.items() if matches), default=0)
            fixtures.open(coming)
            with sheet.reading(record, "XXZ 26 47"):
                for team in sheet.entrants(words_of(record[1])):
                    fixtures.byes[coming].setdefault(team, ByeKind.ZERO_POINT)

    def audited(self, event: Tournament) -> tuple[Tournament, list[str]]:
        """Return the finished event, and what its arbiter should be warned of."""
        sheet = self._sheet
        if not sheet.is_team_event:
            return event, []
        chart = audit.MatchChart(event)
        if (finished := audit.completed(sheet, chart, self._stated)) is not event:
            event, chart = finished, audit.MatchChart(finished)
        table = event.entrants
        if not sheet.records("310", "320", "802", "240") and any(
            table.unlisted(number) for number in range(1, table.rounds_paired + 1)
        ):
            sheet.note(
                Message(
                    "trf-team-without-match",
                    "A team with no match in a round scores nothing for it.",
                    remedy=Remedy("If it had the bye, say so in a record 320."),
                ),
                self._at,
            )
        if self._comments.adjustments() is not None:  # the totals follow the records, not these
            counted = with_withdrawals_counted(event)
            chart = chart if counted is event else audit.MatchChart(counted)
        warnings = audit.contradictions(sheet, chart, self._stated, self._listed)
        return event, [*warnings, *doubts(event)]
