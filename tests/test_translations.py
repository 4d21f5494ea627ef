"""Every text has a translation, and each language writes numbers, lists and dates its own way."""

import json
import subprocess
import sys
from datetime import datetime
from fractions import Fraction

import pytest
from babel.messages import Catalog
from babel.messages.mofile import read_mo

import upfloat
from translations import catalogues, us_english
from translations.texts import forms_of, source_texts
from upfloat import Player, Team, TeamRules, Tournament
from upfloat.cli import main
from upfloat.language import LANGUAGES, current_reader, in_language, render, show_days
from upfloat.messages import Message
from upfloat.model.dates import DateText
from upfloat.reports.standings import headings_in_words, scores_and_values

OPEN = "examples/harbour-open.trf"


@pytest.fixture(scope="module")
def texts():
    return source_texts()


def test_texts_are_collected_from_the_code_and_the_templates(texts):
    assert all(text in texts for text in ("Fill this in.", "Skip to the content", "Error:"))


@pytest.mark.parametrize("language", [*catalogues.TRANSLATED, us_english.CODE])
def test_every_text_is_translated_and_compiled(texts, language):
    catalogue = catalogues.current(language, texts)
    assert list(catalogues.problems(catalogue)) == []
    with catalogues.compiled_file(language).open("rb") as file:
        shipped = read_mo(file)
    assert translations_in(shipped) == translations_in(catalogue), "Run python -m translations."


def translations_in(catalogue):
    return {forms_of(entry.id): forms_of(entry.string) for entry in catalogue if entry.id}


@pytest.mark.parametrize(
    ("english", "translated", "problem"),
    [
        ("Round {round}", "", "not translated"),
        ("Round {round}", "Runde", "fields"),
        ("Round {round}", "Runde {runde}", "fields"),
        ("Round {round}", "Runde {round} {", "fields"),
        ("{name!r} won", "{name} gewann", "fields"),
        ("Round %(round)s", "Runde %(round)d", "fields"),
        ("Half of %(all)s", "50% von %(all)s", "fields"),
        ("<b>Saved</b>", "<i>Gespeichert</i>", "fields"),
        (("One game", "{count} games"), ("Eine Partie", ""), "not translated"),
        (("One game", "{count} games"), ("Eine Partie", "Partien"), "fields"),
        (("One game", "{count} games"), ("{count} Partie", "{count} Partien"), None),
        ("{white} beat {black}", "{black} verlor gegen {white}", None),
    ],
)
def test_a_missing_translation_or_field_is_found(english, translated, problem):
    (catalogue := Catalog("de")).add(english, translated)
    found = list(catalogues.problems(catalogue))
    assert [problem in text for text in found] == ([True] if problem else [])


@pytest.mark.parametrize(
    ("british", "american"),
    [
        ("Ask an arbiter for {colour}.", "Ask a director for {colour}."),
        ("Tie-breaks and colours", "Tiebreaks and colors"),
        ("Tick the ticket.", "Check the ticket."),
        ("Tick who plays", "Select who plays"),
        ("The bin has a binder.", "The trash has a binder."),
        ("Set initial_colour or --colour.", "Set initial_colour or --colour."),
        ("FIDE needs an arbiter’s licence.", "FIDE needs an arbiter’s license."),
    ],
)
def test_us_english_changes_words_but_not_names(british, american):
    assert us_english.respelled(british) == american


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "2.5 12,000 A, B and C; A or B"),
        ("en_US", "2.5 12,000 A, B, and C; A or B"),
        ("de", "2,5 12.000 A, B und C; A oder B"),
        ("fr", "2,5 12\u202f000 A, B et C; A ou B"),
    ],
)
def test_numbers_and_lists_follow_the_language(language, written):
    values = {"points": Fraction(5, 2), "many": 12000, "all": tuple("ABC"), "one": tuple("AB")}
    with in_language(language):
        assert render(Message("test", "{points} {many:,} {all}; {one:or}", **values)) == written


@pytest.mark.parametrize(("language", "form"), [("fr", "one"), ("de", "many"), ("en", "many")])
def test_one_and_a_half_is_singular_only_in_french(language, form):
    with in_language(language):
        assert current_reader().translate_plural("one", "many", Fraction(3, 2)) == form


def test_dates_follow_the_language_unless_they_are_in_doubt():
    with in_language("de"):
        assert current_reader().moment(datetime(2027, 3, 4, 18, 5)) == "04.03.2027 18:05"
        assert show_days(DateText("2027/03/04"), DateText("2027-03-04")) == "04.03.2027"
        assert show_days(DateText("04/05/2027"), DateText("Easter")) == "04/05/2027 – Easter"


def answer(capsys, *words):
    assert main(words) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("language", LANGUAGES)
def test_output_for_programs_is_the_same_in_every_language(capsys, language):
    for words in ("convert", OPEN, "--format", "trf"), ("convert", OPEN, "--format", "json"):
        assert answer(capsys, *words, "--lang", language) == answer(capsys, *words)
    for command in "standings", "pair", "crosstable":
        words = command, OPEN, "--format", "json"
        assert json.loads(answer(capsys, "--lang", language, *words)) == json.loads(
            answer(capsys, *words)
        )
    words = "standings", OPEN, "--format", "csv"
    assert answer(capsys, *words, "--lang", language) == answer(capsys, *words)


def test_a_choice_of_file_names_is_joined_in_the_readers_language(capsys):
    assert main(["print", "standings", OPEN, "-o", "standings.doc", "--lang", "de"])
    assert "standings.xlsx oder standings.csv" in capsys.readouterr().err


def test_a_long_label_stays_apart_from_its_reason(capsys):
    told = answer(capsys, "explain", OPEN, "--player", "4", "--lang", "nl")
    assert "\nTegenstander  Ferreira" in told


def test_team_scores_have_the_same_headings_in_the_standings_and_their_key():
    players = [Player(number, f"Player {number}") for number in (1, 2)]
    teams = [Team(number, f"Team {number}", (number,)) for number in (1, 2)]
    league = Tournament(players, teams=teams, team_rules=TeamRules(boards=1), total_rounds=1)
    table = upfloat.standings(league)
    with in_language("fr"):
        columns, _rows = scores_and_values(table, bare=False)
        key = headings_in_words(table)
    assert [column.heading for column in columns] == list(key)
    assert list(key)[:2] == ["PM", "PP"]
    assert "PM des adversaires × PP" in key["EMGSB/C1"]


def test_english_never_loads_babel():
    program = (
        "import sys; from upfloat.cli import main; "
        f"main(['standings', {OPEN!r}]); sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
