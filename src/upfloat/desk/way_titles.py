"""What the desk and the quick page call the ways out of a dead end."""

from upfloat.language import _


def way_title(rule: str) -> str:
    """Return the title of the way on that breaks this rule, which is a key of `WaysOn.pairings`."""
    titles = {
        "C1": _("Allow as few rematches as possible"),
        "C3": _("Break the colour rules as little as possible"),
        "C2": _("Give the bye to somebody who is not eligible for it"),
        "forbidden": _("Pair as few kept-apart players as possible"),
        "several": _("Break several rules, on as few boards as possible"),
    }
    return titles[rule]
