"""The desk's and the pages' words, in the language of the request."""

from upfloat.language import _, ngettext

__all__ = ["_", "ngettext"]
