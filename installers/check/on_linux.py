"""The check of the Linux tarball, for a user with a new home folder and a bare environment."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

from installers import linux
from installers.check import scenario
from installers.check.scenario import PATIENCE, require
from installers.project import PROGRAM, run


class Linux(scenario.System):
    """This computer, with stand-ins for the browser and for the program that shows errors."""

    name = "Linux"

    def __init__(self, tarball: Path, scratch: Path) -> None:
        super().__init__(scratch)
        self.home = scratch / scenario.HOME
        self.data = self.home / ".local/share"
        self.program = self.data / PROGRAM
        self.download = self.home / linux.NAME
        self._shown = scratch / "shown.txt"
        self._menu_entry = self.data / "applications/upfloat.desktop"
        self._command = self.home / ".local/bin/upfloat"
        scenario.write_script(self.browser.with_name("zenity"), f"echo \"$@\" > '{self._shown}'")
        self.environment = {
            "HOME": str(self.home),
            "PATH": f"{self.browser.parent}:/usr/bin:/bin",
            "BROWSER": str(self.browser),
            "PYTHONHOME": str(scratch / "another-python"),  # which it must ignore
        }
        self.home.mkdir()
        (self.home / "argparse.py").write_text("raise SystemExit('It imported from this folder.')")
        shutil.unpack_archive(tarball, self.home, filter="data")

    def _started(self, *command: str | Path) -> "subprocess.Popen[bytes]":
        pipe, environment = subprocess.PIPE, self.environment
        return subprocess.Popen(
            command, cwd=self.home, env=environment, stdin=pipe, stdout=pipe, stderr=pipe
        )

    def install(self) -> bool:
        """Run the tarball's `install`."""
        process = self._started(self.download / "install")
        process.communicate(timeout=PATIENCE)
        return process.returncode == 0

    def uninstall(self) -> None:
        """Run the installed `uninstall`."""
        run(self.program / "bin/uninstall", environment=self.environment)
        left = [*self.data.glob("**/upfloat.*"), *self._command.parent.iterdir()]
        require(not left, f"Removing it left {left}.")

    def start(self, *arguments: str | Path) -> "subprocess.Popen[bytes]":
        """Run the menu entry's command, with the arguments in the place of its file."""
        [line] = re.findall(r"(?m)^Exec=(.*) %f$", self._menu_entry.read_text("utf-8"))
        return self._started(*shlex.split(line), *arguments)

    def open_menu_entry(self) -> None:
        """Run the menu entry's command."""
        self.start().communicate(timeout=PATIENCE)

    def double_click(self, file: Path) -> None:
        """Start the menu entry, having checked that it is registered for the file's type."""
        described = (self.data / "mime/packages/upfloat.xml").read_text("utf-8")
        [kind] = re.findall(rf'(?s)type="(.*?)".*pattern="\*{file.suffix}"', described)
        require(f"MimeType={kind};" in self._menu_entry.read_text("utf-8"), "The type differs.")
        self.start(file).communicate(timeout=PATIENCE)

    def command(self, *arguments: str | Path) -> "subprocess.Popen[bytes]":
        """Start the link that is on the user's path."""
        return self._started(self._command, *arguments)

    def failure(self, *arguments: str | Path) -> str:
        """Return what zenity was asked to show."""
        self._shown.write_text("")
        self.start(*arguments).communicate(timeout=PATIENCE)
        return self._shown.read_text("utf-8")


def check(downloads: Path, scratch: Path) -> None:
    """Run the tarball where it is unpacked, and then install, use, upgrade and remove it."""
    require((downloads / linux.TARBALL).exists(), f"Build {downloads / linux.TARBALL} first.")
    system = Linux(downloads / linux.TARBALL, scratch)
    run(system.download / "upfloat", "rounds", "8", environment=system.environment)
    system.passed("runs where it is unpacked")
    scenario.check(system)
