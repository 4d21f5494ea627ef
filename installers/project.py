"""The project's own facts, and the running of other programs."""

import shutil
import subprocess
import tomllib
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION: str = PROJECT["version"]
PYTHON = "3.13"
PROGRAM = "upfloat-program"
"""The folder of Python and the libraries. Its name keeps it apart from a user's own folders."""
FILE_LIST = "files.txt"
"""The file in that folder that names all that an upgrade or a removal may delete."""

_SOURCES = {
    "ld": "Debian's binutils",
    "makensis": "Debian's nsis",
    "micromamba": "conda-forge's micromamba",
    "npm": "Node.js",
    "strip": "Debian's binutils",
    "wine": "Debian's wine and wine64",
}


class BuildError(Exception):
    """A download could not be built, or failed its check."""


def require_programs(*names: str) -> None:
    """Raise `BuildError` unless these programs are installed."""
    for name in names:
        if not shutil.which(name):
            raise BuildError(f"The program {name} is missing. Install {_SOURCES[name]}.")


def run(
    *command: str | Path, folder: Path | None = None, environment: Mapping[str, str] | None = None
) -> str:
    """Run a program and return its output. Raise `BuildError` if it fails."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        input=b"",
        capture_output=True,
        timeout=1800,
    )
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace")[-3000:]
        raise BuildError(f"{' '.join(map(str, command))} gave {done.returncode}:\n{said}")
    return done.stdout.decode(errors="replace")
