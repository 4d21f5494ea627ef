"""Time the reading of entry lists of 1,000 and 10,000 rows, in three layouts."""

import io
import time
from collections.abc import Callable
from random import Random

import upfloat
from benchmarks import report
from benchmarks.options import Parser

SIZES = (1_000, 10_000)


def _name(chance: Random) -> str:
    return "".join(chance.choices("abcdeéfghiklmnoöprstu", k=chance.randint(4, 9))).title()


def _typed(chance: Random, number: int) -> str:
    return f"{_name(chance)} {_name(chance)}, {chance.randint(1000, 2600)}"


def _export(chance: Random, number: int) -> str:
    born = f"{chance.randint(1, 28)}.{chance.randint(1, 12)}.{chance.randint(1940, 2019)}"
    ratings = f"{chance.randint(800, 2400)};{chance.choice((0, chance.randint(1400, 2600)))}"
    return f"{_name(chance)};{_name(chance)};{ratings};{born};Klub {number % 90};{10**6 + number}"


def _roster(chance: Random, number: int) -> str:
    return f"Team {number // 5},{number % 5 + 1},{_name(chance)} {_name(chance)},1500"


LAYOUTS: dict[str, tuple[str, Callable[[Random, int], str]]] = {
    "Typed names and ratings": ("", _typed),
    "A program's export": ("Nachname;Vorname;EloNat;EloInt;Geburt;Klub;FideIdent", _export),
    "Rosters": ("Team,Board,Name,Rating", _roster),
}


def _seconds(data: bytes, teams: bool) -> float:
    start = time.process_time()
    upfloat.read_entry_list(io.BytesIO(data), teams=teams)
    return time.process_time() - start


def main() -> None:
    """Print the least processor time of several readings of each list."""
    parser = Parser("lists", __doc__)
    parser.seed()
    parser.number("--repeats", 5, "readings of each list")
    options = parser.parse_args()
    chance, rows = Random(options.seed), []
    for title, (header, line) in LAYOUTS.items():
        times = []
        for size in SIZES:
            data = "\n".join([header, *(line(chance, number) for number in range(size))]).encode()
            times.append(min(_seconds(data, line is _roster) for _run in range(options.repeats)))
        small, large = times
        rows.append([title, f"{1000 * small:.0f}", f"{1000 * large:.0f}", f"{large / small:.1f}"])
    report.print_table("Entry lists", ["List", "1,000 rows, ms", "10,000 rows, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
