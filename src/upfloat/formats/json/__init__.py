"""Upfloat's JSON: a tournament as plain data, with a site's own ids.

Its keys are those of `formats/model_codecs`. A new key needs a new `VERSION`, so that an older
Upfloat asks to be upgraded. A file is written with the lowest version that has all of its keys.
"""

VERSION = 2
