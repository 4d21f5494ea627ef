"""A round's pairings as plain text, to paste into a chat or an e-mail."""

from collections.abc import Iterator

from upfloat.desk.hall.public import PublicEvent, PublicSection
from upfloat.desk.results import result_sheet
from upfloat.desk.rounds import review, roll_call
from upfloat.language import _, render
from upfloat.model import Player
from upfloat.reports.direction import isolated


def pairings_text(event: PublicEvent, public: PublicSection, number: int, link: str = "") -> str:
    """Return a published round with a line for each board, under the names that are public."""
    section, tournament = public.as_section(), public.tournament
    heading = f"{event.name}, {public.name}" if len(event.sections) > 1 else event.name
    lines = [heading, roll_call.title(tournament.entrants, number)]
    if position := public.rounds[number - 1].position:
        lines.append(position)
    if tournament.spec.has_colours or tournament.team_rules:
        lines.append(_("The player with White is named first."))
    lines += ["", *_boards(public, number)]
    sheet = review.sheet(section, number)
    resting = [*sheet.others, *((entrant, _("No game")) for entrant in sheet.free)]
    if playing_on := [pair for pair in resting if pair[0].player.takes_part_in(number)]:
        lines += ["", *(f"{entrant.name}: {render(why)}" for entrant, why in playing_on)]
    if link:
        lines += ["", link]
    return "\n".join(isolated(render(line)) for line in lines)


def _boards(public: PublicSection, number: int) -> Iterator[str]:
    """Yield a line for each match and each game, with its result if it has one."""
    signs, player = result_sheet.result_signs(), public.tournament.player
    for table in result_sheet.tables(public.as_section(), number):
        if table.teams:
            yield _line(str(table.number), table.teams[0].name, table.teams[1].name, table.standing)
        for line in table.lines:
            if game := line.game:
                white, black = _named(player(game.white)), _named(player(game.black))
                yield _line(line.label, white, black, signs[game.result])


def _named(player: Player) -> str:
    return f"{player.name} ({player.rating})" if player.rating else player.name


def _line(label: str, first: str, second: str, result: str) -> str:
    """Return one line. No full stop follows the number, or a chat would renumber it as a list."""
    return f"{label}: {first} – {second}  {result}".rstrip()
