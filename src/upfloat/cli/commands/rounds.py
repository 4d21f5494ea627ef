"""Say how many rounds a field needs."""

import argparse

from upfloat.cli import console
from upfloat.cli.options import Parser, one_of
from upfloat.pairing.round_counts import rounds_for


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat rounds`."""
    parser.add_argument("players", type=int, metavar="N", help="the number of players")
    parser.add_argument(
        "--format", **one_of(["text", "json"]), default="text", help="by default text"
    )


def run(options: argparse.Namespace) -> None:
    """Write the least and the usual number of rounds, and any warning."""
    advice = rounds_for(options.players)
    if options.format == "json":
        import json

        facts = advice._asdict() | {"round_robin_is_better": advice.round_robin_is_better}
        console.answer(json.dumps({"players": options.players} | facts) + "\n")
        return
    rounds = "round" if advice.least == 1 else "rounds"
    console.answer(
        f"{options.players:,} players need at least {advice.least} {rounds} for a clear "
        f"leader; the usual number is {advice.usual}.\n"
    )
    if advice.round_robin_is_better:
        stuck = f", while a Swiss may have no pairing left after round {advice.safe}"
        warning = (
            "Warning: a round robin would serve better (--system round-robin). Everybody meets "
            f"everybody in {advice.round_robin}{stuck if advice.safe < advice.round_robin else ''}"
        )
        console.answer(f"{warning}.\n")
