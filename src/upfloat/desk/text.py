"""The desk's and the pages' words, in the language of the computer if there is a catalogue."""

import gettext
import os

TRANSLATIONS = gettext.translation(
    "upfloat", os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale"), fallback=True
)
_ = TRANSLATIONS.gettext
ngettext = TRANSLATIONS.ngettext
