"""What differs on Windows and macOS. Where it can be, it is acted out on every system."""

import ast
import asyncio
import os
import re
import socket
import sqlite3
import struct
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

from tests.file_names import names_take_accents
from upfloat.cli import main
from upfloat.desk.storage import database
from upfloat.desk.storage.folder import Folder
from upfloat.errors import InputError
from upfloat.formats import files
from upfloat.web.http_server import server_of
from upfloat.web.sockets import bound

ROOT = Path(__file__).parent.parent
windows = pytest.mark.skipif(sys.platform != "win32", reason="it is of Windows alone")


@pytest.mark.parametrize("name", [r"\\school\Zoë\a #1.upfloat", r"\\?\C:\100%\a.upfloat"])
@names_take_accents
def test_sqlite_is_given_no_host(name):
    parts = urlsplit(database.uri_of(SimpleNamespace(resolve=lambda: PureWindowsPath(name))))
    assert (parts.netloc, unquote(parts.path), parts.query) == ("", name, "")


def test_an_sqlite_that_is_too_old_is_told(monkeypatch):
    monkeypatch.setattr(sqlite3, "Connection", object)
    with pytest.raises(InputError, match=r"SQLite 3\.36"):
        database.blank()


@names_take_accents
def test_a_file_of_any_name_is_opened_and_backed_up(tmp_path):
    (path := tmp_path / "Zoë #1 100% .upfloat").write_bytes(
        (ROOT / "tests/desk/samples/version-1.upfloat").read_bytes()
    )
    (tmp_path / f"._{path.name}").write_bytes(b"\0\5\x16\7")  # as macOS leaves on a memory stick
    folder = Folder(tmp_path)
    assert folder.names() == [path.stem]
    assert folder.open(path.stem).state().event.sections
    assert len(list(tmp_path.glob("backups/Zoë #1 100%/*.upfloat"))) == 1


def test_files_are_told_apart_on_a_drive_that_does_not_number_them(tmp_path, monkeypatch):
    def unnumbered(*given, real=os.stat, **options):
        found = real(*given, **options)
        return os.stat_result((found.st_mode, 0, *found[2:]))

    monkeypatch.chdir(tmp_path)
    Path("open.trf").write_bytes((ROOT / "examples/harbour-open.trf").read_bytes())
    Path("a.txt").touch()
    monkeypatch.setattr(os, "stat", unnumbered)
    assert [main(["standings", "open.trf", "-o", it]) for it in ("a.txt", "./open.trf")] == [0, 3]


@pytest.mark.parametrize(("refusals", "left"), [(3, b"new"), (99, b"old")])
def test_a_virus_scanner_is_waited_for_but_not_for_ever(tmp_path, monkeypatch, refusals, left):
    def replace(source, target, real=os.replace):
        if len(pauses) < refusals:
            raise PermissionError(13, "Access is denied")
        real(source, target)

    pauses, said = [], ""
    (path := tmp_path / "round.pdf").write_bytes(b"old")
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=pauses.append))
    monkeypatch.setattr(os, "replace", replace)
    try:
        files.write_atomically(path, b"new")
    except PermissionError as error:
        said = error.strerror
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (left, [path])
    assert ("open in another program" in said) == (left == b"old")


@windows
def test_a_file_that_is_open_elsewhere_is_told(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(files, "_PAUSES", ())
    with (path := tmp_path / "round.csv").open("wb"):
        assert main(["pair", str(ROOT / "examples/harbour-open.trf"), "-o", str(path)]) == 5
    assert "round.csv: It is open in another program" in capsys.readouterr().err


@windows
def test_a_phone_that_hangs_up_does_not_close_the_listener(monkeypatch, caplog):
    def accept(self, listener, real=asyncio.IocpProactor.accept):
        if hang_ups:
            raise hang_ups.pop()
        return real(self, listener)

    async def greeted():
        async with await asyncio.start_server(lambda _, it: it.close(), sock=listener):
            for is_abrupt in True, False:
                with socket.create_connection(listener.getsockname()) as phone:
                    phone.setblocking(False)
                    if is_abrupt:
                        phone.setsockopt(
                            socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0)
                        )
                    else:
                        return await asyncio.get_running_loop().sock_recv(phone, 1)
        return None

    hang_ups = [OSError(22, "The specified network name is no longer available", None, 64)]
    monkeypatch.setattr(asyncio.IocpProactor, "accept", accept)
    factory = server_of(None).config.get_loop_factory()
    with bound("127.0.0.1", [0]) as listener, asyncio.Runner(loop_factory=factory) as runner:
        assert runner.run(asyncio.wait_for(greeted(), 30)) == b""
    assert (hang_ups, caplog.text) == ([], "")


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_pipe_gets_utf_8_whatever_the_locale(tmp_path, encoding):
    def run(command):
        legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        own = {"PYTHONIOENCODING": encoding, "PYTHONPATH": str(ROOT / "src")}
        words = [sys.executable, "-m", "upfloat", *command.split()]
        done = subprocess.run(
            words, cwd=tmp_path, env=os.environ | legacy | own, capture_output=True
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    (tmp_path / "names.txt").write_text("Иван\nZoë\nნინო\n王\n", "utf-8")
    (tmp_path / "games.txt").write_text("Иван, Пётр, 1-0\n", "utf-8")
    assert "ნინო" in run("pair --players names.txt")[1]
    assert '"Пётр" is not in the list' in run("pair --players names.txt --results games.txt")[2]
    assert "’" in run("print --help")[1]


def test_no_text_is_left_to_the_encoding_of_the_locale():
    texts = {path: path.read_text("utf-8") for path in ROOT.glob("src/**/*.py")}
    found = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for path, text in texts.items()
        if re.search(r"(read|write)_text\(|[^.]open\(|text=True", text)
        for call in ast.walk(ast.parse(text))
        if isinstance(call, ast.Call) and _lacks_an_encoding(call)
    ]
    assert found == []


def _lacks_an_encoding(call):
    given, method = {it.arg: it.value for it in call.keywords}, getattr(call.func, "attr", "")
    if "encoding" in given:
        return False
    if getattr(call.func, "id", "") == "open":
        return not any("b" in getattr(mode, "value", "b") for mode in call.args[1:2])
    is_bare = (method, len(call.args)) in (("read_text", 0), ("write_text", 1))
    return is_bare or (method in ("run", "Popen", "check_output") and "text" in given)
