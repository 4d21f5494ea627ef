"""Real Caddy on loopback, running the manual's example with a certificate of its own."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

_MANUAL = Path(__file__).parents[2] / "docs" / "hosting-the-desk.md"
_ADVICE = (
    "This test needs Caddy 2.6 or newer. Install it (on Debian: sudo apt-get install caddy), "
    "or name its program in UPFLOAT_CADDY."
)
# With these, Caddy opens no other port, asks no certificate authority and alters no trust store.
_ON_LOOPBACK_ONLY = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
	storage file_system storage
	servers {
		protocols h1 h2
"""


def find_caddy(scratch):
    """Return Caddy's program. Debian's package is only unpacked: installing it starts a service."""
    if found := os.environ.get("UPFLOAT_CADDY") or shutil.which("caddy"):
        return found

    def run(*command):
        return subprocess.run(command, cwd=scratch, capture_output=True, stdin=subprocess.DEVNULL)

    if not shutil.which("apt-get"):
        raise RuntimeError(_ADVICE)
    if run("apt-get", "download", "caddy").returncode:
        with suppress(OSError):
            run(*([] if os.geteuid() == 0 else ["sudo", "-n"]), "apt-get", "-qq", "update")
        if (second := run("apt-get", "download", "caddy")).returncode:
            raise RuntimeError(f"{_ADVICE}\nFetching it failed: {second.stderr[-500:]}")
    run("dpkg-deb", "--extract", next(scratch.glob("caddy*.deb")), "package").check_returncode()
    return scratch / "package" / "usr" / "bin" / "caddy"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _example(replacements):
    example = re.search("```caddyfile\n(.*?)```", _MANUAL.read_text("utf-8"), re.DOTALL)[1]
    for old, new in {"{\n\tservers {\n": _ON_LOOPBACK_ONLY, **replacements}.items():
        assert example.count(old) == 1, old
        example = example.replace(old, new)
    return example


@contextmanager
def caddy(scratch, port, desk_port, hall_port):
    """Run the example at https://127.0.0.1:PORT, and give a context that trusts only its root."""
    addresses = {"example.org": f"127.0.0.1:{port}"}
    addresses |= {":8064 ": f":{desk_port} ", ":8065 ": f":{hall_port} "}
    (scratch / "Caddyfile").write_text(_example(addresses), "utf-8")
    command = [find_caddy(scratch), "run", "--config", "Caddyfile"]
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(scratch))
    root, log = scratch / "storage/pki/authorities/local/root.crt", scratch / "caddy.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=scratch, env=homes, stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + 120
            while not (trust := _trust_once_serving(root, port)):
                assert process.poll() is None, log.read_text("utf-8")
                assert time.monotonic() < deadline, log.read_text("utf-8")
                time.sleep(0.1)
            yield trust
        finally:
            process.kill()


def _trust_once_serving(root, port):
    with suppress(OSError):
        trust = ssl.create_default_context(cafile=root)
        with socket.create_connection(("127.0.0.1", port), 10) as plain:
            trust.wrap_socket(plain, server_hostname="127.0.0.1").close()
        return trust
    return None
