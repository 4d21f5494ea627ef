import pytest

from tests import house_rules


@pytest.mark.parametrize("rule", house_rules.RULES, ids=lambda rule: rule.__name__)
def test_the_source_keeps_a_rule_of_the_house(rule):
    assert list(house_rules.breaches(rule)) == []


def test_no_template_has_a_long_line():
    assert list(house_rules.long_template_lines()) == []


@pytest.mark.parametrize(
    ("rule", "source"),
    [
        ("untranslated_english", 'note = f"{name} has no game."'),
        ("options_below_the_command_line", 'Remedy("Add --rounds.")'),
        ("translations_at_import", 'TITLE = _("Standings")'),
        ("faulty_messages", 'Message("no-game", "{player} has no game.")'),
        ("faulty_messages", 'Message("no-game", "has no game")'),
        ("unclear_docstrings", '"""A module."""\ndef pairs():\n    """Of an even field."""'),
        ("vague_names", "names = [it.name for it in players]"),
        ("tangled_functions", "def many():\n    return " + " or ".join("x" * 21)),
    ],
)
def test_a_rule_finds_its_breach(rule, source):
    module = house_rules.Module(house_rules.PACKAGE / "model" / "example.py", source)
    assert len(list(getattr(house_rules, rule)(module))) == 1
