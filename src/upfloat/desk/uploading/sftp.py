"""A folder on a host that is reached by SFTP."""

import logging
import socket
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import PurePosixPath

import paramiko

from upfloat.desk.uploading import remote
from upfloat.desk.uploading.destination import Destination
from upfloat.desk.uploading.site_files import HEAD

logging.getLogger("paramiko").setLevel(logging.CRITICAL)  # it logs a traceback for each lost link

_FAILURES = OSError, EOFError, UnicodeError, paramiko.SSHException, paramiko.SFTPError


class SftpFolder:
    """A `Remote` whose server has shown the accepted key before it was given the password."""

    def __init__(self, destination: Destination, password: str, accepted_key: str) -> None:
        with ExitStack() as on_failure:
            try:
                link = socket.create_connection(destination.endpoint, remote.PATIENCE)
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._transport = on_failure.enter_context(paramiko.Transport(link))
                self.key = self._shown_key(accepted_key)
                if self.key != accepted_key:
                    raise remote.UntrustedKeyError(destination.server, self.key, accepted_key)
                self._log_in(destination.user, password)
                self._channel = self._transport.open_session(timeout=remote.PATIENCE)
                self._channel.settimeout(remote.PATIENCE)
                self._channel.invoke_subsystem("sftp")
                self._client = paramiko.SFTPClient(self._channel)
            except _FAILURES as error:
                raise remote.unreachable(*destination.endpoint) from error
            with self._explained(remote.unusable_folder(destination.path)):
                self._enter(PurePosixPath(destination.path))
            on_failure.pop_all()

    def _shown_key(self, accepted_key: str) -> str:
        """Return the server's key. Ask for the kind that was accepted, as it may have several."""
        options, kind = self._transport.get_security_options(), accepted_key.partition(" ")[0]
        kind = "rsa-" if kind == "ssh-rsa" else kind  # the names of its signatures start so
        options.key_types = sorted(options.key_types, key=lambda name: not name.startswith(kind))
        self._transport.start_client(timeout=remote.PATIENCE)
        key = self._transport.get_remote_server_key()
        return f"{key.get_name()} {key.fingerprint}"

    def _log_in(self, user: str, password: str) -> None:
        self._transport.auth_timeout = remote.PATIENCE
        deadline = time.monotonic() + remote.PATIENCE - 1
        try:
            self._transport.auth_password(user, password)
        except paramiko.AuthenticationException:  # which it also raises for a lost connection
            if not self._transport.is_active() or time.monotonic() > deadline:
                raise
        if not self._transport.is_authenticated():
            raise remote.wrong_password(user)

    def _enter(self, path: PurePosixPath) -> None:
        try:
            self._client.chdir(str(path))
        except FileNotFoundError:
            for folder in (*reversed(path.parents), path):
                with suppress(OSError):  # most are there already
                    self._client.mkdir(str(folder))
            self._client.chdir(str(path))

    @contextmanager
    def _explained(self, refusal: remote.UploadError | None = None) -> Iterator[None]:
        """Raise our own errors. The library raises `OSError` for a refusal and for a lost link."""
        try:
            yield
        except _FAILURES as error:
            is_lost = isinstance(error, TimeoutError | EOFError | paramiko.SSHException)
            if is_lost or self._channel.closed or not self._transport.is_active():
                raise remote.DisconnectedError from error
            raise refusal or remote.refused(error) from error

    def stamps(self) -> dict[str, str]:
        """Return each name in the folder with its size and time."""
        with self._explained():
            return {entry.filename: _stamp(entry) for entry in self._client.listdir_attr()}

    def head(self, name: str) -> bytes:
        """Return the first bytes of a file."""
        with self._explained(), self._client.open(name, "rb") as file:
            return file.read(HEAD)

    def put(self, name: str, content: bytes) -> None:
        """Write a new file, and have the server confirm its size."""
        with self._explained():
            self._client.putfo(BytesIO(content), name, confirm=True)

    def rename(self, name: str, target: str) -> None:
        """Rename a file. Only OpenSSH's extension does that over an existing one."""
        with self._explained():
            try:
                self._client.posix_rename(name, target)
            except TimeoutError:
                raise
            except OSError:
                self._client.rename(name, target)

    def remove(self, name: str) -> None:
        """Remove a file."""
        with self._explained():
            self._client.remove(name)

    def close(self) -> None:
        """End the connection."""
        self._transport.close()


def _stamp(entry: paramiko.SFTPAttributes) -> str:
    if entry.st_mode is not None and not stat.S_ISREG(entry.st_mode):
        return remote.NOT_A_FILE
    return f"{entry.st_size} {entry.st_mtime}" if entry.st_mtime else ""
