"""Real SFTP and FTPS servers on loopback, which can be made to fail."""

import asyncio
import errno
import logging
import ssl
import threading
from hashlib import sha256

import asyncssh
import trustme
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.filesystems import AbstractedFS
from pyftpdlib.handlers import TLS_FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

USER, PASSWORD = "club", "s3cret pässword"

logging.getLogger("pyftpdlib").addHandler(logging.NullHandler())


class Host:
    """What both servers share. `root` is the folder that they serve."""

    def __init__(self, root):
        root.mkdir()
        self.root = root
        self.passwords = []
        """Each one that was offered."""
        self.placed = []
        """The name that each file was given by renaming, in order."""
        self.after_change = lambda: None
        self.fault, self.files_until_fault = None, 0
        """The fault is "cut" or "full". It strikes halfway through a file."""
        self.renames_over_files = True

    def fail(self, fault, after_files):
        self.fault, self.files_until_fault = fault, after_files

    def write(self, write, data, cut):
        if not self.fault or self.files_until_fault > 0:
            return write(data)
        write(data[: len(data) // 2])
        if self.fault == "cut":
            cut()
        raise OSError(errno.ENOSPC, "No space left on device")

    def rename(self, source, target):
        source, target = (self.root / path.lstrip("/") for path in (source, target))
        if target.exists() and not self.renames_over_files:
            raise FileExistsError(errno.EEXIST, "File exists")
        source.replace(target)
        self.placed.append(target.name)
        self.files_until_fault -= 1
        self.after_change()

    def remove(self, path):
        (self.root / path.lstrip("/")).unlink()
        self.after_change()

    def __enter__(self):
        return self


class SftpHost(Host):
    method = "sftp"

    def __init__(self, root):
        super().__init__(root)
        host = self

        class Login(asyncssh.SSHServer):
            def password_auth_supported(self):
                return True

            def validate_password(self, user, password):
                host.passwords.append(password)
                return (user, password) == (USER, PASSWORD)

        class Files(asyncssh.SFTPServer):
            def __init__(self, channel):
                super().__init__(channel, chroot=bytes(root))

            def write(self, file, offset, data):
                file.seek(offset)
                return host.write(file.write, data, self.connection.abort)

            def posix_rename(self, source, target):
                host.rename(source.decode(), target.decode())

            rename = posix_rename

            def remove(self, path):
                host.remove(path.decode())

        async def listen():
            options = {"server_factory": Login, "sftp_factory": Files}
            return await asyncssh.listen("127.0.0.1", 0, server_host_keys=self._key(), **options)

        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = asyncio.run_coroutine_threadsafe(listen(), self._loop).result()
        self.port = self._server.get_port()

    def _key(self):
        key = asyncssh.generate_private_key("ssh-ed25519")
        self.fingerprint = key.get_fingerprint()
        return [key]

    def change_key(self):
        self._server.update(server_host_keys=self._key())

    def __exit__(self, *_error):
        async def close():
            self._server.close()
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()

        asyncio.run_coroutine_threadsafe(close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class FtpsHost(Host):
    method = "ftps"

    def __init__(self, root):
        super().__init__(root)
        host = self

        class Login(DummyAuthorizer):
            def validate_authentication(self, user, password, handler):
                host.passwords.append(password)
                super().validate_authentication(user, password, handler)

        class File:
            def __init__(self, file, cut):
                self._file, self._cut = file, cut

            def write(self, data):
                return host.write(self._file.write, data, self._cut)

            def __getattr__(self, name):
                return getattr(self._file, name)

        class Files(AbstractedFS):
            def open(self, path, mode):
                return File(
                    super().open(path, mode), lambda: self.cmd_channel.socket.sock_shutdown(2)
                )

            def chdir(self, path):
                """The library's own would change the working folder of the tests."""
                if not self.isdir(path):
                    raise FileNotFoundError(errno.ENOENT, "No such folder")
                self.cwd = self.fs2ftp(path)

            def rename(self, source, target):
                host.rename(self.fs2ftp(source), self.fs2ftp(target))

            def remove(self, path):
                host.remove(self.fs2ftp(path))

        class Handler(TLS_FTPHandler):
            authorizer, abstracted_fs = Login(), Files
            tls_control_required = tls_data_required = True
            auth_failed_timeout = 0.01

        Handler.proto_cmds = dict(Handler.proto_cmds)
        Handler.authorizer.add_user(USER, PASSWORD, str(root), perm="elrdfmw")
        self.handler, self.authority = Handler, trustme.CA()
        self.change_key()
        self._server = FTPServer(("127.0.0.1", 0), Handler, ioloop=IOLoop())
        self.port = self._server.address[1]
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _serve(self):
        while not self._ended.is_set():
            self._server.ioloop.loop(0.02, blocking=False)
        self._server.close_all()

    def change_key(self, name="127.0.0.1"):
        issued = self.authority.issue_cert(name)
        self.handler.certfile = str(self.root.with_name("certificate.pem"))
        issued.private_key_and_cert_chain_pem.write_to_path(self.handler.certfile)
        self.handler.ssl_context = None
        self.handler.get_ssl_context()
        certificate = ssl.PEM_cert_to_DER_cert(issued.cert_chain_pems[0].bytes().decode())
        self.fingerprint = sha256(certificate).digest().hex(":").upper()

    def __exit__(self, *_error):
        self._ended.set()
        self._thread.join()
