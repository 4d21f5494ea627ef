import json
import pickle
from fractions import Fraction

import pytest

from upfloat import InputError
from upfloat.language import Reader, reading, render
from upfloat.messages import Message, Named, Place, Remedy, sentences, some_of

ANA, BO = Named("a7", "Novak, Ana", 4), Named(9, "", 2)
GIVE_ROUNDS = Remedy("Give the number of rounds.", setting="rounds")
MET = Message.plural(
    "met",
    "{players} have {count} point.",
    "{players} have {count} points.",
    count=Fraction(5, 2),
    players=(ANA, BO),
    place=Place("open.trf", line=3, column=5, last_column=8),
    remedy=GIVE_ROUNDS,
)


def test_a_message_is_readable_english_with_its_data():
    assert MET == (
        "open.trf, line 3, columns 5-8: Novak, Ana (4) and Player 2 have 2.5 points. "
        "Give the number of rounds."
    )
    assert (MET.code, MET.ids, MET.place.line, MET.remedy.setting) == (
        "met",
        ("a7", 9),
        3,
        "rounds",
    )


def test_an_error_has_the_code_place_and_ids_of_its_problems():
    error = pickle.loads(pickle.dumps(InputError(MET)))
    assert (error.code, error.place, error.ids, str(error)) == ("met", MET.place, MET.ids, MET)


def test_a_message_comes_back_from_json():
    again = Message.from_data(json.loads(json.dumps(MET.to_data())))
    assert (again, again.ids, again.remedy.setting) == (MET, MET.ids, "rounds")


def test_each_front_end_gives_its_own_advice():
    problem = Message("no-rounds", "The rounds are not known.", remedy=GIVE_ROUNDS)
    with reading(Reader(adviser=lambda remedy: Message("how", "Use Settings."))):
        assert render(problem) == f"{problem} Use Settings."
    with reading(Reader(adviser=lambda remedy: None)):
        assert render(sentences(problem, None, problem)) == " ".join(2 * [problem.template])


def test_a_name_is_never_taken_for_a_template():
    message = Message("won", "{player} won.", player=Named(1, "{player} {0.x}", 1))
    assert render(message) == "{player} {0.x} (1) won."


def test_a_long_list_is_cut():
    assert Message("x", "{numbers}.", numbers=some_of(range(11))).endswith("6, 7 and 3 more.")


def test_players_can_be_named_anew():
    short = MET.renamed(lambda player: Named(player.id, "Ana N.", player.params["number"]))
    assert "Novak" not in short
    assert "Ana N. (4)" in short


def test_a_small_stored_message_cannot_grow_without_bound():
    data = {"code": "x", "template": "x"}
    for _ in range(12):
        data = {"code": "x", "template": "{inner}" * 20, "params": {"inner": data}}
    with pytest.raises(ValueError, match="too long"):
        Message.from_data(data)
