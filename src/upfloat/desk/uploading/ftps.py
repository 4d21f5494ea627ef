"""A folder on a host that is reached by FTP over explicit TLS (RFC 4217)."""

import ftplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from io import BytesIO
from pathlib import PurePosixPath

from upfloat.desk.certificates import trusted_roots
from upfloat.desk.uploading import remote
from upfloat.desk.uploading.destination import Destination
from upfloat.messages import Message

_FAILURES = ftplib.Error, OSError, EOFError, UnicodeError
_LOST = ("421", "425")
"""The replies that tell of a lost connection. 426 is not one, as it may mean a full disk."""
_EMPTY = "no files"  # not prose: what some servers say when asked to list an empty folder


class _Link(ssl.SSLSocket):
    """A connection that the server may close without ending TLS, as some do after a short listing.

    The reply on the control connection says whether a transfer was complete.
    """

    def unwrap(self) -> socket.socket:
        """End TLS, unless the server has gone already."""
        try:
            return super().unwrap()
        except ssl.SSLError as error:
            if error.reason != "SHUTDOWN_WHILE_IN_INIT":
                raise
            return self


class _Client(ftplib.FTP_TLS):
    """A client whose data connections resume the TLS session, as many servers require."""

    def ntransfercmd(
        self, cmd: str, rest: int | str | None = None
    ) -> tuple[socket.socket, int | None]:
        """Open a data connection, and make sure that the same server is at its other end."""
        assert isinstance(self.sock, ssl.SSLSocket)
        plain, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link = self.context.wrap_socket(plain, server_hostname=self.host, session=self.sock.session)
        if _fingerprint(link) != _fingerprint(self.sock):
            link.close()
            raise ConnectionError
        return link, size


def _fingerprint(link: object) -> str:
    assert isinstance(link, ssl.SSLSocket)
    digest = sha256(link.getpeercert(binary_form=True) or b"").digest()
    return f"SHA-256 {digest.hex(':').upper()}"


def _secured(destination: Destination, context: ssl.SSLContext) -> _Client:
    """Return a connection that is encrypted, and has not yet been told who we are."""
    with ExitStack() as on_failure:
        client = _Client(context=context, timeout=remote.PATIENCE)
        on_failure.enter_context(closing(client)).connect(*destination.endpoint)
        try:
            client.auth()
        except ftplib.error_perm as error:
            raise remote.StoppedError(
                Message(
                    "upload-not-encrypted",
                    "{server} does not offer an encrypted connection, so your password has not "
                    "been sent. Try SFTP, or ask your web host to switch FTPS on.",
                    server=destination.server,
                )
            ) from error
        on_failure.pop_all()
        return client


def _verified(destination: Destination, accepted_key: str) -> tuple[_Client, str]:
    """Return a connection and its key, if an authority or the organiser trusts the certificate."""
    context = trusted_roots()
    context.sslsocket_class = _Link
    with suppress(ssl.SSLCertVerificationError):
        return _secured(destination, context), remote.CERTIFIED
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # the fingerprint decides
    client = _secured(destination, context)
    if (key := _fingerprint(client.sock)) != accepted_key:
        client.close()
        raise remote.UntrustedKeyError(destination.server, key, accepted_key)
    return client, key


@contextmanager
def _explained(refusal: remote.UploadError | None = None) -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        is_reply = isinstance(error, ftplib.error_temp | ftplib.error_perm)
        if not is_reply or str(error).startswith(_LOST):
            raise remote.DisconnectedError from error
        raise refusal or remote.refused(error) from error


class FtpsFolder:
    """A `Remote` whose server's certificate was verified before it was given the password."""

    def __init__(self, destination: Destination, password: str, accepted_key: str) -> None:
        with ExitStack() as on_failure:
            try:
                self._client, self.key = _verified(destination, accepted_key)
                on_failure.callback(self.close)
                self._log_in(destination.user, password)
                self._client.prot_p()
            except _FAILURES as error:
                raise remote.unreachable(*destination.endpoint) from error
            with _explained(remote.unusable_folder(destination.path)):
                self._enter(PurePosixPath(destination.path))
            self._client.encoding = "latin-1"  # which reads any name. Our own are ASCII
            on_failure.pop_all()

    def _log_in(self, user: str, password: str) -> None:
        try:
            self._client.login(user, password)
        except ftplib.error_perm:
            raise remote.wrong_password(user) from None  # the reply might repeat the password

    def _enter(self, path: PurePosixPath) -> None:
        try:
            self._client.cwd(str(path))
        except ftplib.error_perm:
            for folder in (*reversed(path.parents), path):
                with suppress(ftplib.error_perm):  # most are there already
                    self._client.mkd(str(folder))
            self._client.cwd(str(path))

    @_explained()
    def stamps(self) -> dict[str, str]:
        """Return each name in the folder, with its size and time if the server knows MLSD."""
        with suppress(ftplib.error_perm):
            return {name: _stamp(facts) for name, facts in self._client.mlsd()}
        try:
            return {PurePosixPath(name).name: "" for name in self._client.nlst()}
        except (ftplib.error_perm, ftplib.error_temp) as error:
            if _EMPTY in str(error).lower():
                return {}
            raise

    @_explained()
    def head(self, name: str) -> bytes:
        """Return a whole file, since servers differ in how a transfer is broken off."""
        content = BytesIO()
        self._client.retrbinary(f"RETR {name}", content.write)
        return content.getvalue()

    @_explained()
    def put(self, name: str, content: bytes) -> None:
        """Write a new file, and have the server confirm its size if it can."""
        try:
            self._client.storbinary(f"STOR {name}", BytesIO(content))
        except (ConnectionError, ssl.SSLError) as error:
            raise remote.refused(self._reason_for_hanging_up()) from error
        with suppress(ftplib.error_perm):
            if self._client.size(name) not in (None, len(content)):
                raise remote.DisconnectedError

    def _reason_for_hanging_up(self) -> str:
        """Return why the server ended a transfer, as for a full disk. Raise if it has gone."""
        try:
            self._client.voidcmd("NOOP")
        except (ftplib.error_temp, ftplib.error_perm) as reason:
            self._client.voidresp()  # the answer to NOOP, which comes after the reason
            return str(reason)
        return Message(
            "upload-broken-off", "The server stopped the transfer before it was complete."
        )

    @_explained()
    def rename(self, name: str, target: str) -> None:
        """Rename a file. Most servers do that over an existing one."""
        self._client.rename(name, target)

    @_explained()
    def remove(self, name: str) -> None:
        """Remove a file."""
        self._client.delete(name)

    def close(self) -> None:
        """End the connection."""
        with suppress(OSError):
            self._client.close()


def _stamp(facts: dict[str, str]) -> str:
    if facts.get("type", "file").lower() != "file":
        return remote.NOT_A_FILE
    return f"{facts.get('size')} {facts['modify']}" if "modify" in facts else ""
