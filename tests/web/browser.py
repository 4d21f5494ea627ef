"""A real browser and a live server, for the tests and for taking screenshots."""

import os
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect, sync_playwright

from upfloat.web.app import create_app
from upfloat.web.http_server import server_of
from upfloat.web.sockets import bound

_PATIENCE = 15_000
expect.set_options(timeout=_PATIENCE)  # as long as for any other step
_FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
_FLAGS += ["--lang=en-GB", "--accept-lang=en-GB"]
_FLAGS += ["--disable-background-networking", "--disable-component-update"]
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
# The browser logs a refusal or a lost connection, which the page tells in words.
_TOLD = ("Failed to load resource", "Response Status Error Code")
_TOLD += ("htmx:sendError", "htmx:afterRequest", "htmx:sendAbort")
_ADVICE = (
    "The browser tests need Chromium, Chrome or Edge. Install one (on Debian: sudo apt-get install "
    "chromium), or name its program in UPFLOAT_CHROMIUM."
)


def chromium_program():
    return os.environ.get("UPFLOAT_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def install_chromium():
    """Debian's package, if that needs no password."""
    if not shutil.which("apt-get"):
        raise RuntimeError(_ADVICE)
    prefix = [] if os.geteuid() == 0 else ["sudo", "-n"]
    apt = [*prefix, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    try:
        subprocess.run([*apt, "update"], capture_output=True, stdin=subprocess.DEVNULL)
        install = [*apt, "install", "-y", "--no-install-recommends", "chromium"]
        subprocess.run(install, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stderr", b"").decode(errors="replace")[-500:] or error
        raise RuntimeError(f"{_ADVICE}\nInstalling it failed: {said}") from error


def launch(browsers):
    if not chromium_program():
        for channel in "chrome", "msedge":
            with suppress(Error):
                return browsers.launch(channel=channel, args=_FLAGS)
        install_chromium()
    if not chromium_program():
        raise RuntimeError(_ADVICE)
    return browsers.launch(executable_path=chromium_program(), args=_FLAGS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright.chromium)
        yield browser
        browser.close()


class Server:
    """In a thread, on loopback. It can be stopped, and started again at the same address."""

    def __init__(self, folder, create=create_app, **options):
        self.folder, self._create, self._options, self.port = folder, create, options, 0

    def start(self):
        listener = bound("127.0.0.1", [self.port])
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.app = self._create(self.folder, **self._options)
        self._server = server_of(self.app)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        while self._thread.is_alive() and not self._server.started:
            time.sleep(0.005)
        return self

    def stop(self):
        self._server.should_exit = True
        self._thread.join(30)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


def watched(browser, server, complaints, **options):
    """A page in a browser profile of its own. Whatever should not happen goes in `complaints`."""
    context = browser.new_context(base_url=server.url, **options)
    context.set_default_timeout(_PATIENCE)

    def logged(message):
        if message.type == "error" and not message.text.startswith(_TOLD):
            complaints.append(message.text)

    def asked(request):
        if not request.url.startswith((f"{server.url}/", f"blob:{server.url}/")):
            complaints.append(f"A request to another origin: {request.url}")

    def answered(response):
        if response.status == 500 or (response.status >= 400 and "/static/" in response.url):
            complaints.append(f"{response.status} from {response.url}")

    context.on("console", logged)
    context.on("weberror", lambda error: complaints.append(str(error.error)))
    context.on("request", asked)
    context.on("response", answered)
    return context.new_page()


def settle(page):
    """Until what was sent has been answered, and the page refreshed or the next one loaded."""
    page.locator("[aria-busy], .htmx-request").first.wait_for(state="detached")
    page.wait_for_load_state()


class HeldBack:
    """The next request to such an address, which waits until it is released."""

    def __init__(self, page, pattern):
        self._page, self._routes, self._answer = page, [], None
        page.route(pattern, lambda route: self._routes.append(route), times=1)

    def _route(self):
        deadline = time.monotonic() + _PATIENCE / 1000
        while not self._routes:
            assert time.monotonic() < deadline, "The request was never made."
            self._page.wait_for_timeout(10)
        return self._routes[0]

    def reach_server(self):
        """Let the server answer now, and hold its answer back."""
        self._answer = self._route().fetch()

    def release(self):
        if self._answer:
            self._route().fulfill(response=self._answer)
        else:
            self._route().continue_()


class Steps:
    """A step is one click, one choice from a list or one typed field. Keys are counted apart."""

    def __init__(self, page):
        self.page, self.count, self.keys = page, 0, 0

    def _step(self):
        self.count += 1
        settle(self.page)

    def _field(self, target):
        return self.page.get_by_label(target) if isinstance(target, str) else target

    def click(self, target):
        """A locator, or the exact name of a button or a link."""
        if isinstance(target, str):
            by_role = self.page.get_by_role
            target = by_role("button", name=target, exact=True).or_(
                by_role("link", name=target, exact=True)
            )
        target.click()
        self._step()

    def fill(self, target, text):
        """A locator, or a label."""
        self._field(target).fill(text)
        self._step()

    def choose(self, target, option):
        self._field(target).select_option(option)
        self._step()

    def check(self, target):
        self._field(target).check()
        self._step()

    def upload(self, target, file):
        self._field(target).set_input_files(file)
        self._step()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.keys += 1
        settle(self.page)
