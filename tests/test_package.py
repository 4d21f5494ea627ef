"""The package has the files that it uses, and declares what it needs. .ci/install.py builds it."""

import re
import sys
import tomllib
from pathlib import Path

import upfloat

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src/upfloat"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def names(folder, pattern="*"):
    """As they are spelt, since some disks would find Base.html for base.html."""
    found = (PACKAGE / folder).rglob(pattern)
    return {it.relative_to(PACKAGE / folder).as_posix() for it in found if it.is_file()}


def named(pattern, *suffixes):
    paths = (path for suffix in suffixes for path in PACKAGE.rglob(f"*{suffix}"))
    found = {name for it in paths for name in re.findall(pattern, it.read_text("utf-8"))}
    assert found
    return found


def test_every_template_that_is_named_is_there():
    by_templates = named(r'\{%-? (?:extends|include|import|from) "([\w/]+\.html)"', ".html")
    by_code = named(r'(?:request,\s+|get_template\(|hall_page\()"([\w/]+\.html)"', ".py")
    assert by_templates | by_code <= names("web/templates")


def test_the_styles_and_scripts_are_those_that_are_named():
    used = named(r"""["'/]([\w.-]+\.(?:css|js|svg))["']""", ".html", ".py", ".js")
    there = {Path(it).name for it in names("web/static") if not it.endswith(".txt")}
    assert there <= used
    assert named(r"""static\(["']([\w./-]+)["']\)""", ".html", ".py") <= names("web/static")


def test_the_icons_are_those_that_are_named():
    there = {Path(name).stem for name in names("web/templates/icons")}
    assert named(r'(?:\bicon\(|ui\.empty\(|symbol=)"([\w-]+)"', ".html") <= there
    assert there <= named(r"""["']([a-z0-9-]+)["']""", ".html")


def test_the_typst_files_are_those_that_are_named():
    assert named(r'"(\w+\.typ)"', ".typ", ".py") == names("reports/pdf", "*.typ")


def test_every_script_has_its_font():
    scripts = ["Arabic", "Armenian", "Devanagari", "Georgian", "Hebrew", "Tamil"]
    fonts = {"NotoSans-Bold.ttf", *(f"NotoSans{it}-Regular.ttf" for it in ["", *scripts])}
    assert fonts <= names("reports/pdf/fonts")


def test_no_migration_is_missing():
    numbers = sorted(int(it.partition("_")[0]) for it in names("desk/storage/migrations"))
    assert numbers == list(range(1, max(numbers) + 1))


def test_the_work_of_others_has_its_licence_in_the_metadata():
    licences = {ROOT / it for it in PROJECT["license-files"]}
    theirs = [*PACKAGE.rglob("*.ttf"), *PACKAGE.glob("web/static/vendor/*.js")]
    for path in theirs:
        name = "OFL.txt" if path.suffix == ".ttf" else f"{path.name.partition('.')[0]}.LICENSE.txt"
        assert path.with_name(name) in licences
    assert theirs
    assert all(it.is_file() for it in licences)


def test_the_dependencies_are_what_is_imported():
    imported = set()
    for path in PACKAGE.rglob("*.py"):
        text = path.read_text("utf-8")
        imported.update(re.findall(r"(?m)^ *from (\w+)[\w.]* import ", text))
        imported.update(re.findall(r"(?m)^ *import (\w+)[\w.]*(?: as \w+)?(?:  #.*)?$", text))
    declared = {
        re.match(r"[\w-]+", it)[0]
        .removesuffix("-py")
        .replace("zxing-cpp", "zxingcpp")
        .replace("-", "_")
        .replace("pyshp", "shapefile")
        for it in PROJECT["dependencies"]
    }
    only_in_a_browser = {"js", "anyio"}  # Pyodide's own module, and Litestar's threads
    assert imported - sys.stdlib_module_names - {"upfloat"} - only_in_a_browser == declared


def test_the_version_is_that_of_the_metadata():
    assert upfloat.__version__ == PROJECT["version"]
