"""Check for GM, IM, WGM and WIM norms, and for what the last round must bring."""

import argparse

from upfloat.cli.options import Parser, one_of, one_player, output, source
from upfloat.ranking.norms import CHAMPIONSHIPS, title_norms
from upfloat.reports.norms import CAVEATS, norms_data, norms_report, of_note, player_norms_report


def add_arguments(parser: Parser) -> None:
    """Add the options of `upfloat norms`."""
    source.add_arguments(parser)
    one_player.add_argument(parser, "show every condition for this player")
    parser.add_argument(
        "--championship",
        **one_of(CHAMPIONSHIPS),
        help="a national final or a zonal waives the rules on federations; a world or "
        "continental team championship needs 7 games, and the World Cup 8, which count as 9",
    )
    parser.add_argument(
        "--host", metavar="FED", help="the event's federation, if not as the file says"
    )
    output.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    """Write the norms of everybody, or each condition for one player."""
    tournament = source.read(options)
    player = one_player.chosen(tournament, options)
    norms = title_norms(tournament, championship=options.championship, host=options.host)
    form = output.form(options)
    output.note_if_csv([*norms.notes, *CAVEATS], options)
    if form == "json":
        own = [norm for norm in norms.checks if norm.player == player]
        shown = of_note(norms) if player is None else own
        output.write(norms_data(tournament, norms, shown), options)
    elif player is None:
        output.write(norms_report(tournament, norms, bare=form == "csv"), options)
    else:
        output.write(player_norms_report(tournament, norms, player), options)
