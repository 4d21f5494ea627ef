"""Title norms: who has one, who still can, and one player's conditions in full."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from upfloat.language import current_reader
from upfloat.messages import Message, Remedy, sentences, template
from upfloat.model import PlayerId, Tournament
from upfloat.model.points import show_points
from upfloat.ranking.games import SCORES, open_games
from upfloat.ranking.norms import Norm, Norms
from upfloat.ranking.norms.rules import OF_THE_FIELD, TITLED, TITLES, NormCondition, NormGame
from upfloat.ranking.norms.search import NormNeed
from upfloat.reports.parts import OPPONENT_COLUMNS, PLAYER_COLUMNS, player_cells, titled
from upfloat.reports.table import Cell, Column, Report, Table, as_data, as_json, translated

CAVEATS = (
    Message(
        "norm-rules-source",
        "The rules are those of B.01 of 2024, partly taken from a published summary. The manual "
        "says how we read them. Check a norm against the FIDE Handbook before certifying it.",
    ),
    Message("norm-not-checked", "Not checked: registration, and the titles of the arbiters."),
)
_WORDS = {
    "games": template("games"),
    "score": template("score (35%)"),
    "average": template("opponents' average"),
    "performance": template("performance"),
    "titled": template("titled opponents"),
    "key_titles": template("opponents with {titles}"),
    "players": template("players in the event"),
    "federations": template("other federations"),
    "own_federation": template("from own federation"),
    "one_federation": template("from one federation"),
}
_KEY_TITLES = {title.name: "/".join(title.key_titles) for title in TITLES}
_RESULT_NAMES = template("any result"), template("a draw"), template("a win")
_RESULTS = dict(zip(SCORES, _RESULT_NAMES, strict=True))
_FOR_ONE_PLAYER = Remedy("Choose one player to see every condition.", setting="player")

_SUMMARY = (
    *PLAYER_COLUMNS,
    Column("federation", template("Fed")),
    Column("norm", template("Norm")),
    Column("games", template("Games")),
    Column("score", template("Score")),
    Column("average", template("Average")),
    Column("performance", template("Perf.")),
    Column("status", template("Status")),
    Column("detail", template("Detail")),
)
_CONDITIONS = (
    Column("norm", ""),
    Column("article", "B.01"),
    Column("condition", template("Condition")),
    Column("has", template("Has"), to_the_right=True),
    Column("needs", template("Needs")),
    Column("met", template("Met")),
)
_GAMES = (
    *OPPONENT_COLUMNS,
    Column("federation", template("Fed")),
    Column("rating", template("Rating")),
    Column("score", template("Score")),
    Column("remark", template("Remark")),
)


def of_note(norms: Norms) -> list[Norm]:
    """Return the norms made, then those in reach, then those that have the performance."""
    noted = [
        norm
        for norm in norms.checks
        if norm.achieved or norm.needs or {"games", "performance"}.isdisjoint(_failed(norm))
    ]
    return sorted(noted, key=lambda norm: (not norm.achieved, not norm.needs))


def norms_report(tournament: Tournament, norms: Norms, *, bare: bool = False) -> Report:
    """Return the norms of note. With `bare`, for programs, each has exactly one row."""
    noted = of_note(norms)
    rows: list[list[Cell]] = []
    for norm in noted:
        summary, details = _summary(tournament, norm), _details(tournament, norm)
        first, *others = details
        rows.append([*summary, _any_of(details) if bare else first])
        if not bare:
            rows += [[*[None] * len(summary), _or(detail)] for detail in others]
    total = Message(
        "norms-made", "Norms made: {count}.", count=sum(norm.achieved for norm in noted)
    )
    if in_reach := sum(bool(norm.needs) for norm in noted):
        total = sentences(
            total,
            Message(
                "norms-in-reach",
                "Norms that are still possible, if the last game is played over the board: "
                "{count}.",
                count=in_reach,
            ),
        )
    footer: list[str] = [total, *norms.notes, *CAVEATS]
    if advice := current_reader().advice(_FOR_ONE_PLAYER):
        footer.insert(1, advice)
    tables = [Table(translated(_SUMMARY), rows)]
    return Report(_heading(tournament), tables, footer, wraps_footer=True)


def player_norms_report(tournament: Tournament, norms: Norms, player: PlayerId) -> Report:
    """Return one player's games, and each condition of each norm."""
    own = [norm for norm in norms.checks if norm.player == player]
    tables = [
        Table(
            translated(_CONDITIONS),
            [_condition(norm, condition) for condition in norm.conditions],
            Message(
                "name-norm-caption",
                "{title} norm: {status}",
                title=norm.title,
                status=_status(norm),
            ),
        )
        for norm in own
    ]
    verdicts = [
        Message(
            "norm-verdict",
            "{title} norm {status}: {details}.",
            title=norm.title,
            status=_status(norm),
            details=_any_of(_details(tournament, norm)),
        )
        for norm in own
    ]
    if norms.is_possible and not own:
        verdicts = [
            Message(
                "norm-nothing-to-check",
                "There is nothing to check: the player is a GM already, or has played no game.",
            )
        ]
    games = {game.round: game for norm in own for game in norm.games}
    rows = [_game(tournament, games[number], own) for number in sorted(games)]
    found = tournament.player(player)
    facts = filter(None, (tournament.named(player), "/".join(found.titles), found.federation))
    who = Message("name-player-facts", "{facts:commas}", facts=tuple(facts))
    return Report(
        [*_heading(tournament), who],
        [Table(translated(_GAMES), rows), *tables],
        [*verdicts, "", *norms.notes, *CAVEATS],
        wraps_footer=True,
    )


def norms_data(tournament: Tournament, norms: Norms, shown: Sequence[Norm]) -> dict[str, Any]:
    """Return these norms as plain data for JSON."""
    return {
        "norms": [
            as_data(_SUMMARY[:-1], _summary(tournament, norm))
            | {
                "id": norm.player,
                "counts_as": norm.counts_as,
                "rounds": [game.round for game in norm.games],
                "dropped": norm.dropped,
                "conditions": [
                    as_json(condition._asdict()) | {"met": condition.met}
                    for condition in norm.conditions
                ],
                "needs": [as_json(need._asdict()) for need in norm.needs],
                "remark": norm.remark or None,
            }
            for norm in shown
        ],
        "notes": [*tournament.notes, *norms.notes, *CAVEATS],
    }


def _heading(tournament: Tournament) -> list[str]:
    total = tournament.total_rounds
    if open_games(tournament):
        text = (
            template("Title norms during round {round} of {total}")
            if total
            else template("Title norms during round {round}")
        )
    else:
        text = (
            template("Title norms after round {round} of {total}")
            if total
            else template("Title norms after round {round}")
        )
    title = Message("name-norms-title", text, round=tournament.rounds_paired, total=total)
    return titled(tournament, title)


def _failed(norm: Norm) -> list[str]:
    return [condition.name for condition in norm.conditions if not condition.met]


def _status(norm: Norm) -> Message:
    if norm.achieved:
        return Message("name-norm-made", "made")
    if norm.needs:
        return Message("name-norm-in-reach", "in reach")
    return Message("name-norm-not-made", "not made")


def _summary(tournament: Tournament, norm: Norm) -> list[Cell]:
    return [
        *player_cells(tournament, norm.player),
        tournament.player(norm.player).federation or None,
        norm.title,
        *map(norm.value, ("games", "score", "average", "performance")),
        _status(norm),
    ]


def _details(tournament: Tournament, norm: Norm) -> list[Message]:
    """Return one line on a norm, or one for each way in which the last round makes it."""
    if norm.needs:
        return [_need(tournament, need) for need in norm.needs]
    if norm.achieved:
        counts_as = Message("name-norm-counts-as", "counts as {count} games", count=norm.counts_as)
        without = Message.plural(
            "name-norm-without-rounds",
            "without round {rounds:commas}",
            "without rounds {rounds:commas}",
            count=len(norm.dropped),
            rounds=norm.dropped,
        )
        parts = (counts_as, without if norm.dropped else "", norm.remark)
        return [Message("name-norm-details", "{parts:semicolons}", parts=parts)]
    failures = tuple(
        Message(
            "name-norm-failure",
            "{condition} {value} ({limit})",
            condition=_name(norm, condition),
            value=condition.value,
            limit=_limit(condition),
        )
        for condition in norm.conditions
        if not condition.met
    )
    if failures:
        return [Message("name-norm-failures", "{failures:commas}", failures=failures)]
    return [Message("name-norm-games-to-come", "games are still to be played")]


def _or(detail: Message) -> Message:
    return Message("name-norm-other-way", "or {way}", way=detail)


def _any_of(details: Sequence[Message]) -> Message:
    first, *others = details
    return Message("name-norm-ways", "{ways:semicolons}", ways=(first, *map(_or, others)))


def _need(tournament: Tournament, need: NormNeed) -> Message:
    """Name a result that makes the norm, and against whom."""
    result = Message("name-needed-result", _RESULTS[need.score])
    opponent = _any_opponent(need) if need.opponent is None else tournament.named(need.opponent)
    return Message(
        "name-norm-need", "{result} against {opponent}", result=result, opponent=opponent
    )


def _any_opponent(need: NormNeed) -> Message:
    """Describe the opponent who is needed in a round that is not paired yet."""
    if not need.titles:
        who = Message("name-any-opponent", "anyone")
    elif need.titles == TITLED:
        who = Message("name-titled-opponent", "a titled player")
    else:
        who = Message("name-opponent-with-title", "a {titles}", titles="/".join(need.titles))
    if need.least_rating:
        who = Message(
            "name-opponent-rated", "{who} rated {rating}+", who=who, rating=need.least_rating
        )
    if need.not_from:
        who = Message(
            "name-opponent-not-from",
            "{who} not from {codes}",
            who=who,
            codes="/".join(need.not_from),
        )
    return who


def _name(norm: Norm, condition: NormCondition) -> Message:
    key = condition.name.removeprefix(OF_THE_FIELD)
    name = Message("name-norm-condition", _WORDS[key], titles=_KEY_TITLES[norm.title])
    if key == condition.name:
        return name
    return Message("name-field-condition", "{condition} in the whole round robin", condition=name)


def _shown(value: int | Fraction) -> str:
    return show_points(Fraction(value))


def _limit(condition: NormCondition) -> Message:
    text = template("at most {limit}") if condition.at_most else template("at least {limit}")
    return Message("name-norm-limit", text, limit=condition.limit)


def _condition(norm: Norm, condition: NormCondition) -> list[Cell]:
    text = template("yes") if condition.met else template("NO")
    met = Message("name-condition-met", template("waived") if condition.waived else text)
    name = _name(norm, condition)
    return [norm.title, condition.article, name, _shown(condition.value), _limit(condition), met]


def _game(tournament: Tournament, game: NormGame, norms: Sequence[Norm]) -> list[Cell]:
    opponent = tournament.player(game.opponent).as_rated(game.round)
    rating = opponent.rating or None
    raised = [
        Message(
            "name-rating-for-title", "{rating} for {title}", rating=same.rating, title=norm.title
        )
        for norm in norms
        for same in norm.games
        if same.round == game.round and same.rating != rating
    ]
    return [
        game.round,
        *(
            tournament.number(opponent.id),
            "/".join(opponent.titles) or None,
            tournament.shown_name(opponent.id),
        ),
        *(game.federation or None, rating, game.score),
        Message("name-rating-counts-as", "counts as {ratings:commas}", ratings=tuple(raised))
        if raised
        else None,
    ]
