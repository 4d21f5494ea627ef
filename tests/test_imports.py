"""No module imports itself by way of others, not even in a function or for type checking."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def import_circle(package):
    """Return the modules of one import circle, each of which imports the next, or None."""
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


def test_upfloat_has_no_import_circle():
    assert import_circle("upfloat") is None


@pytest.mark.parametrize("hiding_place", ["def later():", "if TYPE_CHECKING:"])
def test_a_hidden_circle_is_found(tmp_path, monkeypatch, hiding_place):
    package = tmp_path / "circular"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "first.py").write_text("import circular.second\n", "utf-8")
    (package / "second.py").write_text(f"{hiding_place}\n    import circular.first\n", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(import_circle("circular")) == {"circular.first", "circular.second"}
