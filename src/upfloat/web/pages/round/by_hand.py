"""The panel beside a round's boards: reasons, "why not?", and changes by hand."""

from collections.abc import Iterator
from typing import Any

import msgspec
from litestar import get, post
from litestar.params import FromPath

from upfloat.desk.errors import ConflictError
from upfloat.desk.fide import enforcing
from upfloat.desk.rounds import moves, review, seating
from upfloat.desk.rounds.readiness import current_draft
from upfloat.desk.rounds.reasons import Reasons
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.language import _
from upfloat.messages import Message
from upfloat.model import Colour
from upfloat.web.context import At, DeskRequest, EventContext
from upfloat.web.pages.round.stages import ROUND, round_context
from upfloat.web.render import Html, action_response, dialog, page

_REASONS_AT_ONCE = 8


def _chosen(at: EventContext, number: int) -> list[int]:
    """Return the one or two selected players. Raise if the round has no boards."""
    if not 1 <= number <= at.tournament.rounds_paired:
        current_draft(at.section, number)
    ids = {str(player.id) for player in at.tournament.entrants.players}
    return [int(text) for text in dict.fromkeys(at.request.fields.all("p")) if text in ids][-2:]


def _reasons(at: EventContext, number: int) -> Reasons:
    is_draft = number > at.tournament.rounds_paired
    then = None if is_draft else at.file.as_published(at.section.id, number)
    return Reasons(at.section, number, then)


@get(ROUND + "/chosen", sync_to_thread=True)
def chosen(request: DeskRequest, at: At, number: FromPath[int]) -> Html:
    """Show what can be done with the selected players. The reasons take longer, and follow."""
    players = _chosen(at, number)
    offers = moves.offers(at.section, number, players) if players else []
    return page(
        request, "round/chosen.html", players=players, offers=offers, **round_context(at, number)
    )


@get(ROUND + "/why", sync_to_thread=True)
def why(request: DeskRequest, at: At, number: FromPath[int]) -> Html:
    """Show why the selected players are paired as they are, or why not otherwise."""
    if not (players := _chosen(at, number)):
        raise InputError(Message("no-player-chosen", "Choose a player first."))
    reasons, seats = _reasons(at, number), seating.seating_of(at.section, number)
    player, board, ask = players[0], seats.board_of(players[0]), request.fields.get("ask")
    colour = Colour.BLACK if board and board.white == player else Colour.WHITE
    questions = dict(_questions(seats, player, colour))
    if players[1:] and seats.opponent(player) != players[1]:
        questions, ask = {"against": _("Why not these two?")}, "against"
        answer = reasons.why_not(player, against=players[1])
    elif ask in ("colour", "bye") and ask in questions:
        answer = reasons.why_not(player, colour=None if ask == "bye" else colour, bye=ask == "bye")
    else:
        ask, answer = "why", reasons.why(player)
    context: dict[str, Any] = {"players": players, "questions": questions, "ask": ask}
    return page(
        request, "round/why.html", number=number, answer=answer, caveat=reasons.caveat, **context
    )


def _questions(seats: seating.Seating, player: int, colour: Colour) -> Iterator[tuple[str, str]]:
    yield "why", _("Why this pairing?")
    if seats.board_of(player):
        yield "colour", _("Why not White?") if colour is Colour.WHITE else _("Why not Black?")
    if seats.byes and player not in seats.byes:
        yield "bye", _("Why not the bye?")


@get(ROUND + "/marks", sync_to_thread=True)
def marks(request: DeskRequest, at: At, number: FromPath[int]) -> Html:
    """Show the reasons for the draft's floats, denied colours and bye, a few at a time."""
    current_draft(at.section, number)
    marked = [
        entrant
        for entrant in review.sheet(at.section, number, marked=True).entrants()
        if entrant.marks
    ]
    marked.sort(key=lambda entrant: "bye" not in entrant.marks)
    start, reasons = max(0, request.fields.number("from", 0)), _reasons(at, number)
    end = start + _REASONS_AT_ONCE
    told = [
        (entrant, reasons.why_marked(entrant.player.id, entrant.marks))
        for entrant in marked[start:end]
    ]
    more = {"end": end, "left": len(marked[end:])}
    return page(request, "round/marks.html", number=number, told=told, **more)


@post(ROUND + "/move", sync_to_thread=True)
def move(request: DeskRequest, at: At, number: FromPath[int]) -> Html:
    """Change a pairing by hand. A plain change to a draft is made at once; others ask first."""
    players, key = _chosen(at, number), request.fields.get("do")
    offers = moves.offers(at.section, number, players) if players else []
    if (offer := next((option for option in offers if option.key == key), None)) is None:
        raise ConflictError(
            Message(
                "move-out-of-date",
                "The round has changed since you opened this page. Check it and try again.",
            )
        )
    try:
        preview = moves.preview(at.event, offer.action)
    except NoLegalPairingError as error:
        said = Message(
            "move-blocks-others",
            "Nothing was changed, because the remaining players could not all be paired.",
        )
        raise InputError(said, *error.proof) from error
    is_draft = number > at.tournament.rounds_paired
    if is_draft and preview.is_plain:
        return action_response(at, at.apply(preview.action))
    fields = msgspec.to_builtins(preview.action)
    action, _reason = fields.pop("action"), fields.pop("reason", None)
    context = {"offer": offer, "preview": preview, "action": action, "fields": fields}
    found = enforcing.findings(at.event, at.event.with_section(preview.after))
    context |= {"is_draft": is_draft, "warnings": enforcing.unconfirmed(found, ())}
    return dialog(request, "round/preview.html", **context, **round_context(at, number))


ROUTES = [chosen, why, marks, move]
