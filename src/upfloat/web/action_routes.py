"""The routes that all pages share: doing any action, undoing it, and noticing changes."""

from urllib.parse import quote

from litestar import Response, get, post
from litestar.params import FromPath

from upfloat.desk.actions import ACTIONS, Action
from upfloat.desk.actions.base import Done
from upfloat.desk.errors import NotFoundError
from upfloat.desk.fide import enforcing
from upfloat.language import _
from upfloat.messages import Message
from upfloat.web.confirm_dialog import ask
from upfloat.web.context import (
    EVENT,
    NAME_COOKIE,
    SECTION,
    At,
    DeskRequest,
    EventContext,
    plain_name,
)
from upfloat.web.flash_messages import FlashMessage
from upfloat.web.guards import cookie
from upfloat.web.render import Html, action_response, dialog, flash, page, redirect
from upfloat.web.sockets import mark_of


@get([EVENT, SECTION], sync_to_thread=False)
def enter(request: DeskRequest, at: At) -> Html:
    """Lead from the address of an event or a section to its current round.

    An event of several sections opens at its overview.
    """
    if "section" not in request.path_params and len(at.event.sections) > 1:
        return redirect(request, at.event_url("results" if request.is_results_only else "overview"))
    return redirect(request, at.url("round"))


@post(EVENT + "/do/{action:str}", sync_to_thread=True)
def do(request: DeskRequest, at: At, action: FromPath[str]) -> Html:
    """Do the action that the address names, with the fields of the form."""
    if action not in ACTIONS:
        raise NotFoundError(Message("no-such-action", "There is no such action."))
    request.require_allowed(at.file, action)
    return perform(at, request.fields.read(ACTIONS[action]))


def perform(at: EventContext, action: Action) -> Html:
    """Do an action, but ask first if the form or the action's preview calls for that."""
    name = str(action.__struct_config__.tag)
    if _may_ask(at, name):
        at.request.require_allowed(at.file, name)
        done = action.apply(at.event, at.request.who)
        if question := _question(at, name, done, action):
            return question
    return action_response(at, at.apply(action))


@post(EVENT + "/undo/{entry:int}", sync_to_thread=True)
def undo(at: At, entry: FromPath[int]) -> Html:
    """Take back an entry of the history, but ask first if that has side effects."""
    if _may_ask(at, "undo"):
        at.request.require_undo_allowed(at.file, entry)
        after = at.file.undone(entry)
        undone = at.file.entry(entry).summary
        summary = Message("undo-question", "Undone: {summary}", summary=undone)
        done = Done(after, summary)
        if question := _question(at, "undo", done, None):
            return question
    return action_response(at, at.undo(entry))


def _may_ask(at: EventContext, name: str) -> bool:
    fields = at.request.fields
    return "_confirmed" not in fields and ("_confirm" in fields or name in at.request.desk.previews)


def _question(at: EventContext, name: str, done: Done, action: Action | None) -> Html | None:
    request, previews = at.request, at.request.desk.previews
    preview = previews.get(name) or previews.get("*")
    body = preview and preview(at, done.event, action)
    if not body and "_confirm" not in request.fields:
        return None
    warnings = enforcing.unconfirmed(enforcing.findings(at.event, done.event), ())
    return ask(request, done.summary, done.notes, warnings, body)


@get(EVENT + "/pulse", sync_to_thread=True)
def pulse(request: DeskRequest, at: At) -> Html:
    """Answer nothing while the event is at the page's revision, or else with its banners."""
    if request.fields.number("revision", 0) == at.revision:
        return Response("", status_code=204)
    answer = page(request, "banners.html")
    answer.headers["Upfloat-Revision"] = str(at.revision)
    return answer


@get("/pulse", sync_to_thread=False)
def alive(request: DeskRequest) -> Html:
    """Tell a page, or a second start of the program, that this folder's desk is running."""
    return Response("", status_code=204, headers={"Upfloat-Folder": mark_of(request.folder.path)})


@get("/who", sync_to_thread=True)
def ask_name(request: DeskRequest) -> Html:
    """Open the dialog that asks for the name under which changes are recorded."""
    return dialog(request, "who.html")


@post("/who", sync_to_thread=True)
def set_name(request: DeskRequest) -> Html:
    """Keep the name for the history in this browser's cookie."""
    name = plain_name(request.fields.get("name"))
    said = (
        _("Your changes will appear in the history under the name {name}.")
        if name
        else _("Your name will not be shown with new changes.")
    )
    answer = flash(request, FlashMessage(said.format(name=name)))
    answer.headers["Set-Cookie"] = cookie(NAME_COOKIE, quote(name, safe=""))
    return answer


ROUTES = [enter, do, undo, pulse, alive, ask_name, set_name]
