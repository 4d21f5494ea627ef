"""Make the pictures in docs/images, by following the guides: python -m tests.web.screenshots"""

import struct
import tempfile
import zlib
from pathlib import Path

import pypdfium2

from tests.web import guides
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
    desk.click("Hall")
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


def main():
    complaints = []
    with chromium() as browser:
        for guide in guides.club_night, guides.rated_open, guides.team_event:
            follow(guide, browser, complaints)
    if complaints:
        raise SystemExit("\n".join(complaints))


if __name__ == "__main__":
    main()
