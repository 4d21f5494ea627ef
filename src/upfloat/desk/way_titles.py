"""What the desk and the quick page call the ways out of a dead end."""

from upfloat.language import _


def way_title(rule: str) -> str:
    """Return the title of the way on that breaks this rule, which is a key of `WaysOn.pairings`."""
    titles = {
        "C1": _("Allow the fewest rematches"),
        "C3": _("Bend the colour rules, as little as possible"),
        "C2": _("Give the bye to somebody who may not have it"),
        "forbidden": _("Let the fewest forbidden pairs meet"),
        "several": _("Break several rules, on the fewest boards"),
    }
    return titles[rule]
