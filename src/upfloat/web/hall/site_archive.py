"""An event's web site as one zip file."""

import time
from collections.abc import Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from upfloat.desk.background import Progress, default_runner
from upfloat.desk.storage.event_file import EventFile
from upfloat.web.hall.static_site import build_site

_READABLE_BY_ALL = 0o100644 << 16  # or a web server could not read what is unpacked on a host


def site_archive(file: EventFile) -> bytes:
    """Return the zip file. It is made from a copy in another process, so the desk stays quick."""
    with TemporaryDirectory() as scratch:
        (copy := Path(scratch, file.path.name)).write_bytes(file.copy())
        work = partial(_zipped, copy)
        return default_runner().isolate(work, lambda *_news: None)


def _zipped(copy: Path, _progress: Progress) -> bytes:
    file = EventFile(copy)
    return zipped(build_site(file.state().event, file.as_published, {}).changed)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of a site's files, which are given by name."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name, time.localtime()[:6])
            entry.create_system, entry.external_attr = 3, _READABLE_BY_ALL  # 3 is Unix
            archive.writestr(entry, content, ZIP_DEFLATED)
    return packed.getvalue()
