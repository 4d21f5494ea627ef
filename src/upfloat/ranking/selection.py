"""Which tie-breaks rank an event."""

from collections.abc import Iterable, Sequence

from upfloat.errors import InputError, LimitError
from upfloat.model import remedies
from upfloat.model.limits import MOST_TIEBREAKS
from upfloat.ranking import descriptors
from upfloat.ranking.descriptors import Descriptor
from upfloat.ranking.editions import LATEST
from upfloat.ranking.sheet import GP, Sheet
from upfloat.ranking.team_tiebreaks import of_teams
from upfloat.ranking.tiebreaks import PLAYERS, TEAMS, Family


def chosen(sheet: Sheet, given: str | Iterable[str] | None) -> tuple[list[Descriptor], list[str]]:
    """Those given, or else the event's own, or else its system's; and notes on the choice."""
    if given is not None:
        return _parsed(sheet, descriptors.split(given)), []
    event = of_teams(sheet).matches.event if sheet.score else sheet.tournament
    own = [text.replace(" ", "") for text in event.tiebreaks]
    if not own:
        return _parsed(sheet, _default(sheet)), []
    foreign = [text for text in own if descriptors.is_foreign(text)]
    try:
        known = _parsed(sheet, [text for text in own if text not in foreign])
    except InputError as error:
        remedy = remedies.MEND_TIEBREAKS
        raise InputError(*error.problems, remedy) from None
    return known, [f"{text} is another program's tie-break, and is left out." for text in foreign]


def _default(sheet: Sheet) -> tuple[str, ...]:
    """Return the tie-breaks that the event's system has when the event names none."""
    defaults = sheet.tournament.spec.tiebreaks
    if sheet.score:
        return defaults.teams
    return defaults.players + defaults.if_all_rated if all(sheet.ratings) else defaults.players


def _parsed(sheet: Sheet, texts: Sequence[str]) -> list[Descriptor]:
    if len(texts) > MOST_TIEBREAKS:
        raise LimitError(f"There are {len(texts):,} tie-breaks. The limit is {MOST_TIEBREAKS}.")
    found = []
    problems: list[str] = []
    for text in texts:
        try:
            found.append(descriptors.parse(text, TEAMS if sheet.score else PLAYERS))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return found


def is_buchholz(descriptor: Descriptor) -> bool:
    return descriptor.tiebreak.family is Family.BUCHHOLZ


def is_by_rating(descriptor: Descriptor) -> bool:
    return descriptor.tiebreak.family is Family.RATING


def why_dropped(sheet: Sheet, descriptor: Descriptor) -> str | None:
    """Why the rules take a tie-break off this event's list, if they do."""
    family = descriptor.tiebreak.family
    if is_buchholz(descriptor) and sheet.predetermined and sheet.edition == LATEST:
        return f"{descriptor.heading} is not used: Buchholz is not for round robins (C.07 8)."
    if is_by_rating(descriptor) and not all(sheet.ratings):
        who = sheet.tournament.entrant
        return f"{descriptor.heading} is not used, since not every {who} is rated (C.07 10). " + (
            remedies.RATE_UNRATED_TEAMS if sheet.score else remedies.RATE_UNRATED_PLAYERS
        )
    counts_games = family is Family.COUNT and sheet.on(descriptor.score).score == GP
    if (family is Family.BOARDS or counts_games) and (why := _no_boards(sheet)):
        remedy = f" To count matches, write {descriptor.acronym}:MP." * counts_games
        return f"{descriptor.heading} is not used: {why}{remedy}"
    return None


def caveat(sheet: Sheet, descriptor: Descriptor) -> str | None:
    """Why a tie-break is not used, or not in full."""
    if reason := why_dropped(sheet, descriptor):
        return reason
    if descriptor.tiebreak.boards and (why := _no_boards(sheet)):
        return f"{descriptor.heading} is used as EDE, without its last step: {why}"
    return None


def _no_boards(sheet: Sheet) -> str:
    match = of_teams(sheet).without_boards
    return match and f"it needs the result of each board, and {match} has only a match score."
