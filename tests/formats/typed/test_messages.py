"""What is said about typed lists is data: a code, a place, values and a remedy."""

import pytest

from tests.formats.typed.test_spreadsheet import xlsx
from upfloat import InputError, loads_typed
from upfloat.cli.console import option_for
from upfloat.language import Reader
from upfloat.messages import Place
from upfloat.web.readers import ON_THE_QUICK_PAGE


def problem_in(*lists, **settings):
    with pytest.raises(InputError) as caught:
        loads_typed(*lists, **settings)
    return caught.value.problems[0]


def test_a_problem_has_its_code_place_and_values():
    problem = problem_in("Ana\nBen", "Round 1\nAna, Benn, 1-0")
    assert (problem.code, problem.place) == ("unlisted-name", Place("Results", line=2))
    assert problem.params == {"name": "Benn", "nearest": "Ben"}


def test_a_workbook_has_rows_in_place_of_lines():
    problem = problem_in(xlsx(Players=[["Ana"], ["Ben"], ["Ana"]]))
    assert problem.place == Place("Players", row=3)
    assert '"Ana" is also on row 1.' in problem


def test_a_problem_in_decoding_gets_the_name_of_its_list():
    problem = problem_in("Ana\nBen", b"Ana, Ben\n" + b"x" * 10_001)
    assert (problem.code, problem.place) == ("list-line-too-long", Place("Results", line=2))


def test_only_a_front_end_that_has_the_setting_offers_it():
    notes = loads_typed("Lions\nTigers", "Lions, Tigers, 3-1", system="swiss-team").notes
    (note,) = (note for note in notes if note.code == "boards-assumed")
    assert Reader(adviser=option_for).text(note).endswith("The option is --boards.")
    assert Reader(adviser=ON_THE_QUICK_PAGE).text(note).endswith("as the results show.")
