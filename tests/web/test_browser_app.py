"""The whole desk in Chromium, from a subfolder of a plain web host, and then without that host."""

import gzip
import io
import json
import re
import shutil
import zipfile
from contextlib import contextmanager
from urllib.parse import urljoin
from zipfile import ZipFile

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.club_grand_prix import Secretary
from tests.desk_events import Arbiter
from tests.formats.typed.test_spreadsheet import label, xls, xlsx
from tests.us_events import as_dbase, member, read_back, rounds_of
from tests.wall_chart import event as chart
from tests.web import pseudo_language
from tests.web.browser_app import (
    CLUB,
    PATIENCE,
    RESULTS,
    SUBFOLDER,
    Host,
    check_boards,
    desk_of,
    downloaded,
    enter_results,
    on_boards,
    open_file,
    press,
    results_of,
    start_event,
)
from translations.catalogues import TRANSLATED, compiled_file
from upfloat import dumps
from upfloat.cli import main
from upfloat.desk.storage.folder import Folder
from upfloat.errors import InputError
from upfloat.model.system import SYSTEMS
from upfloat.web.browser_app import libraries

OPEN = "examples/harbour-open.trf"
SLOW = {"timeout": PATIENCE}
FIRST_DOWNLOAD = 15 * 10**6
QUOTA = 160 * 10**6
FILL_STORAGE = """async () => {
    const worker = new URL(document.body.dataset.worker, location);
    const { openDatabase, write } = await import(new URL("app-store.js", worker));
    const filler = await openDatabase("filler");
    const noise = new Uint32Array(2 ** 22).map(() => Math.random() * 2 ** 32);
    for (let key = 0, size = noise.length; size > 500; key++) {
        const put = (files) => files.put(noise.slice(0, size), key);
        await write(filler, "files", put).catch(() => (size /= 4));
    }
    filler.close();
}"""

needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="Pyodide is fetched with npm")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    with pytest.MonkeyPatch.context() as monkeypatch:
        pseudo_language.use(monkeypatch, tmp_path_factory.mktemp("locale"))
        assert main(["app", "-o", str(folder / SUBFOLDER)]) == 0
    return folder


def set_quota(page, host, size):
    quota = {"origin": host.url, "quotaSize": size}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)


@contextmanager
def visit(browser, folder, **options):
    """Yield the host and a first tab. A script's error or a request to another site fails it."""
    complaints = []
    with Host(folder) as host, browser.new_context(**options) as context:

        def asked(request):
            if not request.url.startswith((host.app_url, f"blob:{host.url}/")):
                complaints.append(request.url)

        def answered(response):
            if response.status == 500:
                complaints.append(f"500 from {response.url}")

        context.set_default_timeout(PATIENCE)
        context.on("request", asked)
        context.on("response", answered)
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        page = context.new_page()
        set_quota(page, host, QUOTA)
        page.goto(host.app_url)
        yield host, page
    # That is WebAssembly's word for the end of a worker, which one test brings about.
    assert not set(complaints) - {"unreachable"}, complaints


def go_offline(host, page):
    expect(page.get_by_text("Ready to work offline.", exact=True)).to_be_visible(**SLOW)
    host.stop()
    page.reload()
    return desk_of(page)


def fetched(desk, address, body=None):
    """Return the status and the text of the desk's answer. A body is posted as JSON."""
    script = """async ([address, body]) => {
        const headers = { "content-type": "application/json" };
        const answer = await fetch(address, body && { method: "POST", headers, body });
        return [answer.status, await answer.text()];
    }"""
    return desk.evaluate(script, [address, body and json.dumps(body)])


def club_night(host, page, tmp_path):
    start_event(page, CLUB)  # typed before Python has loaded
    assert sum(size for _path, size in host.sent_before_late_parts()) < FIRST_DOWNLOAD
    desk, results = go_offline(host, page), ""
    for number, keys in enumerate(["10=1", "=011"], 1):
        if number > 1:
            press(desk, f"Pair round {number}")
        press(desk, "Publish")
        boards = on_boards(desk)
        check_boards(tmp_path, boards, results)
        enter_results(desk, keys)
        for (white, black), key in zip(boards, keys, strict=True):
            results += f"{white}, {black}, {RESULTS[key]}\n"
    expect(page.get_by_text("A round has ended")).to_be_visible(**SLOW)
    copy = downloaded(page, page.locator("#copy-now"))
    expect(page.get_by_text("A round has ended")).to_be_hidden()

    press(desk, "Standings")
    expect(page).to_have_url(re.compile("#/events/.*/standings$"), **SLOW)
    page.reload()
    expect(desk_of(page).locator("h1")).to_contain_text("Standings", **SLOW)
    page.evaluate("history.back()")
    expect(page.frame_locator("#desk").locator("h1")).to_contain_text("Round 2", **SLOW)
    desk = desk_of(page)
    pdf = downloaded(page, desk.locator("a[href*='pairings.pdf']").first)
    printed = pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()
    assert all(name in printed for board in boards for name in board)
    return copy


def moves_to_the_installed_desk_and_back(page, copy, tmp_path):
    folder = Folder(tmp_path / "installed")
    arbiter = Arbiter(folder.open(folder.take_in(copy, "night.upfloat").name))
    assert [game.result for game in arbiter.section.tournament.round(1).games] == [
        RESULTS[key] for key in "10=1"
    ]
    arbiter.start_round()
    desk = open_file(page, "night.upfloat", arbiter.file.copy())
    desk.locator("form[action$='/restore'] button.primary").click()
    desk.locator("dialog form button:not([data-close])").first.click()
    expect(desk.locator("h1")).to_contain_text("Round 3", **SLOW)
    press(desk, "Settings")
    again = downloaded(page, desk.locator("a[href$='/copy']").first)
    elsewhere = Folder(tmp_path / "elsewhere")
    section = Arbiter(elsewhere.open(elsewhere.take_in(again, "night.upfloat").name)).section
    assert section.tournament == arbiter.section.tournament


def a_grand_prix_is_printed(page, tmp_path):
    secretary = Secretary(Folder(tmp_path / "club"))
    secretary.save()
    for name in secretary.folder.names():
        open_file(page, f"{name}.upfloat", secretary.folder.open(name).copy())
    desk = desk_of(page)
    start = desk.locator(".brand").get_attribute("href")
    desk.goto(urljoin(desk.url, f"{start}club/settings"))
    desk.locator("[type=file]").set_input_files(secretary.file.path)
    press(desk, "Open this copy")
    with desk.expect_navigation():  # it replaces the member list of an earlier step
        desk.locator("dialog").get_by_role("button", name="Confirm").click()
    for link in "Grand prix", "Autumn cup":
        press(desk, link)
    expect(desk.get_by_role("row").nth(1)).to_contain_text("Ann Novak", **SLOW)
    pdf = downloaded(page, desk.get_by_role("link", name="Print"))
    assert "Di Dahl" in pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()
    site = downloaded(page, desk.locator("a[href$='/zip']"))
    assert b"Di Dahl" in zipfile.ZipFile(io.BytesIO(site)).read("index.html")


def fide_open(page, tmp_path):
    with open(OPEN, "rb") as trf:
        desk = open_file(page, "open.trf", trf.read())
    press(desk, "Pair round 4")
    press(desk, "Publish")
    assert main(["pair", OPEN, "-o", str(tmp_path / "round.json")]) == 0
    boards = json.loads((tmp_path / "round.json").read_text("utf-8"))["boards"]
    expected = [(board["white"]["name"], board["black"]["name"]) for board in boards]
    assert on_boards(desk) == expected

    # While a forecast is being made, the web site is zipped, and the projector shows a new result.
    event = desk.url.partition("/1/")[0]
    with page.context.expect_page() as opened:
        desk.evaluate("address => { open(address) }", f"{event}/projector?show=boards")
    projector = desk_of(opened.value)
    expect(projector.locator("#screen")).to_contain_text(expected[0][0], **SLOW)
    round_page = desk.url
    desk.goto(f"{event}/1/forecast")
    desk.get_by_role("button", name="Make a forecast").click()
    expect(desk.get_by_role("button", name="Stop")).to_be_visible(**SLOW)
    desk.goto(f"{event}/1/hall")
    site = ZipFile(io.BytesIO(downloaded(page, desk.get_by_role("link", name="Download as a zip"))))
    assert expected[0][0] in site.read("1-round.html").decode()
    desk.goto(round_page)
    desk.locator("#table-1 button[value='0-1']").click()
    expect(projector.locator("#screen")).to_contain_text(re.compile("0[-–]1"), **SLOW)
    desk.goto(f"{event}/1/forecast")
    expect(desk.locator("main caption").first).to_have_text("At the end of the event", **SLOW)
    expect(desk.locator("main")).to_contain_text("The event has changed since this forecast")
    opened.value.close()
    return event


def every_page_and_download_is_answered(page, host, event):
    """This finds a module or a file that the build has left out."""
    desk, seen = desk_of(page), set()
    waiting = [f"{event}/1/round", f"{host.app_url}desk/manual?find=bye"]
    while waiting:
        address = waiting.pop()
        kind = re.sub(
            r"\d+|(?<=manual/)[^.]*|\?.*|#.*|(?<=events/)[^/]*|[^/]*(?=\.\w+(\?|$))", "", address
        )
        if kind not in seen and address.startswith(host.app_url):
            seen.add(kind)
            status, text = fetched(desk, address)
            assert status < 500, address
            links = re.findall(r'(?:href|src|hx-get)="([^"]+)"', text)
            waiting += [urljoin(address, link.replace("&amp;", "&")) for link in links]
    assert len(seen) > 25
    rated = [{"name": name, "rating": 1500 + ord(name)} for name in "ABCDEF"]
    for system, spec in SYSTEMS.items():
        entrants = (
            {"teams": [f"Team {number}" for number in range(6)]}
            if spec.for_teams
            else {"players": rated}
        )
        body = {"system": system, **entrants} | (
            {} if "robin" in system or "knock" in system else {"total_rounds": 4}
        )
        status, text = fetched(desk, f"{host.app_url}desk/api/pair", body)
        assert status == 200, (system, text)


def season_of_two_evenings(page):
    desk = desk_of(page)
    desk.goto(urljoin(page.url, "desk/"))
    desk.get_by_label("Players, one per line").fill("Ana\nBen\nCara")
    desk.get_by_label("Club season").check()
    press(desk, "Start the season")
    for number, names in enumerate([("Ana", "Ben"), ("Ana", "Cara")], 1):
        for name in names:
            press(desk, name)
        desk.locator("li select").select_option("with-notice")
        expect(desk.locator("#messages")).to_contain_text("Absent with notice", **SLOW)
        press(desk, f"Pair round {number}")
        press(desk, "Publish")
        assert sorted(*on_boards(desk)) == list(names)
        enter_results(desk, "1")
        press(desk, f"Start round {number + 1}")
    press(desk, "Standings")
    expect(desk.get_by_role("columnheader", name="Games")).to_be_visible(**SLOW)


def us_chess_event(page, host, tmp_path):
    played = chart([member(1, 1500), member(2, 1400)], "1 0-1 2", system="us-chess", total_rounds=1)
    desk = open_file(page, "spring.json", dumps(played, "json").encode())
    press(desk, "Report")
    report = downloaded(page, desk.get_by_role("link", name="Download the report anyway"))
    assert list(map(rounds_of, read_back(report, tmp_path)[2])) == ["L2W", "W1B"]
    desk.goto(f"{host.app_url}desk/rating-lists")
    members = {"name": "gold.dbf", "mimeType": "application/octet-stream", "buffer": as_dbase()}
    desk.locator("#upload [type=file]").set_input_files(members)
    desk.locator("#upload button").last.click()
    expect(desk.locator("main")).to_contain_text(re.compile(r"US Chess(?s:.*)gold\.dbf"), **SLOW)


def spreadsheets_open(page):
    desk = open_file(page, "damaged.xlsx", xls(label(0, 0, "Ana"))[:600])
    expect(desk.locator("main")).to_contain_text("not a workbook that can be read")
    # This one makes the library ask for more memory than it may have, which ends the worker.
    desk = open_file(page, "huge.xls", xls(label(0, 0, "Ana"), label(65_535, 1000, "x")))
    expect(desk.locator("main")).to_contain_text("save it as CSV", **SLOW)
    desk = open_file(page, "list.xlsx", xlsx(Sheet1=[["Name"], ["Åsa Öberg"], ["Ben"]]))
    assert "Åsa Öberg" in desk.content()


def members_are_kept_erased_and_restored(page, tmp_path):
    def open_page(address):
        desk = desk_of(page)
        desk.goto(urljoin(page.url, f"desk/{address}"))
        return desk

    desk = open_page("club")
    desk.click("#several summary")
    desk.fill("[name=text]", "Ana Novak\nBen Okafor\nZebulon Quixote")
    press(desk, "Check the list")
    press(desk, "Import")
    expect(desk.locator("#members tbody tr")).to_have_count(3, **SLOW)
    earlier = downloaded(page, open_page("club/settings").get_by_text("Save a copy"))
    desk = open_page("club")
    for name in "Zebulon Quixote", "Remove this member", "Remove for good":
        press(desk, name)
    expect(desk.locator("#members tbody tr")).to_have_count(2, **SLOW)
    page.reload()
    desk = open_page("club/settings")
    file = {"name": "members.upfloat-club", "mimeType": "text/plain", "buffer": earlier}
    desk.locator("[type=file]").set_input_files(file)
    press(desk, "Open this copy")
    desk.locator("dialog").get_by_role("button", name="Confirm").click()
    expect(desk.locator("#messages")).to_contain_text("has been restored", **SLOW)
    copy = downloaded(page, open_page("club/settings").get_by_text("Save a copy"))
    assert (b"Zebulon" in earlier, b"Zebulon" in copy) == (True, False)
    installed = Folder(tmp_path / "with-members").club
    installed.restore(copy, "members.upfloat-club", "Ana")
    assert len(installed.state().club.current()) == 2
    desk = open_page("club/new-event")
    press(desk, "Select all")
    press(desk, "Pair round 1")
    desk.get_by_role("button", name="Publish", exact=True).wait_for()


@needs_npm
def test_events_are_run_offline_as_at_the_installed_desk(browser, built, tmp_path):
    with visit(browser, built) as (host, page):
        copy = club_night(host, page, tmp_path)
        moves_to_the_installed_desk_and_back(page, copy, tmp_path)
        event = fide_open(page, tmp_path)
        every_page_and_download_is_answered(page, host, event)
        members_are_kept_erased_and_restored(page, tmp_path)
        us_chess_event(page, host, tmp_path)
        spreadsheets_open(page)
        season_of_two_evenings(page)
        a_grand_prix_is_printed(page, tmp_path)


def full_storage_says_not_saved(host, page):
    desk = desk_of(page)
    enter_results(desk, "1")
    page.evaluate(FILL_STORAGE)  # Chromium remembers how much room there was, until that is used
    set_quota(page, host, 1)
    desk.locator("#table-2 button[value='0-1']").click()
    expect(desk.locator("#messages")).to_contain_text("no more room", **SLOW)
    expect(desk.locator("#table-2")).to_have_attribute("data-result", "*")
    assert downloaded(page, page.locator("#copy-shown")).startswith(b"SQLite")
    set_quota(page, host, 10 * QUOTA)
    desk.goto(desk.url)
    assert results_of(desk) == ["1-0", "*", "*", "*"]


def save(desk, table):
    desk.locator(f"#table-{table} button[value='0-1']").click()
    expect(desk.locator(f"#table-{table}")).to_have_attribute("data-state", "saved", **SLOW)


def second_tab_shares_and_takes_over(first):
    second = first.context.new_page()
    second.goto(first.url)
    save(desk_of(second), 2)
    assert not second.workers
    expect(desk_of(first).locator("#table-2")).to_have_attribute("data-result", "0-1", **SLOW)

    # The first tab stands still, as on a tablet that has put it to sleep.
    devtools = first.context.new_cdp_session(first)
    devtools.send("Debugger.enable")
    devtools.send("Debugger.pause")
    save(desk_of(second), 3)
    devtools.send("Debugger.disable")
    second.close()
    expect(desk_of(first).locator("#table-3")).to_have_attribute("data-result", "0-1", **SLOW)
    return first


def update_waits_for_the_user(host, page):
    """The new build is the old one in a subfolder of another name."""
    folder = host.folder / SUBFOLDER
    [old] = folder.glob("upfloat-????????????")
    new = old.rename(folder / "upfloat-0123456789ab")
    index = folder / "index.html"
    index.write_text(index.read_text("utf-8").replace(old.name, new.name), "utf-8")
    context, address = page.context, page.url
    page.close()  # with no tab open, a service worker's own update would not wait
    page = context.new_page()
    page.goto(address)
    expect(page.get_by_text("A new version")).to_be_visible(**SLOW)
    assert old.name in page.get_attribute("body", "data-worker")
    host.sent.clear()
    with page.expect_navigation():
        page.get_by_role("button", name="Update now").click()
    assert results_of(desk_of(page)) == ["1-0", "0-1", "0-1", "*"]
    assert new.name in page.get_attribute("body", "data-worker")
    assert sum(size for _path, size in host.sent) < 10**6  # unchanged files are kept
    return page


def copies_follow_every_change(page, tmp_path):
    """The browser's private folder stands in for the one that the user would pick."""
    page.evaluate("() => { showDirectoryPicker = () => navigator.storage.getDirectory() }")
    page.click("#show-storage")
    page.click("#choose-folder")
    expect(page.get_by_text("Every change is copied")).to_be_visible(**SLOW)
    page.click("#close-storage")
    last_copy = """async function read() {
        const folder = (await (await navigator.storage.getDirectory()).values().next()).value;
        try {
            for await (const file of folder.values()) {
                if (!file.name.endsWith(".upfloat")) continue;
                return [...new Uint8Array(await (await file.getFile()).arrayBuffer())];
            }
        } catch (error) {  // a file cannot be read while the next copy takes its place
            if (!["NotFoundError", "NotReadableError"].includes(error.name)) throw error;
            return read();
        }
    }"""
    before = page.evaluate(last_copy)
    desk_of(page).locator("#table-4 button[value='0-1']").click()
    for _attempt in range(300):
        page.wait_for_timeout(200)
        if (content := page.evaluate(last_copy)) != before:
            break
    folder = Folder(tmp_path / "copied")
    section = Arbiter(folder.open(folder.take_in(bytes(content), "copy.upfloat").name)).section
    assert section.tournament.round(1).games[3].result == "0-1"


def deleted_event_comes_back_whole(page):
    desk = desk_of(page)
    round_page, results = desk.url, results_of(desk)
    desk.goto(urljoin(page.url, "desk/"))
    desk.locator("summary", has_text="More").first.click()
    desk.get_by_role("button", name="Delete").click()
    expect(desk.locator("#messages")).to_contain_text("moved to the bin", **SLOW)
    page.evaluate("address => { frames.desk.location = address }", round_page)
    page.click("#copy-shown")  # which must say why there is no copy
    expect(page).to_have_url(re.compile("/copy$"), **SLOW)
    page.reload()
    desk = desk_of(page)
    expect(desk.locator("main")).to_contain_text("has been deleted")
    desk.goto(urljoin(page.url, "desk/events?shelf=bin"))
    desk.get_by_role("button", name="Restore").click()
    expect(desk.locator("#messages")).to_contain_text("has been restored", **SLOW)
    page.reload()
    desk = desk_of(page)
    desk.goto(round_page)
    assert results_of(desk) == results == ["1-0", "0-1", "0-1", "0-1"]


@needs_npm
def test_no_saved_result_is_lost_to_full_storage_a_second_tab_or_an_update(
    browser, built, tmp_path
):
    with visit(browser, shutil.copytree(built, tmp_path / "host")) as (host, page):
        press(start_event(page, CLUB), "Publish")
        expect(page.get_by_text("Ready to work offline.", exact=True)).to_be_visible(**SLOW)
        devtools = page.context.new_cdp_session(page)
        problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
        full_storage_says_not_saved(host, page)
        page = second_tab_shares_and_takes_over(page)
        page = update_waits_for_the_user(host, page)
        copies_follow_every_change(page, tmp_path)
        deleted_event_comes_back_whole(page)
        page.set_viewport_size({"width": 375, "height": 667})
        expect(page.get_by_text("Ready to work offline.", exact=True)).to_be_visible(**SLOW)

        page = page.context.new_page()
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(host.app_url)
        expect(page.get_by_text("cannot run in this browser")).to_be_visible()


def choose_language(page, within, name):
    within.click(".languages summary")
    with page.frame("desk").expect_navigation():
        within.get_by_role("link", name=name).click()


@needs_npm
def test_no_language_needs_too_much_before_the_first_pairing(built):
    [listing] = built.rglob("files.json")
    files = json.loads(listing.read_bytes())["files"]
    needed = [file for file in files if not file["isLate"] or file["name"] == "languages.files"]
    largest = max(len(gzip.compress(compiled_file(code).read_bytes(), 6)) for code in TRANSLATED)
    assert sum(file["size"] for file in needed) + largest < FIRST_DOWNLOAD


@needs_npm
def test_the_app_follows_the_browsers_language_and_remembers_another(browser, built):
    with visit(browser, built, locale="en-US") as (host, page):
        expect(page.locator("html")).to_have_attribute("lang", "en-US")
        desk = start_event(page, CLUB)
        assert desk.get_attribute("html", "lang") == "en-US"
        assert sum(size for _path, size in host.sent_before_late_parts()) < FIRST_DOWNLOAD
        press(desk, "Publish")
        choose_language(page, go_offline(host, page), "Deutsch")
        german = pseudo_language.worded
        expect(page.locator("#show-storage")).to_have_text(german("Storage"))

        page.reload()
        desk = desk_of(page)
        expect(page.locator("#show-storage")).to_have_text(german("Storage"))
        assert not pseudo_language.plain_words(page.inner_text("#status"))
        enter_results(desk, "10=1")
        press(desk, german("Standings"))
        expect(desk.locator("main table").first).to_contain_text("0,5", **SLOW)
        press(desk, german("Settings"))
        press(desk, german("Language and paper size"))
        desk.select_option("#printing [name=language]", "de")
        desk.click("#printing button")
        expect(desk.locator("#messages")).to_contain_text("Deutsch", **SLOW)
        pdf = downloaded(page, desk.locator("a[href*='standings.pdf']").first)
        printed = pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()
        assert german("Rank") in printed
        assert "0,5" in printed
        desk.goto(urljoin(page.url, "desk/history-of-nothing"))
        expect(desk.locator("main")).to_contain_text(german("There is no such page."))


def test_another_page_in_the_folder_is_not_replaced(tmp_path, capsys):
    (tmp_path / "index.html").write_text("Our school")
    assert main(["app", "-o", str(tmp_path)]) == 3
    assert "is not the page of Upfloat’s app" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_missing_wheels_are_named_with_the_command_that_fetches_them(tmp_path):
    with pytest.raises(InputError, match="msgspec, python-calamine") as refusal:
        libraries.wheels(tmp_path, tmp_path)
    assert "pip download" in refusal.value.message.remedy
