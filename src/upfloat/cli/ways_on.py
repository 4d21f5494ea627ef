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
    "C1": template("The fewest rematches: {count}."),
    "C3": template("The fewest colour breaches: {count}."),
    "C2": template("The bye for a player who may not have it: {count}."),
    "forbidden": template("The fewest forbidden pairs: {count}."),
    "several": template(
        "The fewest breaches, since setting one rule aside is not enough: {count}."
    ),
}


def ways_on_text(tournament: Tournament, ways: WaysOn, given: Pins) -> str:
    """Return the list of what the arbiter can do when a round has no legal pairing."""
    lines = ["", _("Nothing has been paired. You can choose:")]
    if given.pairs or given.bye is not None:
        lines.append("- " + _("Other pins, or fewer."))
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
    yield _("A pairing by hand: give each board as --pin WHITE,BLACK.")
    if tournament.entrant == "team":
        text = ngettext(
            "{count} more team: the rules can then pair the round.",
            "{count} more teams: the rules can then pair the round.",
            ways.more_players,
        )
    else:
        text = ngettext(
            "{count} more player: the rules can then pair the round.",
            "{count} more players: the rules can then pair the round.",
            ways.more_players,
        )
    yield text.format(count=ways.more_players)
    if ways.round > 1:
        text = _("Ending the event after round {round}: see upfloat standings.")
        yield text.format(round=ways.round - 1)
    else:
        yield _("Calling the event off.")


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
        lines.append(_("No legal pairing of this round around the pins avoids it."))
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
    yield "    " + _("To take it, add: {options}").format(options=" ".join(options))
