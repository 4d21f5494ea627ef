"""Small rating lists of invented players, in FIDE's layouts."""

import io
import threading
import zipfile
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

from benchmarks.rating_lists import as_text, as_xml
from upfloat.desk.rating.lists.store import RatingListStore

SINGLE_HEADER = (
    "ID Number      Name                                                         Fed Sex Tit  WTit "
    "OTit           FOA SEP26 Gms K  B-day Flag"
)


def row(fide_id, name, rating=0, rapid=0, blitz=0, fed="NOR", sex="M", title="", born=1990, **more):
    k, titles = more.get("k", 20), (title, more.get("w_title", ""), more.get("o_title", ""), "")
    rates = [it for each in (rating, rapid, blitz) for it in (each, 0, k if each else 0)]
    return fide_id, name, fed, sex, *titles, *rates, born, more.get("flag", "")


ROWS = [
    row(1001, "Berg, Ake", 2105, 2050, 1990, "SWE"),
    row(1002, "Bergman, Ida", 2410, 0, 2300, "SWE", "F", "FM", 1999, w_title="WGM", k=10, flag="w"),
    row(1003, "Kumar, Anil", 1720, fed="IND", born=2008, k=40),
    row(1004, "Kumar, Anil", fed="IND", born=2012),
    row(1005, "Kumar, Kiran", 1500, fed="IND", flag="i"),
    row(1006, "Mueller, Joerg", 1950, fed="GER"),
    row(1007, "Novak, Ana Maria", 0, 1640, fed="SLO", sex="F", born=0),
    row(1008, "O'Neill, Sean", 1850, fed="IRL"),
]
NATIONAL = (
    "ID;Name;Rating;FIDE ID;Club\nA1;Berg, Åke;2160;1001;Lund\nB2;Lee, Ann;1320;;Leeds\n"
    "C3;Kumar, Anil;1410;1004;Pune\nD4;Roy, Tom;1100;;York\nE5;Roy, Tom;1250;;Hull\n"
)


def text(rows=ROWS):
    return "".join(as_text(rows))


def xml(rows=ROWS):
    return "".join(as_xml(rows))


def single(rows=ROWS):
    """The standard list, which has only those who are rated."""
    lines = [it[:126] + it[152:] for it in text([it for it in rows if it[8]]).splitlines()[1:]]
    return "\r\n".join([SINGLE_HEADER, *lines, ""])


def zipped(content, name="players_list_foa.txt"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


def load(folder, content=None, file="players_list.txt", progress=lambda share: None, **options):
    """Into the folder of events, which is a path. Returns the list and the notes."""
    folder.mkdir(parents=True, exist_ok=True)
    content = text() if content is None else content
    (path := folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
    return RatingListStore(folder).load(
        path, progress, **{"day": date.today().replace(day=1)} | options
    )


@contextmanager
def fide_mock(monkeypatch, files, missing=0, mishaps=(), can_resume=True):
    """On loopback, in FIDE's place. Yields the paths that are asked for.

    Each of `mishaps` spoils one answer: "busy" is a 503, and "cut" breaks off after 100 bytes.
    """
    asked, mishaps = [], list(mishaps)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            start = int(self.headers.get("Range", "=0").partition("=")[2].rstrip("-"))
            asked.append(f"{self.path} from {start}" if start else self.path)
            mishap = mishaps.pop(0) if mishaps else None
            status, content = 200, files.get(self.path)
            if content is None or mishap == "busy":
                status, content = 503 if mishap else 404, b""
            elif start and can_resume and self.headers["If-Range"] == '"same"':
                status, content = 206, content[start:]
            self.send_response(status)
            self.send_header("ETag", '"same"')
            self.send_header("Retry-After", "0")
            self.send_header("Content-Length", str(len(content) + missing))
            self.end_headers()
            self.wfile.write(content[:100] if mishap == "cut" else content)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False) as server:
        server.socket.bind(("127.0.0.1", 0))  # its own binding would look up the host's name
        server.server_activate()
        monkeypatch.setenv(
            "UPFLOAT_FIDE_LISTS", f"http://127.0.0.1:{server.socket.getsockname()[1]}/"
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield asked
        finally:
            server.shutdown()
