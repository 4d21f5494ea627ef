"""What the wishes that keep whole groups apart are called."""

from upfloat.language import _


def wish_title(wish: str) -> str:
    """Return who is kept apart by the wish "club" or "federation"."""
    titles = {
        "club": _("Players from the same club"),
        "federation": _("Players from the same federation"),
    }
    return titles.get(wish, wish)
