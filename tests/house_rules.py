"""Find where the source breaks the rules of CONTRIBUTING.md that a program can check.

`python -m tests.house_rules [PATH...]` lists the places, for all of the package or a part of it.
"""

import ast
import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "src" / "upfloat"
MOST_BRANCHES = 20
LONGEST_TEMPLATE_LINE = 120

_PROSE = re.compile(r"\b[A-Za-z][a-z]+[,.:]? [a-z]{2,}\b")
_FLAG = re.compile(r"(?<![\w(-])--[a-z]")
_FIELD = re.compile(r"\{(\w+)(?:!r|:[a-z,]+)?\}")
_SQL = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|CREATE|PRAGMA|WHERE)\b")
_TRANSLATING = {"_", "ngettext", "template", "plural_templates", "Remedy"}
_FOR_PROGRAMMERS = re.compile(
    r"(Internal|Value|Type|Lookup|Key|Attribute|Runtime|NotImplemented|OS)Error|Meta"
    r"|compile|match|fullmatch|search|sub|findall|finditer|error|warning"
)
_NOT_PROSE = "# not prose"
"""On the first line of a statement: its texts are data, such as the headings that files have."""
_FRAGMENT = re.compile(
    r"(Of|With|Without|Those|None|For|By|From|In|As|If|Also|And|But|Or|Only|So|Then|It|They|That"
    r"|These|Such|Not|To|At|On|Empty|Unless|Once|After|Before|Since|Because|Raises|Follows)\b|`"
)
_NOT_A_VERB = re.compile(r"(The|A|An|Whether|What|Who|Which|How|Where|When|Why|Each|Every|All)\b")
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef


class Module:
    def __init__(self, path, text):
        self.path, self.layer = path, path.relative_to(PACKAGE).parts[0]
        self.lines, self.tree = text.splitlines(), ast.parse(text)
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def ancestors(self, node):
        while node := self.parents.get(node):
            yield node

    def texts(self):
        """Yield each string that is no docstring."""
        for node in self.nodes:
            if is_text(node) and not isinstance(self.parents[node], ast.Expr):
                yield node


@cache
def modules():
    return [Module(path, path.read_text("utf-8")) for path in sorted(PACKAGE.rglob("*.py"))]


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def called(node):
    """Return the last name of what a node calls, or an empty string if it is no call."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


def untranslated_english(module):
    """Below the command line, English is in a Message or is marked for translation."""
    for node in module.texts() if module.layer != "cli" else ():
        if not _PROSE.search(node.value) or _SQL.search(node.value):
            continue
        parent, above = module.parents[node], list(module.ancestors(node))
        is_marked = called(parent) in {"Message", "plural", *_TRANSLATING}
        statement = next(each for each in above if isinstance(each, ast.stmt))
        is_data = any(_NOT_PROSE in module.lines[each.lineno - 1] for each in (statement, node))
        is_for_programmers = any(_FOR_PROGRAMMERS.fullmatch(called(each)) for each in above)
        is_hint = isinstance(parent, ast.arg | ast.FunctionDef | ast.Subscript)
        if not (is_marked or is_data or is_for_programmers or is_hint):
            yield node, f"English outside a message: {node.value[:50]!r}"


def options_below_the_command_line(module):
    for node in module.texts() if module.layer != "cli" else ():
        if _FLAG.search(node.value) and _NOT_PROSE not in module.lines[node.lineno - 1]:
            yield node, "names an option of the command line"


def translations_at_import(module):
    """The language is that of each request, so nothing is translated while a module loads."""
    for node in module.nodes:
        is_inside = (isinstance(each, (*_FUNCTIONS, ast.Lambda)) for each in module.ancestors(node))
        if called(node) in ("_", "ngettext") and not any(is_inside):
            yield node, "translates while the module loads; mark it with template()"


def faulty_messages(module):
    """A message has a code, is whole sentences or a short name, and has all its parameters."""
    for node in module.nodes if module.layer != "messages.py" else ():
        if called(node) not in ("Message", "plural", "Remedy") or not node.args:
            continue
        code, *templates = [None, *node.args] if called(node) == "Remedy" else node.args[:3]
        if is_text(code) and not re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", code.value):
            yield node, "a code is lower-case words with hyphens"
        given = {keyword.arg for keyword in node.keywords} | ({"count"} if node.args[3:] else set())
        parts = [part for each in templates for part in ast.walk(each)]
        if any(isinstance(part, ast.JoinedStr | ast.BinOp) for part in parts):
            yield node, "a template is put together"
        marked = [part.args[0] for part in parts if called(part) == "template"]
        for text in (each.value for each in (*templates, *marked) if is_text(each)):
            if None not in given and (missing := set(_FIELD.findall(text)) - given):
                yield node, f"lacks the parameters {sorted(missing)}"
            if re.search(r"\{\w+[!:.\[]", _FIELD.sub("", text)):
                yield node, "has a field that messages cannot fill"
            is_name = is_text(code) and code.value.startswith("name-")
            if not is_name and not re.search(r"""[.?!:}][”"')]?$""", text):
                yield node, "is no whole sentence, and its code does not begin with name-"


def unclear_docstrings(module):
    """Every module and public name has a docstring, which begins by saying what it is or does."""
    for node in module.nodes:
        if not isinstance(node, (ast.Module, ast.ClassDef, *_FUNCTIONS)):
            continue
        text, parent = ast.get_docstring(node), module.parents.get(node)
        is_function = isinstance(node, _FUNCTIONS)
        is_property = is_function and "property" in " ".join(map(ast.unparse, node.decorator_list))
        if text is None:
            is_inner = any(isinstance(each, _FUNCTIONS) for each in module.ancestors(node))
            names = [getattr(each, "name", "") for each in (node, parent)]
            is_private = any(name.startswith("_") for name in names)
            if not (is_inner or is_private or _is_override(node, parent)):
                yield node, f"{names[0] or 'the module'} has no docstring"
        elif _FRAGMENT.match(text) or (is_function and not is_property and _NOT_A_VERB.match(text)):
            yield node, f"the docstring does not begin with what it is or does: {text[:40]!r}"


def _is_override(node, parent):
    """A subclass's method may leave the explaining to the method that it replaces."""
    bases = getattr(parent, "bases", ())
    is_subclass = any(ast.unparse(base) not in ("NamedTuple", "ABC", "Protocol") for base in bases)
    return is_subclass and node.name in _documented_methods()


@cache
def _documented_methods():
    return {
        node.name
        for module in modules()
        for node in module.nodes
        if isinstance(node, _FUNCTIONS)
        and isinstance(module.parents[node], ast.ClassDef)
        and ast.get_docstring(node)
    }


def vague_names(module):
    for node in module.nodes:
        is_bound = isinstance(getattr(node, "ctx", None), ast.Store) or isinstance(node, ast.arg)
        if is_bound and "it" in (getattr(node, "id", ""), getattr(node, "arg", "")):
            yield node, "`it` does not say what it holds"


def names_with_two_meanings(module):
    for node in module.tree.body:
        if isinstance(node, ast.ClassDef) and len(others := _public_classes()[node.name]) > 1:
            yield node, f"the class name {node.name} is in {', '.join(others)}"


@cache
def _public_classes():
    files = defaultdict(list)
    for module in modules():
        for node in module.tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                files[node.name].append(module.path.relative_to(PACKAGE).as_posix())
    return files


def tangled_functions(module):
    for node in module.nodes:
        if isinstance(node, _FUNCTIONS) and (count := _complexity(node)) > MOST_BRANCHES:
            yield node, f"{node.name} has a complexity of {count}"


def _complexity(function):
    """Count the ways through a function: its branches, loops, handlers and Boolean operators."""
    count = 1
    for node in ast.walk(function):
        if isinstance(node, ast.BoolOp):
            count += len(node.values) - 1
        elif isinstance(node, ast.comprehension):
            count += 1 + len(node.ifs)
        elif isinstance(node, ast.For | ast.While):
            count += 1 + bool(node.orelse)
        elif isinstance(node, ast.If | ast.IfExp | ast.ExceptHandler | ast.match_case):
            count += 1
    return count


RULES = (
    untranslated_english,
    options_below_the_command_line,
    translations_at_import,
    faulty_messages,
    unclear_docstrings,
    vague_names,
    names_with_two_meanings,
    tangled_functions,
)


def breaches(rule, paths=(PACKAGE,)):
    for module in modules():
        if any(module.path.is_relative_to(path) for path in paths):
            for node, problem in rule(module):
                yield f"{module.path.relative_to(PACKAGE)}:{getattr(node, 'lineno', 1)}: {problem}"


def long_template_lines(paths=(PACKAGE,)):
    for file in sorted(PACKAGE.rglob("*.html")):
        if any(file.is_relative_to(path) for path in paths):
            for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
                if len(line) > LONGEST_TEMPLATE_LINE:
                    yield f"{file.relative_to(PACKAGE)}:{number}: {len(line)} characters"


if __name__ == "__main__":
    chosen = [Path(name).resolve() for name in sys.argv[1:]] or [PACKAGE.resolve()]
    found = [line for rule in RULES for line in breaches(rule, chosen)]
    print("\n".join([*sorted(found), *long_template_lines(chosen)]))
