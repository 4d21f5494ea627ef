"""The table of systems is the one place that knows a system by its name."""

import ast
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from jinja2 import Environment, nodes

import upfloat
from upfloat import InputError, pair, simulate
from upfloat.model.system import SYSTEMS, LimOptions, SystemName, spec_of

PACKAGE = Path(upfloat.__file__).parent
TABLES = {
    "model/options.py",
    "model/system.py",
    "formats/trf/header.py",  # the codes of TRF record 192, in both directions
    "formats/trf/records.py",
    "formats/trf/teams/codes.py",
    "formats/trf/teams/writer.py",
}
NAMES = {*SYSTEMS, *(spec.package for spec in SYSTEMS.values())}
HOLDS_A_SYSTEM = re.compile(r"\b(system|system_key|package)\b|spec\.name")


def names_a_system(texts, comparison):
    """A club is also where a player belongs, so that word counts only beside a system."""
    found = NAMES.intersection(texts)
    return bool(found - {"club"} or (found and HOLDS_A_SYSTEM.search(comparison)))


def comparisons_in_python(source):
    """Yield the lines that compare or look up a system's name, also by way of a constant."""
    tree = ast.parse(source)
    constants = {
        ast.unparse(statement.targets[0]): statement.value
        for statement in tree.body
        if isinstance(statement, ast.Assign)
    }

    def texts(node):
        if isinstance(node, ast.Name):
            node = constants.get(node.id)
        if isinstance(node, ast.Constant):
            return [node.value]
        parts = node.keys if isinstance(node, ast.Dict) else getattr(node, "elts", [])
        return [text for part in parts for text in texts(part)]

    for node in ast.walk(tree):
        match node:
            case ast.Compare():
                operands = [node.left, *node.comparators]
            case ast.MatchValue():
                operands = [node.value]
            case ast.Call(func=ast.Attribute(attr="startswith" | "endswith")):
                operands = node.args
            case ast.Call(func=ast.Attribute(attr="get", value=table)) | ast.Subscript(value=table):
                operands = [table]
            case _:
                continue
        found = [text for operand in operands for text in texts(operand)]
        if found and names_a_system(found, ast.unparse(node)):
            yield node.lineno


def comparisons_in_template(source):
    tree = Environment(extensions=["jinja2.ext.i18n", "jinja2.ext.do"]).parse(source)
    methods = (
        call
        for call in tree.find_all(nodes.Call)
        if getattr(call.node, "attr", "") in ("startswith", "endswith")
    )
    for node in (*tree.find_all((nodes.Compare, nodes.Test)), *methods):
        if names_a_system([text.value for text in node.find_all(nodes.Const)], repr(node)):
            yield node.lineno


def test_no_code_or_template_compares_the_name_of_a_system():
    found = [
        f"{file.relative_to(PACKAGE)}:{line}"
        for pattern, search in (
            ("*.py", comparisons_in_python),
            ("*.html", comparisons_in_template),
        )
        for file in PACKAGE.rglob(pattern)
        if file.relative_to(PACKAGE).as_posix() not in TABLES
        for line in search(file.read_text("utf-8"))
    ]
    assert not found, f"Ask tournament.spec instead, in {found}."


@pytest.mark.parametrize(
    ("search", "source"),
    [
        (comparisons_in_python, 'event.system_key == "knockout"'),
        (comparisons_in_python, 'event.system == "club"'),
        (comparisons_in_python, 'RATED = ("dubov", "lim-maxi"); key in RATED'),
        (comparisons_in_python, 'key.startswith("olympiad")'),
        (comparisons_in_python, '{"double_swiss": 2}.get(family, 1)'),
        (comparisons_in_template, '{% if event.system in ("club", "x") %}{% endif %}'),
        (comparisons_in_template, '{{ 1 if key != "knockout" }}'),
    ],
)
def test_the_search_finds_a_comparison(search, source):
    assert list(search(source)) == [1]


def test_type_checkers_know_every_name():
    assert list(get_args(SystemName)) == list(SYSTEMS)


def test_a_variant_is_an_option_of_the_same_package():
    plain, maxi = spec_of("lim"), spec_of(" Lim-Maxi ")
    assert plain.package == maxi.package
    assert [spec.options_of(LimOptions).is_maxi for spec in (plain, maxi)] == [False, True]


def test_an_event_with_no_system_has_the_default_for_its_entrants():
    players, teams = simulate(6, 1, 1), simulate(6, 1, 1, system="olympiad")
    assert players.replace(system=None).spec.name == "dutch-2026"
    assert teams.replace(system=None).spec.name == "swiss-team"


def test_a_system_that_upfloat_lacks_is_described_but_not_paired():
    event = simulate(6, 1, 1).replace(system="FIDE_SCHILLER_4x3", total_rounds=3)
    assert (event.spec.is_predetermined, event.spec.is_round_robin) == (True, False)
    with pytest.raises(InputError, match="no pairing system"):
        pair(event)


def test_loading_an_engine_does_not_load_its_explainer():
    code = (
        "import sys, upfloat.model.system as table\n"
        "for spec in table.SYSTEMS.values(): __import__('upfloat.systems.' + spec.package)\n"
        "print([name for name in sys.modules if 'explain' in name])"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=PACKAGE.parent, encoding="utf-8"
    )
    assert printed.strip() == "[]"
