"""What an undo must keep of the organiser's rules, beyond putting the old facts back."""

from collections.abc import Callable

from upfloat.desk.errors import ConflictError
from upfloat.desk.event import Event, Section
from upfloat.desk.fide import mode
from upfloat.desk.players import ids
from upfloat.desk.rounds import keeping_apart, knockouts, tables
from upfloat.messages import Message, Remedy, some_of


def after_undo(now: Event, undone: Event, earlier: Callable[[], Event]) -> Event:
    """Return the `undone` event, with the rules still holding. Raises if they cannot.

    `earlier` gives the event as it was just before the entry that is undone.
    """
    present = {section.id: section for section in now.sections}
    for section in undone.sections:
        if before := present.get(section.id):
            knockouts.require_bracket_fits(before, section)
            kept = _with_firm_rules(before, section, earlier)
            kept = tables.clear_of_others(now, before, kept)
            undone = undone.with_section(ids.retire_entrants(before, kept))
    return ids.retire_sections(now, undone)


def _with_firm_rules(before: Section, after: Section, earlier: Callable[[], Event]) -> Section:
    old, new = before.tournament, after.tournament
    is_same_schedule = (old.forbidden, old.rounds_paired) == (new.forbidden, new.rounds_paired)
    if not new.forbidden or (is_same_schedule and before.published == after.published):
        return after
    then = next((section for section in earlier().sections if section.id == after.id), before)
    overruled = keeping_apart.broken_rules(old) | keeping_apart.broken_rules(then.tournament)
    if broken := keeping_apart.broken_rules(new) - overruled:
        number, players = min(broken)
        remedy = Remedy("To restore the round, first press “Let them meet” under Keep apart.")
        if new.forbidden != old.forbidden:
            remedy = Remedy(
                "To keep them apart from now on, make the rule again, under Keep apart."
            )
        names = some_of(players, new.entrants.named)
        raise ConflictError(
            Message(
                "undo-breaks-firm-rule",
                "This cannot be undone: {names} would meet in round {round}, and a rule says that "
                "they must never be paired.",
                names=names,
                round=number,
                remedy=remedy,
            )
        )
    if mode.is_on(after):  # its rules were announced with their rounds
        return after
    rules = keeping_apart.in_force(old) | keeping_apart.in_force(then.tournament)
    return after._replace(tournament=keeping_apart.brought_forward(new, rules))
