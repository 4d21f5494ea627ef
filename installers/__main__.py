"""Build Upfloat's downloads for Windows and Linux, or check them. It runs on Linux, x86-64."""

import argparse
import sys
from hashlib import sha256
from pathlib import Path
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory

from installers import bundle, linux, windows
from installers.check import on_linux, under_wine
from installers.project import BuildError, require_programs

SYSTEMS = ("windows", "linux")


def build(systems: list[str], output: Path, scratch: Path) -> None:
    """Write the wheel, the downloads for these systems, and their checksums."""
    require_programs("micromamba", "npm", *(["makensis"] if "windows" in systems else []))
    require_programs(*(["strip"] if "linux" in systems else []))
    output.mkdir(parents=True, exist_ok=True)
    parts = bundle.shared_parts(output, scratch)
    made = [parts.wheel]
    if "windows" in systems:
        made += windows.build(parts, output, scratch / "windows")
    if "linux" in systems:
        made += linux.build(parts, output, scratch / "linux")
    sums = (f"{sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in made)
    (output / "SHA256SUMS").write_text("".join(sums), "ascii")
    for file in made:
        print(f"{file}: {file.stat().st_size / 1e6:.1f} MB")


def check(systems: list[str], output: Path, scratch: Path) -> None:
    """Install, use, upgrade and remove the downloads for these systems."""
    if "windows" in systems:
        under_wine.check(output, scratch / "windows")
    if "linux" in systems:
        on_linux.check(output, scratch / "linux")


def main() -> None:
    """Run the command, and end with a sentence if it fails."""
    parser = argparse.ArgumentParser(prog="python -m installers", description=__doc__)
    parser.add_argument("command", choices=["build", "check"])
    parser.add_argument("--only", choices=SYSTEMS, help="by default both")
    parser.add_argument("--folder", type=Path, default="dist", help="where the downloads are kept")
    options = parser.parse_args()
    command = build if options.command == "build" else check
    with TemporaryDirectory(prefix="upfloat-") as scratch:
        try:
            systems = [options.only] if options.only else list(SYSTEMS)
            command(systems, options.folder.resolve(), Path(scratch))
        except (BuildError, TimeoutExpired) as error:
            sys.exit(f"FAILED: {error}")


if __name__ == "__main__":
    main()
