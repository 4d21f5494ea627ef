"""What the wishes that keep whole groups apart are called."""

from upfloat.language import _


def wish_title(wish: str) -> str:
    """Return who is kept apart by the wish "club" or "federation"."""
    titles = {"club": _("Players of one club"), "federation": _("Players of one federation")}
    return titles.get(wish, wish)
