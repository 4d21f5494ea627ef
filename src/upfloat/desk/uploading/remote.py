"""The few things that uploading asks of a folder, wherever it is, and how they can fail."""

from typing import Protocol

from upfloat.errors import UpfloatError
from upfloat.messages import Message

PATIENCE = 30
"""The seconds that a server may take to answer."""
NOT_A_FILE = "not-a-file"
"""The stamp of a folder or a link."""
CERTIFIED = "certified"
"""The key of a server whose certificate a public authority vouches for."""


class UploadError(UpfloatError):
    """An update of the site has failed, and another try may work."""


class DisconnectedError(UploadError):
    """The connection has been lost."""

    def __init__(self) -> None:
        super().__init__(
            Message(
                "upload-connection-lost",
                "The connection to the server was lost. Check the internet connection.",
            )
        )


class StoppedError(UploadError):
    """An update has failed, and must not be tried again until the organiser has acted."""


class UntrustedKeyError(StoppedError):
    """The server has shown a key that the organiser has not accepted."""

    def __init__(self, server: str, key: str, accepted: str) -> None:
        new = Message(
            "upload-key-new",
            "Upfloat does not know {server} yet, so your password has not been sent. Compare this "
            "fingerprint with the one that your web host gives, and accept it if they match.",
            server=server,
        )
        changed = Message(
            "upload-key-changed",
            "The key or certificate of {server} has changed, so your password has not been sent. "
            "Somebody on this network may be posing as the server. Ask your web host before you "
            "accept the new fingerprint.",
            server=server,
        )
        super().__init__(changed if accepted else new)
        self.key = key


class Remote(Protocol):
    """An open folder. Its methods raise `UploadError`."""

    key: str
    """The key by which the server was recognised."""

    def stamps(self) -> dict[str, str]:
        """Return each name in the folder with its size and time as text, or else with ""."""

    def head(self, name: str) -> bytes:
        """Return at least the first `HEAD` bytes of a file, or all of a shorter one."""

    def put(self, name: str, content: bytes) -> None:
        """Write a new file, and raise unless all of it has arrived."""

    def rename(self, name: str, target: str) -> None:
        """Rename a file, in one step over an existing one if the server can do that."""

    def remove(self, name: str) -> None:
        """Remove a file."""

    def close(self) -> None:
        """End the connection. It never raises."""


def unreachable(server: str, port: int) -> UploadError:
    """Return the error for a server that does not answer as it should."""
    return UploadError(
        Message(
            "upload-unreachable",
            "Upfloat could not connect to {server} on port {port}. Check the internet connection, "
            "the server’s name and port, and whether it takes SFTP or FTPS.",
            server=server,
            port=str(port),
        )
    )


def wrong_password(user: str) -> StoppedError:
    """Return the error for a refused login. Hosts lock out whoever keeps trying."""
    return StoppedError(
        Message(
            "upload-login-refused",
            "The server did not accept the user name {user} with this password. "
            "Correct them in the web site’s settings.",
            user=user,
        )
    )


def unusable_folder(path: str) -> UploadError:
    """Return the error for a folder that can be neither opened nor made."""
    return UploadError(
        Message(
            "upload-folder-unusable",
            "The folder {path} could not be opened or created. "
            "Check its name, and that you may write there.",
            path=path,
        )
    )


def refused(cause: object) -> UploadError:
    """Return the error for a file that was not stored. SFTP has no code for a full disk."""
    return UploadError(
        Message(
            "upload-file-refused",
            "A file could not be saved. The disk or your web space may be full, or the folder may "
            "be read-only. Free some space, or check the folder’s permissions. The reason given "
            "was: {cause}",
            cause=cause if isinstance(cause, Message) else str(cause)[:200],
        )
    )
