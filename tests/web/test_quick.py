import random
import re
from html import unescape
from pathlib import Path

import pytest

from tests.web.client import words
from tests.web.quick import RATED, paired_by_command
from upfloat.model.system import SYSTEMS
from upfloat.systems import pair
from upfloat.web.quick import EXAMPLE, answer

EXAMPLES = Path(__file__).parents[2] / "examples"
FOUR = "Ana\nBen\nCara\nDev"


def shown(players, results="", system="simple", rounds=""):
    return answer(players, results, system, rounds)


def text(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def names(html, part="coming"):
    found = re.search(f'id="{part}">.*?</table>', html, re.DOTALL)
    return found and [unescape(it) for it in re.findall("<bdi>\u2068?(.*?)\u2069?</bdi>", found[0])]


def carried(html, attribute):
    return [unescape(it) for it in re.findall(f'data-{attribute}="(.*?)"', html, re.DOTALL)]


def buttons(html):
    """By line, what each of its buttons writes there."""
    found = {}
    for line, written in re.findall(r'data-line="(\d+)" data-write="(.*?)"', html):
        found.setdefault(int(line), []).append(unescape(written))
    return found


def test_it_opens_on_the_example_of_the_manual(client):
    for name in "players", "results":
        assert EXAMPLE[name] == (EXAMPLES / f"{name}.txt").read_text("utf-8")
    assert 'href="/quick"' in client.get("/").text
    page = client.get("/quick")
    assert names(page.text) == ["Fay", "Ana", "Dev", "Eli", "Gus", "Cara", "Ben", "Hana"]
    assert "1 Fay 2.0 2.0 2 Ana 2.0 0.5 3 Dev 1.5" in words(page)


@pytest.mark.parametrize(("players", "count", "least"), [("", 16, 4), (" 40\n", 40, 6)])
def test_a_bare_number_of_players_and_the_rounds_for_it(players, count, least):
    html = shown(players)
    assert names(html) == [f"Player {n}" for n in range(1, count + 1)]
    assert f"at least {least} rounds, and the usual number is {least + 1}" in text(html)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_event_played_by_the_buttons_has_the_boards_of_the_command_line(system, tmp_path):
    chance, results, rounds = random.Random(system), "", "4" * system.startswith("dubov")
    for _ in range(4):
        html = shown(RATED, results, system, rounds)
        assert names(html)
        assert names(html) == paired_by_command(tmp_path, RATED, results, system, rounds)
        results += carried(html, "add")[0]
        playing = shown(RATED, results, system, rounds)
        assert names(playing, "playing") == names(html)
        lines = results.split("\n")
        for line, choices in buttons(playing).items():
            lines[line - 1] = chance.choice(choices)
        results = "\n".join(lines)
        if SYSTEMS[system].for_teams:
            results = re.sub(", \n", lambda _: chance.choice([", 3-1\n", ", 1.5-2.5\n"]), results)


def test_the_round_in_play_is_as_typed_even_if_the_earlier_lines_are_jumbled():
    earlier = "\n".join(sorted(EXAMPLE["results"].split("\n")))
    html = shown(EXAMPLE["players"], earlier)
    results = earlier + carried(html, "add")[0].replace("Dev, Eli, ", "Dev Eli 1:0")
    playing = shown(EXAMPLE["players"], results)
    assert names(playing, "playing") == names(html)
    assert [it[0] for it in buttons(playing).values()] == [
        "Fay, Ana, 1-0",
        "Gus, Cara, 1-0",
        "Ben, Hana, 1-0",
    ]
    assert re.search("Dev .* 1-0 .* Eli", carried(playing, "copy")[0])


@pytest.mark.parametrize(
    "results",
    ["Black, White, Result\nAna, Ben,", "Round 1: Ana, Ben,", "Ana, Ben, * # late", "Ana - Ben"],
)
def test_a_line_that_would_change_its_meaning_or_lose_words_is_not_written_again(results):
    html = shown(FOUR, results)
    assert sorted(names(html, "playing")) == ["Ana", "Ben"]
    assert not buttons(html)


def test_a_chosen_result_can_be_taken_back():
    html = shown(FOUR, "ana, ben, ½-½\nCara, Dev,")
    assert buttons(html)[1] == ["ana, ben, 1-0", "ana, ben, ", "ana, ben, 0-1"]


ALL_MET = "Ana,Ben,1\nCara,Dev,1\nAna,Cara,1\nBen,Dev,1\nAna,Dev,1\nBen,Cara,1"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ((FOUR, "\nAna, Bem, 1-0"), 'Results, line 2: "Bem" is not in the list'),
        (("Ana\nBen\nana",), 'Players, line 3: "ana" is also on line 1'),
        (("Ana",), "At least two players"),
        (("0",), "There are no players"),
        (("2001",), "up to 2,000 players"),
        (("9" * 50,), "up to 2,000 players"),
        ((FOUR, "", "simple", "x"), "Rounds: Enter a whole number"),
        ((FOUR, "", "nonsense"), "Choose one of dutch"),
        ((FOUR, EXAMPLE["results"]), "still those of the example"),
        ((FOUR, ALL_MET), "Nothing has been paired"),
        ((FOUR, ALL_MET, "club", "3"), "Final standings"),
        ((FOUR, ALL_MET, "club", "2"), "“Rounds”"),
        (("Ana\nBen", "Ana, Ben, 0-1", "knockout"), "Ben (2) has won the final"),
        (("Ana\nBen", "Ana, Ben, 0-1", "round-robin"), "All the rounds have been played"),
    ],
)
def test_where_no_round_can_be_paired_it_says_why(typed, said):
    html = shown(*typed)
    assert said in text(html)
    assert names(html) is None
    assert "--" not in text(html)


def test_names_stay_text():
    players = '<b>x</b>\n=1+1\n"Novak, Ana"\nAl {x} %s'
    html = shown(players)
    assert names(html) == ["<b>x</b>", "=1+1", "Novak, Ana", "Al {x} %s"]
    assert ",'=1+1," in carried(html, "content")[0]
    playing = shown(players, carried(html, "add")[0])
    assert buttons(playing)[4][0] == '"Novak, Ana", Al {x} %s, 1-0'
    assert "<b>x" not in html + playing + shown(FOUR, "Ana, <b>x, 1-0")


@pytest.mark.parametrize(
    "system", ["simple", "club", "dutch", "double-swiss", "round-robin", "knockout", "swiss-team"]
)
def test_it_is_stored_only_when_it_is_kept_and_then_once(client, folder, system):
    score = ", 3-1\n" if SYSTEMS[system].for_teams else ", 0-1\n"
    results = ""
    for _ in range(3):
        results += carried(shown(RATED, results, system), "add")[0].replace(", \n", score)
    typed = {"players": RATED, "results": results, "system": system, "rounds": ""}
    expected = names(client.send_form("/quick", htmx=False, **typed).text)
    assert not folder.names()
    for _ in range(2):
        page = client.send_form("/quick/keep", htmx=False, _once=system, **typed)
        assert page.status_code == 200
    (name,) = folder.names()
    (section,) = folder.open(name).state().event.sections
    event = section.tournament.entrants
    assert section.draft
    assert event.rounds_paired == 3
    assert [event.player(it).name for board in pair(event).boards for it in board[1:]] == expected


def test_what_cannot_be_read_is_not_kept(client, folder):
    refused = client.send_form("/quick/keep", htmx=False, players=FOUR, results="Ana, Bem, 1-0")
    assert refused.status_code == 422
    assert "line 1" in words(refused)
    assert not folder.names()


def test_a_round_that_leaves_no_next_one_is_told_with_a_way_round_it():
    def played(html, which):
        return re.sub(", $", ", draw", carried(html, "add")[which], flags=re.MULTILINE)

    before = "1, 4, 1-0\n2, 5, 1-0\n3, 6, 1-0\n5, 1, 1-0\n6, 2, 1-0\n4, 3, 1-0\n"
    before = re.sub(r"(\d),", r"Player \1,", before)
    html = shown("6", before, "club")
    assert "the round after them cannot be paired" in text(html)
    assert not names(shown("6", before + played(html, 0), "club"))
    assert names(shown("6", before + played(html, 1), "club"))
    assert "cannot be paired" not in text(shown("6", before, "club", "3"))


@pytest.mark.parametrize("system", ["simple", "club", "dutch"])
def test_a_dead_end_offers_the_fewest_rematches_and_they_can_be_played(system):
    html = shown(FOUR, ALL_MET, system, "5")
    assert "Allow as few rematches as possible" in text(html)
    offered = names(html, "way-1")
    assert sorted(offered) == FOUR.split()
    [lines] = carried(html, "add")
    assert names(shown(FOUR, f"{ALL_MET}\n{lines}", system, "5"), "playing") == offered
