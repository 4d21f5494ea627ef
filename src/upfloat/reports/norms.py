"""Title norms: who has one, who still can, and one player's conditions in full."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from upfloat.model import PlayerId, Tournament, remedies
from upfloat.model.player import name_of
from upfloat.model.points import show_points
from upfloat.ranking.games import SCORES, open_games
from upfloat.ranking.norms import Norm, Norms
from upfloat.ranking.norms.rules import OF_THE_FIELD, TITLED, TITLES, NormCondition, NormGame
from upfloat.ranking.norms.search import NormNeed
from upfloat.reports.parts import OPPONENT_COLUMNS, PLAYER_COLUMNS, note_lines, player_cells, titled
from upfloat.reports.table import Cell, Column, Report, Table, as_data, as_json

CAVEATS = (
    "The rules are B.01 of 2024, in part as a published summary gives them; the manual lists our "
    "readings. Check a norm against the Handbook before certifying it.",
    "Not checked: registration, and the titles of the arbiters.",
)
_WORDS = {
    "games": "games",
    "score": "score (35%)",
    "average": "opponents' average",
    "performance": "performance",
    "titled": "titled opponents",
    "key_titles": "opponents with {}",
    "players": "players in the event",
    "federations": "other federations",
    "own_federation": "from own federation",
    "one_federation": "from one federation",
}
_KEY_TITLES = {title.name: "/".join(title.key_titles) for title in TITLES}
_RESULTS = dict(zip(SCORES, ("any result", "a draw", "a win"), strict=True))

_SUMMARY = (
    *PLAYER_COLUMNS,
    Column("federation", "Fed"),
    Column("norm", "Norm"),
    Column("games", "Games"),
    Column("score", "Score"),
    Column("average", "Average"),
    Column("performance", "Perf."),
    Column("status", "Status"),
    Column("detail", "Detail"),
)
_CONDITIONS = (
    Column("norm", ""),
    Column("article", "B.01"),
    Column("condition", "Condition"),
    Column("has", "Has", to_the_right=True),
    Column("needs", "Needs"),
    Column("met", "Met"),
)
_GAMES = (
    *OPPONENT_COLUMNS,
    Column("federation", "Fed"),
    Column("rating", "Rating"),
    Column("score", "Score"),
    Column("remark", "Remark"),
)


def of_note(norms: Norms) -> list[Norm]:
    """Norms made, then those in reach, then those with the performance but not all the rest."""
    noted = [
        norm
        for norm in norms.checks
        if norm.achieved or norm.needs or {"games", "performance"}.isdisjoint(_failed(norm))
    ]
    return sorted(noted, key=lambda norm: (not norm.achieved, not norm.needs))


def norms_report(tournament: Tournament, norms: Norms, *, bare: bool = False) -> Report:
    """With `bare`, for programs, each norm has exactly one row."""
    noted = of_note(norms)
    rows: list[list[Cell]] = []
    for norm in noted:
        summary, details = _summary(tournament, norm), _details(tournament, norm)
        rows.append([*summary, "; or ".join(details) if bare else details[0]])
        if not bare:
            rows += [[*[None] * len(summary), f"or {detail}"] for detail in details[1:]]
    total = f"Norms made: {sum(norm.achieved for norm in noted)}."
    if in_reach := sum(bool(norm.needs) for norm in noted):
        total += f" In reach, if the last game is played over the board: {in_reach}."
    footer = [total, remedies.NORM_OF_PLAYER, *norms.notes, *CAVEATS]
    return Report(_heading(tournament), [Table(_SUMMARY, rows)], note_lines(footer))


def player_norms_report(tournament: Tournament, norms: Norms, player: PlayerId) -> Report:
    own = [norm for norm in norms.checks if norm.player == player]
    tables = [
        Table(
            _CONDITIONS,
            [_condition(norm, condition) for condition in norm.conditions],
            f"{norm.title} norm: {_status(norm)}",
        )
        for norm in own
    ]
    verdicts = [
        f"{norm.title} norm {_status(norm)}: {'; or '.join(_details(tournament, norm))}."
        for norm in own
    ]
    if norms.is_possible and not own:
        verdicts = ["There is nothing to check: the player is a GM already, or has played no game."]
    games = {game.round: game for norm in own for game in norm.games}
    rows = [_game(tournament, games[number], own) for number in sorted(games)]
    found = tournament.player(player)
    who = ", ".join(
        filter(None, (tournament.label(player), "/".join(found.titles), found.federation))
    )
    return Report(
        [*_heading(tournament), who],
        [Table(_GAMES, rows), *tables],
        [*note_lines(verdicts), "", *note_lines([*norms.notes, *CAVEATS])],
    )


def norms_data(tournament: Tournament, norms: Norms, shown: Sequence[Norm]) -> dict[str, Any]:
    return {
        "norms": [
            as_data(_SUMMARY[:-1], _summary(tournament, norm))
            | {
                "id": norm.player,
                "counts_as": norm.counts_as,
                "rounds": [game.round for game in norm.games],
                "dropped": norm.dropped,
                "conditions": [as_json(it._asdict()) | {"met": it.met} for it in norm.conditions],
                "needs": [as_json(need._asdict()) for need in norm.needs],
                "remark": norm.remark or None,
            }
            for norm in shown
        ],
        "notes": [*tournament.notes, *norms.notes, *CAVEATS],
    }


def _heading(tournament: Tournament) -> list[str]:
    of_total = f" of {tournament.total_rounds}" if tournament.total_rounds else ""
    when = "during" if open_games(tournament) else "after"
    title = f"Title norms {when} round {tournament.rounds_paired}{of_total}"
    return titled(tournament, title)


def _failed(norm: Norm) -> list[str]:
    return [condition.name for condition in norm.conditions if not condition.met]


def _status(norm: Norm) -> str:
    return "made" if norm.achieved else "in reach" if norm.needs else "not made"


def _summary(tournament: Tournament, norm: Norm) -> list[Cell]:
    return [
        *player_cells(tournament, norm.player),
        tournament.player(norm.player).federation or None,
        norm.title,
        *map(norm.value, ("games", "score", "average", "performance")),
        _status(norm),
    ]


def _details(tournament: Tournament, norm: Norm) -> list[str]:
    """One line, or one for each way in which the last round makes the norm."""
    if norm.needs:
        return [_need(tournament, need) for need in norm.needs]
    if norm.achieved:
        rounds = f"round{'s' * (len(norm.dropped) > 1)} {', '.join(map(str, norm.dropped))}"
        without = f"without {rounds}" if norm.dropped else ""
        return [
            "; ".join(filter(None, (f"counts as {norm.counts_as} games", without, norm.remark)))
        ]
    failures = [
        f"{_name(norm, condition)} {_shown(condition.value)} ({_limit(condition)})"
        for condition in norm.conditions
        if not condition.met
    ]
    return [", ".join(failures) or "games are still to be played"]


def _need(tournament: Tournament, need: NormNeed) -> str:
    result = _RESULTS[need.score]
    if need.opponent is not None:
        return f"{result} against {tournament.label(need.opponent)}"
    holder = "a titled player" if need.titles == TITLED else f"a {'/'.join(need.titles)}"
    rated = f" rated {need.least_rating}+" if need.least_rating else ""
    origin = f" not from {'/'.join(need.not_from)}" if need.not_from else ""
    return f"{result} against {holder if need.titles else 'anyone'}{rated}{origin}"


def _name(norm: Norm, condition: NormCondition) -> str:
    name = condition.name.removeprefix(OF_THE_FIELD)
    words = _WORDS[name].format(_KEY_TITLES[norm.title])
    return words if name == condition.name else f"{words} in the whole round robin"


def _shown(value: int | Fraction) -> str:
    return show_points(Fraction(value))


def _limit(condition: NormCondition) -> str:
    return f"at {'most' if condition.at_most else 'least'} {_shown(condition.limit)}"


def _condition(norm: Norm, condition: NormCondition) -> list[Cell]:
    met = "waived" if condition.waived else "yes" if condition.met else "NO"
    name = _name(norm, condition)
    return [norm.title, condition.article, name, _shown(condition.value), _limit(condition), met]


def _game(tournament: Tournament, game: NormGame, norms: Sequence[Norm]) -> list[Cell]:
    opponent = tournament.player(game.opponent).as_rated(game.round)
    rating = opponent.rating or None
    raised = [
        f"{same.rating} for {norm.title}"
        for norm in norms
        for same in norm.games
        if same.round == game.round and same.rating != rating
    ]
    return [
        game.round,
        *(tournament.number(opponent.id), "/".join(opponent.titles) or None, name_of(opponent)),
        *(game.federation or None, rating, game.score),
        f"counts as {', '.join(raised)}" if raised else None,
    ]
