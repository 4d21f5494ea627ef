"""A typed bye that the round has no need of is pointed out, with its line."""

import pytest

from upfloat import InputError, loads_typed, pair

SIX = "Ana\nBen\nCara\nDev\nEli\nFay\n"
SEVEN = SIX + "Gus\n"
ROUND = "Ben, Cara, 1-0\nDev, Eli, 0-1\nFay, Gus, 1-0\nAna, bye\n"


def notes_on_byes(players, results, system):
    return [note for note in loads_typed(players, results, system=system).notes if "bye" in note]


@pytest.mark.parametrize("system", ["simple", "club", "dutch"])
class TestUnderAnySwissSystem:
    def test_a_bye_in_an_even_field_is_told_with_its_line_and_what_to_write(self, system):
        assert notes_on_byes(SIX, "\nAna, bye\n", system) == [
            (
                "Results, line 2: Round 1 has an even number to pair, so nobody needs the bye. If "
                'Ana misses the round, write "absent" in place of "bye" for no points, "half bye" '
                'for a draw, or "full bye" for a win.'
            )
        ]
        with pytest.raises(InputError, match="Only one player can have the pairing-allocated bye"):
            pair(loads_typed(SIX, "Ana, bye", system=system, total_rounds=3))
        for mended in ("absent", "half bye", "full bye"):
            assert pair(loads_typed(SIX, f"Ana, {mended}", system=system, total_rounds=3)).bye

    def test_a_player_s_second_bye_is_noted(self, system):
        second = "Ben, Dev, 0-1\nCara, Fay, 1-0\nEli, Gus, 1-0\nAna, bye\n"
        [note] = notes_on_byes(SEVEN, ROUND + second, system)
        assert note.startswith("Results, line 8: Ana also has a bye on line 4.")

    def test_a_round_s_second_bye_is_noted(self, system):
        [note] = notes_on_byes(SIX, "Ana, bye\nBen, bye\nCara, Dev, 1-0\nEli, Fay, 0-1", system)
        assert note.startswith("Results, line 2: Ana already has the bye in round 1.")

    def test_the_bye_of_an_odd_field_draws_no_note(self, system):
        assert not notes_on_byes(SEVEN, ROUND, system)
        assert not notes_on_byes(SEVEN, "Ana, bye", system)
