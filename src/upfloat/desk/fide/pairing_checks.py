"""FIDE mode's checks of who meets whom: drafts, manual pairings and imported rounds."""

from collections.abc import Iterator

from upfloat.analysis.check import RoundCheck, check
from upfloat.desk.fide import mode
from upfloat.desk.fide.change import Found, SectionChange, name_seating
from upfloat.desk.rounds import drafts, review, roll_call, seating
from upfloat.desk.rounds.seating import Seating
from upfloat.desk.setup import setup_rules
from upfloat.errors import InputError
from upfloat.messages import Message, sentences, some_of
from upfloat.model import Tournament

_MOST_VERDICTS = 5


def draft_by_hand(change: SectionChange) -> Found:
    """Yield the coming round if its manual pairing starts."""
    is_unpaired = change.new.rounds_paired < change.old.rounds_paired
    if drafts.is_manual(change.after) and not (drafts.is_manual(change.before) or is_unpaired):
        yield {"round": change.paired + 1}


def published_by_hand(change: SectionChange) -> Found:
    """Return the published rounds whose manual pairing starts."""
    started = mode.open_by_hand(change.before)
    return [
        {"round": number}
        for number in change.reseated
        if change.is_by_hand(number) and number not in started
    ]


def _goes_on(change: SectionChange) -> bool:
    before, after = change.before, change.after
    is_paired = after.draft not in (None, before.draft) or change.new.rounds_paired > change.paired
    return is_paired or after.is_finished


def ended_by_going_on(change: SectionChange) -> Found:
    """Return the rounds whose manual pairing ends because the event moves on."""
    started = mode.open_by_hand(change.after)
    return [{"round": number} for number in started if number <= change.paired and _goes_on(change)]


def _to_compare(change: SectionChange) -> Iterator[int]:
    """Yield the rounds to compare with the system's own. An unaltered draft is not one."""
    for number in mode.open_by_hand(change.before):
        is_ended = number not in mode.open_by_hand(change.after)
        if number <= change.paired and (is_ended or _goes_on(change)):
            yield number
    draft = change.before.draft
    for number in range(change.paired + 1, change.new.rounds_paired + 1):
        is_published = draft and draft.pairing.round == number and not draft.by_hand
        if not (is_published and _is_draft(change, number)):
            yield number


def _is_draft(change: SectionChange, number: int) -> bool:
    """Return whether the round is the draft. An undo may bring another back in its place."""
    old, new = (seating.seating_of(section, number) for section in (change.before, change.after))
    return not old.beyond(new).placed()


def unlike_the_engine(change: SectionChange) -> Found:
    """Yield the rounds that differ from the system's own pairing, with the difference."""
    for number in _to_compare(change):
        seats = seating.seating_of(change.after, number)
        games = change.new.entrants.round(number).games
        record = change.after.published.get(number)
        if not games or (record and record.by_wish and not record.by_hand):
            continue
        due, instead, _verdict = review.difference(change.after, number, seats)
        if drafts.is_scheduled(change.new, number):  # whose forfeits are no boards of the draft
            lost = {(game.white, game.black) for game in games if game.result.is_forfeit}
            boards = tuple(
                board for board in instead.boards if (board.white, board.black) not in lost
            )
            instead = instead._replace(boards=boards)
        if due is None or due.placed() or instead.placed():
            yield {
                "round": number,
                "due": Message("name-no-legal-pairing", "no legal pairing")
                if due is None
                else name_seating(change.new.entrants, due),
                "instead": name_seating(change.new.entrants, instead),
                "reason": (record and record.reason) or Message("name-no-reason", "none given"),
            }


def kept_apart(change: SectionChange) -> Found:
    """Return the newly published rounds that the organiser's wishes have changed."""
    numbers = range(change.paired + 1, change.new.rounds_paired + 1)
    records = {number: change.after.published.get(number) for number in numbers}
    return [{"round": number} for number, record in records.items() if record and record.by_wish]


def _manual_boards(change: SectionChange) -> Iterator[tuple[int, Tournament, Seating]]:
    """Yield each round that the arbiter pairs, with its position and the new boards and byes."""
    after, draft, number = change.after, change.after.draft, change.paired + 1
    for published, (_gone, made) in change.reseated.items():
        if change.is_by_hand(published):
            yield published, seating.before(after, published), made
    if not (draft and draft != change.before.draft and drafts.is_manual(after)):
        return
    if change.old.rounds_paired != change.new.rounds_paired or drafts.is_stale(after):
        return
    made = seating.seating_of(after, number)
    if not drafts.is_scheduled(change.new, number):
        pins = set(draft.pins)
        boards = tuple(board for board in made.boards if (board.white, board.black) in pins)
        made = Seating(boards, made.byes if draft.pinned_bye is not None else ())
    if change.before.draft and not drafts.is_stale(change.before):
        made = made.beyond(seating.seating_of(change.before, number))
    yield number, seating.before(after, number), made


def breaches(change: SectionChange) -> Found:
    """Yield the absolute rules that the arbiter's boards break."""
    for number, position, made in _manual_boards(change):
        found = seating.breaches(position, made)
        if position.spec.is_round_robin and number != roll_call.last_round(position):
            found += _colour_breaches(position, made)
        yield from ({"round": number, "rule": text} for text in found)


def _colour_breaches(position: Tournament, made: Seating) -> Iterator[str]:
    """Yield the colour limits that these boards break, which a round robin does not check."""
    played = [
        game for round_ in position.rounds for game in round_.games if not game.result.is_forfeit
    ]
    for board in made.boards:
        for player in (board.white, board.black):
            whites = [game.white == player for game in played if player in (game.white, game.black)]
            whites.append(board.white == player)
            name = position.named(player)
            if len(whites) > 2 and len(set(whites[-3:])) == 1:
                yield Message(
                    "same-colour-three-times",
                    "{name} has the same colour three times in a row.",
                    name=name,
                )
            elif abs(2 * sum(whites) - len(whites)) > 2:
                yield Message(
                    "colour-three-times-more",
                    "{name} has one colour three times more than the other.",
                    name=name,
                )


def wrong_colours(change: SectionChange) -> Found:
    """Yield the arbiter's boards on which both players get the colour that they are not due."""
    for number, position, made in _manual_boards(change):
        if not seating.breaches(position, made):
            for board in review.both_denied(position, made):
                yield {
                    "round": number,
                    "names": some_of((board.white, board.black), position.named),
                }


def taken_back(change: SectionChange) -> Found:
    """Yield the published rounds that are unpaired."""
    for number in range(change.paired + 1, change.old.rounds_paired + 1):
        yield {"round": number}


def _faults(event: Tournament) -> list[RoundCheck]:
    faults = [checked for checked in check(event).rounds if checked.kind != "identical"]
    if faults and event.total_rounds is None:  # so its last round may not be the final one
        longer = check(event.replace(total_rounds=event.rounds_paired + 2)).rounds
        return [fault for fault in faults if longer[fault.round - 1].kind != "identical"]
    return faults


def _fault_params(fault: RoundCheck) -> dict[str, object]:
    texts = [verdict.text for verdict in fault.verdicts[:_MOST_VERDICTS]]
    return {"round": fault.round, "why": sentences(*texts) or fault.no_pairing}


def imported_rounds(change: SectionChange) -> Found:
    """Return the rounds of an imported file that are not paired as the rules give."""
    try:
        found = list(map(_fault_params, _faults(change.new))) if change.new.rounds_paired else []
    except InputError as error:
        found = [
            {
                "why": Message(
                    "import-cannot-be-checked",
                    "It cannot be checked: {cause}",
                    cause=error.problems[0],
                )
            }
        ]
    return [params | {"system": setup_rules.system_of(change.new).title} for params in found]


def rechecked(change: SectionChange) -> Found:
    """Return the faults that show once an imported file's number of rounds is given.

    Only then is it known whether its last round was the final one.
    """
    if not change.paired or change.old.total_rounds or not change.new.total_rounds:
        return []
    known = {
        incident.round for incident in change.before.incidents.values() if incident.item in (12, 30)
    }
    return [params for params in imported_rounds(change) if params.get("round") not in known]
