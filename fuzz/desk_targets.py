"""Harnesses for what the desk reads: lists, prize lists, forms, event files and the quick page."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import msgspec

from fuzz import oracle, seeds
from fuzz.situations import EXAMPLES, SITUATIONS, do, event_in
from upfloat import InputError, NoLegalPairingError, to_dict
from upfloat.desk.actions import ACTIONS
from upfloat.desk.actions.import_list import ImportList
from upfloat.desk.club.actions import CLUB_ACTIONS
from upfloat.desk.club.actions.members import ImportMembers
from upfloat.desk.club.records import Club
from upfloat.desk.event import Event
from upfloat.desk.hall import claims
from upfloat.desk.hall.links import Scope
from upfloat.desk.lists.listed import ListedEntry, entries_of
from upfloat.desk.results import result_sheet
from upfloat.desk.setup import from_list, new_event
from upfloat.desk.standings import award_form
from upfloat.desk.standings import prize_list as stored_prizes
from upfloat.desk.storage import event_file as files
from upfloat.desk.storage import facts
from upfloat.formats.prize_list import read_prize_list, write_prize_list
from upfloat.formats.typed.entries import open_table, read_entries
from upfloat.formats.typed.rows import PLAYERS_BOX, Source
from upfloat.web import quick
from upfloat.web.forms import Form

ENTRY_LISTS = (
    "Section;Name;Rating;Club;Grade;Born;Sex;Byes;Paid;Note\n"
    "Open;Player, A;1900;Elm;5;2010-05-31;f;2;yes;Late\nOpen;Novak, Ana;1850;Oak;K;;m;1, 3;no;\n"
    "U1600;Player, B;1500;;5b;03/04/2012;;round 2 zero;;\nU1600;Ben;;St. Mary's;Year 7;;;;x;",
    "Open\nAna 1850\nBen 1700\n\nUnder 1600:\nCara 1500\nDev\n\nSection B\nEli\nFay",
    "Last name,First name,USCF ID,Regular rating,Quick,State,Expires,Category,Email\n"
    "Brindle,Alda,90000001,1794/12,1650,MI,2028-01-31,Girls,a@example.org\n"
    "Player,C,90000002,1250P,,OH,12/31/26,,",
    "Member no;Name;DWZ;FIDE ID;Title;Fed;Rapid;Blitz\n17;Player, D;1650-23;2500004;FM;IRL;1700;\n"
    "18;Novak, Ana;;;;CRO;;1500\n19;Novak, Ana;1400;;;;;",
    "Division,Team,Board,Name,Rating\nA,Team 1,1,Ana,1910\nA,Team 1,2,Ben,1820\n"
    "A,Owls,1,Cara,1880\nB,Bees,1,Eli,1500\nB,Elks,Reserve,Gus,",
)
PRIZE_LISTS = (
    "Overall: 3 trophies, 7 medals\neach grade: 1 medal\nteams of 4: 3 trophies\n"
    'Best girl = girls U18: 2 x "Book"\nTrophies: one each\nExclude: number 3\nAhead: Elm',
    "500, 300, 100\nU1800 or unrated: €200, €100\nExtra: club Elm: 50\nMethod: hort\n"
    "Minimum: 5\nUnit: 0.5\nnumbers 1 2: 10",
    "Method: us-chess\nOverall: $400, $200\n1600-1799: $100\nBased on: 50\nEntries: 30\n"
    "Guaranteed: 70%\nGuaranteed places: 1\nUnrated limit: 80\nWithdrawn: can win",
)
_FROM_A_PHONE = {
    "volunteer": Scope(1, volunteer="Vic", first_table=1, last_table=9),
    "player": Scope(1, player=1),
}
_CLUB_ORDERS = (
    do("change-club", name="Elm", has_rating=True),
    do("add-member", name="Novak, Ana", rating=1850, birth="2001-02-03", national_id="A17"),
    do("edit-member", member=1, name="Ben", sex="m", fide_id="1503014", grade="5"),
    do("merge-members", member=1, duplicate=2),
    do("link-player", event=1, section=1, player=1, member=2),
    do("drop-event", event=1),
    do(
        "save-grand-prix",
        grand_prix=1,
        name="Series",
        stages=[{"event": 1, "counts": True, "weight": "1.5"}],
        rules={"best": "3"},
        categories=[{"name": "Juniors", "who": "U18"}],
    ),
)


@cache
def _club() -> Club:
    entries = (ListedEntry(name="Player, A"), ListedEntry(name="Player, D", birth="2010"))
    club = ImportMembers(entries=entries).apply(Club()).club
    club = CLUB_ACTIONS["count-event"](name="fuzz", title="Fuzz").apply(club).club
    members, events = (dict(enumerate(drawn.values(), 1)) for drawn in (club.members, club.events))
    return club._replace(members=members, events=events)  # with ids that a form can name


def _require_storable(event: Event) -> None:
    """Require that the event comes back from its facts, which are what its file holds."""
    stored = {change.key: change.new for change in facts.changes(None, event)}
    try:
        again = facts.event_of(stored)
    except InputError as error:
        raise AssertionError(f"our own facts are refused: {error}") from None
    assert {change.key: change.new for change in facts.changes(None, again)} == stored, "it changes"


def entry_list(data: bytes) -> None:
    """Read a list into a new event with its sections, into a running event, and into a club."""
    for_teams = b"Team" in data.partition(b"\n")[0]
    listed = read_entries(open_table(Source(PLAYERS_BOX, data), for_teams), True).check()
    entries, system = tuple(entries_of(listed)), "swiss-team" if for_teams else "dutch"
    with suppress(InputError):
        ImportMembers(entries=entries).apply(_club())
    with suppress(InputError):
        running = event_in("teams" if for_teams else "sections")
        _require_storable(ImportList(entries=entries).apply(running, "").event)
    rules = new_event.empty_tournament("club", system, 3, None)
    sections, _notes = from_list.sections_from(entries, lambda _count: rules)
    entered = sum(len(section.tournament.players) for section in sections)
    assert entered == sum(bool(entry.name) for entry in entries), "somebody is lost"
    _require_storable(Event("Fuzz", "club", tuple(sections)))


def prize_list(data: bytes) -> None:
    """Store a prize list, write it again, show each award as a form, and share it out."""
    event = event_in("finished")
    text = data.decode(errors="replace")
    section = ACTIONS["set-prizes"](prizes=text).apply(event, "").event.section(1)
    listed = read_prize_list(text)
    try:
        again = read_prize_list(write_prize_list(listed))
    except InputError as error:
        raise AssertionError(f"our own list is refused: {error}") from None
    assert again == listed, "our own list is misread"
    for line in listed.lines:
        shown = award_form.form_of(line, section.tournament)
        with suppress(InputError):  # the form asks for a name where the list needs none
            award_form.line_of(shown, section.tournament)
    oracle.require_printable(stored_prizes.awards(section))


def quick_page(data: bytes) -> None:
    """Answer the boxes of the quick page, which are also its saved text. It shows its errors."""
    system, players, results = (*data.decode(errors="replace").split(seeds.BETWEEN, 2), "", "")[:3]
    system, _space, rounds = system.partition(" ")
    if players.strip().isdecimal() and len(players.strip()) > 2:
        players = players.strip()[:2]  # a large field is slow, but no different
    boxes = players, results, system or "swiss-team" * ("Lions" in players) or "simple", rounds
    assert quick.answer(*boxes).encode()
    quick.quick.to_keep(quick.quick.read(*boxes))


def _fields(value: Any, name: str = "") -> Iterator[str]:
    """Yield a value as a form has it, with a line for each field."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _fields(item, f"{name}.{key}".lstrip("."))
    elif isinstance(value, list) and name.rpartition(".")[2].isdecimal():
        yield f"{name}={','.join(map(str, value))}"
    elif isinstance(value, list) and name.endswith("_entry"):
        yield f"{name}={value[0]},{value[1]}"
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield from _fields(item, f"{name}.{place}" if isinstance(item, dict | list) else name)
    else:
        text = ("off", "on")[value] if isinstance(value, bool) else str(value)
        yield f"{name}={quote(text, safe=' ,:/+')}"


def forms() -> list[str]:
    """Return a form for each action, a club's and a phone's too, below the name of its event."""
    board = {"round": 1, "white": 1, "black": 5, "result": "1-0"}
    orders = [*EXAMPLES.values(), *(("entry", order) for order in _CLUB_ORDERS)]
    orders += [("playing", do(sender, **board)) for sender in _FROM_A_PHONE]
    return ["\n".join([situation, *_fields(order)]) for situation, order in orders]


def form(data: bytes) -> None:
    """Read a posted form as an action, and do it."""
    situation, *lines = data.decode(errors="replace").split("\n")
    pairs = [(name, unquote(text)) for name, _, text in (line.partition("=") for line in lines)]
    action = dict(pairs).get("action", "")
    posted = Form(pair for pair in pairs if pair[0] != "action")
    if action in CLUB_ACTIONS:
        posted.read(CLUB_ACTIONS[action]).apply(_club()).summary.encode()
        return
    if action in _FROM_A_PHONE:
        order = posted.read(claims.PhoneResult, section=1, scope=_FROM_A_PHONE[action])
    else:
        order = posted.read(ACTIONS.get(action, ACTIONS["add-player"]))
    with suppress(NoLegalPairingError):
        done = order.apply(event_in(situation if situation in SITUATIONS else "entry"), "Arbiter")
        "".join([order.as_json(), done.summary, *done.notes]).encode()
        _require_storable(done.event)


def stored_facts() -> list[str]:
    """Return the facts of an event in each situation, as one JSON object by their keys."""
    return [
        json.dumps(
            {
                " ".join(map(str, change.key)): json.loads(change.new)
                for change in facts.changes(None, event_in(situation))
            }
        )
        for situation in SITUATIONS
    ]


def event_file(data: bytes) -> None:
    """Open a sound database that holds these facts, and show its sections."""
    try:
        made = []
        for key, value in json.loads(data).items():
            section, kind, number, item = key.split()
            place = msgspec.convert((section, kind, number, item), facts.Key, strict=False)
            made.append(facts.FactChange(place, None, json.dumps(value)))
        content = files.new_file(made, "Arbiter", "Made.")
    except Exception:
        raise InputError("These are no rows of a database.") from None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fuzz.upfloat")
        path.write_bytes(content)
        event = files.read(path).event
    _require_storable(event)
    for section in event.sections:
        json.dumps(to_dict(section.tournament))
        for number in range(1, section.tournament.rounds_paired + 1):
            result_sheet.tables(section, number)
        with suppress(InputError):
            oracle.require_ranked(section.tournament)
