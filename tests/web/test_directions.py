"""A name that runs from right to left never turns a result round."""

import pytest

from tests.desk_events import Arbiter, stored
from tests.paper import places
from tests.wall_chart import event
from tests.web.phones import link_of, report
from upfloat import Player
from upfloat.formats.typed import loads_typed
from upfloat.reports.direction import isolated, isolated_html
from upfloat.reports.pdf import as_pdf
from upfloat.reports.table import Report

PAIRS = [("דוד", "שרה כהן"), ("محمد", "فاطمة"), ("דוד", "Bo"), ("\u202eAna", "Bo")]
# Where the first letter of each of these texts is drawn within an element.
LEFT_EDGES = """(element, texts) => texts.map((text) => {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode() && !nodes.currentNode.data.includes(text));
  const start = nodes.currentNode.data.indexOf(text), range = new Range();
  range.setStart(nodes.currentNode, start);
  range.setEnd(nodes.currentNode, start + 1);
  return range.getBoundingClientRect().left;
})"""


def two_players(folder, white, black):
    arbiter = Arbiter(stored(folder, event([Player(1, white), Player(2, black)], total_rounds=1)))
    arbiter("set-hall", is_open=True)
    return arbiter, arbiter.start_round().games[0]


def assert_left_to_right(element, *texts):
    edges = element.evaluate(LEFT_EDGES, [text.lstrip("\u202e") for text in texts])
    assert edges == sorted(set(edges))


@pytest.mark.parametrize(("white", "black"), PAIRS)
def test_the_history_has_white_on_the_left_of_the_result(folder, page, white, black):
    arbiter, game = two_players(folder, white, black)
    arbiter.enter(game, "1-0")
    page.goto("/events/test-open/history")
    assert_left_to_right(page.locator(".entries summary").first, white, "1-0", "-0", black)


def test_the_reports_from_phones_keep_their_sides(folder, hall, page, new_phone):
    white, black = PAIRS[1]
    arbiter, game = two_players(folder, white, black)
    report(hall, arbiter.file, link_of(arbiter.file, 1), game, "1-0")
    page.goto("/events/test-open/1/hall")
    assert_left_to_right(page.locator("#claims td").nth(1), white, black)


def test_a_sentence_in_a_pdf_keeps_its_order():
    pdf = as_pdf(Report(["Open", "Notes"], [], ["Round 1: דוד (77) 1-0 שרה (88)."])).content
    lefts = [places(pdf, text)[0] for text in ("ד", "77", "1-0", "ש", "88")]
    assert lefts == sorted(lefts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("כהן, שרה", "[כהן, שרה]"),
        ("מכבי 2", "[מכבי 2]"),
        ("דוד 1-0 שרה", "[דוד] 1-0 [שרה]"),
        ("דוד – שרה בן-דוד", "[דוד] – [שרה בן-דוד]"),
        ("Ana beat דוד, שרה beat Bo.", "Ana beat [דוד], [שרה] beat Bo."),
        ("Ana\u200f 1-0 \u202eBo", "Ana 1-0 Bo"),
        ("Zoë ½-½ 李雷", "Zoë ½-½ 李雷"),
    ],
)
def test_each_name_is_isolated_once(text, expected):
    assert isolated(isolated(text)) == isolated(text)
    assert isolated(text) == expected.replace("[", "\u2068").replace("]", "\u2069")


def test_what_can_be_edited_stays_as_it_was_typed_and_markup_stays_text():
    fields = '<input value="שרה"><textarea>\u202eשרה</textarea>'
    shown = isolated_html(f"{fields}<p>&lt;b&gt; צ&#39;ד</p>")
    assert shown == f"{fields}<p>&lt;b&gt; \u2068צ&#x27;ד\u2069</p>"


def test_a_name_that_is_copied_from_a_page_is_the_same_name():
    pasted = loads_typed(f"{isolated('דוד')}\nBo\n".encode())
    assert {player.name for player in pasted.players} == {"דוד", "Bo"}
