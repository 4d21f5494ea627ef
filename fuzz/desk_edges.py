"""Inputs of any size for the limits of the desk, its public pages, its files and its printouts.

Each function makes an input, and returns the call that takes it. The web's modules are imported
only where they are used, or they would count in the memory of every case.
"""

import asyncio
import contextlib
import io
import os
import re
import tempfile
import threading
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from html import unescape
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import upfloat
from fuzz.situations import event_in
from upfloat import InputError, LimitError, cli
from upfloat.desk.actions import ACTIONS
from upfloat.desk.storage import event_file, facts
from upfloat.desk.storage.folder import Folder
from upfloat.formats import rating_lists
from upfloat.model import Game, Player, Result, Round

Job = Callable[[], object]
_PIECE = 2**20


def scratch() -> Path:
    """Return a new folder, inside the one that `fuzz.limits` removes after each case."""
    return Path(tempfile.mkdtemp())


def command(event: upfloat.Tournament, *words: str) -> Job:
    """Return a call of the command line. FILE stands for the event, and OUT for a PDF."""
    folder = scratch()
    paths = {"FILE": folder / "event.json", "OUT": folder / "out.pdf"}
    upfloat.write(event, paths["FILE"])

    def run() -> None:
        with contextlib.redirect_stderr(io.StringIO()) as said:
            if cli.main([str(paths.get(word, word)) for word in words]):
                raise InputError(said.getvalue().strip())

    return run


def printed(what: str, players_each: int, rounds: int, count: int) -> Job:
    """Return the printing of so many boards, slips or players, after these rounds."""
    size = players_each * count
    players = [Player(number, f"Player {number}", 1500) for number in range(1, size + 1)]
    half = range(1, size // 2 + 1)
    played = [
        Round([Game(white, half[white - turn] + len(half), Result.DRAW) for white in half])
        for turn in range(1, rounds + 1)
    ]
    event = upfloat.Tournament(players, played, system="simple")
    return command(event, "print", what, "FILE", "-o", "OUT")


def read_rating_list(path: Path) -> None:
    """Read the whole of a rating list, and keep nothing."""
    with rating_lists.open_rating_list(path, "list", lambda _: None) as found:
        for _batch in found.batches:
            pass


def list_bytes(start: str, size: int) -> Job:
    """Return the reading of a rating list that is padded to this size, and takes no disk."""
    path = scratch() / "list"
    path.write_text(start, "utf-8")
    os.truncate(path, size)
    return partial(read_rating_list, path)


def zipped_list(texts: list[str], stated_size: int | None = None) -> Job:
    """Return the reading of a zip of these files. Its directory may state another size."""
    path = scratch() / "list.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.txt", text)
        archive.filelist[0].file_size = stated_size or archive.filelist[0].file_size
    return partial(read_rating_list, path)


def _blanks(size: int) -> Iterator[bytes]:
    return (b" " * min(_PIECE, size - start) for start in range(0, size, _PIECE))


def downloaded(size: int, *, states_length: bool) -> Job:
    """Return a download of so many bytes, from a server that is started here on loopback."""
    from http.server import BaseHTTPRequestHandler, HTTPServer

    from upfloat.desk.rating.lists.download import download
    from upfloat.desk.rating.lists.store import RatingListStore

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            if states_length:
                self.send_header("Content-Length", str(size))
            self.end_headers()
            with contextlib.suppress(OSError):
                self.wfile.writelines(_blanks(size))

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    os.environ |= {"UPFLOAT_FIDE_LISTS": f"http://127.0.0.1:{server.server_port}", "no_proxy": "*"}
    return partial(download, RatingListStore(scratch()), "standard", lambda _share: None)


def _shared_folder() -> Folder:
    """Return a folder with the event "fuzz", whose public pages are switched on."""
    folder = Folder(scratch())
    file = folder.open(folder.create(event_in("playing"), "Arbiter", "Made."))
    file.apply(ACTIONS["set-hall"](is_open=True), who="Arbiter", revision=1)
    return folder


def _client(app: Any) -> Any:
    from litestar.testing import TestClient

    return TestClient(app, "http://127.0.0.1")


def _require_taken(answer: Any, *refusals: int) -> None:
    """Raise `LimitError` with what the answer says, if it has the status of a refusal."""
    if answer.status_code in refusals:
        if "json" in answer.headers["Content-Type"]:
            raise LimitError(*answer.json()["problems"])
        shown = re.search(r"(?s)<main.*</main>", answer.text)
        words = re.sub(r"<[^>]*>", " ", shown[0] if shown else answer.text)
        raise LimitError(" ".join(unescape(words).split()))
    assert answer.status_code < 400 or answer.status_code == 404, answer.status_code


def posted(path: str, kind: str, start: bytes, end: bytes, size: int) -> Job:
    """Return a request to the desk, whose body has blanks between `start` and `end`."""
    from upfloat.web.app import create_app

    client = _client(create_app(_shared_folder()))
    token = re.findall('data-csrf="(.*?)"', client.get("/").text)[0]
    headers = {"Content-Type": kind, "X-CSRF-Token": token, "Content-Length": str(size)}

    def post() -> None:
        body = b""  # a length past the limit must be enough for a refusal
        if size < 10**9:
            body = start.ljust(size - len(end)) + end
        _require_taken(client.post(path, content=body, headers=headers), 413)

    return post


def uploaded(path: str, size: int) -> Job:
    """Return a form of this many bytes that holds an event file, with blanks after its end."""
    start = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.upfloat"\r\n\r\n'
    start += event_file.new_file(facts.changes(None, event_in("entry")), "Arbiter", "Made.")
    return posted(path, "multipart/form-data; boundary=b", start, b"\r\n--b--\r\n", size)


def sent_from_a_phone(size: int) -> Job:
    """Return the sending of a result in a body of this many bytes, by a link that works."""
    from upfloat.desk.hall.links import Links, Scope
    from upfloat.web.hall.app import create_hall_app
    from upfloat.web.hall.phones import link_path

    folder = _shared_folder()
    links = Links(folder.open("fuzz"))
    links.make([Scope(1, player=1)])
    path, client = (
        link_path("fuzz", *links.codes(links.of_section(1))),
        _client(create_hall_app(folder)),
    )
    body = "round=1&white=1&black=5&result=1-0&revision=2&_=".ljust(size, "x")
    return lambda: _require_taken(client.post(path, content=body), 413)


def wrong_links(count: int) -> Job:
    """Return so many visits to links that do not work."""
    from upfloat.web.hall.app import create_hall_app

    client = _client(create_hall_app(_shared_folder()))
    return lambda: [_require_taken(client.get(f"/link/fuzz/{n}"), 429) for n in range(count)]


def public_requests(count: int, *, stay_open: bool = False, after_burst: bool = False) -> Job:
    """Return so many requests from one address at one moment, perhaps a second after a burst."""
    from upfloat.web.hall import rate_limit

    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    rate_limit.time = clock

    async def page(*_request: object) -> None:
        if stay_open:
            await asyncio.sleep(0)  # until all the others have come

    async def refuse(sent: dict[str, Any]) -> None:
        if "body" in sent:
            raise LimitError(sent["body"].decode())

    async def visit() -> None:
        limited = partial(rate_limit.RateLimit(page), {"client": ("127.0.0.1", 1)}, None, refuse)
        for batch in (rate_limit.BURST * after_burst, count):
            await asyncio.gather(*(limited() for _request in range(batch)))
            clock.now += 1

    return lambda: asyncio.run(visit())


def live_pages(count: int) -> Job:
    """Return the opening of so many live pages. One that is turned away gets no news."""
    from upfloat.web.hall.live import Watcher

    file = _shared_folder().open("fuzz")

    async def visit() -> None:
        watcher = Watcher(lambda: (file, file.state()))
        for stream in [watcher.stream() for _page in range(count)]:
            streams.append(stream)
            if await anext(stream, None) is None:
                raise LimitError("(No news is sent, and the page says that it is not live.)")

    streams: list[object] = []
    return lambda: asyncio.run(visit())


def _stored(made: list[facts.FactChange]) -> Job:
    return partial(Folder(scratch()).take_in, event_file.new_file(made, "Arbiter", "Made."))


def stored_rounds(count: int) -> Job:
    """Return the opening of an event file in which the first round is repeated so many times."""
    event = event_in("played")
    season = event.section(1).changed(system="simple", total_rounds=None)
    made = facts.changes(None, event.with_section(season))
    first = [fact for fact in made if fact.key.round == 1]
    for number in range(2, count + 1):
        made += [fact._replace(key=fact.key._replace(round=number)) for fact in first]
    return _stored(made)


def stored_name(length: int) -> Job:
    """Return the opening of an event file in which a player's name is so long."""
    made = facts.changes(None, event_in("entry"))
    return _stored(
        [fact._replace(new=fact.new.replace("Player, A", "x" * length)) for fact in made]
    )


def sections(count: int) -> Job:
    """Return the adding of sections until the event has so many."""
    event = event_in("entry")
    for number in range(2, count):
        event = ACTIONS["add-section"](name=f"Section {number}").apply(event, "").event
    return partial(ACTIONS["add-section"](name="Last").apply, event, "")


def site_destination(field: str, value: object) -> Job:
    """Return the reading of the form that says where the site goes. Nothing is connected to."""
    from upfloat.desk.uploading.destination import Destination
    from upfloat.web.forms import Form

    return partial(Form([(field, str(value))]).read, Destination)


def site_on_a_full_disk() -> Job:
    """Return the upload of a site to a folder of this computer that takes no file of over 1 kB."""
    import resource

    from upfloat.desk.uploading import transfer
    from upfloat.desk.uploading.destination import Destination
    from upfloat.desk.uploading.remote import UploadError
    from upfloat.desk.uploading.site_files import SiteSource
    from upfloat.web.hall import static_site

    file = _shared_folder().open("fuzz")
    build = partial(static_site.build_site, file.state().event, file.as_published)
    source = SiteSource(build, static_site.is_site_name, static_site.has_mark)
    connect = partial(
        transfer.open_folder, Destination("folder", base=str(scratch()), folder="open"), "", ""
    )
    claim = transfer.FolderClaim("token", scratch() / "record")

    def upload() -> None:
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
        try:
            transfer.update_site(connect, source, claim, lambda _share: None)
        except UploadError as error:
            raise LimitError(str(error)) from None
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return upload
