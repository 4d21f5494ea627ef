"""The rating lists, which all events share: loading, updating and removing them."""

from asyncio import to_thread
from contextlib import ExitStack
from datetime import date

from litestar import get, post

from upfloat.desk.background import Progress
from upfloat.desk.rating.lists import download, loading
from upfloat.desk.rating.lists.store import FIDE_LISTS, Loaded, RatingListStore, serving, unsaved
from upfloat.errors import InputError
from upfloat.formats.rating_lists import LARGEST_LIST
from upfloat.language import _, render
from upfloat.messages import Message
from upfloat.model.rated_as import RATES
from upfloat.web.addresses import desk_url
from upfloat.web.context import DeskRequest
from upfloat.web.guards import STREAMS
from upfloat.web.render import Html, local, page, redirect

_PATH = "/rating-lists"


def rating_store_of(request: DeskRequest) -> RatingListStore:
    """Return the rating lists of the desk's folder."""
    return RatingListStore(request.folder.path)


def _back_url(request: DeskRequest) -> str:
    """Return the page of the event from which the arbiter came, or an empty string."""
    return local(request.fields.get("back")) or ""


def _redirect_to_lists(request: DeskRequest, message: str | None = None) -> Html:
    return redirect(
        request,
        desk_url(f"{_PATH}?back={_back_url(request)}" if _back_url(request) else _PATH),
        message,
    )


@get(_PATH, sync_to_thread=True)
def lists_page(request: DeskRequest) -> Html:
    """Show the rating lists that are loaded, and how the latest load went."""
    store = rating_store_of(request)
    running = loading.running(store)
    ended = None if running or request.is_htmx else loading.outcome(store)
    lists = store.lists()
    return page(
        request,
        "ratings/lists.html",
        lists=sorted(lists, key=lambda loaded: not loaded.is_fide),
        in_use=[serving(lists, rate) for rate in RATES],
        running=running,
        ended=ended,
        back=_back_url(request),
        can_download=bool(download.address()),
        largest=LARGEST_LIST,
    )


@get(f"{_PATH}/progress", sync_to_thread=False)
def load_progress(request: DeskRequest) -> Html:
    """Show how far a load is, or lead back to the lists once it has ended."""
    if running := loading.running(rating_store_of(request)):
        return page(
            request,
            "progress.html",
            job=running,
            poll=desk_url(f"{_PATH}/progress?{request.url.query}"),
        )
    return _redirect_to_lists(request)


@post(f"{_PATH}/upload", opt=STREAMS, request_max_body_size=LARGEST_LIST)
async def upload(request: DeskRequest) -> Html:
    """Start loading a list. The body is the file itself, which goes to the disk as it comes."""
    store, fields = rating_store_of(request), request.fields
    file_name, name = fields.get("file") or "list", fields.get("name")
    encoding, month = fields.get("encoding") or None, fields.get("month").strip()
    try:
        day = date.fromisoformat(fields.get("day"))
    except ValueError:
        day = None
    with ExitStack() as stack:
        try:
            part = stack.enter_context(store.scratch())
            with part.open("wb") as saved:
                async for piece in request.stream():
                    await to_thread(saved.write, piece)
        except OSError as error:
            raise unsaved(error.strerror) from error
        kept = stack.pop_all()  # the file now lasts as long as its load

        def work(progress: Progress) -> tuple[Loaded, list[str]]:
            with kept:
                return store.load(
                    part,
                    progress,
                    file_name=file_name,
                    name=name,
                    day=day,
                    encoding=encoding,
                    month=month,
                )

        try:
            loading.start(store, file_name[:100], work)
        except InputError:
            kept.close()
            raise
    return _redirect_to_lists(request)


@post(f"{_PATH}/download", sync_to_thread=True)
def fetch(request: DeskRequest) -> Html:
    """Start downloading one of FIDE's lists."""
    store, name = rating_store_of(request), request.fields.get("name")
    if name not in FIDE_LISTS:
        raise InputError(Message("choose-fide-list", "Choose one of FIDE’s lists."))
    loading.start(
        store, _("FIDE’s list"), lambda progress: download.download(store, name, progress)
    )
    return _redirect_to_lists(request)


@post(f"{_PATH}/stop", sync_to_thread=True)
def stop_load(request: DeskRequest) -> Html:
    """Stop the load that is running."""
    if running := loading.running(rating_store_of(request)):
        running.stop(seconds=2)
    return _redirect_to_lists(request)


@post(f"{_PATH}/remove", sync_to_thread=True)
def remove(request: DeskRequest) -> Html:
    """Remove a rating list."""
    gone = rating_store_of(request).remove(request.fields.get("name"))
    text = _("{list} has been removed. Players keep the ratings that they took from it.")
    return _redirect_to_lists(request, text.format(list=render(gone.title)))


ROUTES = [lists_page, load_progress, upload, fetch, stop_load, remove]
