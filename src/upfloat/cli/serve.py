"""Run events in the browser: start the arbiter's desk, and open it. Ctrl-C ends it."""

import argparse
import gc
import os
import sys

from upfloat.cli import console
from upfloat.cli.data_folder import add_folder, folder_of
from upfloat.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder(parser)
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on (default: this computer only); with any other, such as "
        "0.0.0.0, the desk opens only by the secret link that is printed",
    )
    parser.add_argument("--port", type=int, help="default: 8064 if it is free; 0 is any free one")
    parser.add_argument(
        "--hall-host",
        default="0.0.0.0",
        metavar="HOST",
        help="the address to listen on for phones, once they are switched on (default: all)",
    )
    parser.add_argument(
        "--hall-port", type=int, metavar="PORT", help="default: as last time, or 8065, if free"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")


def _require_address(prefix: str, host: str, port: int | None) -> None:
    if not 0 <= (port or 0) <= 65535:
        raise InputError(f"{prefix}port takes a number from 0 to 65535.")
    if not host.strip():
        raise InputError(f"{prefix}host takes an address, such as 127.0.0.1.")


def run(arguments: argparse.Namespace) -> None:
    _require_address("--", arguments.host, arguments.port)
    _require_address("--hall-", arguments.hall_host, arguments.hall_port)
    from upfloat.web import server

    gc.enable()  # unlike the other commands, it runs for days
    gc.set_threshold(100_000)  # a big event's page makes many objects and hardly any cycles
    path = folder_of(arguments)
    path.mkdir(parents=True, exist_ok=True)
    if sys.stderr is None:  # as under pythonw
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115

    def announce(link: str, *more: str) -> None:
        if sys.stdout:
            lines = [f"Upfloat is running at {link}", f"Events are saved in {path}", *more]
            console.answer("".join(f"{line}\n" for line in lines))
        if not arguments.no_browser:
            server.open_browser(link)

    if arguments.port is None and (link := server.running(path, arguments.host)):
        return announce(link, "It had been started already.")
    hall = {"hall_host": arguments.hall_host, "hall_port": arguments.hall_port}
    return server.serve(path, arguments.host, arguments.port, announce, **hall)
