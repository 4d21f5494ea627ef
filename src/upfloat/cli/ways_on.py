"""What the command line offers at a dead end, or a round before one."""

from collections.abc import Iterator

from upfloat.analysis.look_ahead import Outlook
from upfloat.analysis.steering import Steered, impurity_note
from upfloat.analysis.ways_on import WaysOn
from upfloat.language import _, ngettext, render
from upfloat.messages import template
from upfloat.model import Tournament
from upfloat.model.pairing import Pins
from upfloat.reports.steering import pin_options

_MOST_LISTED = 8

_WAYS = {
    "C1": template("Allow as few rematches as possible: {count}."),
    "C3": template("Break the colour rules as few times as possible: {count}."),
    "C2": template("Give the bye to a player who is not allowed to have it: {count}."),
    "forbidden": template("Allow as few forbidden pairs as possible: {count}."),
    "several": template(
        "Break several rules, as few times as possible, because breaking one is not enough: "
        "{count}."
    ),
}


def ways_on_text(tournament: Tournament, ways: WaysOn, given: Pins) -> str:
    """Return the list of what the arbiter can do when a round has no legal pairing."""
    lines = ["", _("Nothing has been paired. You can choose:")]
    if given.pairs or given.bye is not None:
        lines.append("- " + _("Change or remove some pins."))
    for rule, way in ways.pairings.items():
        options = pin_options(tournament, way, given)
        lines.append("- " + _(_WAYS[rule]).format(count=len(options) // 2))
        lines += [f"    {render(breach.text)}" for breach in way.breaches[:_MOST_LISTED]]
        if more := len(way.breaches[_MOST_LISTED:]):
            lines.append("    " + _("And {count} more.").format(count=more))
        lines += _offer(tournament, way, options)
    return "\n".join([*lines, *(f"- {text}" for text in _other_ways(tournament, ways))])


def _other_ways(tournament: Tournament, ways: WaysOn) -> Iterator[str]:
    """Yield the ways on that are not a pairing which Upfloat has found."""
    yield _("Pair the round by hand: give each board as --pin WHITE,BLACK.")
    if tournament.entrant == "team":
        text = ngettext(
            "Add {count} more team. The rules can then pair the round.",
            "Add {count} more teams. The rules can then pair the round.",
            ways.more_players,
        )
    else:
        text = ngettext(
            "Add {count} more player. The rules can then pair the round.",
            "Add {count} more players. The rules can then pair the round.",
            ways.more_players,
        )
    yield text.format(count=ways.more_players)
    if ways.round > 1:
        text = _("End the event after round {round}: see upfloat standings.")
        yield text.format(round=ways.round - 1)
    else:
        yield _("Cancel the event.")


def outlook_text(tournament: Tournament, outlook: Outlook, given: Pins) -> str:
    """Return the warning that a coming round will have no pairing, and any way to avoid that."""
    warning = _(
        "Warning: if all these games are played, round {round} will have no legal "
        "pairing, whatever the results."
    )
    lines = [warning.format(round=outlook.round)]
    if other := outlook.instead:
        if other.breaches:
            text = _("Another pairing avoids that. Apart from the pins it is legal.")
        else:
            text = _("Another pairing avoids that. It is legal.")
        lines.append(f"{text} {render(impurity_note(other.pairing))}")
        lines += _offer(tournament, other, pin_options(tournament, other, given))
    elif outlook.gave_up:
        lines.append(_("A limited search found no legal pairing of this round that avoids it."))
    elif given.pairs or given.bye is not None:
        lines.append(_("No legal pairing of this round with these pins avoids it."))
    else:
        lines.append(_("No legal pairing of this round avoids it."))
    return "\n".join(lines)


def _offer(tournament: Tournament, way: Steered, options: list[str]) -> Iterator[str]:
    """Yield the boards of a pairing if they are few, and the options that ask for it."""
    pairing, number = way.pairing, tournament.number
    if len(pairing.boards) <= _MOST_LISTED:
        boards = [f"{number(board.white)}-{number(board.black)}" for board in pairing.boards]
        if pairing.bye is not None:
            boards.append(_("bye for {number}").format(number=number(pairing.bye)))
        yield "    " + _("The round would be: {boards}.").format(boards=", ".join(boards))
    yield "    " + _("To use it, add: {options}").format(options=" ".join(options))
