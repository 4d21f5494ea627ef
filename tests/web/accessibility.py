"""The checker of accessibility, imported so that it also loads where the locale is not UTF-8."""

from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

# On import, the library reads its script in the locale's encoding.
with patch.object(Path, "read_text", partialmethod(Path.read_text, encoding="utf-8")):
    from axe_playwright_python.sync_playwright import Axe

__all__ = ["Axe"]
