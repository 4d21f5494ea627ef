"""The details of players, teams and sections, as they are typed."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Literal, get_args

import msgspec

from upfloat.errors import InputError
from upfloat.formats.typed import fields
from upfloat.language import _
from upfloat.model.checks import require, text_problems
from upfloat.model.dates import as_date
from upfloat.model.player import is_blank

Personal = Literal["name", "title", "federation", "fide_id", "birth", "sex"]
"""What a rating list knows of a player, and the rating report wants."""
PERSONAL: tuple[str, ...] = get_args(Personal)


def tidy(given: Mapping[str, Any], stored: object = None) -> dict[str, Any]:
    """The details that are given and differ from the stored ones, checked and in a plain form."""
    forms = {
        "name": (".+", _("Give a name.")),
        "title": ("[A-Z]{0,3}", _("A title has up to three letters, such as FM.")),
        "second_title": ("[A-Z]{0,3}", _("A title has up to three letters, such as FM.")),
        "federation": ("([A-Z]{3})?", _("A federation is a code of three letters, such as NOR.")),
        "fide_id": ("[0-9]{0,11}", _("A FIDE ID is a number of up to 11 digits.")),
        "birth": (
            r"([0-9]{4}([-./][0-9]{1,2}){0,2}|([0-9]{1,2}[-./]){2}[0-9]{4})?",
            _("Give the birth as a year or a date, such as 2012 or 2012-05-31."),
        ),
        "sex": ("[mw]?", _("Give the sex as m or w, or leave it out.")),
    }
    found = {}
    for field, value in given.items():
        if value is msgspec.UNSET or value == getattr(stored, field, msgspec.UNSET):
            continue
        if not isinstance(value, str):
            found[field] = value or None
            continue
        text = " ".join(unicodedata.normalize("NFC", value).split())
        require(text_problems(text, f"The {field.replace('_', ' ')}"))
        if field == "name" and is_blank(text):
            text = ""
        elif field in ("title", "second_title", "federation"):
            text = text.upper()
        elif field == "sex":
            text = fields.sex(text) or text
        if field in forms and not re.fullmatch(forms[field][0], text):
            raise InputError(forms[field][1])
        if field == "birth" and text and not as_date(text).date:
            problem = _("There is no such date as {date}.").format(date=text)
            raise InputError(f"{problem} {forms[field][1]}")
        found[field] = text
    return found
