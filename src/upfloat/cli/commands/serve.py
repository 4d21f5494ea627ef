"""Start the arbiter's desk, and open it in the browser. Ctrl-C ends it."""

import argparse
import gc
import os
import sys

from upfloat.cli import console
from upfloat.cli.options import Parser, data_folder
from upfloat.errors import InputError


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat serve`."""
    data_folder.add_argument(parser)
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on, by default this computer only; with any other, such as "
        "0.0.0.0, the desk opens only by the secret link that is printed",
    )
    parser.add_argument("--port", type=int, help="by default 8064 if it is free; 0 is any free one")
    parser.add_argument(
        "--hall-host",
        default="0.0.0.0",
        metavar="HOST",
        help="the address to listen on for phones, once they are switched on; by default all",
    )
    parser.add_argument(
        "--hall-port", type=int, metavar="PORT", help="by default as last time, or 8065, if free"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")


def _require_address(prefix: str, host: str, port: int | None) -> None:
    if not 0 <= (port or 0) <= 65535:
        raise InputError(f"{prefix}port takes a number from 0 to 65535.")
    if not host.strip():
        raise InputError(f"{prefix}host takes an address, such as 127.0.0.1.")


def run(options: argparse.Namespace) -> None:
    """Start the desk, or open the one that is already running on this folder."""
    _require_address("--", options.host, options.port)
    _require_address("--hall-", options.hall_host, options.hall_port)
    from upfloat.web import server

    gc.enable()  # unlike the other commands, it runs for days
    gc.set_threshold(100_000)  # a big event's page makes many objects and hardly any cycles
    path = data_folder.chosen(options)
    path.mkdir(parents=True, exist_ok=True)
    if sys.stderr is None:  # as under pythonw
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115

    def announce(link: str, *more: str) -> None:
        if sys.stdout:
            lines = [f"Upfloat is running at {link}", f"Events are saved in {path}", *more]
            console.answer("".join(f"{line}\n" for line in lines))
        if not options.no_browser:
            server.open_browser(link)

    if link := server.running(path, options.host):
        return announce(link, "It had been started already.")
    hall = {"hall_host": options.hall_host, "hall_port": options.hall_port}
    return server.serve(path, options.host, options.port, announce, **hall)
