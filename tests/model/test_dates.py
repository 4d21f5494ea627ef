"""The one reader of dates, and the places that rely on it."""

from datetime import date

import pytest

import upfloat
from upfloat import Details, InputError, Player, Tournament
from upfloat.desk.players.details import tidy
from upfloat.model.date_parser import Date
from upfloat.model.dates import as_date


@pytest.mark.parametrize("month", range(1, 13))
@pytest.mark.parametrize("form", ["%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%Y%m%d"])
def test_every_month_is_read_in_the_usual_forms(form, month):
    day = date(2026, month, 7)
    assert as_date(day.strftime(form)).day == day


@pytest.mark.parametrize(
    "text",
    [
        "27 June 2026, Marseille",
        "Marseille, 27 June 2026",
        "27 June 2026, Mar del Plata",
        "Mar del Plata, 27 de junio de 2026",
        "Saturday 27th of June 2026",
        "27. Juni 2026 in Augsburg",
        "27 juin 2026",
        "27-Jun-2026",
        "06/27/2026",
        "2026-06-27T09:30:00+02:00",
        "27.06.2026 14:00",
    ],
)
def test_other_words_and_a_time_do_not_change_a_date(text):
    assert as_date(text).day == date(2026, 6, 27)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("28 December 2025 - 3 January 2026", (2025, 12, 28), (2026, 1, 3)),
        ("28 Dec to 3 Jan 2026", (2025, 12, 28), (2026, 1, 3)),
        ("28.12.-03.01.2026", (2025, 12, 28), (2026, 1, 3)),
        ("2025/12/28 - 01/03", (2025, 12, 28), (2026, 1, 3)),
        ("2025-12-28 - 2026-01-03", (2025, 12, 28), (2026, 1, 3)),
        ("28/12/2025 - 03/01/2026", (2025, 12, 28), (2026, 1, 3)),
        ("27\u201329 June 2026", (2026, 6, 27), (2026, 6, 29)),
        ("June 27-29, 2026", (2026, 6, 27), (2026, 6, 29)),
        ("27.-29.06.2026", (2026, 6, 27), (2026, 6, 29)),
        ("October - March 2026", (2025, 10, 0), (2026, 3, 0)),
        ("2025-2026", (2025, 0, 0), (2026, 0, 0)),
    ],
)
def test_a_range_has_a_first_and_a_last_date(text, first, last):
    assert (as_date(text).date, as_date(text).last_date) == (first, last)


@pytest.mark.parametrize(
    "text",
    ["2012-99-99", "2027-02-29", "31 April 2026", "13/13/2026", "29-27 June 2026", "Mayfair"],
)
def test_an_impossible_date_is_no_date(text):
    assert as_date(text).date is None


@pytest.mark.parametrize(
    "text", ["1987", "1987/00/00", "00.00.1987", "Marseille 1987", "04/05/1987", "U12, 1 May 1987"]
)
def test_only_the_year_is_taken_where_the_rest_is_missing_or_doubtful(text):
    assert as_date(text).date == Date(1987)


def test_day_and_month_may_be_read_both_ways_unless_dots_part_them():
    assert as_date("04/05/2025").readings == (Date(2025, 5, 4), Date(2025, 4, 5))
    assert as_date("04.05.2025").readings == (Date(2025, 5, 4),)


@pytest.mark.parametrize(
    ("start", "text", "day"),
    [
        ("", "26/06/27", date(2026, 6, 27)),
        ("", "99/06/27", date(1999, 6, 27)),
        ("2026/06/27", "27.06.26", date(2026, 6, 27)),
        ("2026/06/27", "27/06/26", date(2026, 6, 27)),
        ("", "27.06.26", None),
        ("", "26/02/30", None),
    ],
)
def test_a_round_may_have_a_year_of_two_digits(start, text, day):
    assert Details(start_date=start, round_dates=(text,)).round_days(2) == [day, None]


def test_an_event_without_a_first_day_starts_with_its_first_round():
    event = Tournament([Player(1)], details=Details(round_dates=("23/03/01",)))
    assert event.details.start_month() == (2023, 3)


def test_an_impossible_day_is_refused_as_the_date_of_rating_changes():
    with pytest.raises(InputError, match="year-month-day"):
        upfloat.rating_changes(Tournament([Player(1)]), date="2026-02-30")


@pytest.mark.parametrize("birth", ["2012-99-99", "2013-02-29", "31.04.2012", "0012", "2012-13"])
def test_the_desk_refuses_an_impossible_birth(birth):
    with pytest.raises(InputError, match="2012-05-31"):
        tidy({"birth": birth})


@pytest.mark.parametrize("birth", ["2012", "2012-02-29", "31.05.2012", "2012/00/00", ""])
def test_the_desk_takes_a_year_or_a_date_of_birth(birth):
    assert tidy({"birth": birth}) == {"birth": birth}


def test_a_tournament_keeps_the_text_of_its_dates_with_what_they_mean():
    details = Details(start_date="27-29 June 2026", round_dates=("2026-06-27",))
    event = Tournament([Player(1, birth="14.03.2012")], details=details)
    [player] = event.replace(name="Renamed").players
    assert (player.birth, player.born.year) == ("14.03.2012", 2012)
    assert player.born is event.players[0].birth
    assert event.details.start is event.details.start_date
    assert (event.details, event.details.start.last_day.day) == (details, 29)
