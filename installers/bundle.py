"""The steps that the downloads for both systems share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from installers import conda, libraries, licences
from installers.project import FILE_LIST, PROGRAM, PYTHON, ROOT, VERSION, run


class SharedParts(NamedTuple):
    """What is built or fetched once, for both systems."""

    wheel: Path
    linux_packages: dict[str, conda.Package]
    python: Path
    """The Linux download's Python. Bytecode is the same on every system, so it compiles both."""
    licence_texts: dict[str, str]


def shared_parts(output: Path, scratch: Path) -> SharedParts:
    """Build the wheel in the output folder, and fetch the other parts."""
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", output, ROOT)
    prefix = scratch / "python"
    return SharedParts(
        output / f"upfloat-{VERSION}-py3-none-any.whl",
        conda.fetch(ROOT / "installers/linux/python.lock", "linux-64", prefix),
        prefix / "bin" / f"python{PYTHON}",
        licences.standard_texts(scratch),
    )


def finish(
    parts: SharedParts, top: Path, site_packages: Path, others: Iterable[licences.Part]
) -> None:
    """Add Upfloat itself, the licences and the bytecode to a download's folder."""
    libraries.unpack(parts.wheel, site_packages)
    included = [*others, *licences.library_parts(site_packages)]
    licences.write(included, parts.licence_texts, top / PROGRAM / "Licences")
    # Python then never compares dates, which unpacking changes, and never writes a file here.
    options = ["-q", "--invalidation-mode=unchecked-hash", "-s", str(top)]
    run(parts.python, "-I", "-m", "compileall", *options, top / PROGRAM)


def write_file_list(folder: Path, target: Path, separator: str) -> None:
    """List all that is in the folder. Each subfolder follows its files, and ends in `separator`."""
    lines = [
        separator.join(path.relative_to(folder).parts) + (separator if path.is_dir() else "")
        for path in sorted(folder.rglob("*"), reverse=True)
    ]
    (target / FILE_LIST).write_text("".join(f"{line}\n" for line in lines), "ascii")
