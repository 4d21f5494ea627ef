"""Upfloat's JSON: a tournament as plain data, with a site's own ids.

A change that an older reader would misread needs a new `VERSION`.
"""

VERSION = 1
