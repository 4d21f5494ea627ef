import json
import shutil
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.web import pseudo_language
from tests.web.browser import settle
from tests.web.quick import RATED, on_boards, paired_by_command
from upfloat.cli import main
from upfloat.web import pyodide, quick_site, site_folder

PARTS = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json"


class PlainHost(SimpleHTTPRequestHandler):
    """One that has never heard of WebAssembly."""

    extensions_map = dict.fromkeys((".wasm", ".mjs"), "application/octet-stream")

    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path):
    handler = partial(PlainHost, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def package(tmp_path):
    """In the shape of Pyodide, with nothing in it that runs."""
    folder = tmp_path / "package"
    folder.mkdir()
    (folder / "package.json").write_text(json.dumps({"version": pyodide.VERSION}), "utf-8")
    for name in PARTS.split():
        (folder / name).write_text("// nothing", "utf-8")
    return folder


def build(site, package):
    return main(["quick", "-o", str(site), "--pyodide", str(package)])


def contents(folder):
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


@pytest.mark.skipif(
    not shutil.which("npm"), reason="Pyodide is fetched with npm, and there is none"
)
def test_cut_off_from_the_world_it_gives_the_boards_of_the_command_line(browser, host, tmp_path):
    assert main(["quick", "-o", str(tmp_path / "school/chess club")]) == 0
    outside, asked = [], []

    def guard(route):
        is_ours = route.request.url.startswith(f"{host}/school/chess%20club/")
        (asked if is_ours else outside).append(route.request)
        return route.continue_() if is_ours else route.abort()

    with browser.new_context() as context:
        context.route("**/*", guard)
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.goto(f"{host}/school/chess%20club/")
        expect(page.get_by_text("Loading. You can start typing")).to_be_visible()
        page.fill("#players", RATED)
        page.locator("[data-problem], [data-state=failed]:visible").wait_for()
        expect(page.locator("[data-state]:visible")).to_have_count(0)
        context.set_offline(True)
        systems = "simple club dutch burstein round-robin knockout swiss-team"
        for system in systems.split():
            results = ""
            page.select_option("#system", system)
            scores = ["3-1", "2-2", "1-3"] if "team" in system else ["1-0", "½-½", "0-1"]
            for number in range(3):
                page.fill("#results", results)
                settle(page)
                expected = paired_by_command(tmp_path, RATED, results, system)
                assert expected
                assert on_boards(page) == expected, (system, results)
                lines = page.get_attribute("#start", "data-add").split("\n")
                results += "\n".join(
                    line + scores[(at + number) % 3] * line.endswith(" ")
                    for at, line in enumerate(lines)
                )
    assert not outside
    assert {it.method for it in asked} == {"GET"}
    assert any(it.url.endswith("upfloat.zip") for it in asked)  # so the worker was guarded too


@pytest.mark.skipif(
    not shutil.which("npm"), reason="Pyodide is fetched with npm, and there is none"
)
def test_it_follows_the_browsers_language_and_remembers_another(
    browser, host, tmp_path, monkeypatch
):
    def shows(title, points):
        expect(page.locator("h1")).to_have_text(title)
        expect(page.locator("#answer")).to_contain_text(points, timeout=180_000)
        expect(page.locator("#results")).to_have_value("Åsa, Bø, ½-½")

    pseudo_language.use(monkeypatch, tmp_path / "locale")
    assert main(["quick", "-o", str(tmp_path / "site")]) == 0
    with browser.new_context(locale="de-AT") as context:
        page = context.new_page()
        page.goto(f"{host}/site/")
        page.fill("#players", "Åsa\nBø")
        page.fill("#results", "Åsa, Bø, ½-½")
        expect(page.locator("#answer")).to_contain_text("Åsa", timeout=180_000)
        shows(pseudo_language.worded("Quick pairings"), "0,5")
        texts = " ".join(page.evaluate(pseudo_language.READABLE_TEXTS))
        assert pseudo_language.plain_words(texts) <= {"Upfloat", "und"}
        context.set_offline(True)
        page.click(".languages summary")
        page.get_by_role("link", name="English (UK)").click()
        shows("Quick pairings", "0.5")
        context.set_offline(False)
        page.reload()
        expect(page.locator("h1")).to_have_text("Quick pairings")


def test_it_says_so_when_it_is_opened_as_a_file_or_cannot_start(browser, host, tmp_path, package):
    assert build(tmp_path / "site", package) == 0
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "site/index.html").as_uri())
        expect(page.get_by_text("cannot pair when it is opened as a file")).to_be_visible()
        page.goto(f"{host}/site/")
        expect(page.get_by_text("could not be run")).to_be_visible(timeout=15_000)


def test_building_again_replaces_only_what_is_ours(tmp_path, package, monkeypatch):
    site = tmp_path / "site"
    assert build(site, package) == 0
    first, (old,) = contents(site), site.glob("upfloat-*")
    held = zipfile.ZipFile(old / "upfloat.zip").namelist()
    assert "upfloat/systems/lim/round.py" in held
    assert not [it for it in held if it.startswith(("upfloat/cli", "upfloat/web/pages"))]
    for words in "MIT License", "Mozilla Public License Version 2.0", "Pallets":
        assert words in (old / "licences.txt").read_text("utf-8")

    engine = (old / "upfloat.zip").read_bytes()
    assert quick_site.engine() == engine
    monkeypatch.setattr(quick_site, "engine", lambda: engine)  # which is slow
    with tarfile.open(tmp_path / "packed.tgz", "w:gz") as archive:
        archive.add(package, "package")
    assert build(site, tmp_path / "packed.tgz") == 0
    assert contents(site) == first

    (package / "pyodide.mjs").write_text("// another", "utf-8")
    for folder in site, old:
        (folder / "mine.txt").write_text("mine", "utf-8")
    assert build(site, package) == 0
    assert [it.name for it in old.iterdir()] == ["mine.txt"]
    assert (site / "mine.txt").exists()
    assert old.name not in (site / "index.html").read_text("utf-8")
    assert len(contents(site)) == len(first) + 2


def test_a_failure_leaves_the_page_as_it_was(tmp_path, package, monkeypatch):
    monkeypatch.setattr(quick_site, "engine", lambda: b"first")
    assert build(tmp_path / "site", package) == 0
    before, write = contents(tmp_path / "site"), site_folder.write_atomically

    def until_full(path, content):
        if content == b"second":
            raise OSError(28, "No space left on device")
        write(path, content)

    monkeypatch.setattr(quick_site, "engine", lambda: b"second")
    monkeypatch.setattr(site_folder, "write_atomically", until_full)
    assert build(tmp_path / "site", package) == 5
    assert contents(tmp_path / "site") == before


@pytest.mark.parametrize(
    ("path", "content", "said"),
    [
        ("site/index.html", "Our school", "is not a quick page"),
        ("site", "A file", "Name a folder"),
        ("package/package.json", '{"version": "0.1"}', "is version 0.1"),
        ("package/package.json", "[]", "not the whole of Pyodide"),
    ],
)
def test_it_refuses_and_changes_nothing(tmp_path, package, capsys, path, content, said):
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text(content, "utf-8")
    before = contents(tmp_path)
    assert build(tmp_path / "site", package) == 3
    assert said in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_without_npm_it_says_what_to_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["quick", "-o", str(tmp_path / "site")]) == 3
    assert "npm is not installed" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
