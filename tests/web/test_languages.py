"""Each request is answered in its own language."""

import pytest
from babel.messages import Catalog, mofile

from upfloat import language
from upfloat.messages import Message
from upfloat.web.templating import environment

HISTORY = "/events/test-open/history"
GERMAN = {
    "History": "Verlauf",
    "Crosstable": "Kreuztabelle",
    "Won": "Gewonnen",
    "Fill this in.": "Bitte ausfüllen.",
    "There is no such page.": "Diese Seite gibt es nicht.",
}


@pytest.fixture
def german(tmp_path, monkeypatch):
    catalogue = Catalog("de")
    for english, translated in GERMAN.items():
        catalogue.add(english, translated)
    (folder := tmp_path / "locale/de/LC_MESSAGES").mkdir(parents=True)
    with (folder / "upfloat.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    monkeypatch.setattr(language, "LOCALE", str(tmp_path / "locale"))


def test_two_browsers_have_two_languages(arbiter, client, german):
    for wanted, heading in ("fr, de-AT;q=0.8", "Verlauf"), ("en-GB, de;q=0.5", "History"):
        assert (
            f"<h1>{heading}</h1>" in client.get(HISTORY, headers={"accept-language": wanted}).text
        )


def test_two_phones_have_two_languages(arbiter, hall, german):
    def page(name, wanted):
        return hall.get(f"/events/test-open/{name}.html", headers={"accept-language": wanted})

    arbiter("set-hall", is_open=True)
    for game in arbiter.start_round().games[:2]:  # the second result renews pages that exist
        arbiter.enter(game, "1-0")
        winner = f"1-player-{game.white}"
        for name, english in ("1-standings", "Crosstable"), (winner, "Won"):
            in_german, in_english = page(name, "de"), page(name, "en")
            assert f">{GERMAN[english]}<" in in_german.text
            assert f">{english}<" in in_english.text
            assert GERMAN[english] not in in_english.text
            assert "Accept-Language" in in_german.headers["vary"]


def test_an_error_is_translated_and_keeps_its_code(client, german):
    answer = client.get("/api/nothing", headers={"accept-language": "de"}).json()
    assert answer["problems"] == ["Diese Seite gibt es nicht."]
    assert answer["details"][0]["code"] == "no-such-page"


def test_an_error_in_a_form_is_translated(arbiter, client, german):
    client.headers["accept-language"] = "de"
    answer = client.send_form("/events/test-open/1/hall/volunteers", first_table=1, last_table=2)
    assert "Name: Bitte ausfüllen." in answer.text


@pytest.mark.parametrize(
    "source",
    [
        "{{ said }}",
        "{{ [said] | join(' ') }}",
        "{{ _('%(text)s', text=said) }}",
        "{{ ngettext('%(text)s', '%(text)s!', 1, text=said) }}",
        "{% trans text=said %}{{ text }}{% endtrans %}",
    ],
)
def test_a_template_words_a_message_however_it_writes_it(german, source):
    said = Message("field-empty", "Fill this in.")
    with language.reading(language.Reader("de")):
        assert environment().from_string(source).render(said=said) == "Bitte ausfüllen."
