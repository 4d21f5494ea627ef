"""Mario Held, Exercises in Tie-Breaking (FIDE Technical Commission, 2024).

The 2023 values and the ranks are the paper's. The 2026 values are Gacrux's for the same events.
"""

import csv
from fractions import Fraction

import pytest

import upfloat


@pytest.fixture
def folder(shared):
    return shared / "data" / "tiebreak-exercises"


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.mark.parametrize("edition", ["2023", "2026"])
@pytest.mark.parametrize("name", ["swiss", "round-robin"])
def test_every_published_value(folder, name, edition):
    published = {int(row.pop("id")): row for row in rows_of(folder / f"{name}.{edition}.csv")}
    if (name, edition) == ("round-robin", "2026"):
        # Gacrux leaves out her forfeit win with Black, which 15.2 makes a game.
        published[6] |= {"WON": "1", "BPG": "3", "BWG": "1"}
    table = upfloat.standings(upfloat.read(folder / f"{name}.trf"), published[1], edition=edition)
    assert len(table) == len(published)
    for row in table:
        for descriptor, value in zip(table.tiebreaks, row.values, strict=True):
            text = published[row.player.id][descriptor]
            where = f"{descriptor} of player {row.player.id}"
            if value is None:  # the paper prints 0 where no opponent is left
                assert text == ("0" if edition == "2023" else ""), where
            elif descriptor.startswith("AOB"):  # printed to two decimals, halves up
                assert int(value * 100 + Fraction(1, 2)) == Fraction(text) * 100, where
            elif text or edition == "2026":
                assert value == Fraction(text), where


@pytest.mark.parametrize("name", ["swiss", "swiss-9-rounds", "round-robin"])
def test_the_order_by_direct_encounter(folder, name):
    published = [row for row in rows_of(folder / "ranks.csv") if row["tournament"] == name]
    table = upfloat.standings(upfloat.read(folder / f"{name}.trf"), "DE")
    assert {row.player.id: row.rank for row in table} == {
        int(row["id"]): int(row["rank"]) for row in published
    }
