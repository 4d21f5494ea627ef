"""The answers that a page's handler gives."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from litestar import MediaType, Response
from markupsafe import Markup

from upfloat.desk.actions import ACTIONS
from upfloat.desk.background import RUNS_INLINE
from upfloat.desk.fide import mode
from upfloat.desk.hall import claims
from upfloat.desk.rating.ratings import rate_titles
from upfloat.desk.results import late
from upfloat.desk.storage import history
from upfloat.desk.storage.event_file import Applied
from upfloat.language import _
from upfloat.messages import Message
from upfloat.web.addresses import desk_url
from upfloat.web.context import DeskRequest, EventContext, event_url
from upfloat.web.flash_messages import FlashMessage
from upfloat.web.help import help_url
from upfloat.web.templating import environment

Html = Response[str]

STATIC = Path(__file__).with_name("static")


def static(name: str) -> str:
    """Return a static file's address. It changes with the file, so that a browser may keep it."""
    return desk_url(f"/static/{name}?v={_fingerprint(name)}")


@cache
def _fingerprint(name: str) -> str:
    return sha256((STATIC / name).read_bytes()).hexdigest()[:8]


TEMPLATES = environment()
TEMPLATES.globals.update(
    static=static,
    desk_url=desk_url,
    in_browser=RUNS_INLINE,
    event_url=event_url,
    rate_titles=rate_titles,
    help_url=help_url,
    disputed_tables=claims.disputed_tables,
    in_fide_mode=mode.is_on,
    is_round_closed=late.is_closed,  # so that pages do not offer what the policy would refuse
    open_by_hand=mode.open_by_hand,
    takes_section=lambda action: "section" in ACTIONS[action].__struct_fields__,
)


def html(request: DeskRequest, template: str, /, **context: Any) -> Markup:
    """Render a template of the desk.

    Every template has `request`, `at` if the address names an event, and the macros as `ui`.
    """
    shared = {"request": request, "at": request.event_context}
    ui = TEMPLATES.get_template("macros.html").make_module(shared)
    return Markup(TEMPLATES.get_template(template).render(shared | context, ui=ui))


def page(request: DeskRequest, template: str, /, *, status: int = 200, **context: Any) -> Html:
    """Answer with a whole page, or with a part of one."""
    is_whole = request.method == "GET" and not request.is_htmx
    waiting = request.desk.flashes.take(request.token) if is_whole else None
    content = str(html(request, template, _waiting=waiting, **context))
    return Response(content, status_code=status, media_type=MediaType.HTML)


def dialog(request: DeskRequest, template: str, /, **context: Any) -> Html:
    """Open the dialog with this in it, whatever the target of the request was."""
    answer = page(request, template, **context)
    answer.headers.update({"HX-Retarget": "#dialog-body", "HX-Reswap": "innerHTML"})
    return answer


def redirect(request: DeskRequest, url: str, message: FlashMessage | str | None = None) -> Html:
    """Send the browser on to another page, which shows the message."""
    if message:
        flashed = FlashMessage(message) if isinstance(message, str) else message
        request.desk.flashes.put(request.token, flashed)
    url = quote(url, safe="/?&=#%+:,")
    status, header = (200, "HX-Redirect") if request.is_htmx else (303, "Location")
    return Response("", status_code=status, headers={header: url}, media_type=MediaType.HTML)


def _is_told(note: str, summary: str) -> bool:
    """Return whether a summary has this note in it already."""
    if isinstance(summary, Message):
        return any(note == part for part in summary.walk())
    return note in summary


def _message_of(at: EventContext, applied: Applied) -> FlashMessage:
    entry = applied.entry
    notes = tuple(note for note in applied.notes if not entry or not _is_told(note, entry.summary))
    if entry is None:
        return (
            FlashMessage(notes[0], notes[1:])
            if notes
            else FlashMessage(_("There was nothing to change."))
        )
    if all(change.key.kind in mode.LASTING for change in at.file.changes(entry.revision)):
        return FlashMessage(entry.summary, notes)
    undo = at.event_url("undo", entry.revision)
    _first, is_undo = history.origin(entry, at.file.entry)
    return FlashMessage(entry.summary, notes, undo, is_undo)


def action_response(at: EventContext, applied: Applied, next: str | None = None) -> Html:
    """Tell what was done, with its Undo button, on the next page or else on the same one."""
    return flash(at.request, _message_of(at, applied), next)


def flash(request: DeskRequest, message: FlashMessage, next: str | None = None) -> Html:
    """Show the message on the next page, or else on the same one."""
    next = local(next or request.fields.get("next"))
    if next or not request.is_htmx:
        return redirect(request, next or _previous(request), message)
    answer = page(request, "message.html", message=message)
    answer.headers.update(
        {"HX-Retarget": "#messages", "HX-Reswap": "innerHTML", "Upfloat-Saved": "true"}
    )
    return answer


def local(url: str) -> str | None:
    r"""Return the address if it is one of the desk's, or else None.

    Browsers take "//host" and "/\host" for other sites, and drop tabs and line breaks.
    """
    is_path = re.fullmatch(r"/(?!/)[^\\\x00-\x1f\x7f]{0,2000}", url)
    return url if is_path and url.startswith(desk_url("/")) else None


def _previous(request: DeskRequest) -> str:
    try:
        parts = urlsplit(request.headers.get("referer", ""))
    except ValueError:
        return desk_url("/")
    before = local(parts.path + (parts.query and f"?{parts.query}"))
    return before or (request.event_context.url() if request.event_context else desk_url("/"))


def download(content: bytes | str, name: str, media_type: str) -> Response[bytes]:
    """Answer with a file for the browser to save."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    data = content.encode() if isinstance(content, str) else content
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})
