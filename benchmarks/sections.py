"""Time the overview and "Pair all" in an event of ten sections, against one section as large.

Exits 1 if either costs more than twice as much.
"""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import upfloat
from benchmarks import report
from benchmarks.desk import Visitor, served
from benchmarks.options import Parser, field_size
from benchmarks.report import Target, figure, milliseconds
from upfloat.desk.event import Event, Section
from upfloat.desk.storage.folder import Folder


def _stored(folder: Folder, count: int, options: argparse.Namespace) -> str:
    """Store an event of this many sections whose last round is still to be paired."""
    sections = []
    for place in range(1, count + 1):
        played = upfloat.simulate(
            options.players // count, options.rounds - 1, options.seed + place
        )
        sections.append(Section(place, f"S{place}", played.replace(total_rounds=options.rounds)))
    return folder.create(Event("Open", "club", tuple(sections)), "Arbiter", "Simulated.")


def _one_turn(visitor: Visitor, number: int, *, is_split: bool) -> None:
    """Pair and publish the round, look at the first page at each stage, and undo both."""
    page = "overview" if is_split else f"1/round/{number}"
    ending, fields = ("all", {}) if is_split else ("round", {"section": 1, "round": number})
    visitor.look("Page before pairing", page)
    visitor.send("Pair", f"do/pair-{ending}", saves=True, **fields)
    paired = visitor.revision()
    visitor.look("Page with drafts", page)
    visitor.send("Publish", f"do/publish-{ending}", saves=True, **fields)
    visitor.look("Page during the round", page)
    for revision in visitor.revision(), paired:
        visitor.send("Undo", f"undo/{revision}", _confirmed=1)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser("sections", __doc__)
    parser.number("--players", 1000, kind=field_size)
    parser.number("--sections", 10, kind=int, choices=range(2, 101))
    parser.number("--rounds", 9, kind=int, choices=range(2, 14))
    parser.number("--repeats", 7, "of each request")
    parser.seed()
    options = parser.parse_args(arguments)
    report.print_machine([])
    with ExitStack() as stack:
        visitors = []
        for count in 1, options.sections:
            folder = Folder(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            name = _stored(folder, count, options)
            visitors.append(Visitor(stack.enter_context(served(folder.path)), name))
        whole, split = visitors
        for _repeat in range(options.repeats):  # in turns, so that a busy spell slows both alike
            _one_turn(whole, options.rounds, is_split=False)
            _one_turn(split, options.rounds, is_split=True)
    medians = {
        what: (median(whole.seconds[what]), median(split.seconds[what]))
        for what in whole.seconds
        if what != "Undo"
    }
    report.print_table(
        f"{options.players:,} players in round {options.rounds}",
        ("Request", "One section", f"{options.sections} sections", "Ratio"),
        [
            (what, milliseconds(one), milliseconds(several), f"{figure(several / one)}×")
            for what, (one, several) in medians.items()
        ],
        "Median milliseconds until the whole answer has arrived. The page is the round’s page for "
        "one section, and the overview for several.",
    )
    return report.print_targets(
        [Target(what, several / one, 2, "×") for what, (one, several) in medians.items()]
    )


if __name__ == "__main__":
    sys.exit(main())
