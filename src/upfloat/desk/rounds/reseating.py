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


def reseat_draft(section: Section, draft: Draft, new: Seating) -> Section:
    """Return the section with this seating in its draft.

    What is made by hand is pinned, so that pairing again does not lose it.
    """
    position, pairing = drafts.position(section).entrants, draft.pairing
    old = seating.of_pairing(section, pairing)
    made = new.beyond(old)
    if out := sorted(made.placed() - set(drafts.present(position))):
        raise InputError(
            Message(
                "not-among-those-to-pair",
                "{names} cannot be paired, because they are not taking part in this round.",
                names=some_of(out, position.named),
            )
        )
    if made.byes and len(drafts.present(position)) % 2 == 0:
        raise InputError(
            Message(
                "no-bye-in-even-field", "The number of players is even, so there is no bye to give."
            )
        )
    seats, bye = [(board.white, board.black) for board in new.boards], next(iter(new.byes), None)
    is_whole = new.placed() == set(drafts.present(position))
    if is_whole and mode.is_on(section) and not drafts.is_scheduled(position, pairing.round):
        with suppress(InputError, NoLegalPairingError):  # in the system's board order (C.04.2 3.6)
            seats = [
                (board.white, board.black)
                for board in drafts.pair_draft(section, seats, bye).pairing.boards
            ]
    if drafts.is_scheduled(position, pairing.round):
        _require_on_schedule(position, made)
    else:
        pinned = {*draft.pins, *((board.white, board.black) for board in made.boards)}
        draft = draft._replace(
            pins=tuple(seat for seat in seats if seat in pinned),
            pinned_bye=bye if made.byes or bye == draft.pinned_bye else None,
        )
    breaches = explainer_of(position).breaches(new.boards, new.byes) if new.placed() else []
    dropped = [
        (board.white, board.black) for board in seating.unwished(section, position, new.boards)
    ]
    placed = new.placed()
    pairing = pairing._replace(
        boards=tuple(Board(number, *seat) for number, seat in enumerate(seats, 1)),
        bye=bye,
        notes=tuple(drafts.remarks(position, breaches, dropped)),
        idle=tuple((player, why) for player, why in pairing.idle if player not in placed),
    )
    return section._replace(
        draft=drafts.with_alteration_marks(section, draft._replace(pairing=pairing))
    )


def _require_on_schedule(position: Tournament, made: Seating) -> None:
    """Raise for a game that a table or a bracket could not go on from. Colours are free."""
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


def reseat_published(
    section: Section, number: int, new: Seating, reason: str, taken: Collection[int]
) -> Section:
    """Return the section with this seating in a published round (C.04.2 4.4).

    Boards that are not touched keep their tables, results and line-ups. A new board gets a table
    that is not `taken` by another section.
    """
    old = seating.seating_of(section, number)
    gone, made = old.beyond(new), new.beyond(old)
    _require_unplayed(section, number, gone)
    if not new.boards:
        raise InputError(
            Message(
                "round-left-without-game",
                "That would leave the round without any games. Use “Unpair round” instead.",
            )
        )
    boards = _with_tables(section, new, made, taken)
    event = _admit_late_entries(section.tournament, number, new.placed() - old.placed())
    placed = made.placed() | gone.placed()
    byes = [bye for bye in event.entrants.round(number).byes if bye.player not in placed]
    byes += [Bye(player, ByeKind.PAIRING_ALLOCATED) for player in made.byes]
    event = _reseated(event, number, [(board.white, board.black) for board in boards], byes)
    # An imported round gets its record now, and so do those after it, since there may be no gap.
    later = range(number, event.rounds_paired + 1)
    published = {
        **{round_number: Published(section.tables(round_number)) for round_number in later},
        **section.published,
    }
    record = published[number]
    reasons = record.reason
    if reason not in record.reason:
        reasons = sentences(record.reason, reason) if record.reason else reason
    numbers, amended = tuple(board.number for board in boards), record.amended + 1
    first_boards = record.first_boards if record.amended else old.boards
    published[number] = record._replace(
        tables=numbers, by_hand=True, reason=reasons, amended=amended, first_boards=first_boards
    )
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
    event, this_round = section.tournament, section.tournament.round(number)
    played = {game.white for game in this_round.games if game.result is not Result.PENDING}
    disputes = [dispute for dispute in section.disputes if dispute.round == number]
    played.update(dispute.white for dispute in disputes if not dispute.is_match)
    if event.team_rules:
        played = {
            match.white
            for match in this_round.matches
            if match.score or match.forfeit or played & {*match.white_lineup, *match.black_lineup}
        } | {dispute.white for dispute in disputes if dispute.is_match}
    if board := next((board for board in gone.boards if board.white in played), None):
        raise InputError(
            Message(
                "table-has-result",
                "Table {table}, {names}, has a result or is postponed. Clear that first.",
                table=board.number,
                names=some_of((board.white, board.black), event.entrants.named),
            )
        )


def _with_tables(
    section: Section, new: Seating, made: Seating, taken: Collection[int]
) -> list[Board]:
    """Give each board a table. A changed board keeps its own, unless a player has a fixed one."""
    boards = list(new.boards)
    used = {board.number for board in new.beyond(made).boards}

    def is_fixed(board: Board) -> bool:
        return any(player in section.fixed_tables for player in (board.white, board.black))

    for board in sorted(made.boards, key=lambda moved: (not is_fixed(moved), not moved.number)):
        table, place = board.number, boards.index(board)
        if not table or table in used or is_fixed(board):
            [table] = tables.for_boards(section, [(board.white, board.black)], {*used, *taken})
        used.add(table)
        del boards[place]
        if not board.number:
            place = sum(other.number < table for other in boards)
        boards.insert(place, board._replace(number=table))
    return boards


def _admit_late_entries(event: Tournament, number: int, newcomers: set[PlayerId]) -> Tournament:
    """Return the event with late entries taking part from this round, and without later byes."""
    entrants = event.entrants
    for player in map(entrants.player, newcomers):
        if player.last_round is not None and player.last_round < number:
            name = entrants.named(player.id)
            raise InputError(
                Message(
                    "seated-player-withdrawn",
                    "{name} has withdrawn. Return them to the event first.",
                    name=name,
                )
            )
        if player.first_round > number:
            missed = range(entrants.rounds_paired + 1, player.first_round)
            event = entries.with_entrants(event, [player.id], first_round=number)
            event = entries.with_byes(event, [player.id], missed, None)
    return event


def _reseated(event: Tournament, number: int, seats: list[Seat], byes: list[Bye]) -> Tournament:
    """Return the event with these boards and byes in a round. Unchanged games are kept."""
    if event.team_rules:
        return _with_matches(event, number, seats, byes)
    old = event.round(number)
    games = {(game.white, game.black): game for game in old.games}
    new = old.replace(games=[games.get(seat) or Game(*seat) for seat in seats], byes=byes)
    return with_round(event, number, new)


def _with_matches(event: Tournament, number: int, seats: list[Seat], byes: list[Bye]) -> Tournament:
    """Return a team event with these matches in a round. A team that moves keeps its line-up."""
    old, kept = event.round(number), set(seats)
    matches = {(match.white, match.black): match for match in old.matches}
    lineups = {
        team: lineup
        for match in old.matches
        for team, lineup in match.lineups
        if lineup and (match.white, match.black) not in kept
    }
    moved = {player for lineup in lineups.values() for player in lineup}
    new = old.replace(
        matches=[matches.get(seat) or Match(*seat) for seat in seats],
        team_byes=byes,
        games=[game for game in old.games if game.white not in moved],
        byes=[bye for bye in old.byes if bye.player not in moved],
    )
    event = with_round(event, number, new)
    for team in (team for seat in seats for team in seat if team in lineups):
        event = event.with_lineup(number, team, lineups[team])
    return event
