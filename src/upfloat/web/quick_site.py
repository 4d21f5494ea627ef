"""The quick page as a static folder, in which Pyodide runs this very engine."""

import ast
import io
import os
import re
import shutil
import sysconfig
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from importlib import metadata, resources
from pathlib import Path

from upfloat.errors import InputError
from upfloat.formats.files import replace, write_atomically
from upfloat.messages import Message
from upfloat.model.system import SYSTEMS
from upfloat.web import pyodide, quick

_PACKAGE = Path(__file__).parents[1]
_STATIC = ("icon.svg", "desk.css", "quick.css", "quick.js", "quick-worker.js")
_LIBRARIES = ("jinja2", "markupsafe")
_OUR_PAGE = re.compile(rb'data-worker="(upfloat-[0-9a-f]{12})/quick-worker.js"')

_NOTICE = (  # not prose
    """\
This page is made of the following. Each is unchanged.

Upfloat, Jinja2 and MarkupSafe, in upfloat.zip.
Pyodide {version}, under the Mozilla Public License 2.0. Its source is at
https://github.com/pyodide/pyodide/tree/{version}
Python, as part of Pyodide. The notices of the software that it incorporates are at
https://docs.python.org/3/license.html
Emscripten's runtime, as part of Pyodide, under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE
"""
)


def build(folder: Path, package: Path | None = None) -> int:
    """Write the page there, and return its size in bytes. `package` is Pyodide, if it is at hand.

    All but index.html goes in a subfolder that is named by its content, and index.html is written
    last. So neither a failure nor a browser's cache can mix two builds.
    """
    index = folder / "index.html"
    before = _built_before(index)
    files = {name: (_PACKAGE / "web/static" / name).read_bytes() for name in _STATIC}
    files |= pyodide.files(package) | {"upfloat.zip": engine(), quick.LICENCES: _licences()}
    name = f"upfloat-{sha256(b''.join(files.values())).hexdigest()[:12]}"
    page = quick.page(lambda file: f"{name}/{file}").encode()
    folder.mkdir(parents=True, exist_ok=True)
    _write_folder(folder / name, files)
    write_atomically(index, page)
    if before not in (None, name) and not (old := folder / str(before)).is_symlink():
        with suppress(OSError):  # it stays if it holds anything of somebody else's
            for file in files:
                (old / file).unlink(missing_ok=True)
            old.rmdir()
    return len(page) + sum(map(len, files.values()))


def _built_before(index: Path) -> str | None:
    """Return the subfolder of the page that is there. Raise if the file is somebody else's."""
    if index.parent.exists() and not index.parent.is_dir():
        raise InputError(
            Message(
                "quick-folder-is-file", "{path} is a file. Name a folder.", path=str(index.parent)
            )
        )
    if not index.exists():
        return None
    if found := _OUR_PAGE.search(index.read_bytes()):
        return found[1].decode()
    raise InputError(
        Message(
            "not-a-quick-page",
            "{path} is not a quick page, and would be lost. Name another folder, such as {other}.",
            path=str(index),
            other=str(index.parent / "quick"),
        )
    )


def _write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    # Not by tempfile: on Windows its files would stay unreadable to a web server.
    scratch = folder.with_name(f".upfloat-{os.urandom(6).hex()}")
    target = folder if folder.is_dir() else scratch
    target.mkdir(exist_ok=True)
    try:
        for name, content in files.items():
            write_atomically(target / name, content)
        if target == scratch:
            replace(scratch, folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def engine() -> bytes:
    """Return a zip of the modules that the page may import, with its template and Jinja."""
    paths = [*_modules(), _PACKAGE / "web/templates/quick/answer.html"]
    files = {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    for library in _LIBRARIES:  # MarkupSafe does without its C
        sources = (file for file in resources.files(library).iterdir() if file.name.endswith(".py"))
        files |= {f"{library}/{file.name}": file.read_bytes() for file in sources}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):  # undated, so that every build is the same
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _modules() -> set[Path]:
    wanted = {quick.__name__, *(f"upfloat.systems.{system.package}" for system in SYSTEMS.values())}
    found: set[Path] = set()
    while wanted:
        top, *parts = (name := wanted.pop()).split(".")
        place = _PACKAGE.joinpath(*parts)
        path = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        # The name must be listed as it is spelt: to some disks, model/Round.py exists too.
        if top == _PACKAGE.name and path not in found and _is_listed(path):
            found.add(path)
            wanted |= {name.rpartition(".")[0], *_imports(ast.parse(path.read_bytes()))}
    return found


def _is_listed(path: Path) -> bool:
    return path.is_file() and path.name in (sibling.name for sibling in path.parent.iterdir())


def _imports(node: ast.AST) -> Iterator[str]:
    """Yield the imported names that may be modules, those within functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names))
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


def _licences() -> bytes:
    texts = {
        name: file.read_text("utf-8")
        for name in ("Upfloat", "Jinja2", "MarkupSafe")
        for file in metadata.files(name) or ()
        if file.stem == "LICENSE" and file.parts[0].endswith(".dist-info")
    }
    texts["Pyodide"] = (_PACKAGE / "web/static/vendor/pyodide.LICENSE.txt").read_text("utf-8")
    for place in ("stdlib", "data"):  # Windows has it beside the program
        with suppress(OSError):
            texts["Python"] = Path(sysconfig.get_path(place), "LICENSE.txt").read_text("utf-8")
            break
    parts = (f"\n\n{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items())
    return (_NOTICE.format(version=pyodide.VERSION) + "".join(parts)).encode()
