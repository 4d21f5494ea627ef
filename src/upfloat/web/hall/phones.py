"""The page behind a secret link, where a volunteer or a player enters results."""

from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from litestar import MediaType, Response, get, post
from litestar.di import NamedDependency, Provide

from upfloat.desk.errors import NotFoundError, StorageError
from upfloat.desk.hall import claims
from upfloat.desk.hall.links import Links, Scope
from upfloat.desk.hall.public import public_names
from upfloat.desk.results import result_sheet
from upfloat.desk.rounds import roll_call
from upfloat.desk.storage.event_file import EventFile, State
from upfloat.errors import InputError
from upfloat.language import render
from upfloat.messages import Message
from upfloat.model import PlayerId
from upfloat.web.addresses import desk_url
from upfloat.web.context import NO_SUCH_PAGE, event_url
from upfloat.web.forms import Form
from upfloat.web.hall.boards import page_url
from upfloat.web.hall.context import Guest, hall_page
from upfloat.web.hall.guesses import Guesses
from upfloat.web.render import Html
from upfloat.web.rights import RefusedError

_PATH = "/link/{name:str}/{code:str}"


def link_path(name: str, code: str) -> str:
    """Return the address of the page behind a secret link, without any prefix."""
    return f"/link/{quote(name, safe='')}/{code}"


class Holder(NamedTuple):
    """Whoever has shown a link that is good."""

    name: str
    path: str
    file: EventFile
    state: State
    scope: Scope


def _holder(request: Guest) -> Holder:
    name, code = request.path_params["name"], request.path_params["code"]
    guesses: Guesses = request.app.state.guesses
    address, path = request.client.host if request.client else "", link_path(name, code)
    if not guesses.allows(address, path):
        raise RefusedError(
            429, Message("too-many-guesses", "Too many wrong links were tried. Wait a minute.")
        )
    file, state = request.events.open(name)
    link = Links(file).opened_by(code)
    guesses.note(address, path, is_right=bool(link))
    if link is None:
        raise RefusedError(
            404,
            Message("link-not-working", "This link does not work. Ask the arbiter for a new one."),
        )
    if link.scope.section not in (section.id for section in state.event.sections):
        raise NotFoundError(NO_SUCH_PAGE)
    return Holder(name, desk_url(path), file, state, link.scope)


async def _form(request: Guest) -> Form:
    """Return the posted form. Its body is held to the limit, and is never taken for files."""
    return Form(parse_qsl((await request.body()).decode("utf-8", "replace")))


_GIVEN = {"holder": Provide(_holder, sync_to_thread=True), "form": Provide(_form)}


@get(_PATH, dependencies=_GIVEN, sync_to_thread=True)
def phone(request: Guest, holder: NamedDependency[Holder]) -> Html:
    """Show the boards whose results this link may enter."""
    return _page(holder, Form(request.query_params.multi_items()))


@post(_PATH, dependencies=_GIVEN, sync_to_thread=True)
def send(holder: NamedDependency[Holder], form: NamedDependency[Form]) -> Html:
    """Take a result. The page that follows tells what the event holds, not what was sent."""
    scope, board = (
        holder.scope,
        {field: form.get(field) for field in ("round", "white", "black", "result")},
    )
    try:
        action = form.read(claims.PhoneResult, section=scope.section, scope=scope)
        claims.send(holder.file, action, form.number("revision"))
    except (InputError, StorageError) as error:
        # Other errors may name a file, or somebody in full.
        ask_arbiter = Message("result-to-arbiter", "Please give the result to the arbiter.")
        said = error.message if isinstance(error, claims.NotAllowedError) else ask_arbiter
        status = 503 if isinstance(error, StorageError) else 409
        now = holder._replace(state=holder.file.state())
        return _page(now, Form(board.items()), refusal=said, status=status)
    where = {"Location": f"{holder.path}?{urlencode(board)}"}
    return Response("", status_code=303, headers=where, media_type=MediaType.HTML)


def _page(holder: Holder, asked: Form, *, refusal: str = "", status: int = 200) -> Html:
    """Return the page of a player or a volunteer.

    `asked` may name a board: to give it a result or, with one, to hear what became of that.
    """
    (event, revision), scope = holder.state, holder.scope
    section = event.section(scope.section)
    tournament, words = section.tournament, result_sheet.result_words()
    number, boards = tournament.rounds_paired, claims.boards(section, scope)
    names, signs = public_names(event)[section.id], result_sheet.result_signs()

    def name(player: PlayerId) -> str:
        return names[player] or str(tournament.number(player))

    def told(board: claims.PhoneBoard, result: str) -> str:
        left, right = map(name, board.sides)
        return render(words[board.from_left(result)]).format(left=left, right=right)

    seat = [asked.get(field) for field in ("round", "white", "black")]
    named = (
        board
        for board in boards
        if seat == [str(number), str(board.game.white), str(board.game.black)]
    )
    return hall_page(
        "phones/player.html" if scope.player else "phones/volunteer.html",
        status=status,
        event=event,
        section=section,
        scope=scope,
        path=holder.path,
        public=event_url(holder.name, page_url(section.id, "round")),
        revision=revision,
        number=number,
        title=roll_call.title(tournament, number) if number else "",
        boards=boards,
        chosen=next(named, None),
        sent=asked.get("result"),
        refusal=refusal,
        name=name,
        told=told,
        sign=lambda board, result: signs[board.from_left(result)],
        played=claims.PLAYED,
        forfeits=claims.FORFEITS,
    )


ROUTES = [phone, send]
