"""Who the teams are: records 310 and 013."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from upfloat.formats.trf.columns import one_line
from upfloat.formats.trf.sheet import NOT_A_TEAM_NUMBER, BadRecord, TrfSheet, whole
from upfloat.messages import Message, Remedy, template
from upfloat.model import Team
from upfloat.model.limits import LONGEST_TEXT

NAME_WIDTH, _NICKNAME_WIDTH, MOST_TEAMS = 32, 5, 999
TOTAL = r"[- 0-9.,]{6}"
_310 = (
    rf"310 ([ 0-9]{{3}}) (.{{32}}) (.{{5}}) ( {{6}}|[ 0-9]{{5}}[0-9]) ({TOTAL}) ({TOTAL}) "
    r"(   |[ 0-9]{2}[0-9])(\s[\s0-9]*)"
)
_EXAMPLES = {
    "310": f"310   1 {'Lions':32} LIO     2100    2.0    2.5   1    11   12",
    "013": f"013 {'Lions':32}  11   12",
}

Totals = tuple[Fraction | None, Fraction | None]
"""Match points and game points, where they are given."""


class TeamRecord(NamedTuple):
    """One record 310 or 013: its team and line, with the totals and rank that it states."""

    number: int
    at: int
    team: Team
    totals: Totals = (None, None)
    rank: int = 0


def read_teams(sheet: TrfSheet) -> list[TeamRecord]:
    """Return the teams by their numbers, which are their ids. Rosters are not yet checked."""
    listed: dict[int, TeamRecord] = {}
    records = [*sheet.filled("310")] or [*sheet.filled("013")]
    for place, (at, line) in enumerate(records, 1):
        with sheet.reading((at, line), _EXAMPLES[line[:3]]):
            if line.startswith("310"):
                entry = _read_310(at, line)
            else:
                entry = TeamRecord(place, at, Team(place, *_read_013(line)))
            if (first := listed.setdefault(entry.number, entry)) is not entry:
                raise BadRecord(
                    Message(
                        "trf-repeated-team-number",
                        "The team on line {line} has the number {number} too.",
                        line=first.at,
                        number=entry.number,
                    )
                )
    entries = [
        entry if number == place else entry._replace(team=entry.team._replace(number=number))
        for place, (number, entry) in enumerate(sorted(listed.items()), 1)
    ]
    sheet.teams = {entry.number: entry.team.name for entry in entries}
    return entries


def _read_310(at: int, line: str) -> TeamRecord:
    fields: Sequence[str]
    if found := re.fullmatch(_310, line.ljust(72)):
        fields = found.groups()
    elif found := re.fullmatch(_310, line.encode().decode("latin-1").ljust(72)):  # padded by bytes
        fields = [field.encode("latin-1").decode(errors="replace") for field in found.groups()]
    if not found or re.search(r"(\s\s|\t)\d+\s+\d", fields[1]):
        raise BadRecord(
            Message(
                "trf-310-columns",
                "The number belongs in columns 5-7, the name in 9-40 and the players from column "
                "74.",
            )
        )
    start, name, nickname, strength, match, game, rank = (field.strip() for field in fields[:7])
    if not (number := whole(start, NOT_A_TEAM_NUMBER)):
        raise BadRecord(Message("trf-team-zero", "Teams are numbered from 1."))
    rating = whole(strength or "0", template("{word!r} is not a strength.")) or None
    team = Team(number, name, _members(fields[7]), nickname, rating)
    return TeamRecord(
        number,
        at,
        team,
        totals_of(match, game),
        whole(rank or "0", template("{word!r} is not a rank.")),
    )


def totals_of(match: str, game: str) -> Totals:
    """Return stated match points and game points, which may exceed the limit for one value."""
    try:
        first, second = (
            Fraction(text.replace(",", ".")) if text.strip(" -") else None for text in (match, game)
        )
    except ValueError:
        raise BadRecord(
            Message(
                "trf-bad-team-totals",
                "{first!r} and {second!r} are not both points.",
                first=match.strip(),
                second=game.strip(),
            )
        ) from None
    return first, second


def _read_013(line: str) -> tuple[str, tuple[int, ...]]:
    name, rest = line[4:36], line[36:]
    if not re.fullmatch(r"([ 0-9]{3}[0-9]( |$))+", rest) or re.search(r"\s\s\d+ $", name):
        # Out of its columns: the players are the numbers after a wide gap.
        text = line[4:].strip()
        ending = len(text.rstrip(" \t0123456789,;"))
        gap = re.search(r"\s\s|\t", text[ending:])
        cut = ending + gap.start() if gap else len(text)
        name, rest = text[:cut], text[cut:]
        if re.search(r"\d[\s,;]+\d+$|\s\s\d+\s", name):
            raise BadRecord(
                Message(
                    "trf-013-columns",
                    "The name belongs in columns 5-36 and the players from column 37.",
                )
            )
    return name.strip()[:LONGEST_TEXT], _members(rest.replace(",", " ").replace(";", " "))


def _members(text: str) -> tuple[int, ...]:
    return tuple([number for word in text.split() if (number := whole(word))])


def with_sound_rosters(sheet: TrfSheet, entries: list[TeamRecord]) -> list[TeamRecord]:
    """Return the teams without unknown or repeated players.

    In a team event these are problems. An individual event does not depend on its teams, so there
    they are only noted.
    """
    home: dict[int, int] = {}
    sound = []
    for entry in entries:
        roster = []
        for player in map(int, entry.team.players):
            if player in sheet.names and player not in home:
                home[player] = entry.number
                roster.append(player)
                continue
            fault = _roster_fault(sheet, entry.number, player, home.get(player))
            if sheet.is_team_event:
                sheet.refuse(entry.at, fault.with_remedy(Remedy("Remove or correct the number.")))
            else:
                sheet.note(
                    Message("trf-member-left-out", "An entry was left out. {reason}", reason=fault),
                    entry.at,
                )
        sound.append(entry._replace(team=entry.team._replace(players=tuple(roster))))
    return sound


def _roster_fault(sheet: TrfSheet, number: int, player: int, home: int | None) -> Message:
    """Return why a team cannot have this player. `home` is the team that already has them."""
    team = sheet.named_team(number)
    if home is None:
        return Message(
            "trf-unknown-member",
            "{team} has player {number}, who is not in the file.",
            team=team,
            number=player,
        )
    if home == number:
        return Message(
            "trf-member-twice", "{team} has {player} twice.", team=team, player=sheet.named(player)
        )
    return Message(
        "trf-member-of-two-teams",
        "{team} has {player}, who is in {other}.",
        team=team,
        player=sheet.named(player),
        other=sheet.named_team(home),
    )


def in_columns(team: Team, number: int, as_310: bool) -> Team:
    """Return the team as its record gives it back, apart from its `number`."""
    name = one_line(" ".join(team.name.split()), NAME_WIDTH) or f"Team {number}"
    if as_310:
        nickname = one_line(team.nickname, _NICKNAME_WIDTH)
        return Team(number, name, team.players, nickname, team.strength or None)
    if re.search(r"\d[\s,;]+\d+$", name):  # they would pass for players
        name = name[: NAME_WIDTH - 1] + "."
    return Team(number, name, team.players)
