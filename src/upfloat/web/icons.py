"""The icons, which are Lucide's. They are written into the page, so they need no request."""

import re
from functools import cache
from importlib import resources

from markupsafe import Markup

_SVG = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{shapes}</svg>'  # not prose


@cache
def icon(name: str) -> Markup:
    """Return templates/icons/NAME.svg as a decoration in the size and colour of the text."""
    source = resources.files("upfloat.web").joinpath(f"templates/icons/{name}.svg")
    shapes = "".join(re.findall(r"<(?!svg)\w[^>]*/>", source.read_text("utf-8")))
    return Markup(_SVG.format(shapes=shapes))
