"""-c and -check: pair each round again, and list the differences."""

import os

from upfloat.analysis.replay import prepare_replay, replay_round
from upfloat.cli import console
from upfloat.cli.drop_in.call import Call, answer, parsing, read, with_baku
from upfloat.errors import InputError
from upfloat.reports.checklist import checklist
from upfloat.reports.engine_check import ranks_report, round_report


def check(call: Call) -> None:
    """Pair the rounds that were asked for again, and write the differences."""
    tournament = read(call)
    name, report, tables = os.path.splitext(os.path.basename(call.file))[0], [], []
    numbers = _rounds(call.options.get("-c", ""), tournament.rounds_paired)
    with parsing(call), console.progress() as show:
        event, notes = prepare_replay(tournament.entrants) if numbers else (tournament, [])
        console.note(notes)
        event = with_baku(event) if "-b" in call.options else event
        for number in numbers:
            show(f"Checking round {number}...")
            position, pairing = replay_round(event, number)
            report.append(round_report(name, event, number, position, pairing))
            if "-l" in call.options:
                tables.append(f"Round #{number}\n{checklist(position, number, pairing)}")
    if "-check" in call.options and numbers:
        from upfloat.analysis.check_ranks import check_ranks

        _, wrong, notes = check_ranks(tournament)
        console.note(notes)
        report.append(ranks_report(name, tournament, wrong))
    answer("".join([*report, "\n"]))
    call.tables = tables if "-l" in call.options else None


def _rounds(asked: str, paired: int) -> range:
    if not asked:
        return range(1, paired + 1)
    if len(asked) > 9 or not 1 <= int(asked) <= paired:
        raise InputError(f"There is no round {asked} to check. The last one paired is {paired}.")
    return range(int(asked), int(asked) + 1)
