"""Whatever we write, we read back unchanged."""

import json
import random
from fractions import Fraction

import pytest

from upfloat.formats import FORMATS, dumps, from_dict, loads, read, to_dict
from upfloat.model import (
    Adjustment,
    Advance,
    Bye,
    ByeKind,
    Details,
    Forbidden,
    Game,
    Player,
    Result,
    Round,
    Scoring,
    Tournament,
    VirtualPoints,
)

TEXTS = [
    *("", " ", "Novak, Ana", " padded ", "tab\there", 'say "hi"', '"', "-", "7", "0", "1.5"),
    *("Müller", "Mu\u0308ller", "Παπαδόπουλος, Κωνσταντίνος Γεώργιος", "王", "a\xa0b", "\ufeffx"),
    *("x" * 33, "y" * 34, "z" * 1000, "A  2000", "a|b|c|d", "g", "GM", "wgm", "f", "m", "ß"),
    *("NOR", "1503014", "1990-11-30", "1990/00/00", "0000", "May 10, 2020", "https://example.org"),
    *("FIDE_DUTCH", "FIDE_TEAM", "BH,SB", "PTS", "Individual", "4 w 1"),
]
RECORDS = [
    *("### a remark", "182 Somebody", "013 Rooks    1    2", "310   1 Rooks", "240 H 001    1"),
    *("001    1      Ghost", "XXR 3", "### upfloat name", "  indented ", "299 F", "212 BH,PTS"),
]
SCHEDULES = ["round-robin", "double-round-robin", "berger-round-robin", "knockout", "club"]
SYSTEMS = [None, "dutch", "dutch-2026", "dutch-2017", "dubov", "lim", "FIDE_TEAM_MP", "CUSTOM_X"]
POINTS = ["0", "0.5", "1", "2", "3", "0.25", "0.125", "0.001", "-1", "-0.75", "12.25", "999.999"]


def any_tournament(seed):
    rng = random.Random(seed)
    oddity = rng.choice([0.03, 0.2, 0.6])

    def maybe(make, usual=None):
        return make() if rng.random() < oddity else usual

    def text():
        return maybe(lambda: rng.choice(TEXTS), "")

    def some(make):
        return maybe(lambda: tuple(make() for _ in range(rng.randint(1, 3))), ())

    def points():
        return Fraction(rng.choice(POINTS))

    count = rng.randint(0, 12)
    ids = maybe(lambda: rng.sample([*TEXTS, *range(-2, 14), 2**100], count), range(1, count + 1))
    numbers = maybe(lambda: rng.sample([*range(1, 14), 9999], count), [None] * count)
    players = [
        Player(
            id,
            maybe(text, f"Player {place}"),
            rng.choice([None, 0, 7, 1850, 9999]),
            *(text() for _ in range(6)),
            number=numbers[place],
            first_round=maybe(lambda: rng.randint(1, 6), 1),
            last_round=maybe(lambda: rng.randint(0, 6)),
        )
        for place, id in enumerate(ids)
    ]

    def any_round(paired):
        free = rng.sample(list(ids), count)
        games = []
        while paired and len(free) > 1 and rng.random() < 0.9:
            result = rng.choice(list(Result))
            known = not result.is_forfeit or rng.random() < 0.6
            games.append(Game(free.pop(), free.pop(), result, maybe(bool, True), known))
        share = rng.choice([0, 0.3, 1])
        return Round(
            games, [Bye(p, rng.choice(list(ByeKind))) for p in free if rng.random() < share]
        )

    def group():
        return tuple(rng.choices(list(ids), k=rng.randint(0, 4))) if count else ()

    def span():
        return sorted(rng.choices(range(1, 8), k=2))

    def scoring():
        values = {field: points() for field in Scoring._fields if rng.random() < oddity}
        return Scoring(**values) if values.get("win", 1) > values.get("loss", 0) else Scoring(2, 1)

    rounds = [any_round(rng.random() < 0.9) for _ in range(rng.randint(0, 5))]
    rounds += [any_round(False) for _ in range(rng.randint(0, 3))]
    records = maybe(lambda: tuple(rng.choices(RECORDS + TEXTS[:20], k=3)), ())
    return Tournament(
        players,
        rounds,
        name=text(),
        total_rounds=rng.choice([None, 1, 5, 9]),
        system=maybe(text, rng.choice([*SYSTEMS, *SCHEDULES])),
        scoring=maybe(scoring, Scoring()),
        initial_colour=rng.choice([None, "white", "black"]),
        acceleration=maybe(lambda: "baku"),
        virtual_points=some(lambda: VirtualPoints(group(), points(), *span())),
        forbidden=some(lambda: Forbidden(group(), *maybe(span, [1, rng.choice([None, 999])]))),
        adjustments=some(lambda: Adjustment(rng.choice(ids), points(), rng.randint(0, 7)))
        if count
        else (),
        advances=some(lambda: Advance(rng.choice(ids), rng.randint(0, 7))) if count else (),
        lots=maybe(lambda: rng.choice([0, 7, 10**15])),
        tiebreaks=some(lambda: maybe(text, "BH/C1")),
        details=Details(*(text() for _ in range(6)), some(text), text(), some(text), records),
    )


@pytest.mark.parametrize("format", FORMATS)
def test_any_tournament_is_read_back_unchanged_and_without_a_note(format):
    for seed in range(400):
        event = any_tournament(seed)
        back = loads(dumps(event, format).encode())
        assert back == event, seed
        assert [note for note in back.notes if "was kept, but" not in note] == [], seed


def test_plain_data_is_read_back_unchanged():
    for seed in range(100):
        event = any_tournament(seed)
        assert json.loads(json.dumps(to_dict(event))) == to_dict(event)
        assert from_dict(to_dict(event)) == event


@pytest.mark.parametrize("format", FORMATS)
def test_real_files_are_read_back_unchanged(shared, format):
    paths = sorted((shared / "data" / "real-trf").glob("*.trf"))
    assert len(paths) >= 29
    for path in paths:
        event = read(path)
        assert loads(dumps(event, format)) == event, path.name
