"""The points column: checked against the results, and used where it alone tells something."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from upfloat.errors import InputError
from upfloat.formats.trf.columns import points_text
from upfloat.formats.trf.conditions import named_stages, schedule_of
from upfloat.formats.trf.players import PlayerRecord
from upfloat.formats.trf.rounds import Crosstable
from upfloat.formats.trf.scoring import read_adjustments, stated_values
from upfloat.formats.trf.sheet import TrfSheet
from upfloat.messages import Message, Remedy, template
from upfloat.model import ByeKind, PlayerId, Result, Scoring, Tournament
from upfloat.model.matches import games_a_match
from upfloat.model.notes import ByeGuess
from upfloat.model.points import PARTS, in_parts, to_points

_COMMON_SYSTEMS = ((1, "0.5", 0), (3, 1, 0), (2, 1, 0), (3, 2, 1))
_TENTH = PARTS // 10

_POINTS_IGNORED = Message(
    "trf-points-ignored", "Points that differ from the results in a team event were ignored."
)
_BYE_FROM_POINTS = ByeGuess(
    "trf-bye-from-points",
    template("The points for a bye without a result were worked out from the players' totals."),
)

Gaps = dict[PlayerRecord, int]
"""The parts by which each unexplained total exceeds what the results give."""
_Choices = list[dict[PlayerId, int]]
"""Points by player, in parts, of which a writer may have added any one to the totals."""


def reconcile(
    sheet: TrfSheet,
    event: Tournament,
    entries: list[PlayerRecord],
    table: Crosstable,
    scoring_is_exact: bool,
) -> Tournament:
    """Return the event under the plainest reading that explains every total."""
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
            sheet.note(_POINTS_IGNORED, entry.at)
        return event
    # Other scoring goes first: it has to explain every total, where a bye explains just one.
    for scoring in () if scoring_is_exact else _other_scorings(sheet, event):
        other = event.replace(scoring=scoring, stated_ranks=event.stated_ranks)
        if not _unexplained(other, entries):
            note = Message(
                "trf-scoring-from-points",
                "The points show a win worth {win}, a draw {draw}, a loss {loss} and the "
                "pairing-allocated bye {bye}, so that scoring was used.",
                win=scoring.win,
                draw=scoring.draw,
                loss=scoring.loss,
                bye=scoring.pairing_allocated_bye,
            )
            for entry in gaps:
                sheet.note(note, entry.at)
            return other
    scores = event.scores()
    for entry, gap in gaps.items():
        if _value_byes(table, entry.number, gap, event.scoring):
            sheet.note(_BYE_FROM_POINTS, entry.at)
        else:
            sheet.refuse(entry.at, _wrong_total(sheet, event, entry, scores[entry.number]))
    sheet.stop_at_problems()
    return event.replace(rounds=table.rounds(), stated_ranks=event.stated_ranks)


def _unexplained(event: Tournament, entries: list[PlayerRecord]) -> Gaps:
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
    """Return a total in parts, or None if blank. Any other text gets a value that fits nothing."""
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
    """Return whether a stated total is right, allowing for rounding to fit four columns."""
    if gap == 0 or (total % _TENTH and abs(gap) < _TENTH):
        return True
    return points_text(Fraction(total, PARTS)) == text


def _optional_points(event: Tournament, players: list[int]) -> dict[PlayerId, set[int]]:
    """Return for each player the sums of the points that a writer may or may not have counted."""
    extras: dict[PlayerId, set[int]] = {player: {0} for player in players}
    for choices in (*_points_ahead(event), *_unfinished_points(event, players)):
        for player, sums in extras.items():
            sums |= {old + choice[player] for choice in choices if player in choice for old in sums}
    return extras


def _summed(items: Iterable[tuple[PlayerId, Fraction]]) -> dict[PlayerId, int]:
    """Return each player's sum, in parts."""
    sums: dict[PlayerId, int] = {}
    for player, value in items:
        sums[player] = sums.get(player, 0) + in_parts(value)
    return sums


def _points_ahead(event: Tournament) -> Iterator[_Choices]:
    """Yield the ways to count coming byes, then virtual points, then adjustments."""
    paired, worth = event.rounds_paired, event.scoring.of_bye
    yield [
        _summed((bye.player, worth(bye.kind)) for coming in rounds for bye in coming.byes)
        for rounds in (event.rounds[paired : paired + 1], event.rounds[paired:])
    ]
    virtual = schedule_of(event.virtual_points or named_stages(event))
    yield [
        {player: by_round.get(number, 0) for player, by_round in virtual.items()}
        for number in (paired, paired + 1)
    ]
    changes = event.adjustments
    yield [
        _summed((change.player, -change.points) for change in changes if change.round <= paired),
        _summed((change.player, change.points) for change in changes if change.round > paired),
    ]


def _unfinished_points(event: Tournament, players: list[int]) -> Iterator[_Choices]:
    """Yield the ways to leave out adjourned games, and a round that is still being played."""
    paired, worth = event.rounds_paired, event.scoring.adjourned
    games = (game for played in event.rounds for game in played.games)
    adjourned = (game for game in games if game.result is Result.ADJOURNED)
    yield [_summed((player, -worth) for game in adjourned for player in (game.white, game.black))]
    if paired and any(game.result is Result.PENDING for game in event.round(paired).games):
        now, before = event.scores(), event.scores(paired - 1)
        yield [_summed((player, before[player] - now[player]) for player in players)]


def _other_scorings(sheet: TrfSheet, event: Tournament) -> Iterator[Scoring]:
    """Yield the common point systems that contradict nothing which the file states."""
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


def _wrong_total(
    sheet: TrfSheet, event: Tournament, entry: PlayerRecord, score: Fraction
) -> Message:
    """Return the problem of a total that the results do not explain."""
    coming = event.rounds_paired + 1
    byes = (bye for bye in event.round(coming).byes if bye.player == entry.number)
    worth = sum(event.scoring.of_bye(bye.kind) for bye in byes)
    text = (
        template(
            "{player} has {stated} points, but the results give {score}, or {with_bye} with the "
            "bye in round {round}."
        )
        if worth
        else template("{player} has {stated} points, but the results give {score}.")
    )
    remedy = Remedy(
        "Correct the results or the points (columns 81-84), leave the points blank, or state the "
        "scoring in a 162 record."
    )
    return Message(
        "trf-wrong-total",
        text,
        player=sheet.named(entry.number),
        stated=entry.points.strip(),
        score=score,
        with_bye=score + worth,
        round=coming,
        remedy=remedy,
    )
