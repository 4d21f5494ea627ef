"""Make the pictures in docs/images, by playing a club night: python -m docs.screenshots"""

import tempfile
from pathlib import Path

from tests.web.browser import Server, Steps, chromium, settle, watched
from upfloat.desk.folder import Folder

IMAGES = Path(__file__).parent / "images"
WINDOW = {"width": 1100, "height": 720}
TALLEST = {"draft": 774}  # its reasons go on far below the boards
PLAYERS = """\
Ana Novak, 1910
Ben Okafor, 1850
Cara Lindström, 1790
Dev Nair, 1720
Eli Byrne, 1650
Fay Sato, 1580
Gus Price, 1500
Hana Costa
Ivo Marsh"""


def play(page, save):
    """`save(name)` is called at each page that is worth a picture."""
    steps = Steps(page)
    more = page.get_by_text("Name, rounds, teams and other systems")

    def next_round(number):
        steps.click(f"Pair round {number}")
        if number == 3:
            page.get_by_text("Working them out").wait_for(state="detached")
            save("draft")
        steps.click("Publish")
        page.locator("#table-box").focus()

    page.goto("/")
    steps.click(more)
    steps.fill("Name of the event", "Harbour club night")
    steps.fill("Rounds", "4")
    steps.click(more)
    steps.fill("Players, one a line", PLAYERS)
    page.get_by_text("9 players").wait_for()
    save("first-page")
    steps.click("Pair round 1")
    steps.click("Publish")
    page.locator("#table-box").focus()
    steps.press("Enter", *"10=1")
    next_round(2)
    steps.press("Enter", *"01=1")
    next_round(3)
    steps.press("Enter", *"1=")
    save("results")
    steps.press(*"01")
    next_round(4)
    steps.press("Enter", *"=101")
    steps.click("Finish")
    save("standings")


def main():
    IMAGES.mkdir(exist_ok=True)
    complaints = []
    with (
        tempfile.TemporaryDirectory() as events,
        Server(Folder(Path(events))) as server,
        chromium() as browser,
    ):
        page = watched(browser, server, complaints, viewport=WINDOW, color_scheme="light")

        def save(name):
            settle(page)
            page.evaluate("Upfloat.show('')")
            page.mouse.move(0, 0)
            main = page.locator("#main > :visible").last.bounding_box()
            end = main["y"] + main["height"] + page.evaluate("scrollY") + 24
            height = min(end, TALLEST.get(name, end))
            clip = {"x": 0, "y": 0, "width": WINDOW["width"], "height": height}
            page.screenshot(
                path=IMAGES / f"{name}.png", full_page=True, clip=clip, animations="disabled"
            )

        play(page, save)
    if complaints:
        raise SystemExit("\n".join(complaints))


if __name__ == "__main__":
    main()
