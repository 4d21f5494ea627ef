"""Take screenshots.

python -m tests.web.screenshots                   the pictures in docs/images, from the guides
python -m tests.web.screenshots FOLDER [WORD...]  every screen, or those with a WORD in their name,
                                                  at desktop and phone width, light and dark
"""

import os
import struct
import sys
import tempfile
import zlib
from pathlib import Path

import pypdfium2

from tests.web import guides, screens
from tests.web.browser import Server, Steps, chromium, settle, watched
from upfloat.desk.storage.folder import Folder
from upfloat.web.hall.app import create_hall_app

IMAGES = guides.DOCS / "images"
WINDOW, PHONE = {"width": 1100, "height": 720}, {"width": 375, "height": 667}
TALLEST = {"draft": 774, "report": 576, "teams": 745}  # these go on far below


def save(page, name):
    settle(page)
    page.evaluate("Upfloat.show('')")
    page.mouse.move(0, 0)
    main = page.locator("#main > :visible").last.bounding_box()
    end = main["y"] + main["height"] + page.evaluate("scrollY") + 24
    clip = {"x": 0, "y": 0, "width": WINDOW["width"], "height": min(end, TALLEST.get(name, end))}
    page.screenshot(path=IMAGES / f"{name}.png", full_page=True, clip=clip, animations="disabled")


def save_a_phone(browser, page, folder, complaints):
    """A player's page in the event that is open at the desk. It is served on loopback."""
    at, desk = page.url, Steps(page.context.new_page())
    desk.page.goto(at)
    desk.click("Share")
    desk.click("Switch phones on")
    desk.page.close()
    with Server(folder, create_hall_app) as hall:
        phone = watched(browser, hall, complaints, viewport=PHONE, color_scheme="light")
        phone.goto("/events/harbour-club-night/index.html")
        phone.get_by_role("link", name="Hana Costa").click()
        phone.wait_for_load_state()
        phone.screenshot(path=IMAGES / "phone.png", animations="disabled")
        phone.context.close()


def save_slips(page):
    """The top of the sheet. Pillow would be a dependency for these few lines alone."""
    pdf = page.request.get("/events/harbour-club-night/1/print/slips.pdf").body()
    sheet = pypdfium2.PdfDocument(pdf)[0].render(1.6, crop=(0, 490, 0, 0), grayscale=True)
    pixels, width, stride = bytes(sheet.buffer), sheet.width, sheet.stride
    rows = b"".join(b"\0" + pixels[at : at + width] for at in range(0, len(pixels), stride))
    head = struct.pack(">IIB4x", width, sheet.height, 8)
    with (IMAGES / "slips.png").open("wb") as png:
        png.write(b"\x89PNG\r\n\x1a\n")
        for chunk in b"IHDR" + head, b"IDAT" + zlib.compress(rows), b"IEND":
            png.write((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4))


def follow(guide, browser, complaints):
    with tempfile.TemporaryDirectory() as events, Server(Folder(Path(events))) as server:
        page = watched(browser, server, complaints, viewport=WINDOW, color_scheme="light")

        def picture(name):
            save(page, name)
            if name == "results":
                save_a_phone(browser, page, server.folder, complaints)
                save_slips(page)

        guide(page, picture)
        page.context.close()


def save_screens(page, addresses, target, words):
    for name, address in addresses.items():
        if words and not any(word in name for word in words):
            continue
        screens.visit(page, name, address)
        for width, viewport in ("desktop", screens.DESKTOP), ("phone", screens.PHONE):
            page.set_viewport_size(viewport)
            for scheme in "light", "dark":
                page.emulate_media(color_scheme=scheme)
                path = target / f"{name}.{width}.{scheme}.png"
                page.screenshot(path=path, full_page=True, animations="disabled")


def save_every_screen(browser, complaints, target, words):
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(UPFLOAT_HOME=home, UPFLOAT_FIDE_LISTS="")
        folder = Folder(Path(home, "events"))
        screens.store_events(folder)
        with Server(folder) as desk, Server(folder, create_hall_app) as hall:
            page = watched(browser, desk, complaints)
            save_screens(page, screens.desk_screens(desk, page), target, words)
            page.context.close()
            page = watched(browser, hall, complaints)
            save_screens(page, screens.public_screens(folder), target, words)
            page.context.close()


def main(target=None, *words):
    complaints = []
    with chromium() as browser:
        if target:
            save_every_screen(browser, complaints, Path(target), words)
        else:
            for guide in guides.club_night, guides.rated_open, guides.team_event:
                follow(guide, browser, complaints)
    if complaints:
        raise SystemExit("\n".join(complaints))


if __name__ == "__main__":
    main(*sys.argv[1:])
