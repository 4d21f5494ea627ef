"""Python and the system libraries that it needs, from conda-forge."""

import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from installers.project import run

_UNUSED = (
    *("*.pdb", "__pycache__", "site-packages", "config-3*", "ensurepip", "venv", "py*.ico"),
    *("test", "_test*", "_ctypes_test*", "xx*", "_xx*", "pydoc_data"),
    *("tkinter", "_tkinter*", "idlelib", "turtle*", "curses", "_curses*", "readline*"),
    "_wmi.pyd",  # Python does without it, and it aborts under Wine
)


class Package(NamedTuple):
    """A package as it was published. An environment's files would name the folder of the build."""

    name: str
    version: str
    licence: str
    folder: Path


def fetch(lock: Path, platform: str, prefix: Path) -> dict[str, Package]:
    """Make an environment with the packages in the lock file, and return them by name."""
    pins = [line for line in lock.read_text("ascii").splitlines() if not line.startswith("#")]
    options = ["--yes", "--no-deps", f"--prefix={prefix}", f"--platform={platform}"]
    options += ["--override-channels", "--channel=conda-forge"]
    environment = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
    run("micromamba", "create", *options, *pins, environment=environment)
    records = (json.loads(file.read_bytes()) for file in sorted(prefix.glob("conda-meta/*.json")))
    return {
        record["name"]: Package(
            record["name"],
            record["version"],
            record["license"],
            Path(record["extracted_package_dir"]),
        )
        for record in records
        if any(pin.startswith(f"{record['name']}=") for pin in pins)  # micromamba adds pip
    }


def copy_modules(source: Path, target: Path) -> None:
    """Copy a folder of Python's own modules, without its tests, its tools and Tk."""
    shutil.copytree(source, target, ignore=shutil.ignore_patterns(*_UNUSED))


def copy_files(packages: dict[str, Package], patterns: list[str], target: Path) -> None:
    """Copy the one file that each pattern matches in the packages. A link becomes a file."""
    target.mkdir(parents=True, exist_ok=True)
    for pattern in patterns:
        [file] = (file for package in packages.values() for file in package.folder.glob(pattern))
        shutil.copy(file, target)
