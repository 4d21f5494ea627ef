"""How the desk and the hall listen."""

import errno
import socket
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

BACKLOG = 2048  # a whole hall may knock at once


def bound(host: str, ports: Sequence[int]) -> socket.socket:
    """Return a socket that listens on the first of the ports that is free, or raise `OSError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, ports[0]), family=family, backlog=BACKLOG)
    except TypeError as error:  # a name that cannot be encoded
        raise OSError(errno.EADDRNOTAVAIL, str(error)) from error
    except OSError:
        if len(ports) == 1:
            raise
        return bound(host, ports[1:])
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def is_taken(error: OSError) -> bool:
    """Return whether the port is at fault, rather than the host."""
    return error.errno in (errno.EADDRINUSE, errno.EACCES)


def link_to(host: str, port: int) -> str:
    """Return the link to a host and a port."""
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def mark_of(folder: Path) -> str:
    """Return a digest by which a desk tells which folder it serves, without telling its name."""
    return sha256(bytes(folder.resolve())).hexdigest()
