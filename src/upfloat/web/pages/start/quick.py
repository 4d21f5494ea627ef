"""The quick page at the desk. Nothing is stored until it is made an event."""

import secrets

from litestar import MediaType, Response, get, post

from upfloat.desk.setup.quick import in_play, is_played_out, read, to_keep
from upfloat.language import _
from upfloat.web import create_event, quick
from upfloat.web.context import DeskRequest, event_url
from upfloat.web.flash_messages import FlashMessage
from upfloat.web.render import Html, redirect, static


def _typed(request: DeskRequest) -> dict[str, str]:
    typed = {name: request.fields.get(name) for name in quick.EXAMPLE}
    return typed | {"system": typed["system"] or quick.EXAMPLE["system"]}


@get("/quick", sync_to_thread=True)
def quick_page(request: DeskRequest) -> Html:
    """Show the quick page."""
    hidden = {"csrf": request.token, "_once": secrets.token_hex(8)}
    return Response(quick.page(static, hidden), media_type=MediaType.HTML)


@post("/quick", sync_to_thread=True, status_code=200)
def answer(request: DeskRequest) -> Html:
    """Show the pairings and standings for what is typed in the quick page."""
    return Response(quick.answer(**_typed(request)), media_type=MediaType.HTML)


@post("/quick/keep", sync_to_thread=True)
def keep(request: DeskRequest) -> Html:
    """Store what is typed in the quick page as an event."""
    typed = _typed(request)
    event = read(**typed)
    kept, preset = to_keep(event), "club" if event.spec.seeds_by_rating else "school"
    name = create_event.start(request, tuple(typed.values()), kept, "", preset)
    if not (in_play(event, typed["results"]) or is_played_out(event)):
        create_event.draft(request, name, event.rounds_paired + 1)
    said = _("The event has been saved. You can change its name and number of rounds in Settings.")
    return redirect(request, event_url(name, 1, "round"), FlashMessage(said, event.notes))


ROUTES = [quick_page, answer, keep]
