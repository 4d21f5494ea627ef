"""Time controls as people write them."""

import pytest

from tests.ranking.test_norms import SEVEN, bid
from upfloat import Details, rating_changes, title_norms
from upfloat.ranking.time_control import read_time_control, unreadable_time_control
from upfloat.reports.norm_certificates import certificates_report

LONG = "40/5400+30:1800+30"


@pytest.mark.parametrize(
    ("text", "code", "rate"),
    [
        ("G/25;d5", "1500+5", "rapid"),
        ("G/25 d/5", "1500+5", "rapid"),
        ("G25d5", "1500+5", "rapid"),
        ("G/5;d0", "300", "blitz"),
        ("G/90;+30", "5400+30", "standard"),
        ("25 min + 5 s delay", "1500+5", "rapid"),
        ("25 min, delay 5 seconds", "1500+5", "rapid"),
        ("40/120, SD/30;d10", "40/7200+10:1800+10", "standard"),
        ("15 Minuten + 10 Sekunden", "900+10", "rapid"),
        ("3 Min. + 2 Sek. pro Zug", "180+2", "blitz"),
        ("2 Stunden", "7200", "standard"),
        ("90 Minuten für 40 Züge, dann 30 Minuten + 30 Sekunden ab Zug 1", LONG, "standard"),
        ("15 minutes + 10 secondes par coup", "900+10", "rapid"),
        ("1h30 pour 40 coups, puis 30 min avec 30 secondes d'incrément", LONG, "standard"),
        ("15 minutos más 10 segundos por jugada", "900+10", "rapid"),
        ("90 minutos para 40 jugadas + 30 minutos con 30 segundos", LONG, "standard"),
        ("15 minuten + 10 seconden per zet", "900+10", "rapid"),
        ("40 zetten in 90 minuten, daarna 30 minuten met 30 seconden per zet", LONG, "standard"),
    ],
)
def test_delays_and_the_words_of_five_languages_are_read(text, code, rate):
    control = read_time_control(text)
    assert (control.code, control.rate) == (code, rate)


@pytest.mark.parametrize(
    "text", ["1,5 Stunden", "d5", "G/25;d5;d5", "15 Tage", "90 Minuten + 30 Sekunden ab Zug 41"]
)
def test_a_doubtful_time_control_is_not_guessed(text):
    assert read_time_control(text) is None


def test_only_a_time_control_that_is_given_can_be_unreadable():
    assert unreadable_time_control(Details()) is None
    assert unreadable_time_control(Details(time_control="90+30")) is None
    assert unreadable_time_control(Details(other_records=("222 long",))).params["text"] == "long"
    assert unreadable_time_control(Details(time_control="x", other_records=("222 5400",))) is None


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        (Details(time_control="G/25;d5"), "gives 30 minutes"),
        (Details(time_control="15 Minuten + 10 Sekunden"), "gives 25 minutes"),
        (Details(time_control="15 minuti"), 'cannot be read. Write it like "90 min + 30 s"'),
        (Details(other_records=("222 long",)), "'long' cannot be read"),
    ],
)
def test_a_fast_or_unreadable_time_control_gives_no_norm_and_no_certificate(details, reason):
    untimed, timed = bid(SEVEN), bid(SEVEN, details=details)
    assert certificates_report(untimed, title_norms(untimed)).tables
    norms = title_norms(timed)
    assert (norms.checks, norms.is_possible) == ((), False)
    assert reason in norms.notes[1]
    assert not certificates_report(timed, norms).tables


def test_rating_changes_say_that_a_time_control_cannot_be_read():
    def codes(text):
        notes = rating_changes(bid(SEVEN, details=Details(time_control=text))).notes
        return {part.code for note in notes for part in note.walk()}

    assert "time-control-unreadable" in codes("15 minuti")
    assert "time-control-unreadable" not in codes("") | codes("G/25;d5")
