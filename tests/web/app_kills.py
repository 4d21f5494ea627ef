"""Kill Chromium just after the browser app says "Saved", again and again, and count what is lost.

    python -m tests.web.app_kills DIR [KILLS]

DIR is a folder that `upfloat app` has built. It exits with 1 if a result is lost. Linux and macOS.
"""

import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.web.browser import chromium_program
from tests.web.browser_app import PATIENCE, Host, desk_of, press, results_of, start_event

_TELL_WHEN_SAVED = """row => new MutationObserver(() => {
    if (row.dataset.state === "saved") console.log("saved");
}).observe(row, { attributes: true })"""


@contextmanager
def killable(playwright, profile):
    """Yield a tab, and a function that kills its browser with all of that browser's processes."""
    (port_file := profile / "DevToolsActivePort").unlink(missing_ok=True)
    command = [chromium_program(), "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run"]
    command += ["--disable-background-networking", "--disable-component-update"]
    command += [f"--user-data-dir={profile}", "--remote-debugging-port=0", "about:blank"]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as browser:

        def kill(*_):
            if browser.poll() is None:
                os.killpg(browser.pid, signal.SIGKILL)
                browser.wait()

        try:
            while browser.poll() is None and not (
                port_file.exists() and port_file.read_text("utf-8")
            ):
                time.sleep(0.05)
            address = f"http://127.0.0.1:{port_file.read_text('utf-8').split()[0]}"
            [context] = playwright.chromium.connect_over_cdp(address).contexts
            context.set_default_timeout(PATIENCE)
            yield context.pages[0], kill
        finally:
            kill()


def main(folder, kills="30"):
    rng, expected, lost = random.Random(1), ["*"] * (int(kills) + 1), 0
    with (
        TemporaryDirectory() as profile,
        sync_playwright() as playwright,
        Host.of_app(folder) as host,
    ):
        with killable(playwright, Path(profile)) as (page, _kill):
            page.goto(host.app_url)
            press(start_event(page, str(2 * len(expected))), "Publish")
            expect(page.locator("#offline-ready")).to_be_visible(timeout=PATIENCE)
            address = page.url
        host.stop()
        for table in range(1, len(expected) + 1):
            with killable(playwright, Path(profile)) as (page, kill):
                page.goto(address)
                desk = desk_of(page)
                found = results_of(desk)
                lost += sum(ours != kept for ours, kept in zip(expected, found, strict=True))
                print(f"After {table - 1} kills: {lost} lost", flush=True)
                if table == len(expected):
                    break
                expected = [*found[: table - 1], rng.choice(["1-0", "0-1"]), *found[table:]]
                row = desk.locator(f"#table-{table}")
                row.evaluate(_TELL_WHEN_SAVED)
                with page.expect_console_message(lambda message: message.text == "saved"):
                    row.locator(f"[value='{expected[table - 1]}']").dispatch_event("click")
                kill()
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
