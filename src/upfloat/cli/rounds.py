"""Say how many rounds a field needs."""

import argparse

from upfloat.cli import arguments, console
from upfloat.pairing.schedule import rounds_for


def add_arguments(parser: arguments.Parser) -> None:
    parser.add_argument("players", type=int, metavar="N", help="the number of players")
    parser.add_argument("--format", type=str.lower, choices=["text", "json"], default="text")


def run(options: argparse.Namespace) -> None:
    advice = rounds_for(options.players)
    if options.format == "json":
        import json

        facts = advice._asdict() | {"round_robin_is_better": advice.round_robin_is_better}
        console.answer(json.dumps({"players": options.players} | facts) + "\n")
        return
    least = "1 round" if advice.least == 1 else f"{advice.least} rounds"
    lines = [
        f"{options.players:,} players need at least {least} for a clear leader; "
        f"the usual number is {advice.usual}."
    ]
    if advice.round_robin_is_better:
        lines.append(
            f"Warning: a round robin would serve better (--system round-robin). Everybody meets "
            f"everybody in {advice.round_robin}"
            + (
                f", while a Swiss may have no pairing left after round {advice.safe}."
                if advice.safe < advice.round_robin
                else "."
            )
        )
    console.answer("\n".join(lines) + "\n")
