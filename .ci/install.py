"""Install Upfloat as a user would, outside the checkout, and use it. It runs on any system.

Each way gets a new environment of the Python that runs this:

  wheel   a wheel that is built from the sdist, after the contents of both are checked
  lowest  that wheel, with the oldest version of each dependency that it allows
  git     the last commit, by its git URL
"""

import argparse
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tarfile
import threading
import time
import tomllib
import zipfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
WAYS = ("wheel", "lowest", "git")
PATIENCE = 600
# A name for each of the bundled fonts.
NAMES = {
    "NotoSans-Regular": "Иван Петров",
    "NotoSansArabic": "محمد علي",
    "NotoSansArmenian": "Լևոն Սարգսյան",
    "NotoSansDevanagari": "अर्जुन शर्मा",
    "NotoSansGeorgian": "ნინო ბერიძე",
    "NotoSansHebrew": "דוד כהן",
    "NotoSansTamil": "கவிதா ராஜன்",
    "NotoSans-Bold": "Zoë Müller",
}
KINDS = (
    ".py",
    ".pyi",
    ".typed",
    ".sql",
    ".typ",
    ".ttf",
    ".txt",
    ".html",
    ".css",
    ".js",
    ".svg",
    ".mo",
)
TABS = ("1/round", "1/players", "1/standings", "1/print", "1/hall", "1/settings", "history")
ENVIRONMENT = {name: it for name, it in os.environ.items() if name != "PYTHONPATH"}


def require(is_so, problem):
    if not is_so:
        sys.exit(f"FAILED: {problem}")


def run(*command, folder=None):
    done = subprocess.run(
        command,
        cwd=folder,
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=PATIENCE,
    )
    said, complaints = (it.decode(errors="replace") for it in (done.stdout, done.stderr))
    require(done.returncode == 0, f"{command} gave {done.returncode}:\n{said}{complaints}")
    return said, complaints


def environment(folder, *requirements):
    """The folder of its programs."""
    run(sys.executable, "-m", "venv", folder)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", "--quiet", *requirements)
    return programs


def files_in(folder, kinds):
    paths = (it for it in (ROOT / folder).rglob("*") if it.suffix in kinds)
    return {it.relative_to(ROOT).as_posix() for it in paths}


@cache
def built(scratch):
    python = environment(scratch / "builder", "build") / "python"
    run(python, "-m", "build", "--outdir", scratch / "dist", ROOT)
    [sdist], [wheel] = (scratch.glob(f"dist/*{it}") for it in (".tar.gz", ".whl"))
    sources = files_in("src/upfloat", KINDS)
    manual = {"README.md", "CONTRIBUTING.md"} | files_in("docs", (".md", ".png"))
    manual |= files_in("examples", (".trf", ".txt", ".csv", ".json", ".java"))
    licences = set(PROJECT["license-files"])
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()} - {".gitignore"}
    wanted = sources | manual | licences | {"PKG-INFO", "pyproject.toml"}
    require(held == wanted, f"the sdist lacks {wanted - held}, and adds {held - wanted}")
    with zipfile.ZipFile(wheel) as archive:
        held = {re.sub(r"^[^/]+\.dist-info/", "", name) for name in archive.namelist()}
    wanted = {it.removeprefix("src/") for it in sources} | {f"licenses/{it}" for it in licences}
    wanted |= {f"upfloat/manual/{it}" for it in manual}
    wanted |= {"METADATA", "RECORD", "WHEEL", "entry_points.txt"}
    require(held == wanted, f"the wheel lacks {wanted - held}, and adds {held - wanted}")
    print(f"{wheel.name}: {len(held)} files, {wheel.stat().st_size / 1e6:.1f} MB", flush=True)
    return wheel


def requirements(way, scratch):
    if way == "git":
        return [f"git+{ROOT.as_uri()}"]
    lowest = [it.partition(",")[0].replace(">=", "==") for it in PROJECT["dependencies"]]
    return [built(scratch), *(lowest if way == "lowest" else ())]


def fetch(url, body=None):
    data = body and json.dumps(body).encode()
    request = Request(url, data, {"Content-Type": "application/json"})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return answer.read()
    except OSError as error:
        sys.exit(f"FAILED: {url}: {error}")


def until(is_so, problem):
    end = time.monotonic() + 60
    while not is_so():
        require(time.monotonic() < end, problem)
        time.sleep(0.1)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def desk(program, folder):
    """Its address. It must end cleanly, and say nothing on standard error."""
    command = [program, "serve", "--data", "events", "--no-browser", "--port", "0"]
    command += ["--hall-host", "127.0.0.1", "--hall-port", "0"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, **pipes) as process:
        watch = threading.Timer(PATIENCE, process.kill)
        watch.start()
        try:
            link = re.search(rb"http://127\.0\.0\.1:\d+", process.stdout.readline())
            require(link, "the desk did not start")
            yield link[0].decode()
        finally:
            # On Windows a Ctrl-C would reach this script too, so it is as if the window closed.
            process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
            complaints = process.communicate()[1].decode(errors="replace")
            watch.cancel()
            print(complaints, end="", file=sys.stderr)
    require(not complaints, "the desk complained")
    require(os.name == "nt" or process.returncode == 0, f"the desk gave {process.returncode}")


def require_page(site, path, *texts):
    """With its styles and scripts."""
    page = fetch(site + path).decode()
    require(all(it in page for it in texts), f"{path} does not show all of {texts}")
    assets = re.findall(r'(?:src|href)="([^"]+\.(?:css|js|svg)\b[^"]*)"', page)
    base = site + path.rpartition("/")[0]
    found = [fetch(site + it if it.startswith("/") else f"{base}/{it}") for it in assets]
    require(found and all(found), f"{path} lacks its styles")


def require_fonts(pdf):
    lacking = [font for font in NAMES if font.encode() not in pdf]
    require(pdf.startswith(b"%PDF") and not lacking, f"the PDF lacks the fonts {lacking}")


def serve_an_event(program, folder):
    """Returns the event's file."""

    def do(action, **fields):
        order = {"do": {"action": action, **fields}, "revision": state()["revision"]}
        fetch(f"{site}/api{event}/actions", order)

    def state():
        return json.loads(fetch(f"{site}/api{event}"))

    with desk(program, folder) as site:
        require_page(site, "/")
        require_page(site, "/manual/desk")
        require(fetch(f"{site}/manual/images/results.png")[1:4] == b"PNG", "a picture is missing")
        tournament = {"total_rounds": 3, "players": list(NAMES.values())}
        made = fetch(f"{site}/api/events", {"tournament": tournament, "name": "Night"})
        event = f"/events/{json.loads(made)['name']}"
        do("pair-round", round=1)
        board = state()["sections"][0]["draft"]["boards"][0]
        do("publish-round", round=1)
        white, black = board["white"]["id"], board["black"]["id"]
        do("enter-result", round=1, white=white, black=black, result="0-1")
        leader = json.loads(fetch(f"{site}/api{event}/1/standings"))["standings"][0]
        require((leader["id"], leader["points"]) == (black, 1), f"the leader is {leader}")
        for tab in TABS:
            require_page(site, f"{event}/{tab}", "Night")
        require_fonts(fetch(f"{site}{event}/1/print/pairings.pdf"))
        do("set-hall", is_open=True)
        until((note := folder / "events/.hall").exists, "the hall did not start")
        port = json.loads(note.read_bytes())["port"]
        require_page(f"http://127.0.0.1:{port}", f"{event}/1-round-1.html", *NAMES.values())
    until(lambda: not listens(port), "the hall outlived the desk")
    return f"{event[1:]}.upfloat"


def use(program, folder):
    def upfloat(*words):
        said, complaints = run(program, *words, folder=folder)
        are_notes = all(it.startswith("Note: ") for it in complaints.splitlines())
        require(are_notes, f"upfloat {words} complained:\n{complaints}")
        return said

    require(upfloat("--version").split() == ["Upfloat", PROJECT["version"]], "the version differs")
    (folder / "Köln.trf").write_bytes((ROOT / "examples/harbour-open.trf").read_bytes())
    require("Lindström, Maja" in upfloat("pair", "Köln.trf"), "the file was not paired")
    upfloat("--dutch", "Köln.trf", "-p", "pairs.txt")
    require((folder / "pairs.txt").read_bytes().split()[1:3] == [b"3", b"5"], "the pairs differ")

    (folder / "names.txt").write_text("\n".join(NAMES.values()), "utf-16")
    upfloat("print", "pairings", "--players", "names.txt", "-o", "round.pdf")
    require_fonts((folder / "round.pdf").read_bytes())
    upfloat("print", "poster", "Köln.trf", "--url", "https://example.org", "-o", "poster.pdf")
    upfloat("print", "entries", "--players", "names.txt", "-o", "names.xlsx")
    said = upfloat("pair", "--players", "names.xlsx")
    require(all(it in said for it in NAMES.values()), f"the workbook was read as\n{said}")

    upfloat("publish", serve_an_event(program, folder), "-o", "site")
    require_page((folder / "site").as_uri(), "/1-round-1.html", *NAMES.values())
    upfloat("launcher", "--to", ".", "--data", "events")
    require(any(folder.glob("Upfloat.*")), "there is no launcher")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("ways", nargs="*", metavar="WAY", help="by default all three")
    ways = parser.parse_args().ways or WAYS
    if not set(ways) <= set(WAYS):
        parser.error(f"the ways are {', '.join(WAYS)}")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for way in dict.fromkeys(ways):
            home = Path(scratch, way, "Zoë Петрова")  # as a user's folder may be called
            ENVIRONMENT["UPFLOAT_HOME"] = str(home)
            programs = environment(home / "venv", *requirements(way, Path(scratch)))
            (folder := home / "Chess #1 & 100%").mkdir()
            use(programs / "upfloat", folder)
            print(f"{way}: passed with Python {sys.version.split()[0]}, {sys.platform}", flush=True)


if __name__ == "__main__":
    main()
