"""Putting a seating that was made by hand into the draft, or into a published round."""

from collections.abc import Collection
from contextlib import suppress

from upfloat.desk.event import Draft, Published, Seat, Section
from upfloat.desk.fide import mode
from upfloat.desk.rounds import drafts, seating, tables
from upfloat.desk.rounds.seating import Seating
from upfloat.errors import InputError, NoLegalPairingError
from upfloat.messages import Message, sentences, some_of
from upfloat.model import Board, Bye, ByeKind, Game, Match, PlayerId, Result, Tournament
from upfloat.model.tournament import with_round
from upfloat.pairing import entries
from upfloat.systems import explainer_of


def in_draft(section: Section, draft: Draft, new: Seating) -> Section:
    """What is made by hand is pinned, so that pairing again does not lose it."""
    position, pairing = drafts.position(section).entrants, draft.pairing
    old = seating.of_pairing(section, pairing)
    made = new.beyond(old)
    if out := sorted(made.placed() - set(drafts.present(position))):
        raise InputError(
            Message(
                "not-among-those-to-pair",
                "{names} cannot be seated, not being among those to pair in this round.",
                names=some_of(out, position.named),
            )
        )
    if made.byes and len(drafts.present(position)) % 2 == 0:
        raise InputError(
            Message("no-bye-in-even-field", "The numbers are even, so there is no bye to give.")
        )
    seats, bye = [board[1:] for board in new.boards], next(iter(new.byes), None)
    is_whole = new.placed() == set(drafts.present(position))
    if is_whole and mode.is_on(section) and not drafts.is_scheduled(position, pairing.round):
        with suppress(InputError, NoLegalPairingError):  # in the system's board order (C.04.2 3.6)
            seats = [it[1:] for it in drafts.paired(section, seats, bye).pairing.boards]
    if drafts.is_scheduled(position, pairing.round):
        _require_on_schedule(position, made)
    else:
        pinned = {*draft.pins, *(board[1:] for board in made.boards)}
        draft = draft._replace(
            pins=tuple(seat for seat in seats if seat in pinned),
            pinned_bye=bye if made.byes or bye == draft.pinned_bye else None,
        )
    breaches = explainer_of(position).breaches(new.boards, new.byes) if new.placed() else []
    dropped = [board[1:] for board in seating.unwished(section, position, new.boards)]
    placed = new.placed()
    pairing = pairing._replace(
        boards=tuple(Board(number, *seat) for number, seat in enumerate(seats, 1)),
        bye=bye,
        notes=tuple(drafts.remarks(position, breaches, dropped)),
        idle=tuple(it for it in pairing.idle if it[0] not in placed),
    )
    return section._replace(draft=drafts.compared(section, draft._replace(pairing=pairing)))


def _require_on_schedule(position: Tournament, made: Seating) -> None:
    """A table or a bracket could not go on from any other game. Colours are the arbiter's."""
    explainer = explainer_of(position)
    if made.byes:
        raise InputError(
            Message(
                "no-bye-in-schedule", "This round follows a schedule, which has no bye to give."
            )
        )
    for board in made.boards:
        if explainer.opponent(board.white) != board.black:
            verdict = explainer.why_not_against(board.white, board.black)
            if not position.spec.is_knockout or verdict.kind == "illegal":
                raise InputError(
                    Message(
                        "game-not-in-schedule",
                        "This round follows a schedule, and cannot have that game. {why}",
                        why=verdict.text,
                    )
                )


def in_published(
    section: Section, number: int, new: Seating, reason: str, taken: Collection[int]
) -> Section:
    """C.04.2 4.4. Boards that are not touched keep their tables, results and line-ups.

    A new board gets a table that is not `taken` by another section.
    """
    old = seating.seating_of(section, number)
    gone, made = old.beyond(new), new.beyond(old)
    _require_unplayed(section, number, gone)
    if not new.boards:
        raise InputError(
            Message(
                "round-left-without-game",
                "That would leave the round without a game. Take the round back.",
            )
        )
    boards = _at_tables(section, new, made, taken)
    event = _admitted(section.tournament, number, new.placed() - old.placed())
    placed = made.placed() | gone.placed()
    byes = [bye for bye in event.entrants.round(number).byes if bye.player not in placed]
    byes += [Bye(player, ByeKind.PAIRING_ALLOCATED) for player in made.byes]
    event = _reseated(event, number, [board[1:] for board in boards], byes)
    # An imported round gets its record now, and so do those after it, since there may be no gap.
    later = range(number, event.rounds_paired + 1)
    published = {**{it: Published(section.tables(it)) for it in later}, **section.published}
    was = published[number]
    reasons = was.reason
    if reason not in was.reason:
        reasons = sentences(was.reason, reason) if was.reason else reason
    numbers, amended = tuple(it.number for it in boards), was.amended + 1
    published[number] = was._replace(tables=numbers, by_hand=True, reason=reasons, amended=amended)
    changed = section._replace(tournament=event, published=published)
    if drafts.is_scheduled(event, number):
        if gone.byes:
            raise InputError(
                Message(
                    "bye-of-both-games",
                    "The bye is for both games of the match, and cannot be moved now.",
                )
            )
        _require_on_schedule(seating.before(changed, number), made)
    return changed


def _require_unplayed(section: Section, number: int, gone: Seating) -> None:
    event, held = section.tournament, section.tournament.round(number)
    played = {game.white for game in held.games if game.result is not Result.PENDING}
    disputes = [it for it in section.disputes if it.round == number]
    played.update(it.white for it in disputes if not it.is_match)
    if event.team_rules:
        played = {
            match.white
            for match in held.matches
            if match.score or match.forfeit or played & {*match.white_lineup, *match.black_lineup}
        } | {it.white for it in disputes if it.is_match}
    if board := next((board for board in gone.boards if board.white in played), None):
        raise InputError(
            Message(
                "table-has-result",
                "Table {table}, {names}, has a result or is postponed. Clear that first.",
                table=board.number,
                names=some_of(board[1:], event.entrants.named),
            )
        )


def _at_tables(
    section: Section, new: Seating, made: Seating, taken: Collection[int]
) -> list[Board]:
    """A changed board stays at its table, unless one of its players has a fixed one."""
    boards = list(new.boards)
    used = {board.number for board in new.beyond(made).boards}

    def is_fixed(board: Board) -> bool:
        return any(player in section.fixed_tables for player in board[1:])

    for board in sorted(made.boards, key=lambda it: (not is_fixed(it), not it.number)):
        table, place = board.number, boards.index(board)
        if not table or table in used or is_fixed(board):
            [table] = tables.for_boards(section, [board[1:]], {*used, *taken})
        used.add(table)
        del boards[place]
        if not board.number:
            place = sum(other.number < table for other in boards)
        boards.insert(place, board._replace(number=table))
    return boards


def _admitted(event: Tournament, number: int, newcomers: set[PlayerId]) -> Tournament:
    """A late entry takes part from this round, without the byes for those that it would miss."""
    entrants = event.entrants
    for player in map(entrants.player, newcomers):
        if player.last_round is not None and player.last_round < number:
            name = entrants.named(player.id)
            raise InputError(
                Message(
                    "seated-player-withdrawn",
                    "{name} has withdrawn. Let them return first.",
                    name=name,
                )
            )
        if player.first_round > number:
            missed = range(entrants.rounds_paired + 1, player.first_round)
            event = entries.with_entrants(event, [player.id], first_round=number)
            event = entries.with_byes(event, [player.id], missed, None)
    return event


def _reseated(event: Tournament, number: int, seats: list[Seat], byes: list[Bye]) -> Tournament:
    held, lineups = event.round(number), {}
    if event.team_rules:
        matches, kept = {match[:2]: match for match in held.matches}, set(seats)
        lineups = {
            team: lineup
            for match in held.matches
            for team, lineup in match.lineups
            if lineup and match[:2] not in kept
        }
        moved = {player for lineup in lineups.values() for player in lineup}
        held = held.replace(
            matches=[matches.get(seat) or Match(*seat) for seat in seats],
            team_byes=byes,
            games=[game for game in held.games if game.white not in moved],
            byes=[bye for bye in held.byes if bye.player not in moved],
        )
    else:
        games = {game[:2]: game for game in held.games}
        held = held.replace(games=[games.get(seat) or Game(*seat) for seat in seats], byes=byes)
    event = with_round(event, number, held)
    for team in (team for seat in seats for team in seat if team in lineups):
        event = event.with_lineup(number, team, lineups[team])
    return event
