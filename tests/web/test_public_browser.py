"""A spectator's phone, the projector and the published site, in a browser."""

from playwright.sync_api import expect

from tests.desk_events import Arbiter, stored
from tests.wall_chart import event
from tests.web.test_public import AT, children
from upfloat import Player
from upfloat.cli import main

SOON = {"timeout": 20_000}
# Whatever reaches beyond the screen, and the number of each row that is on it.
SEEN = """() => {
  const edge = document.querySelector("#screen").getBoundingClientRect();
  const rows = [...document.querySelectorAll("#screen tbody tr")];
  const out = rows.map((it) => it.getBoundingClientRect())
    .filter((it) => it.bottom > edge.bottom + 1 || it.right > edge.right + 1);
  const page = document.documentElement;
  const scrolls = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth;
  return [out.length + scrolls, rows.map((it) => it.cells[0].textContent)];
}"""


def test_a_player_finds_their_name_and_follows_the_event(folder, new_phone, axe):
    arbiter, phone = children(folder), new_phone()
    phone.goto("/")
    phone.get_by_label("Find your name").fill("oster zoe")
    expect(phone.locator("#everyone li:visible")).to_have_count(1)
    phone.keyboard.press("Enter")
    expect(phone.locator("main")).to_contain_text("has not been paired yet")
    game = arbiter.start_round().games[0]
    seat = phone.locator("#seat")
    expect(seat.locator("dd")).to_have_text(["1", "Black", "Ana Novak 1499"], **SOON)
    arbiter.enter(game, "0-1")
    expect(phone.locator(".games")).to_contain_text("Won", **SOON)
    axe(phone)
    phone.get_by_role("link", name="Why this pairing?").click()
    expect(phone.locator("#why")).to_contain_text("Zoë Øster (3) is 1st in the bottom half")
    phone.get_by_role("link", name="Pairings").click()
    expect(phone.locator("tr.selected")).to_contain_text("Zoë Øster")
    expect(phone.locator(".pairs")).to_contain_text("<b>Bo</b> Quist")

    phone.goto("/")
    expect(phone.locator("#mine")).to_contain_text("Table 1 Black")
    axe(phone)
    phone.get_by_label("Find your name").fill("lukasz wojcik")
    arbiter("set-hall", short_names=True)
    expect(phone.locator("#everyone li:visible bdi")).to_have_text(["Łukasz W."], **SOON)
    phone.get_by_role("button", name="Forget").click()
    expect(phone.locator("#mine")).to_be_hidden()
    arbiter("set-hall", is_open=False)
    expect(phone.locator("#offline")).to_be_visible(**SOON)


def test_the_projector_fits_turns_and_outlives_the_server(folder, server, page, axe):
    names = [f"<b>{n:03}</b> {'Wolfeschlegelstein ' * (n % 3)}".strip() for n in range(1, 122)]
    arbiter = Arbiter(stored(folder, event([Player(*it) for it in enumerate(names, 1)])))
    page.clock.install()
    page.goto(f"{AT}/projector")
    expect(page.locator("#screen")).to_have_text("The pairings will appear here.")
    server.stop()
    expect(page.locator("#offline")).to_be_visible(**SOON)
    arbiter.start_round()
    server.start()
    page.clock.fast_forward(5000)
    expect(page.locator("#heading")).to_have_text("Round 1 of 9", **SOON)
    expect(page.locator("#offline")).to_be_hidden()
    page.clock.fast_forward(12_000)
    expect(page.locator("#count")).to_contain_text("2 / ")
    page.keyboard.press("p")
    for width, height in (1920, 1080), (800, 600), (600, 1000):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        seen = []
        for _ in range(int(page.locator("#count").inner_text().split()[-1])):
            beyond, rows = page.evaluate(SEEN)
            assert not beyond
            seen += rows
            page.keyboard.press("ArrowRight")
        assert sorted(seen) == names
    page.get_by_role("link", name="Standings").click()
    expect(page.locator("#heading")).to_contain_text("Standings before round 1")
    page.evaluate("document.getElementById('controls').style.transition = 'none'")  # no half-fade
    axe(page)


def test_the_published_site_works_from_the_disk(folder, browser, tmp_path):
    arbiter, site = children(folder), tmp_path / "site"
    arbiter.play_round()
    assert main(["publish", str(arbiter.file.path), "-o", str(site), "--short-names"]) == 0
    with browser.new_context() as context:
        page, asked, failed = context.new_page(), [], []
        page.on("request", lambda it: asked.append(it.url))
        page.on("requestfailed", failed.append)
        page.on("pageerror", failed.append)
        page.goto((site / "index.html").as_uri())
        page.get_by_label("Find your name").fill("ana nilsson")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Ana Ni.")
        expect(page.locator("#seat")).to_contain_text("<b>Bo</b> Q.")
        page.get_by_role("link", name="Standings").click()
        expect(page.locator("tr.selected")).to_contain_text("Ana Ni.")
    assert not failed
    assert all(url.startswith(site.as_uri()) for url in asked)
