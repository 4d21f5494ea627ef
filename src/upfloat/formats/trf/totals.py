"""The points column: checked against the results, and used where it alone tells something."""

from collections.abc import Iterator
from fractions import Fraction

from upfloat.errors import InputError
from upfloat.formats.trf.columns import points_text
from upfloat.formats.trf.conditions import named_stages, schedule_of
from upfloat.formats.trf.players import Entry
from upfloat.formats.trf.rounds import Crosstable
from upfloat.formats.trf.scoring import read_adjustments, stated_values
from upfloat.formats.trf.sheet import Sheet
from upfloat.model import ByeKind, PlayerId, Result, Scoring, Tournament
from upfloat.model.matches import games_a_match
from upfloat.model.notes import ByeGuess
from upfloat.model.points import PARTS, in_parts, show_points, to_points

_COMMON_SYSTEMS = ((1, "0.5", 0), (3, 1, 0), (2, 1, 0), (3, 2, 1))
_TENTH = PARTS // 10

Gaps = dict[Entry, int]
"""By how many parts each unexplained total exceeds what the results give."""


def reconcile(
    sheet: Sheet, event: Tournament, entries: list[Entry], table: Crosstable, scoring_is_exact: bool
) -> Tournament:
    """The event under the plainest reading that explains every total."""
    gaps = _unexplained(event, entries)
    if not gaps:
        return event
    # Records 299 may hold what a withdrawal does to a round robin, which is no adjustment of ours.
    if sheet.records("299"):
        as_written = event.replace(adjustments=read_adjustments(sheet))
        if not _unexplained(as_written, entries):
            return event
    if sheet.is_team_event:
        for entry in gaps:
            sheet.note("Points that differ from the results in a team event were ignored", entry.at)
        return event
    # Other scoring goes first: it has to explain every total, where a bye explains just one.
    for scoring in () if scoring_is_exact else _other_scorings(sheet, event):
        other = event.replace(scoring=scoring, stated_ranks=event.stated_ranks)
        if not _unexplained(other, entries):
            values = (scoring.win, scoring.draw, scoring.loss, scoring.pairing_allocated_bye)
            win, draw, loss, bye = map(show_points, values)
            for entry in gaps:
                sheet.note(
                    f"The points show a win worth {win}, a draw {draw}, a loss {loss} and the "
                    f"pairing-allocated bye {bye}, so that scoring was used",
                    entry.at,
                )
            return other
    scores = event.scores()
    for entry, gap in gaps.items():
        if _value_byes(table, entry.number, gap, event.scoring):
            guess = ByeGuess("The worth of a bye without a result was taken from the points")
            sheet.note(guess, entry.at)
        else:
            sheet.refuse(
                entry.at,
                f"{sheet.label(entry.number)} has {entry.points.strip()} points, but the results "
                f"give {show_points(scores[entry.number])}{_with_bye(event, entry, scores)}. "
                "Correct the results or the points (columns 81-84), leave the points blank, "
                "or state the scoring in a 162 record.",
            )
    sheet.stop_at_problems()
    return event.replace(rounds=table.rounds(), stated_ranks=event.stated_ranks)


def _unexplained(event: Tournament, entries: list[Entry]) -> Gaps:
    scores = event.scores()
    stated = {text: _parts(text) for text in {entry.points for entry in entries}}
    gaps = {}
    for entry in entries:
        total = stated[entry.points]
        if total is not None and (gap := total - in_parts(scores[entry.number])):
            gaps[entry] = gap
    if not gaps:
        return gaps
    extras = _optional_points(event, [entry.number for entry in gaps])
    return {
        entry: gap
        for entry, gap in gaps.items()
        if not any(
            _agrees(entry.points, gap - extra, in_parts(scores[entry.number]) + extra)
            for extra in extras[entry.number]
        )
    }


def _parts(text: str) -> int | None:
    """None for a total left blank. One that is no number gets a value that nothing explains."""
    if not text.strip(" -"):
        return None
    tenths = text.replace(".", "", 1).strip()
    if text[2] == "." and text[3] != " " and tenths.isdecimal():  # the usual form, read quickly
        return int(tenths) * _TENTH
    try:
        return in_parts(to_points(text.replace(" ½", "½").strip(), ""))
    except InputError:
        return -(PARTS**3)


def _agrees(text: str, gap: int, total: int) -> bool:
    """Four columns cannot hold every total, so one that needs more may have been rounded."""
    if gap == 0 or (total % _TENTH and abs(gap) < _TENTH):
        return True
    return points_text(Fraction(total, PARTS)) == text


def _optional_points(event: Tournament, players: list[int]) -> dict[PlayerId, set[int]]:
    """For each player, the sums of the points that a writer may or may not have counted."""
    paired, scoring = event.rounds_paired, event.scoring
    extras: dict[PlayerId, set[int]] = {player: {0} for player in players}

    def allow(*choices: dict[PlayerId, int]) -> None:
        for player, sums in extras.items():
            sums |= {old + choice[player] for choice in choices if player in choice for old in sums}

    def added(items: Iterator[tuple[PlayerId, Fraction]]) -> dict[PlayerId, int]:
        sums: dict[PlayerId, int] = {}
        for player, value in items:
            sums[player] = sums.get(player, 0) + in_parts(value)
        return sums

    def byes(last: int) -> dict[PlayerId, int]:
        coming = event.rounds[paired:last]
        return added((bye.player, scoring.of_bye(bye.kind)) for r in coming for bye in r.byes)

    allow(byes(paired + 1), byes(len(event.rounds)))
    virtual = schedule_of(event.virtual_points or named_stages(event))
    allow(*({p: rounds.get(n, 0) for p, rounds in virtual.items()} for n in (paired, paired + 1)))
    allow(
        added((a.player, -a.points) for a in event.adjustments if a.round <= paired),
        added((a.player, a.points) for a in event.adjustments if a.round > paired),
    )
    games = [game for held in event.rounds for game in held.games]
    adjourned = (game for game in games if game.result is Result.ADJOURNED)
    allow(added((player, -scoring.adjourned) for game in adjourned for player in game[:2]))
    if paired and any(game.result is Result.PENDING for game in event.round(paired).games):
        now, before = event.scores(), event.scores(paired - 1)
        allow(added((player, before[player] - now[player]) for player in players))
    return extras


def _other_scorings(sheet: Sheet, event: Tournament) -> Iterator[Scoring]:
    """Common point systems that contradict nothing which the file states."""
    stated, scoring = stated_values(sheet), event.scoring
    systems = [scoring] if stated else [Scoring(*system) for system in _COMMON_SYSTEMS]
    if "pairing_allocated_bye" not in stated:
        for system in systems:
            byes = [system.win, system.draw]
            if games_a_match(event.system) > 1 and in_parts(system.win + system.draw) % 2 == 0:
                byes.append((system.win + system.draw) / 2)  # entered for each game of the match
            for bye in dict.fromkeys(byes):
                if (other := system.replace(pairing_allocated_bye=bye)) != scoring:
                    yield other


def _value_byes(table: Crosstable, player: int, gap: int, scoring: Scoring) -> bool:
    """Share the gap among a player's byes without a result: half points first, earliest first."""
    rounds = table.unvalued.get(player, [])
    half = in_parts(scoring.half_point_bye - scoring.zero_point_bye)
    full = in_parts(scoring.pairing_allocated_bye - scoring.zero_point_bye)
    for fulls in range(len(rounds) + 1):
        halves = (gap - fulls * full) // half if half else 0
        if 0 <= halves <= len(rounds) - fulls and fulls * full + halves * half == gap:
            kinds = [ByeKind.PAIRING_ALLOCATED] * fulls + [ByeKind.HALF_POINT] * halves
            for number, kind in zip(rounds, kinds, strict=False):
                table.byes_of(number)[player] = kind
            return True
    return False


def _with_bye(event: Tournament, entry: Entry, scores: dict[PlayerId, Fraction]) -> str:
    coming = event.rounds_paired + 1
    for bye in event.round(coming).byes:
        if bye.player == entry.number and (worth := event.scoring.of_bye(bye.kind)):
            return (
                f", or {show_points(scores[entry.number] + worth)} with the bye in round {coming}"
            )
    return ""
