"""The Windows installer and the portable zip."""

import io
import shutil
import struct
import zipfile
from importlib.resources import files
from pathlib import Path

import typst

from installers import bundle, conda, libraries, licences
from installers.project import FILE_LIST, PROGRAM, PYTHON, ROOT, VERSION, BuildError, run

INSTALLER = f"Upfloat-{VERSION}-windows-setup.exe"
PORTABLE = f"Upfloat-{VERSION}-windows-portable.zip"
LARGEST_INSTALLER = 50 * 10**6

_HERE = Path(__file__).parent
_NAME = f"python{PYTHON.replace('.', '')}"
_BINARIES = ["python.exe", "pythonw.exe", "python3.dll", f"{_NAME}.dll"]
_BINARIES += ["vcruntime140.dll", "vcruntime140_1.dll"]
_BINARIES += [
    f"Library/bin/{name}*.dll"
    for name in ("ffi-", "libbz2", "libcrypto", "libexpat", "liblzma", "libmpdec", "libssl")
]
_BINARIES += ["Library/bin/sqlite3.dll", "Library/bin/zlib.dll"]
_DISTLIB = Path(str(files("pip") / "_vendor" / "distlib"))
_OTHER_PARTS = [
    licences.Part("distlib's launcher", "PSF-2.0", authors="Vinay Sajip"),
    licences.Part("NSIS", "Zlib", authors="Nullsoft and Contributors"),
    licences.Part("LZMA, in NSIS", "CPL-1.0", authors="Igor Pavlov"),
]
_COMMAND_WINDOW = f"""\
@set "PATH=%~dp0{PROGRAM}\\bin;%PATH%"
@cd /d "%USERPROFILE%"
@title Upfloat command line
@"%ComSpec%" /k upfloat --help
"""


def _icon() -> bytes:
    """Return the desk's icon as a Windows icon file, which holds a PNG for each size."""
    sizes = 16, 24, 32, 48, 64, 256
    page = b"#set page(width: 1in, height: 1in, margin: 0pt, fill: none)"
    page += b"; #image(bytes(sys.inputs.icon), width: 100%)"
    inputs = {"icon": (ROOT / "src/upfloat/web/static/icon.svg").read_text("utf-8")}
    header, pictures = struct.pack("<3H", 0, 1, len(sizes)), b""
    for size in sizes:
        picture = typst.compile(page, sys_inputs=inputs, format="png", ppi=size)
        start = 6 + 16 * len(sizes) + len(pictures)
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), start)
        pictures += picture
    return header + pictures


def _command_line_program() -> bytes:
    """Return upfloat.exe as pip would write it, but with a path that holds wherever it is moved."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", "from upfloat.cli import run\nrun()\n")
    launcher = (_DISTLIB / "t64.exe").read_bytes()
    return launcher + b"#!<launcher_dir>\\..\\python.exe\n" + script.getvalue()


def _makensis(script: str, output: Path, **values: object) -> None:
    values |= {"OUTPUT": output, "VERSION": VERSION, "PROGRAM": PROGRAM}
    defined = [f"-D{name}={value}" for name, value in values.items()]
    run("makensis", "-WX", "-V2", *defined, _HERE / script)


def build(parts: bundle.SharedParts, output: Path, scratch: Path) -> list[Path]:
    """Write the installer and the zip to the output folder, and return their paths."""
    top, icon = scratch / "Upfloat", scratch / "upfloat.ico"
    program = top / PROGRAM
    site_packages = program / "Lib" / "site-packages"
    packages = conda.fetch(_HERE / "python.lock", "win-64", scratch / "python")
    conda.copy_files(packages, _BINARIES, program)
    for name in "DLLs", "Lib":
        conda.copy_modules(packages["python"].folder / name, program / name)
    # With this file, Python ignores the environment and every other Python on the computer.
    (program / f"{_NAME}._pth").write_text("Lib\nDLLs\nLib/site-packages\n", "ascii")
    libraries.install(libraries.WINDOWS, ["win_amd64"], site_packages, scratch / "wheels")

    shutil.copy(_HERE / "start_desk.py", program)
    (program / "bin").mkdir()
    (program / "bin" / "upfloat.exe").write_bytes(_command_line_program())
    (top / "Upfloat command line.cmd").write_text(_COMMAND_WINDOW, "ascii", newline="\r\n")
    icon.write_bytes(_icon())
    _makensis("launcher.nsi", top / "Upfloat.exe", ICON=icon)
    others = [*licences.conda_parts(packages.values()), *_OTHER_PARTS]
    bundle.finish(parts, top, site_packages, others)
    bundle.write_file_list(top, program, "\\")

    shutil.make_archive(str(output / PORTABLE.removesuffix(".zip")), "zip", scratch, top.name)
    kilobytes = sum(file.stat().st_size for file in top.rglob("*")) // 1024
    installer = output / INSTALLER
    _makensis("setup.nsi", installer, ICON=icon, TOP=top, FILE_LIST=FILE_LIST, KILOBYTES=kilobytes)
    if (size := installer.stat().st_size) > LARGEST_INSTALLER:
        raise BuildError(f"The installer has {size:,} bytes. The limit is {LARGEST_INSTALLER:,}.")
    return [installer, output / PORTABLE]
