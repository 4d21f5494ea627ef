"""Reasons and verdicts, for people and for programs."""

from collections.abc import Iterable, Sequence
from typing import Any

from upfloat.analysis.explain import Explanation
from upfloat.explaining import words
from upfloat.explaining.reasons import Reason, Verdict
from upfloat.model import ByeKind, PlayerId, Tournament
from upfloat.model.matches import round_title
from upfloat.model.system import system_named
from upfloat.reports.parts import numbers, paragraph, player_data, titled
from upfloat.reports.table import as_json

_MOST_PAIRS_SHOWN = 6


def _page(tournament: Tournament, explanation: Explanation, parts: Iterable[str]) -> str:
    pairing = explanation.pairing
    title = f"{round_title(pairing.system, pairing.round)}: {system_named(pairing.system).title}"
    heading = "\n".join(titled(tournament, title))
    return "\n\n".join([heading, *map(paragraph, explanation.notes), *parts]) + "\n"


def _outcome(tournament: Tournament, explanation: Explanation, player: PlayerId) -> str:
    """What the rules give the player; and first what happened, if the round was altered."""
    name, pairing = words.name(tournament, player), explanation.pairing

    def seat(games: Iterable[tuple[PlayerId, PlayerId]], has_bye: bool) -> str:
        for white, black in games:
            if player in (white, black):
                colour, other = ("White", black) if white == player else ("Black", white)
                what = colour if tournament.spec.has_colours else "a game"
                return f"{what} against {words.name(tournament, other)}"
        return "the bye" if has_bye else f"no {tournament.encounter}"

    due = seat([board[1:] for board in pairing.boards], pairing.bye == player)
    if not explanation.altered:
        where = "at table" if tournament.entrant == "team" else "on board"
        board = next((f" {where} {it.number}" for it in pairing.boards if player in it[1:]), "")
        return f"{name} has {due}{board}."
    held = tournament.round(pairing.round)
    had = seat([game[:2] for game in held.games], (player, ByeKind.PAIRING_ALLOCATED) in held.byes)
    if had == due:
        return f"{name} has {had}, in the file and by the rules."
    return f"In the file, {name} has {had}. The rules give {due} instead, as follows."


def round_text(tournament: Tournament, explanation: Explanation) -> str:
    seats = {frozenset(board[1:]): board for board in explanation.pairing.boards}
    parts = []
    for group in explanation.groups:
        boards = sorted(seats[frozenset(pair)] for pair in group.pairs)
        lines = [
            f"  {board.number:4}  {words.name(tournament, board.white)} - "
            f"{words.name(tournament, board.black)}"
            for board in boards
        ]
        parts.append("\n".join([paragraph(group.text), *lines]))
    return _page(tournament, explanation, parts)


def player_text(tournament: Tournament, explanation: Explanation, player: PlayerId) -> str:
    topics: dict[str, list[str]] = {}
    for reason in (reasons := explanation.reasons(player)):
        topics.setdefault(reason.about, []).append(reason.text)
    parts = [paragraph(" ".join(texts), about.title(), 10) for about, texts in topics.items()]
    others = [it for it in reasons if it.about == "opponent" and player not in it.players]
    if passed := [it.players[0] for it in others if it.rule == "3.8"]:
        chooser = next(it.players[0] for it in reasons if it.about == "opponent")
        one, other = numbers(tournament, (chooser, passed[0]))
        parts.append(f"For what would be worse, ask: --player {one} --against {other}")
    return _page(
        tournament, explanation, [paragraph(_outcome(tournament, explanation, player)), *parts]
    )


def verdict_text(
    tournament: Tournament, explanation: Explanation, player: PlayerId, verdict: Verdict
) -> str:
    parts = [paragraph(_outcome(tournament, explanation, player)), paragraph(verdict.text)]
    if verdict.pairs:
        parts.append(
            "\n".join(
                ["In that group these would meet instead:", *_pair_lines(tournament, verdict)]
            )
        )
    return _page(tournament, explanation, parts)


def _pair_lines(tournament: Tournament, verdict: Verdict) -> list[str]:
    shown = verdict.pairs[:_MOST_PAIRS_SHOWN]
    lines = [f"  {words.names(tournament, pair)}" for pair in shown]
    more = len(verdict.pairs) - len(shown)
    return [*lines, f"  and {words.count(more, 'more pair')}"] if more else lines


def explanation_data(
    tournament: Tournament, explanation: Explanation, players: Sequence[PlayerId]
) -> dict[str, Any]:
    """The groups, and these players' reasons. Players are given by number."""
    return _basis(explanation) | {
        "groups": [
            {
                "score": as_json(group.score),
                "moved_down": numbers(tournament, group.moved_down),
                "residents": numbers(tournament, group.residents),
                "pairs": [numbers(tournament, pair) for pair in group.pairs],
                "left_over": numbers(tournament, group.left_over),
                "text": group.text,
            }
            for group in explanation.groups
        ],
        "players": [
            player_data(tournament, player)
            | {"reasons": [_reason(tournament, it) for it in explanation.reasons(player)]}
            for player in players
        ],
    }


def why_not_data(
    tournament: Tournament, explanation: Explanation, player: PlayerId, verdict: Verdict
) -> dict[str, Any]:
    answer = {
        "player": player_data(tournament, player),
        "verdict": verdict_data(tournament, verdict),
    }
    return _basis(explanation) | answer


def verdict_data(tournament: Tournament, verdict: Verdict) -> dict[str, Any]:
    return verdict._asdict() | {
        "players": numbers(tournament, verdict.players),
        "score": as_json(verdict.score),
        "values": as_json(verdict.values),
        "pairs": [numbers(tournament, pair) for pair in verdict.pairs],
    }


def _basis(explanation: Explanation) -> dict[str, Any]:
    pairing = explanation.pairing
    return {
        "system": pairing.system,
        "round": pairing.round,
        "altered": explanation.altered,
        "notes": list(explanation.notes),
    }


def _reason(tournament: Tournament, reason: Reason) -> dict[str, Any]:
    return reason._asdict() | {"players": numbers(tournament, reason.players)}
