"""What the columns of a TRF can hold, and the one spelling that each value has in them."""

import re
import unicodedata
from fractions import Fraction

from upfloat.model import Player
from upfloat.model.points import show_points

MOST_NUMBERS = 9_999
NAME_WIDTH = 33
FIRST_CELL = 89
CELL_WIDTH = 10

_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM"}
_OLD_TITLES |= {"WG": "WGM", "WM": "WIM", "WF": "WFM", "WC": "WCM"}
_OLD_TITLES |= {"GF": "WGM", "MF": "WIM", "FF": "WFM", "CF": "WCM"}
SEXES = {"m": "m", "M": "m", "w": "w", "W": "w", "f": "w", "F": "w"}


def read_title(text: str) -> str:
    title = text.strip().upper()
    return _OLD_TITLES.get(title, title)


def points_text(points: Fraction, width: int = 4) -> str:
    """In so many columns: exactly if that fits, else as nearly as does."""
    text = show_points(points)
    if "." not in text:
        text += ".0"
    if len(text) > width:
        nearest = (f"{float(points):.{decimals}f}" for decimals in (2, 1, 0))
        text = next((t for t in nearest if len(t) <= width), "9999" if points > 0 else "-999")
    return text.rjust(width)


def one_line(text: str, width: int | None = None) -> str:
    """With every kind of white space as a blank, and each accent in its letter's column."""
    if not (text.isascii() and text.isprintable()):
        text = re.sub(r"\s", " ", unicodedata.normalize("NFC", text))
    return text.strip()[:width].rstrip()


def date_text(date: str) -> str:
    """An ISO date as FIDE writes it. Other forms are ambiguous, and stay as they are."""
    date = one_line(date)
    return date.replace("-", "/") if re.fullmatch(r"\d{4}-\d\d-\d\d", date) else date


def in_columns(player: Player, number: int) -> Player:
    """The player as a 001 record gives them back."""
    title = read_title(one_line(player.title))
    fide_id, birth = player.fide_id.strip(), date_text(player.birth)
    is_id = fide_id.isascii() and fide_id.isdigit() and len(fide_id) <= 11
    is_date = birth.strip("0./- ") and re.fullmatch(r"[0-9]{4}|[-0-9./]{8,10}", birth)
    return Player(
        id=number,
        name=one_line(player.name, NAME_WIDTH),
        rating=player.rating or None,
        title=title if len(title) <= 3 and title.isascii() else "",
        federation=one_line(player.federation, 3),
        fide_id=fide_id if is_id and fide_id.strip("0") else "",
        birth=birth if is_date else "",
        sex=SEXES.get(player.sex, ""),
    )
