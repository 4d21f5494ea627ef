"""What goes into the downloads. `python -m installers check` tries the downloads themselves."""

import json
import os
import re
import subprocess
import sys
import zipfile
from importlib import metadata

import pytest

from installers import bundle, libraries, licences
from installers.project import FILE_LIST, PROJECT, PYTHON, ROOT, BuildError


def installed_requirements(name, _version):
    return [] if name in ("colorama", "tzdata") else metadata.requires(name) or []  # Windows's own


@pytest.mark.parametrize("markers", [libraries.WINDOWS, libraries.LINUX])
def test_the_lock_has_every_library_that_the_project_needs(markers):
    versions = libraries.locked_versions(markers, installed_requirements)
    declared = {re.match(r"[\w-]+", line)[0] for line in PROJECT["dependencies"]}
    assert declared | {"anyio", "mdurl"} <= versions.keys()
    assert not versions.keys() & {"pytest", "faker", *libraries.LEFT_OUT}
    lock = (ROOT / "requirements.lock").read_text("utf-8")
    assert all(f"{name}=={version}" in lock for name, version in versions.items())


def test_markers_are_those_of_the_download_and_not_of_this_computer():
    needs = ["h11", "colorama; platform_system == 'Windows'", "idna; extra == 'more'"]
    found = [
        set(libraries.locked_versions(markers, lambda *_: [], needs))
        for markers in (libraries.WINDOWS, libraries.LINUX)
    ]
    assert found == [{"h11", "colorama"}, {"h11"}]


@pytest.mark.parametrize("needed", ["h11>=99", "not-in-the-lock"])
def test_a_lock_that_disagrees_stops_the_build(needed):
    with pytest.raises(BuildError, match=f"does not satisfy {needed}"):
        libraries.locked_versions(libraries.LINUX, lambda *_: [needed], ["segno"])


def test_only_the_locales_of_our_languages_are_unpacked(tmp_path):
    kept = ["babel/core.py", "babel/locale-data/LICENSE.unicode", "babel-2.dist-info/METADATA"]
    kept += [f"babel/locale-data/{code}.dat" for code in ("root", "en", "en_US", "de")]
    with zipfile.ZipFile(tmp_path / "babel.whl", "w") as wheel:
        for name in *kept, "babel/locale-data/de_AT.dat", "babel/locale-data/ja.dat":
            wheel.writestr(name, "")
    libraries.unpack(tmp_path / "babel.whl", site := tmp_path / "site")
    assert {path for path in site.rglob("*") if path.is_file()} == {site / name for name in kept}


def test_the_desk_runs_without_the_libraries_that_are_left_out(tmp_path):
    absent = [name.replace("-", "_") for name in (*libraries.LEFT_OUT, "faker", "pygments")]
    code = f"""
import pathlib, sys
sys.modules.update(dict.fromkeys({absent}))
from litestar.testing import TestClient
from upfloat.desk.storage.folder import Folder
from upfloat.web.app import create_app
with TestClient(create_app(Folder(pathlib.Path())), base_url="http://127.0.0.1") as client:
    print(*(client.get(url).status_code for url in ("/", "/manual", "/api/openapi.json")))
"""
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stdout.split() == ["200"] * 3, done.stderr


@pytest.mark.parametrize("system", ["windows", "linux"])
def test_both_pythons_read_the_same_bytecode(system):
    assert f"\npython={PYTHON}." in (ROOT / "installers" / system / "python.lock").read_text(
        "utf-8"
    )


def test_the_list_of_files_has_each_folder_after_what_is_in_it(tmp_path):
    (tmp_path / "Lib" / "json").mkdir(parents=True)
    for name in "Lib/json/tool.py", "Lib/json.txt", "Upfloat.exe":
        (tmp_path / name).touch()
    bundle.write_file_list(tmp_path, tmp_path, "/")
    listed = (tmp_path / FILE_LIST).read_text("utf-8").split()
    assert listed.index("Lib/json/tool.py") < listed.index("Lib/json/") < listed.index("Lib/")
    assert len(listed) == 5


def test_the_licences_cover_a_library_and_the_crates_inside_it(tmp_path):
    crate = {"name": "zip", "version": "2", "licenses": [{"expression": "MIT OR Zlib"}]}
    files = {
        "METADATA": "Name: sheets\nVersion: 1\nLicense-Expression: MIT\n",
        "licenses/LICENSE": "Its own text",
        "sboms/crates.json": json.dumps({"components": [crate]}),
    }
    files["RECORD"] = "".join(f"sheets-1.dist-info/{name},,\n" for name in files)
    for name, text in files.items():
        (path := tmp_path / "sheets-1.dist-info" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    parts = [part for part in licences.library_parts(tmp_path) if "sheets" in part.name]
    licences.write(parts, {"MIT": "First", "Zlib": "Second"}, target := tmp_path / "Licences")
    assert (target / "sheets 1" / "LICENSE").read_text("utf-8") == "Its own text"
    assert (target / "standard-texts" / "Zlib.txt").read_text("utf-8") == "Second"
    assert "zip 2, in sheets: MIT OR Zlib" in (target / "README.txt").read_text("utf-8")


@pytest.mark.parametrize("licence", ["", "MIT AND Our-Own-Terms"])
def test_a_part_with_no_known_licence_stops_the_build(tmp_path, licence):
    with pytest.raises(BuildError, match="no licence text for clocks"):
        licences.write([licences.Part("clocks", licence)], {"MIT": "Text"}, tmp_path)
