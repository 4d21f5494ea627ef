"""The policy's tests of who meets whom: drafts, manual pairings and imported rounds."""

from collections.abc import Iterator

from upfloat.analysis.check import RoundCheck, check
from upfloat.desk.fide import mode
from upfloat.desk.fide.change import Change, Found, in_words
from upfloat.desk.rounds import drafts, review, roll_call, seating
from upfloat.desk.rounds.seating import Seating
from upfloat.desk.setup import setup_rules
from upfloat.errors import InputError
from upfloat.explaining import words
from upfloat.language import _
from upfloat.model import Tournament

_MOST_VERDICTS = 5


def draft_by_hand(change: Change) -> Found:
    is_unpaired = change.new.rounds_paired < change.old.rounds_paired
    if drafts.is_manual(change.after) and not (drafts.is_manual(change.before) or is_unpaired):
        yield {"round": change.paired + 1}


def published_by_hand(change: Change) -> Found:
    started = mode.open_by_hand(change.before)
    return [{"round": n} for n in change.reseated if change.is_by_hand(n) and n not in started]


def _goes_on(change: Change) -> bool:
    before, after = change.before, change.after
    is_paired = after.draft not in (None, before.draft) or change.new.rounds_paired > change.paired
    return is_paired or after.is_finished


def ended_by_going_on(change: Change) -> Found:
    started = mode.open_by_hand(change.after)
    return [{"round": it} for it in started if it <= change.paired and _goes_on(change)]


def _to_compare(change: Change) -> Iterator[int]:
    """A draft that is published as the system gave it need not be paired a second time."""
    for number in mode.open_by_hand(change.before):
        is_ended = number not in mode.open_by_hand(change.after)
        if number <= change.paired and (is_ended or _goes_on(change)):
            yield number
    draft = change.before.draft
    for number in range(change.paired + 1, change.new.rounds_paired + 1):
        is_published = draft and draft.pairing.round == number and not draft.by_hand
        if not (is_published and _is_draft(change, number)):
            yield number


def _is_draft(change: Change, number: int) -> bool:
    """An undo may bring another round back while there is a draft."""
    old, new = (seating.seating_of(it, number) for it in (change.before, change.after))
    return not old.beyond(new).placed()


def unlike_the_engine(change: Change) -> Found:
    for number in _to_compare(change):
        seats = seating.seating_of(change.after, number)
        games = change.new.entrants.round(number).games
        record = change.after.published.get(number)
        if not games or (record and record.by_wish and not record.by_hand):
            continue
        due, instead, _verdict = review.difference(change.after, number, seats)
        if drafts.is_scheduled(change.new, number):  # whose forfeits are no boards of the draft
            lost = {game[:2] for game in games if game.result.is_forfeit}
            boards = tuple(it for it in instead.boards if it[1:] not in lost)
            instead = instead._replace(boards=boards)
        if due is None or due.placed() or instead.placed():
            yield {
                "round": number,
                "due": _("no legal pairing") if due is None else in_words(change.new.entrants, due),
                "instead": in_words(change.new.entrants, instead),
                "reason": (record and record.reason) or _("none given"),
            }


def kept_apart(change: Change) -> Found:
    """Return the newly published rounds that the organiser's wishes have changed."""
    numbers = range(change.paired + 1, change.new.rounds_paired + 1)
    records = {number: change.after.published.get(number) for number in numbers}
    return [{"round": number} for number, record in records.items() if record and record.by_wish]


def _made(change: Change) -> Iterator[tuple[int, Tournament, Seating]]:
    """The boards and byes that the arbiter makes, with the round and what it is paired from."""
    after, draft, number = change.after, change.after.draft, change.paired + 1
    for each, (_gone, made) in change.reseated.items():
        if change.is_by_hand(each):
            yield each, seating.before(after, each), made
    if not (draft and draft != change.before.draft and drafts.is_manual(after)):
        return
    if change.old.rounds_paired != change.new.rounds_paired or drafts.is_stale(after):
        return
    made = seating.seating_of(after, number)
    if not drafts.is_scheduled(change.new, number):
        pins = set(draft.pins)
        boards = tuple(it for it in made.boards if it[1:] in pins)
        made = Seating(boards, made.byes if draft.pinned_bye is not None else ())
    if change.before.draft and not drafts.is_stale(change.before):
        made = made.beyond(seating.seating_of(change.before, number))
    yield number, seating.before(after, number), made


def breaches(change: Change) -> Found:
    for number, position, made in _made(change):
        found = seating.breaches(position, made)
        if position.spec.is_round_robin and number != roll_call.last_round(position):
            found += _colour_breaches(position, made)
        yield from ({"round": number, "rule": text} for text in found)


def _colour_breaches(position: Tournament, made: Seating) -> Iterator[str]:
    """A round robin's own rules say nothing of colours that leave its table."""
    played = [game for held in position.rounds for game in held.games if not game.result.is_forfeit]
    for board in made.boards:
        for player in board[1:]:
            whites = [it.white == player for it in played if player in it[:2]]
            whites.append(board.white == player)
            name = words.name(position, player)
            if len(whites) > 2 and len(set(whites[-3:])) == 1:
                yield _("{name} has one colour three times running.").format(name=name)
            elif abs(2 * sum(whites) - len(whites)) > 2:
                yield _("{name} has one colour three times more than the other.").format(name=name)


def wrong_colours(change: Change) -> Found:
    for number, position, made in _made(change):
        if not seating.breaches(position, made):
            for board in review.both_denied(position, made):
                yield {"round": number, "names": words.names(position, board[1:])}


def taken_back(change: Change) -> Found:
    for number in range(change.paired + 1, change.old.rounds_paired + 1):
        yield {"round": number}


def _faults(event: Tournament) -> list[RoundCheck]:
    faults = [it for it in check(event).rounds if it.kind != "identical"]
    if faults and event.total_rounds is None:  # so its last round may not be the final one
        longer = check(event.replace(total_rounds=event.rounds_paired + 2)).rounds
        return [it for it in faults if longer[it.round - 1].kind != "identical"]
    return faults


def _told(fault: RoundCheck) -> dict[str, object]:
    texts = [it.text for it in fault.verdicts[:_MOST_VERDICTS]]
    return {"round": fault.round, "why": " ".join(texts) or fault.no_pairing}


def imported_rounds(change: Change) -> Found:
    try:
        found = list(map(_told, _faults(change.new))) if change.new.rounds_paired else []
    except InputError as error:
        found = [{"why": _("It cannot be checked: {cause}").format(cause=error.problems[0])}]
    return [it | {"system": setup_rules.system_of(change.new).title} for it in found]


def rechecked(change: Change) -> Found:
    """Once a file's number of rounds is known, so is whether its last round was the final one."""
    if not change.paired or change.old.total_rounds or not change.new.total_rounds:
        return []
    known = {it.round for it in change.before.incidents.values() if it.item in (12, 30)}
    return [it for it in imported_rounds(change) if it.get("round") not in known]
