"""The Linux tarball, which runs where it is unpacked or installs itself for one user."""

import shutil
import tarfile
from pathlib import Path

from installers import bundle, conda, libraries, licences
from installers.project import PROGRAM, PYTHON, VERSION, run

NAME = f"Upfloat-{VERSION}-linux-x86_64"
TARBALL = f"{NAME}.tar.gz"

_HERE = Path(__file__).parent
_TAGS = [f"manylinux_2_{minor}_x86_64" for minor in range(28, 4, -1)] + ["manylinux2014_x86_64"]
_LIBRARIES = ["bz2.so.1.0", "crypto.so.3", "expat.so.1", "ffi.so.8", "lzma.so.5", "mpdec.so.4"]
_LIBRARIES += ["sqlite3.so.0", "ssl.so.3", "uuid.so.1", "z.so.1"]


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    member.mode &= 0o755
    return member


def build(parts: bundle.SharedParts, output: Path, scratch: Path) -> list[Path]:
    """Write the tarball to the output folder, and return its path."""
    top, packages = scratch / NAME, parts.linux_packages
    program = top / PROGRAM
    modules, python = f"lib/python{PYTHON}", program / "bin" / "python"
    site_packages = program / modules / "site-packages"
    conda.copy_files(packages, [f"lib/lib{name}" for name in _LIBRARIES], program / "lib")
    conda.copy_modules(packages["python"].folder / modules, program / modules)
    python.parent.mkdir()
    run("strip", "--strip-debug", "-o", python, packages["python"].folder / f"bin/python{PYTHON}")
    # With this file, Python ignores the environment and every other Python on the computer.
    paths = (f"../{modules}/{name}\n" for name in ("", "lib-dynload", "site-packages"))
    python.with_suffix("._pth").write_text("".join(paths), "ascii")
    libraries.install(libraries.LINUX, _TAGS, site_packages, scratch / "wheels")

    shutil.copy(_HERE / "setup.py", program)
    for name in "upfloat", "start", "install", "uninstall":
        script = "setup" if name.endswith("install") else name
        Path(shutil.copyfile(_HERE / f"{script}.sh", program / "bin" / name)).chmod(0o755)
        (top / name).symlink_to(f"{PROGRAM}/bin/{name}")
    bundle.finish(parts, top, site_packages, licences.conda_parts(packages.values()))
    bundle.write_file_list(program, program, "/")

    with tarfile.open(output / TARBALL, "w:gz", compresslevel=6) as archive:
        archive.add(top, NAME, filter=_without_owner)
    return [output / TARBALL]
