"""The listeners on the network: one while phones are on, and one while an arbiter has a link.

Each is a process, so that the network can use up neither the desk's time nor its open files.
"""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Annotated, Self

import msgspec

from upfloat.desk.hall.switch import Switches
from upfloat.desk.processes import start_process
from upfloat.desk.storage import permits
from upfloat.desk.storage.folder import Folder
from upfloat.formats.files import write_atomically
from upfloat.messages import Message
from upfloat.web.networks import Network, networks
from upfloat.web.public_url import PublicUrl
from upfloat.web.sockets import bound, is_taken, link_to

DEFAULT_PORT = 8065
_PULSE = 0.5  # seconds between looks at the folder
_REST = 5  # seconds from a start to the next, if the process has died


class _Note(msgspec.Struct):
    """What is kept in the folder, so that a poster outlives a restart."""

    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] = DEFAULT_PORT
    address: str = ""
    """The one that the arbiter chose."""
    printed: str = ""
    """The link that was last put on paper."""


class Listener:
    """The keeper of the phones' process. While it is entered, it follows the events' switches."""

    _note_file, _usual_port = ".hall", DEFAULT_PORT
    _lingers = 0
    """The seconds for which it goes on listening when no event needs it any more."""

    def __init__(
        self,
        folder: Folder,
        host: str,
        port: int | None,
        serve: Callable[[Path, str, socket.socket], None],
        public_url: PublicUrl | None = None,
    ) -> None:
        """Listen for phones on `host`. The process calls `serve`, which is `serve_phones`.

        Behind a proxy it always listens, so that visitors are told when nothing is shared.
        """
        self._serve, self._public_url = serve, public_url
        self._folder, self._host, self._wanted = folder, host, port
        self._switches = Switches(folder)
        self._lock, self._ended = threading.RLock(), threading.Event()
        self._process: BaseProcess | None = None
        self._started = self._wanted_until = 0.0
        self.names: list[str] = []
        """The names of the events whose phones are on."""
        self.port: int | None = None
        """While it listens."""
        self.problem = ""
        """Why it does not, though it should."""
        self._note = _Note(self._usual_port if port is None else port)
        with suppress(OSError, ValueError):
            self._note = msgspec.json.decode(
                (folder.path / self._note_file).read_bytes(), type=_Note
            )

    def __enter__(self) -> Self:
        self.follow()
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._ended.set()
            self._stop()

    def _watch(self) -> None:
        while not self._ended.wait(_PULSE):
            self.follow()

    def follow(self) -> None:
        """Start or stop, as the events now say."""
        with self._lock:
            self.names = [] if self._ended.is_set() else self._open_names()
            if self.names:
                self._wanted_until = time.monotonic() + self._lingers
            if self._ended.is_set() or not (self.names or self._public_url):
                if self._ended.is_set() or time.monotonic() >= self._wanted_until:
                    self._stop()
            elif self._process is None:
                self._start()
            elif not self._process.is_alive():
                self.port = None
                self.problem = Message(
                    "hall-restarting",
                    "The service for phones has stopped. It is being started again.",
                )
                if time.monotonic() > self._started + _REST:
                    self._stop()
                    self._start()

    def _open_names(self) -> list[str]:
        return self._switches.open_names()

    def _start(self) -> None:
        """Start the process. The socket is bound here, so phones need only wait while it starts."""
        ports = [self._wanted] if self._wanted else [self._note.port, 0]
        try:
            with bound(self._host, ports) as listener:
                given = self._folder.path, self._host, listener
                process = start_process(self._serve, *given, daemon=False)  # it makes forecasts
                port = listener.getsockname()[1]
        except OSError as error:
            self.problem = Message(
                "hall-cannot-listen",
                "Upfloat cannot listen for phones on {host}: {cause}.",
                host=self._host,
                cause=error.strerror,
            )
            if self._wanted and is_taken(error):
                self.problem = Message(
                    "hall-port-in-use",
                    "Port {port} is in use. Close the program that has it, or choose another.",
                    port=self._wanted,
                )
            return
        self._process, self._started, self.port, self.problem = process, time.monotonic(), port, ""
        self._keep(port=port)

    def _stop(self) -> None:
        if self._process:
            self._process.kill()  # its streams never end, and a write is whole or not at all
            self._process.join()
            self._process.close()
        self._process, self.port, self.problem = None, None, ""

    def _keep(self, **changes: object) -> None:
        with self._lock, suppress(OSError):
            self._note = msgspec.structs.replace(self._note, **changes)
            write_atomically(self._folder.path / self._note_file, msgspec.json.encode(self._note))

    def networks(self) -> list[Network]:
        """Return this computer's networks, with the one that phones are sent to first."""
        return sorted(
            networks(self._host), key=lambda network: network.address != self._note.address
        )

    def choose(self, address: str) -> None:
        """Send phones to this address from now on."""
        self._keep(address=address)

    def link(self) -> str | None:
        """Return the link for phones, or None while nothing listens or there is no network."""
        if self._public_url:
            return self._public_url.link if self.port else None
        port, found = self.port, self.networks()
        return link_to(found[0].address, port) if port and found else None

    @property
    def printed(self) -> str:
        """The link that was last put on paper."""
        return self._note.printed

    def note_printed(self, link: str) -> None:
        """Remember that this link was put on paper."""
        self._keep(printed=link)


class ArbiterListener(Listener):
    """The keeper of the process for other arbiters. `names` has the events that they can join."""

    _note_file, _usual_port = ".arbiters", DEFAULT_PORT + 1
    _lingers = 60  # so that open pages hear that their link was revoked. Nobody is let in meanwhile

    def _open_names(self) -> list[str]:
        folder = self._folder
        return sorted(name for name in folder.names() if permits.arbiters(folder.path_of(name)))
