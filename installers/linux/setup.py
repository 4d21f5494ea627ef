"""Install or remove Upfloat for one user. It is in the tarball, and runs on the Python there.

It deletes only the files that it has listed, so it never touches an event.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from upfloat.cli.commands.launcher import quote_for_desktop_entry

SOURCE = Path(__file__).resolve().parent
DATA = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
TARGET = DATA / SOURCE.name
COMMAND = Path.home() / ".local/bin/upfloat"
MENU_ENTRY = DATA / "applications/upfloat.desktop"
FILE_TYPE = DATA / "mime/packages/upfloat.xml"
ICON = DATA / "icons/hicolor/scalable/apps/upfloat.svg"

_MENU_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Upfloat
Comment=Run a chess tournament
Exec=sh {start} %f
Icon=upfloat
Categories=Game;BoardGame;
MimeType=application/x-upfloat;
"""
_FILE_TYPE = """\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-upfloat">
    <comment>Upfloat event</comment>
    <icon name="upfloat"/>
    <glob pattern="*.upfloat"/>
  </mime-type>
</mime-info>
"""


def _is_running() -> bool:
    """Return whether any other process runs the installed Python."""
    python = str((TARGET / "bin/python").resolve())
    for program in Path("/proc").glob("[0-9]*/exe"):
        with suppress(OSError):
            if program.parent.name != str(os.getpid()) and os.readlink(program) == python:
                return True
    return False


def _quit_desk() -> None:
    """End the desk as its Quit button does. If the program still runs, end with no change."""
    if not _is_running():
        return
    question = "Upfloat is running, and must stop first. Your events are saved. Quit now? [y/N] "
    if sys.stdin.isatty() and not input(question).lower().startswith("y"):
        sys.exit("Nothing was changed.")
    subprocess.run([TARGET / "bin/upfloat", "serve", "--quit"], capture_output=True)
    for _attempt in range(20):
        if not _is_running():
            return
        time.sleep(0.5)
    sys.exit("Nothing was changed, because Upfloat is still running. Quit it, and try again.")


def _is_our_command() -> bool:
    return COMMAND.is_symlink() and COMMAND.readlink() == TARGET / "bin/upfloat"


def _remove() -> None:
    _quit_desk()
    if (listed := TARGET / "files.txt").exists():
        for name in [*listed.read_text("ascii").splitlines(), listed.name, "./"]:
            with suppress(OSError):  # it has gone, or is a folder that holds something else
                (os.rmdir if name.endswith("/") else os.unlink)(TARGET / name)
    for file in MENU_ENTRY, FILE_TYPE, ICON, *([COMMAND] if _is_our_command() else []):
        file.unlink(missing_ok=True)


def _tell_desktop() -> None:
    """Have the desktop read its lists of programs and of file types again."""
    for program, folder in ("mime", "mime"), ("desktop", "applications"):
        with suppress(FileNotFoundError):
            subprocess.run([f"update-{program}-database", DATA / folder], capture_output=True)


def install() -> None:
    """Put this copy in the place of any that is installed, and add it to the menu."""
    if TARGET.resolve() == SOURCE:
        sys.exit("This copy is the installed one. To upgrade, run install in the new download.")
    _remove()
    for file in COMMAND, MENU_ENTRY, FILE_TYPE, ICON, TARGET / "files.txt":
        file.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SOURCE / "files.txt", TARGET)  # first, so that an interruption can be cleared
    shutil.copytree(SOURCE, TARGET, dirs_exist_ok=True)
    start = quote_for_desktop_entry(str(TARGET / "bin/start"))
    MENU_ENTRY.write_text(_MENU_ENTRY.format(start=start), "utf-8")
    FILE_TYPE.write_text(_FILE_TYPE, "utf-8")
    shutil.copy(next(SOURCE.glob("lib/*/site-packages/upfloat/web/static/icon.svg")), ICON)
    with suppress(FileExistsError):  # as when pip has installed another Upfloat
        COMMAND.symlink_to(TARGET / "bin/upfloat")
    _tell_desktop()
    print("Upfloat is installed, and is in your desktop's menu. You can delete the download.")
    print(f"The command line is {COMMAND if _is_our_command() else TARGET / 'bin/upfloat'}")
    print(f"To remove Upfloat, run {TARGET / 'bin/uninstall'}")


def uninstall() -> None:
    """Remove the installed copy, with its menu entry and its file type."""
    _remove()
    _tell_desktop()
    print("Upfloat has been removed. Your events are kept.")


if __name__ == "__main__":
    try:
        {"install": install, "uninstall": uninstall}[sys.argv[1]]()
    except OSError as error:
        sys.exit(f"That did not work, but your events are unchanged: {error}")
