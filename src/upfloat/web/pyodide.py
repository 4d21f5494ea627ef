"""Pyodide, which is Python for browsers: from npm, or from a copy that the user has."""

import json
import shutil
import subprocess
import tarfile
import zlib
from base64 import b64encode
from hashlib import sha512
from pathlib import Path
from tempfile import TemporaryDirectory

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy

VERSION = "314.0.8"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
"""What a wheel must be built for, in order to run in this version."""
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_PATIENCE = 600

# As the package names them, and as we do: many hosts do not serve .mjs as a script.
_FILES = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"}
_FILES |= {name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")}
_BY_HAND = Remedy(
    "Or run 'npm pack pyodide@{version}' on another computer, and give the file that it makes.",
    version=VERSION,
    setting="pyodide",
)
_GIVE_PACKAGE = Remedy(
    "Give the file that 'npm pack pyodide@{version}' makes, or its folder.", version=VERSION
)
_NPM_OPTIONS = ("--ignore-scripts", "--prefer-offline")  # not prose


def files(package: Path | None) -> dict[str, bytes]:
    """Return the files that a page needs. `package` is npm's file, or a folder of its content."""
    if package is None:
        with TemporaryDirectory() as scratch:
            return files(fetch(Path(scratch)))
    try:
        found = _read(package, ["package.json", *_FILES])
        version = json.loads(found["package.json"])["version"]
    except (tarfile.TarError, zlib.error, EOFError, LookupError, TypeError, ValueError):
        raise InputError(
            Message(
                "pyodide-incomplete",
                "{path} is not the whole of Pyodide.",
                path=str(package),
                remedy=_GIVE_PACKAGE,
            )
        ) from None
    if version != VERSION:
        raise InputError(
            Message(
                "pyodide-version",
                "{path} is version {found}, not {wanted}.",
                path=str(package),
                found=version,
                wanted=VERSION,
                remedy=_GIVE_PACKAGE,
            )
        )
    return {ours: found[theirs] for theirs, ours in _FILES.items()}


def _read(package: Path, names: list[str]) -> dict[str, bytes]:
    """Return these files of the package, unpacking none. Raise `KeyError` if one is missing."""
    if package.is_dir():
        paths = {path.name: path for path in package.iterdir()}
        return {name: paths[name].read_bytes() for name in names}
    with tarfile.open(package) as archive:
        opened = {name: archive.extractfile(f"package/{name}") for name in names}
        found = {name: file.read() for name, file in opened.items() if file}
    return {name: found[name] for name in names}


def fetch(folder: Path) -> Path:
    """Have npm put the package's file in this folder, and return its path."""
    if not (npm := shutil.which("npm")):
        raise InputError(
            Message(
                "npm-missing",
                "The page needs Pyodide, which is fetched with npm, and npm is not installed. "
                "Install Node.js, which includes it.",
                remedy=_BY_HAND,
            )
        )
    command = [npm, "pack", f"pyodide@{VERSION}", *_NPM_OPTIONS]
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE
        )
        said = done.stderr.decode(errors="replace").strip().split("\n")[:5]
    except subprocess.TimeoutExpired:
        said = [
            Message("npm-silent", "There was no answer in {count} minutes.", count=_PATIENCE // 60)
        ]
    package = folder / f"pyodide-{VERSION}.tgz"
    if not package.exists():
        raise InputError(
            Message(
                "npm-failed", "npm could not fetch Pyodide. Check the connection.", remedy=_BY_HAND
            ),
            *said,
        )
    if b64encode(sha512(package.read_bytes()).digest()).decode() != _SHA512:
        raise InputError(
            Message(
                "pyodide-altered",
                "What npm fetched is not Pyodide {version} as it was published. "
                "Check npm's registry.",
                version=VERSION,
                remedy=_BY_HAND,
            )
        )
    return package
