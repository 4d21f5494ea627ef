"""The paper of one round, and the list of all games."""

from collections.abc import Iterator

from upfloat.desk.output.printouts.job import Job, columns, named
from upfloat.desk.results import late, result_sheet
from upfloat.desk.results.result_sheet import Line
from upfloat.desk.rounds import chess960, review
from upfloat.language import _, render
from upfloat.model import Board, Pairing, Player, PlayerId, Tournament
from upfloat.model.system import DEFAULT_SYSTEM, system_named
from upfloat.model.team import team_names_by_player
from upfloat.reports.pairings import name_columns, pairings_report
from upfloat.reports.pgn import Seated
from upfloat.reports.sides import side_headings, without_colours
from upfloat.reports.table import Cell, Report, Table


def by_board(job: Job) -> Report:
    """Return a round's pairings by table, with any results."""
    event, number = job.tournament, job.number
    sheet, tables = review.sheet(job.section, number), result_sheet.tables(job.section, number)
    signs = _signs()
    results = {
        table.number: _score(table) if table.teams else signs[table.lines[0].result]
        for table in tables
    }
    reasons = {entrant.player.id: why for entrant, why in sheet.others}
    reasons |= {entrant.player.id: _("No game") for entrant in sheet.free}
    boards = sorted(
        Board(row.table, row.white.player.id, row.black.player.id) for row in sheet.rows
    )
    system = event.entrants.system_key or DEFAULT_SYSTEM
    pairing = Pairing(system, number, tuple(boards), None)
    report = pairings_report(event, pairing, results, reasons, with_titles=not job.bare)
    games, others = report.tables
    first, *rest = games.columns
    games = games._replace(columns=[first._replace(heading=_("Table")), *rest])
    paired_by = _("System: {system}.").format(system=render(system_named(system).title))
    footer = [*report.footer, paired_by, *_alterations(job)]
    lineups = [_lineups(event, tables, not job.bare)] if event.team_rules else []
    heading = [*job.heading(_("Pairings"), number), chess960.line(job.section, number)]
    return Report(list(filter(None, heading)), [games, others, *lineups], footer)


def by_name(job: Job) -> Report:
    """Return a round's pairings in the order of the names."""
    table = review.by_name(review.sheet(job.section, job.number))
    table = table if job.tournament.spec.has_colours else without_colours(table)
    return Report(job.heading(_("Pairings by name"), job.number), [table], _alterations(job))


def results(job: Job) -> Report:
    """Return a round's result sheet, with room for the results still to come."""
    event, signs, names = job.tournament, _signs(), _names(job)
    rows: list[list[Cell]] = []
    for table in result_sheet.tables(job.section, job.number):
        if table.teams:
            white, black = (named(event.entrants, team.as_player()) for team in table.teams)
            rows.append([table.number, white, _score(table), black])
        for line in table.lines:
            left, right = (player and names[player.id] for player in (line.left, line.right))
            label = line.label if table.teams else table.number
            rows.append([label, left, signs.get(line.result, ""), right])
    white, black = _sides(event)
    heads = columns(table=_("Table"), white_name=white, result=_("Result"), black_name=black)
    return Report(job.heading(_("Result sheet"), job.number), [Table(heads, rows)])


def slips(job: Job) -> Report:
    """Return a round's result slips. A match has a row for its teams and one for each board."""
    event, rules = job.tournament, job.tournament.team_rules
    rows: list[list[Cell]] = []
    for table in result_sheet.tables(job.section, job.number):
        if not (table.teams and rules):
            _label, white, black, _game = table.lines[0]
            rows.append([table.number, None, *_signer(event, white), *_signer(event, black)])
            continue
        first, second = (named(event.entrants, team.as_player()) for team in table.teams)
        rows.append([table.number, None, first, None, second, None])
        lines = table.lines or [Line("", None, None, None)] * rules.boards
        for board, (line, colour) in enumerate(zip(lines, rules.colours, strict=True), 1):
            left, right = (player and named(event, player) for player in (line.left, line.right))
            own, other = _colours(line, colour)
            rows.append([table.number, board, left, own, right, other])
    sides = _sides(event)
    signs = [_("{side}’s signature").format(side=_("Captain") if rules else side) for side in sides]
    heads = columns(table=_("Table"), board=_("Board"), white_name=sides[0], white_about="-")
    heads += columns(black_name=sides[1], black_about="-")
    heads += columns(white_signature=signs[0], black_signature=signs[1])
    return Report(job.heading("", job.number), [Table(heads, [[*row, None, None] for row in rows])])


def place_cards(job: Job) -> Report:
    """Return place cards in the order of the tables.

    Before round 1 there is one for everybody, without a table.
    """
    event, entrants = job.tournament, job.tournament.entrants
    number = job.number if job.round is not None or event.rounds_paired else None
    teams = team_names_by_player(event.teams)

    def card(among: Tournament, player: Player, seat: str | None = None) -> list[Cell]:
        team = teams.get(player.id) if among is event else None
        facts = player.title, player.rating, player.federation, team or player.club
        return [named(among, player), " · ".join(str(fact) for fact in facts if fact), seat]

    rows = [] if number else [card(entrants, entrant) for entrant in entrants.players]
    if event.team_rules and not number:
        rows += [card(event, player) for player in event.players]
    for table in result_sheet.tables(job.section, number) if number else ():
        at = _("Table {table}").format(table=table.number)
        rows += [card(entrants, entrants.player(team.id), at) for team in table.teams or ()]
        rows += [card(event, player, seat) for player, seat in _seats_at(event, table)]
    heads = columns(name=_("Name"), about=_("Details"), seat=_("Table"))
    return Report(job.heading("", number), [Table(heads, rows)])


def _seats_at(event: Tournament, table: result_sheet.PlayingTable) -> Iterator[tuple[Player, str]]:
    """Yield each player at the table, with the seat that their place card names."""
    for place, line in enumerate(table.lines):
        at = _("Table {table}").format(table=line.label)
        colours = _colours(line, event.team_rules.colours[place] if event.team_rules else "W")
        for player, colour in zip((line.left, line.right), colours, strict=True):
            if player:
                yield player, f"{at} · {colour}" if _boards_have_colours(event) else at


def games(job: Job) -> Report:
    """Return the list of games, of one round or of all."""
    event, signs, names = job.tournament, _signs(), _names(job)
    rows: list[list[Cell]] = []
    for number, table, board, game, _fen in seated(job):
        white, black = names[game.white], names[game.black]
        of_match = board if event.team_rules else None
        rows.append([number, table, of_match, white, signs[game.result], black])
    first, second = (_("White"), _("Black")) if event.team_rules else side_headings(event)
    heads = columns(round=_("Round"), table=_("Table"), board=_("Board"), white_name=first)
    heads += columns(result=_("Result"), black_name=second)
    last = job.round or _last_round(job)
    title = _("All games") if job.round is None and last == event.rounds_paired else _("Games")
    corrections = tuple(
        correction for correction in job.section.late_corrections if correction.round <= last
    )
    footer = late.lines(job.section._replace(late_corrections=corrections))
    return Report(job.heading(title, last), [Table(heads, rows)], footer)


def _names(job: Job) -> dict[PlayerId, str]:
    return {player.id: named(job.tournament, player) for player in job.tournament.players}


def _last_round(job: Job) -> int:
    """Return the last round that a list of games goes up to."""
    paired, after = job.tournament.rounds_paired, job.choice.after
    return paired if after is None else min(after, paired)


def seated(job: Job) -> Iterator[Seated]:
    """Yield the games of the round that is asked for, or else of all up to the one chosen."""
    for number in range(1, _last_round(job) + 1) if job.round is None else [job.number]:
        position = chess960.position_of(job.section, number)
        fen = "" if position is None else chess960.fen(position)
        for table in result_sheet.tables(job.section, number)[: job.top]:
            for board, line in enumerate(table.lines, 1 if table.teams else table.number):
                if line.game:
                    yield Seated(number, table.number, board, line.game, fen)


def _score(table: result_sheet.PlayingTable) -> str:
    """Return a match's score, but nothing while it is open: a part would pass for the result."""
    return "" if table.is_open else table.score


def _signs() -> dict[str, str]:
    """Return the results' signs with a dash, since a spreadsheet takes 1-0 for a date."""
    return {result: sign.replace("-", "–") for result, sign in result_sheet.result_signs().items()}


def _sides(event: Tournament) -> tuple[str, str]:
    return (_("First team"), _("Second team")) if event.team_rules else side_headings(event)


def _boards_have_colours(event: Tournament) -> bool:
    """Return whether games have colours. Within a match, the team rules always give them."""
    return bool(event.team_rules) or event.spec.has_colours


def _colours(line: Line, due: str) -> tuple[str, str]:
    """Return the colours of the left player and the right one."""
    is_turned = line.is_turned if line.game else due == "B"
    return (_("Black"), _("White")) if is_turned else (_("White"), _("Black"))


def _signer(event: Tournament, player: Player | None) -> list[Cell]:
    if player is None:
        return [None, None]
    return [named(event, player), _("No. {number}").format(number=event.number(player.id))]


def _lineups(
    event: Tournament, tables: list[result_sheet.PlayingTable], with_titles: bool
) -> Table:
    signs, due = _signs(), event.team_rules.colours if event.team_rules else ""

    def cells(player: Player | None) -> list[Cell]:
        name = player and named(event, player)
        title, federation = (player.title, player.federation) if player else ("", "")
        return [title or None, name, federation or None] if with_titles else [name]

    rows: list[list[Cell]] = []
    for table in tables:
        for line, colour in zip(table.lines, due, strict=False):
            own, other = _colours(line, colour)
            if line.left or line.right:
                sign = signs.get(line.result, "")
                rows.append([line.label, own, *cells(line.left), sign, *cells(line.right), other])
    first, second = _sides(event)
    heads = columns(board=_("Board"), white_colour=_("Colour"))
    heads += name_columns("white", first, with_titles=with_titles) + columns(result=_("Result"))
    heads += name_columns("black", second, with_titles=with_titles)
    heads += columns(black_colour=_("Colour"))
    return Table(heads, rows, _("Line-ups"))


def _alterations(job: Job) -> list[str]:
    record = job.section.published.get(job.number)
    if record and record.amended:
        return [_("Changed by hand after it was published. This replaces any earlier sheet.")]
    return [_("Changed by hand.")] if record and record.by_hand else []
