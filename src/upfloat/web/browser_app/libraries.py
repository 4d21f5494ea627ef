"""The libraries that the browser app needs, which are found from what Upfloat imports."""

import ast
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib import metadata, util
from pathlib import Path

from upfloat.errors import InputError
from upfloat.messages import Message, Remedy
from upfloat.web import pyodide
from upfloat.web.quick_site import imports

COMPILED = ("msgspec", "python-calamine", "typst")
"""These need a wheel for WebAssembly. Any other library runs as the Python that is installed."""

_FOR_SERVERS = {"certifi", "h11", "ifaddr", "paramiko", "uvicorn", "zxing-cpp"}
_FOR_LITESTARS_TOOLS = {"click", "httpx", "polyfactory", "pyyaml", "rich", "rich-click"}
_PATIENCE = 600
_PIP_OPTIONS = ("--quiet", "--no-deps", "--only-binary=:all:")  # not prose
_FOR_PYODIDE = ("--platform", pyodide.PLATFORM, "--python-version", pyodide.PYTHON)  # not prose


def needed_by(sources: Iterable[Path]) -> list[str]:
    """Return the installed libraries that these files import, and those that they require."""
    modules = {
        name.partition(".")[0] for path in sources for name in imports(ast.parse(path.read_bytes()))
    }
    providers = metadata.packages_distributions()
    waiting = {name for module in modules for name in providers.get(module, ())}
    found: set[str] = set()
    left_out = {"upfloat", *_FOR_SERVERS, *_FOR_LITESTARS_TOOLS}
    while waiting:
        name = re.sub("[-_.]+", "-", waiting.pop()).lower()
        if name not in found | left_out:
            found.add(name)
            always = (line for line in metadata.requires(name) or () if not _is_optional(line))
            waiting |= {re.split(r"[^\w.-]", line)[0] for line in always}
    return sorted(found)


def _is_optional(requirement: str) -> bool:
    """Return whether a requirement holds only for an extra, another system or an older Python."""
    return bool(re.search(r";.*(extra|platform|os_name|version\s*<)", requirement))


def wheels(given: Path | None, scratch: Path) -> list[Path]:
    """Return the wheel of each of `COMPILED`, from the folder that is given or else from pip."""
    versions = {name: metadata.version(name) for name in COMPILED}
    wanted = [f"{name}=={version}" for name, version in versions.items()]
    arguments = ["download", *_PIP_OPTIONS, *_FOR_PYODIDE, *wanted]
    said = [] if given else _run_pip(arguments, scratch)
    found = {
        name: wheel
        for name, version in versions.items()
        for wheel in (given or scratch).glob(
            f"{name.replace('-', '_')}-{version}-*-{pyodide.PLATFORM}.whl"
        )
    }
    if lacking := tuple(name for name in COMPILED if name not in found):
        remedy = Remedy(
            "Run 'pip {arguments}' in an empty folder, and give that folder.",
            arguments=" ".join(arguments),
            setting="wheels",
        )
        problem = Message(
            "wheels-missing",
            "The app needs these libraries for WebAssembly, and could not get them: "
            "{names:commas}.",
            names=lacking,
            remedy=remedy,
        )
        raise InputError(problem, *said)
    return list(found.values())


def _run_pip(arguments: list[str], folder: Path) -> list[str]:
    """Run pip in the folder, and return the last lines of its complaints."""
    pip = [sys.executable, "-m", "pip"] if util.find_spec("pip") else [shutil.which("pip") or "pip"]
    try:
        done = subprocess.run(
            [*pip, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return [str(error)]
    return done.stderr.decode(errors="replace").strip().splitlines()[-3:]
