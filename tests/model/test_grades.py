"""Grades are sorted by school year, however they were typed."""

import random

import pytest

from upfloat.model.grades import grade_number, grade_order


def test_grades_are_sorted_from_the_youngest_up_and_blank_ones_come_last():
    grades = ["Pre-K", "K", "1", "2nd", "5", "5a", "5B", "5th", "Year 7", "9", "10", "Adult", ""]
    assert sorted(random.Random(1).sample(grades, len(grades)), key=grade_order) == grades


@pytest.mark.parametrize(
    ("grade", "year"),
    [
        ("PreK", -1),
        ("Kindergarten", 0),
        ("Grade K", 0),
        ("K-3", 0),
        ("Klasse 4", 4),
        ("05", 5),
        ("12th grade", 12),
        ("Class of 2031", None),
        ("", None),
    ],
)
def test_a_grade_names_its_school_year(grade, year):
    assert grade_number(grade) == year
