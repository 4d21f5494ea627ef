"""Which tie-breaks rank an event. C.07 4.1 has no default list, so the defaults are ours."""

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

_SWISS = ("BH/C1", "BH", "SB", "DE", "WIN")
_ROUND_ROBIN = ("DE", "WIN", "SB", "KS")
_SIMPLE = ("OTHER_PLAIN_BH",)
_CLUB = ("OTHER_PLAIN_BH", "OTHER_PLAIN_BH/C1", "OTHER_PLAIN_SB", "OTHER_PLAIN_DE", "WIN")
_TEAM_SWISS = ("MPvGP", "EDE", "EMGSB/C1", "BH/C1")
_TEAM_ROUND_ROBIN = ("MPvGP", "EDE", "EMGSB", "EGGSB")
_OLYMPIAD = ("OTHER_OLYMPIAD_SB", "MPvGP", "OTHER_OLYMPIAD_MP")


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
    system = sheet.tournament.system_key
    if system == "knockout":
        return ()
    if sheet.score:
        if system.startswith("olympiad"):
            return _OLYMPIAD
        if system in ("simple", "club", "balanced"):
            return ("MPvGP", *(_SIMPLE if system == "simple" else _CLUB[:-1]))
        return _TEAM_ROUND_ROBIN if sheet.predetermined else _TEAM_SWISS
    if system == "simple":
        return _SIMPLE
    if system in ("club", "balanced"):
        return (*_CLUB, "ARO") if all(sheet.ratings) else _CLUB
    return _ROUND_ROBIN if sheet.predetermined else _SWISS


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
