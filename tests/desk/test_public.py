"""The public view holds nothing private, and its reasons are true of the round as it stands."""

from random import Random

import pytest

from tests.wall_chart import event
from upfloat import Bye, ByeKind, Player, Round, pair, simulate, standings
from upfloat.analysis.explain import explain
from upfloat.desk.event import Event, Section
from upfloat.desk.hall.public import public_event, public_names
from upfloat.desk.hall.public_reasons import PublicReasons
from upfloat.desk.hall.short_names import shortened
from upfloat.desk.records.hall import Hall
from upfloat.model.conditions import Forbidden
from upfloat.model.details import Details
from upfloat.model.letters import words_of


def public(tournament, short_names=False, **of_section):
    section = Section(1, "Open", tournament, **of_section)
    return public_event(Event("Open", "club", (section,), Hall(short_names=short_names)))


def reasons(tournament, **options):
    return PublicReasons(public(tournament, **options).sections[0], tournament)


def shown(tournament, **options):
    """The public section, with the figures in place of the object that works them out."""
    [section] = public(tournament, **options).sections
    figures = [section.ratings.of(player.id).performance for player in tournament.players]
    return section._replace(ratings=figures)


def test_private_fields_make_no_difference_to_the_view():
    plain = event(4, "1 1-0 3, 4 0-1 2").replace(details=Details(chief_arbiter="Ann"))
    private = plain.replace(
        players=[
            it._replace(birth="2015/03/04", fide_id="123456", sex="w", last_round=5)._replace(
                note="Asthma", paid=True, grade="4"
            )
            for it in plain.players
        ],
        rounds=[*plain.rounds, Round((), [Bye(3, ByeKind.HALF_POINT)])],
        forbidden=[Forbidden((1, 2))],
        details=Details(chief_arbiter="Ann <ann@example.org>", other_records=("### a note",)),
    )
    of_section = {"apart": ((1, 4),), "checked_in": {1: 2}, "fixed_tables": {1: 9}}
    assert shown(private, **of_section) == shown(plain)
    assert shown(event(4, "1 0-1 3, 4 0-1 2").replace(details=plain.details)) != shown(plain)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Ana Novak | Weiß, Jürgen Karl | ROSSI Luca", "Ana N. | Jürgen W. | Luca R."),
        ("van der Berg, Eva | Tom O'Neil (Year 4) | Émile Élan", "Eva B. | Tom O. | Émile É."),
        ("Mia | Player 12 | Novak, | 王小明", "Mia | Player 12 | N. | ○小明"),
        ("Ana Novak | Ana Nilsson | Ana Berg", "Ana No. | Ana Ni. | Ana B."),
        ("Ana Li | Ana Lu", "Ana L. 1 | Ana L. 2"),
        ("Ana Novak | Ána Novák | Ana Novotny", "Ana N. 1 | Ána N. 2 | Ana N. 3"),
        ("Mia | Mia | Mia 1", "Mia 2 | Mia 3 | Mia 1"),
    ],
)
def test_short_names(names, short):
    found = shortened(dict(enumerate(names.split(" | "))))
    assert [found[key] for key in sorted(found)] == short.split(" | ")


def test_short_names_all_differ_and_hold_no_surname():
    rng = Random(1)
    surnames = ["".join(rng.choices("lnou", k=rng.randint(2, 5))).title() for _ in range(300)]
    for size in 3, 10, 300:
        names = dict(enumerate(f"{rng.choice(['Ana', 'Ben'])} {it}" for it in surnames[:size]))
        found = shortened(names)
        assert len(set(map(words_of, found.values()))) == size
        assert all(surnames[key] not in name for key, name in found.items())


def test_namesakes_in_two_sections_are_told_apart():
    sections = [
        Section(number, name, event([Player(1, f"Ana {name}")]))
        for number, name in enumerate(["Novak", "Nilsson"], 1)
    ]
    names = public_names(Event("Open", "club", tuple(sections), Hall(short_names=True)))
    assert names == {1: {1: "Ana No."}, 2: {1: "Ana Ni."}}


@pytest.mark.parametrize("system", ["dutch", "dubov", "burstein", "lim", "club", "simple"])
def test_the_reasons_and_ranks_are_the_engines_own(system):
    played = simulate(15, 4, 3, system=system)
    told, own = reasons(played), explain(played, 4)
    assert not told.caveat
    for player in played.players:
        assert told.why(player.id) == [it.text for it in own.reasons(player.id)]
    ranks = [(row.rank, row.player.id, row.values) for row in standings(played)]
    assert [
        (it.rank, it.player.id, it.values) for it in public(played).sections[0].ranked()
    ] == ranks


def test_the_simple_system_is_explained_by_the_order_of_the_full_names():
    names = ["Adams, Zoe", "Xu, Al", "Brown, Yan", "Young, Bo", "Clark, Xia", "Zorn, Cy"]
    before = event([Player(*it) for it in enumerate(names, 1)], "1 = 2, 3 = 4, 5 = 6")
    before = before.replace(system="simple")
    told = reasons(before.with_pairing(pair(before)), short_names=True)
    assert not told.caveat
    assert "Zoe A. (1) is 1st, and is paired with Yan B. (3), who is 2nd" in told.why(1)[0]


@pytest.mark.parametrize("system", ["dutch", "club", "simple"])
def test_no_reason_tells_who_is_kept_apart(system):
    before = event(12, system=system)
    _table, one, other = pair(before).boards[0]
    before = before.replace(forbidden=[Forbidden((one, other))])
    played = before.with_pairing(pair(before))
    told = reasons(played)
    assert "differ from the automatic pairing" in told.caveat
    assert told.why(one) == told.why(other)
    everything = " ".join(text for it in played.players for text in told.why(it.id))
    assert all(f"Player {it} " not in everything for it in (one, other))
    assert "Player 12 (12)" in everything


def test_a_round_that_was_taken_back_is_not_explained_as_the_next():
    before = event(4)
    told = PublicReasons(public(before.with_pairing(pair(before))).sections[0], before)
    assert told.why(1) == []


def test_reasons_give_a_namesakes_number_once():
    before = event([Player(number, "Vic Costa") for number in (1, 2)])
    told = " ".join(reasons(before.with_pairing(pair(before))).why(1))
    assert "Vic Costa (1)" in told
    assert "(no. " not in told
