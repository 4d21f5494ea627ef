"""An event's options are checked, changed by name, and kept by every format."""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import upfloat
from tests.sample_options import Excuse, Sample, registered
from upfloat import InputError, Player, Tournament
from upfloat.cli import main
from upfloat.formats.codec import UnknownKeyError, decode, encode
from upfloat.formats.model_codecs import OPTIONS
from upfloat.model import options
from upfloat.model.option_fields import as_data


@pytest.fixture(autouse=True)
def _sample_group():
    with registered():
        yield


EVENT = Tournament([Player(1, "Ana"), Player(2, "Ben")], system="club", total_rounds=3)
UNUSUAL = Sample(False, None, Fraction(1, 7), "again", (3, 9), (Excuse('a "b", ü', 1, 2),))


def test_the_events_options_hold_only_under_a_system_that_takes_them():
    event = EVENT.replace(options=[UNUSUAL])
    assert (event.options_of(Sample), EVENT.options_of(Sample)) == (UNUSUAL, Sample())
    assert event.replace(system="dutch").options_of(Sample) == Sample()
    assert event.replace(system="dutch").replace(system="club").options_of(Sample) == UNUSUAL


def test_a_team_event_is_paired_by_its_options():
    event = upfloat.simulate(4, 1, 1, team_rules=upfloat.TeamRules(2), system="club")
    assert event.with_options(limit=5).entrants.options_of(Sample).limit == 5


def test_a_simulation_takes_the_options_of_its_model():
    model = upfloat.simulate(6, 2, 1, system="club").with_options(limit=5)
    assert upfloat.simulate(None, None, 2, like=model).options == model.options


@pytest.mark.parametrize("format", ["json", "trf", "trf16"])
@pytest.mark.parametrize("group", [UNUSUAL, Sample(), Sample(excuses=())])
def test_every_format_keeps_them(format, group):
    event = EVENT.replace(options=[group])
    back = upfloat.loads(upfloat.dumps(event, format))
    assert (back.options, back.notes) == ((group,), ())
    assert decode(OPTIONS, json.loads(json.dumps(encode(OPTIONS, event.options)))) == (group,)


def test_an_event_without_options_stores_none_and_loads_none():
    assert EVENT.with_options(limit=5).with_options(limit=80) == EVENT
    assert "options" not in upfloat.dumps(EVENT, "json") + upfloat.dumps(EVENT, "trf")
    program = (
        "import sys, upfloat; event = upfloat.from_dict({'players': ['A', 'B'], 'total_rounds': 1})"
        "; upfloat.pair(upfloat.loads(upfloat.dumps(event, 'trf')))"
        "; print([name for name in sys.modules if 'option' in name and 'upfloat' in name])"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert ran.stdout.strip() == "[]", ran.stderr


def test_typed_text_changes_fields():
    typed = {"is-strict": "No", "sample.limit": "", "bye": "0,5", "breaks": "3; 9"}
    typed["excuses"] = '[{"name": "away", "share": "2/3"}]'
    assert EVENT.with_options(**typed).options == (
        Sample(False, None, Fraction(1, 2), "once", (3, 9), (Excuse("away", Fraction(2, 3)),)),
    )


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("limit", "501", "“Limit” cannot be '501'. Give a whole number from 1 to 500"),
        ("limit", 1.5, "whole number"),
        ("limit", True, "whole number"),
        ("limit", 13, "Not 13"),
        ("bye", "1/0", "like 0.5 or 2/3"),
        ("bye", "1e999999999", "like 0.5 or 2/3"),
        ("bye", None, "like 0.5 or 2/3"),
        ("breaks", "10, 7,5", "decimal with a point"),
        ("mode", "twice", "once, again"),
        ("is_strict", "perhaps", "true, false"),
        ("excuses", "ill", "Give a list"),
        ("excuses", [{"cap": 1}], "keys name, share, cap"),
        ("excuses", [{"name": "a\nb"}], "control character"),
        ("colour", "red", "has no option 'colour'.*sample.limit"),
    ],
)
def test_a_bad_value_is_refused_in_words(name, value, said):
    with pytest.raises(InputError, match=said):
        EVENT.with_options(**{name: value})


@pytest.mark.parametrize("given", [[{"limit": 5}], [(1, 2)], Sample(), [Sample(), UNUSUAL], None])
def test_only_a_list_of_different_groups_is_taken(given):
    with pytest.raises(InputError):
        EVENT.replace(options=given)


def test_json_says_where_a_problem_is():
    data = {"players": ["Ana"], "options": {"sample": {"limit": 0, "mod": "once"}}}
    with pytest.raises(InputError, match=r"(?s)options\.sample\.limit: .*Did you mean 'mode'"):
        upfloat.from_dict(data)


@pytest.mark.parametrize(
    "data", [{"later": {}}, {"sample": {"later": 1}}, {"sample": {"excuses": [{"later": 1}]}}]
)
def test_an_unknown_stored_key_means_a_newer_upfloat(data):
    with pytest.raises(UnknownKeyError):
        decode(OPTIONS, data)


def test_the_stored_names_and_defaults_of_the_options_never_change():
    """A default is not stored, so changing one would change the rules of saved events."""
    listed = Path(__file__).parents[1] / "desk/samples/keys/options.txt"
    found = {
        f"{group.key}.{name} = {json.dumps(as_data(default))}"
        for group in options.OPTION_GROUPS[:-1]
        for name, default in group.kind()._asdict().items()
    }
    assert found == set(listed.read_text("utf-8").splitlines())


def test_the_command_line_sets_options(tmp_path, capsys):
    upfloat.write(EVENT, path := tmp_path / "event.json")
    saved = tmp_path / "saved.trf"
    words = ["convert", str(path), "-o", str(saved), "--option", "bye=1/2"]
    assert main([*words, "--option", "limit="]) == 0
    assert upfloat.read(saved).options == (Sample(limit=None, bye=Fraction(1, 2)),)
    for more, said in (["--option", "limit"], "NAME=VALUE"), (["--system", "lim"], "no option"):
        assert main(words + more) != 0
        assert said in capsys.readouterr().err
