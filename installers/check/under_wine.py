"""The check of the Windows installer and the portable zip, in a new Wine prefix with no screen."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from installers import windows
from installers.check import scenario
from installers.check.scenario import PATIENCE, require, until
from installers.project import PROGRAM, require_programs, run

# Run by the portable Python. It makes a file, waits for Upfloat's message box, writes the
# box's text to the file, and closes the box.
_READ_MESSAGE = """
import ctypes, sys, time
user, text = ctypes.windll.user32, ctypes.create_unicode_buffer(2000)
user.GetDesktopWindow()
with open(sys.argv[1], "w", encoding="utf-8") as said:
    while not ((box := user.FindWindowW("#32770", "Upfloat")) and user.IsWindowVisible(box)):
        time.sleep(0.2)
    part = 0
    while part := user.FindWindowExW(box, part, "Static", None):
        user.GetWindowTextW(part, text, 2000)
        said.write(text.value)
while user.IsWindow(box):
    user.PostMessageW(box, 0x10, 0, 0)  # WM_CLOSE
    time.sleep(0.2)
"""
_WINES_OWN = {"start.exe", "conhost.exe", "explorer.exe", "winebrowser.exe"}
_DOUBLE_CLICK = "import os, sys; os.startfile(sys.argv[1])"


def _for_windows(argument: str | Path) -> str:
    if isinstance(argument, str):
        return argument
    return re.sub("^Z:.*/drive_c", "C:", f"Z:{argument}").replace("/", "\\")


class Wine(scenario.System):
    """A Wine prefix, which has the portable copy as its tool for looking at Windows."""

    name = "Wine"

    def __init__(self, downloads: Path, scratch: Path) -> None:
        super().__init__(scratch)
        self._installer, self._prefix = downloads / windows.INSTALLER, scratch / "prefix"
        self.home = scratch / scenario.HOME
        # Wine's shortcuts hold only Western letters, so the portable copy has the others.
        self.program = scratch / "Zoë's chess & more" / PROGRAM
        self.portable = self.home / "Memory stick" / "Upfloat"
        self.trace = scratch / "processes.txt"
        """Wine's record of the processes that the desk starts."""
        self.environment = {
            "HOME": str(scratch),
            "LANG": "C.UTF-8",
            "PATH": f"{self.browser.parent}:{os.environ['PATH']}",
            "UPFLOAT_HOME": _for_windows(self.home),
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        self.home.mkdir()
        shutil.unpack_archive(downloads / windows.PORTABLE, self.portable.parent)

    def prepare(self) -> None:
        """Make the prefix into Windows 10, with the one library that Wine 8 lacks."""
        self._prefix.mkdir()
        self._boot()
        self.wine("reg", "add", r"HKCU\Software\Wine\Drivers", "/v", "Graphics", "/d", "null")
        self.wine("winecfg", "-v", "win10")
        self.end()  # or the first desktop, which has no driver and shows no window, might stay
        self._boot()
        library = self._prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            forward = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
            (self.scratch / "forward.def").write_text(forward)
            run("as", "-o", "empty.o", os.devnull, folder=self.scratch)
            link = ["ld", "-m", "i386pep", "--shared", "-e", "0", "forward.def", "empty.o"]
            run(*link, "-o", library, folder=self.scratch)

    def _boot(self) -> None:
        """Start Wine's own processes, which would otherwise hold a command's pipes open."""
        quiet = subprocess.DEVNULL
        for command in ["wineserver", "--persistent"], ["wine", "wineboot"]:
            subprocess.run(command, env=self.environment, stdout=quiet, stderr=quiet, check=True)

    def end(self) -> None:
        """End every process of this prefix."""
        for option in "--kill", "--wait":
            subprocess.run(["wineserver", option], env=self.environment)

    def wine(self, *command: str | Path) -> str:
        """Run a Windows program to its end, and return its output."""
        return run("wine", *map(_for_windows, command), environment=self.environment)

    def _started(
        self, *command: str | Path, pipes: int = subprocess.DEVNULL
    ) -> "subprocess.Popen[bytes]":
        words = ["wine", *map(_for_windows, command)]
        return subprocess.Popen(
            words, env=self.environment, stdin=pipes, stdout=pipes, stderr=pipes
        )

    def _shortcuts(self) -> list[Path]:
        return sorted(self._prefix.glob("drive_c/users/*/**/Start Menu/Programs/Upfloat*.lnk"))

    def _is_registered(self, hive: str) -> bool:
        search = self._started("reg", "query", rf"{hive}\Software", "/s", pipes=subprocess.PIPE)
        return b"upfloat" in search.communicate()[0].lower()

    def install(self) -> bool:
        """Run the installer. Only the first run is told the folder, which later ones remember."""
        is_first = not self._shortcuts()
        # NSIS takes the rest of its command line as the folder, and no quotes.
        folder = f"/D={_for_windows(self.program.parent)}".split(" ") if is_first else []
        if self._started(self._installer, "/S", *folder).wait(3 * PATIENCE):
            return False
        require(len(self._shortcuts()) == 2, f"The Start menu has {self._shortcuts()}.")
        require(not (is_first and self._is_registered("HKLM")), "It wrote to HKLM.")
        return True

    def uninstall(self) -> None:
        """Run the uninstaller, which returns before it has finished."""
        self._started(self.program.parent / "Uninstall Upfloat.exe", "/S").wait(PATIENCE)
        until(lambda: not self._shortcuts(), "The Start menu still has Upfloat.")
        until(lambda: not self._is_registered("HKCU"), "The registry still has Upfloat.")
        left = list(self.program.parent.glob("*Upfloat*"))
        require(not left, f"Removing it left {left}.")

    def start(self, *arguments: str | Path) -> "subprocess.Popen[bytes]":
        """Start Upfloat.exe, or the portable one, with no standard streams, as Windows does."""
        folder = self.program.parent if self._shortcuts() else self.portable
        command = [
            "wine",
            "start",
            "/wait",
            *map(_for_windows, (folder / "Upfloat.exe", *arguments)),
        ]
        environment, quiet = self.environment | {"WINEDEBUG": "-all,+process"}, subprocess.DEVNULL
        with self.trace.open("ab") as trace:
            return subprocess.Popen(
                command, env=environment, stdin=quiet, stdout=quiet, stderr=trace
            )

    def open_menu_entry(self) -> None:
        """Open the Start menu's shortcut."""
        self._open(next(path for path in self._shortcuts() if path.name == "Upfloat.lnk"))

    def _python(self, code: str, file: Path) -> "subprocess.Popen[bytes]":
        (script := self.scratch / "tool.py").write_text(code)
        return self._started(
            "start", "/wait", self.portable / PROGRAM / "pythonw.exe", script, file
        )

    def _open(self, file: Path) -> None:
        self._python(_DOUBLE_CLICK, file).wait(PATIENCE)

    def double_click(self, file: Path) -> None:
        """Open the file by the shell. Wine, unlike Windows, needs the file type in HKCR."""
        for key in ".upfloat", "Upfloat.Event":
            self.wine("reg", "copy", rf"HKCU\Software\Classes\{key}", rf"HKCR\{key}", "/s", "/f")
        self._open(file)

    def command(self, *arguments: str | Path) -> "subprocess.Popen[bytes]":
        """Start upfloat.exe, or the portable one if none is installed."""
        program = self.program if self._shortcuts() else self.portable / PROGRAM
        return self._started(program / "bin/upfloat.exe", *arguments, pipes=subprocess.PIPE)

    def failure(self, *arguments: str | Path) -> str:
        """Return the text of the message box."""
        (said := self.scratch / "message.txt").unlink(missing_ok=True)
        reader = self._python(_READ_MESSAGE, said)
        until(said.exists, "Wine has no desktop.")
        require(self.start(*arguments).wait(PATIENCE), "A failure gave the exit code 0.")
        reader.wait(PATIENCE)
        return said.read_text("utf-8")


def _use_portable(system: Wine) -> None:
    with scenario.running_desk(system) as desk:
        desk.require("/", 'id="quit"')
        desk.press("/quit")
    window = subprocess.run(
        ["wine", "cmd", "/c", "Upfloat command line.cmd"],
        cwd=system.portable,
        env=system.environment,
        input=b"exit\r\n",
        capture_output=True,
        timeout=PATIENCE,
    )
    require(b"Swiss-system" in window.stdout, f"The command window said {window.stdout!r}.")
    system.passed("the portable zip starts and quits, and has a command window")


def _require_no_console(system: Wine) -> None:
    """Check that the desk has started no program that would open a console window."""
    trace = system.trace.read_text(errors="replace")
    started = re.findall(r'(?m):NtCreateUserProcess .* image L"(.*?)" cmdline (.*)', trace)
    # Python's module `platform` runs "cmd /c ver" in a console that it hides from the start.
    others = (image for image, command in started if r"/c \"ver\"" not in command)
    programs = {image.rpartition("\\")[2].lower() for image in others} - _WINES_OWN
    require(programs == {"upfloat.exe", "pythonw.exe"}, f"The desk started {programs}.")
    system.passed("the desk and its child processes open no console window")


def check(downloads: Path, scratch: Path) -> None:
    """Use the portable zip, and then install, use, upgrade and remove the installer's copy."""
    require_programs("wine", "ld")
    require((installer := downloads / windows.INSTALLER).exists(), f"Build {installer} first.")
    require(b'level="asInvoker"' in installer.read_bytes(), "It asks for an administrator.")
    system = Wine(downloads, scratch)
    try:
        system.prepare()
        _use_portable(system)
        scenario.check(system)
        _require_no_console(system)
    finally:
        system.end()
