"""Measure the browser app in Chromium, in turns with a bare Pyodide and the installed desk.

Exits 1 if a target is missed.
"""

import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from playwright.sync_api import Frame, Page, sync_playwright

import upfloat
from benchmarks import report
from benchmarks.desk import served
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure, milliseconds
from tests.web.browser import chromium_program
from tests.web.browser_app import SUBFOLDER, Host, desk_of, open_file, start_event
from upfloat.desk.event import Event, Section
from upfloat.desk.storage.folder import Folder
from upfloat.web import pyodide
from upfloat.web.browser_app.build import build
from upfloat.web.site_folder import STATIC

APP, DESK, STORAGE = "app", "desk", "storage"
PAIRING, SAVING = "Pair the round", "Save a result"

_BARE_WORKER = """import { startPyodide } from "./start-pyodide.js";
postMessage((await startPyodide()).runPython("1"));"""
_BARE_START = """() => new Promise((resolve) => {
    const began = performance.now();
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = () => resolve(performance.now() - began);
})"""
_APP_START = """new MutationObserver(() => {
    if (document.getElementById("desk")?.hidden === false) window.usableAt ??= performance.now();
}).observe(document, { subtree: true, attributes: true })"""
_POST = """async ([event, path, fields]) => {
    const revision = (await fetch(`${event}/pulse`)).headers.get("Upfloat-Revision");
    const headers = { "HX-Request": "true", "X-CSRF-Token": document.body.dataset.csrf };
    const body = new URLSearchParams({ ...fields, revision });
    const began = performance.now();
    const answer = await fetch(`${event}/${path}`, { method: "POST", headers, body });
    const text = await answer.text();
    const time = performance.now() - began;
    const now = (await fetch(`${event}/pulse`)).headers.get("Upfloat-Revision");
    if (!answer.ok || now === revision) throw new Error(text);
    return [time, Number(answer.headers.get("server-timing")?.split("=")[1] ?? 0)];
}"""

Times = dict[tuple[str, str], list[float]]
"""Seconds, by what was done and where."""


def start_up(page: Page, host: Host, repeats: int) -> tuple[float, float]:
    """Return the median seconds until the app's first page is usable, and a bare Pyodide is."""
    page.add_init_script(_APP_START)
    ours, bare = [], []
    for _repeat in range(repeats + 1):
        page.goto(f"{host.url}/bare/")
        bare.append(page.evaluate(_BARE_START) / 1000)
        page.goto(host.app_url)
        desk_of(page)
        ours.append(page.evaluate("usableAt") / 1000)
    return median(ours[1:]), median(bare[1:])  # the first fills the cache


def requests(desks: dict[str, Frame], played: upfloat.Tournament, repeats: int) -> Times:
    """Pair the next round and enter results at each desk in turn, and return the times."""
    times: Times = defaultdict(list)
    number = played.rounds_paired + 1

    def post(what: str, path: str, **fields: object) -> None:
        for place, desk in desks.items():
            event = re.sub(r"(/events/[^/]+).*", r"\1", desk.url)
            whole, storing = desk.evaluate(_POST, [event, path, fields])
            times[what, place].append((whole - storing) / 1000)
            times[what, STORAGE] += [storing / 1000] if place == APP else []

    for repeat in range(repeats):
        if repeat:
            post("", "do/discard-draft", section=1)
        post(PAIRING, "do/pair-round", section=1, round=number)
    post("", "do/publish-round", section=1, round=number)
    for board in upfloat.pair(played).boards[: 6 * repeats]:
        post(SAVING, "1/result", round=number, white=board.white, black=board.black, result="1-0")
    return times


def _write_sites(folder: Path, package: Path | None, wheels: Path | None) -> None:
    package = package or pyodide.fetch(folder)
    build(folder / SUBFOLDER, package, wheels)
    bare = pyodide.files(package) | {"worker.js": _BARE_WORKER.encode(), "index.html": b"<p>"}
    bare["start-pyodide.js"] = (STATIC / "start-pyodide.js").read_bytes()
    (folder / "bare").mkdir()
    for name, content in bare.items():
        (folder / "bare" / name).write_bytes(content)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("browser_app", __doc__)
    parser.number("--players", 1000, kind=field_size)
    parser.number("--repeats", 5, "behind each median")
    parser.add_argument("--pyodide", type=Path, help="as for upfloat app")
    parser.add_argument("--wheels", type=Path, help="as for upfloat app")
    parser.seed()
    options = parser.parse_args(arguments)
    report.print_machine([])
    played = upfloat.simulate(options.players, 8, options.seed).replace(total_rounds=9)
    with (
        tempfile.TemporaryDirectory() as scratch,
        # The installed desk's storage is set aside by keeping its folder in memory.
        tempfile.TemporaryDirectory(dir="/dev/shm") as in_memory,
        Host(scratch) as host,
        sync_playwright() as playwright,
    ):
        _write_sites(Path(scratch), options.pyodide, options.wheels)
        folder = Folder(Path(in_memory))
        name = folder.create(Event("Open", "club", (Section(1, "Open", played),)), "", "Made.")
        context = playwright.chromium.launch_persistent_context(
            Path(scratch, "profile"), executable_path=chromium_program()
        )
        context.set_default_timeout(300_000)
        page = context.new_page()
        page.goto(host.app_url)
        start_event(page, "8")
        first = sum(size for _path, size in host.sent_before_late_parts())
        page.locator("#offline-ready").wait_for()
        whole = sum(size for _path, size in host.sent)
        ours, bare = start_up(page, host, options.repeats)
        app = open_file(page, "open.upfloat", folder.open(name).copy())
        with served(folder.path) as client:
            installed = context.new_page()
            installed.goto(f"{client.base_url}events/{name}/1/settings")
            app.goto(re.sub("/1/.*", "/1/settings", app.url))
            times = requests({APP: app, DESK: installed.main_frame}, played, options.repeats)
        context.close()
    medians = {key: median(seconds) for key, seconds in times.items()}
    report.print_table(
        f"The browser app, in round 9 of {options.players:,} players",
        ("Request", "Installed desk", "App", "The app’s storage"),
        [
            (what, *(milliseconds(medians[what, place]) for place in (DESK, APP, STORAGE)))
            for what in (PAIRING, SAVING)
        ],
        f"Median milliseconds. From the cache the app starts in {figure(ours)} s, and a bare "
        f"Pyodide in {figure(bare)} s. All of the app is {report.megabytes(whole)} MB.",
    )
    return report.print_targets(
        [
            Target("Transferred before the first pairing", first / 1e6, 15, " MB"),
            Target("Start from the cache, against a bare Pyodide", ours / bare, 2, "×"),
            *(
                Target(
                    f"{what}, against the desk", medians[what, APP] / medians[what, DESK], 4, "×"
                )
                for what in (PAIRING, SAVING)
            ),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
