"""What a knockout asks of the desk: a bracket that fits its games, and a winner at the end."""

from upfloat.desk.event import Section
from upfloat.errors import InputError
from upfloat.messages import Message, Remedy, some_of, template
from upfloat.model import Tournament
from upfloat.schedules.knockout import KnockoutBracket, is_won


def _bracket(tournament: Tournament) -> KnockoutBracket | None:
    entrants = tournament.entrants
    is_begun = entrants.spec.is_knockout and entrants.rounds_paired
    return KnockoutBracket(entrants, entrants.rounds_paired) if is_begun else None


def require_bracket_fits(before: Section, after: Section) -> None:
    """Refuse a change after which a later round has players who did not get through to it.

    Such a section would have no standings. One that is stored so may change, and so be mended.
    Nor may a replay take a match from somebody who turns out to have won it already.
    """
    if after.tournament is before.tournament or not (bracket := _bracket(after.tournament)):
        return
    old = _bracket(before.tournament)
    if old and old.strays():
        return
    known = old.overturning_replays() if old else {}
    replays = [
        (number, pair)
        for pair, number in bracket.overturning_replays().items()
        if pair not in known
    ]
    if replays:
        number, pair = min(replays, key=lambda replay: replay[0])
        players = sorted(pair, key=after.tournament.entrants.number)
        code, text = (
            "change-decides-replayed-match",
            template(
                "Nothing was changed. {names} play again in round {round}, and after this change "
                "their match would have been decided before it."
            ),
        )
    elif strays := bracket.strays():
        number, game = min(strays, key=lambda stray: stray[0])
        players = [game.white, game.black]
        code, text = (
            "change-breaks-bracket",
            template(
                "Nothing was changed. {names} are paired in round {round}, and after this change "
                "they would not both have got through to it."
            ),
        )
    else:
        return
    last = after.tournament.rounds_paired
    remedy = template("Unpair round {round} first.")
    if last > number:
        remedy = template("Unpair rounds {round} to {last} first, starting with the last.")
    names = some_of(players, after.tournament.entrants.named)
    advice = Remedy(remedy, round=number, last=last)
    raise InputError(Message(code, text, names=names, round=number, remedy=advice))


def require_standings(section: Section) -> None:
    """Refuse a knockout whose games do not fit its bracket, since it cannot be ranked."""
    if bracket := _bracket(section.tournament):
        bracket.check()


def without_winner(section: Section) -> str | None:
    """Return a warning if the section is a knockout that nobody has won yet."""
    entrants = section.tournament.entrants
    if not (bracket := _bracket(entrants)) or is_won(entrants):
        return None
    [first, *others] = bracket.stages[-1]
    if others or not first.games:
        return Message(
            "final-not-played", "The final has not been played, so the knockout has no winner."
        )
    return Message(
        "final-level",
        "The final is tied, so the knockout has no winner: {names} share first place. To have a "
        "winner, let them play again or choose who advances.",
        names=(entrants.named(first.games[0].white), entrants.named(first.games[0].black)),
    )
