"""The folders that Upfloat uses in the user's home. UPFLOAT_HOME names another home."""

import os
from pathlib import Path


def _other_home() -> Path | None:
    return Path(home) if (home := os.environ.get("UPFLOAT_HOME")) else None


def events_folder() -> Path:
    """Return the default folder of events, which neither OneDrive nor iCloud synchronises."""
    return (_other_home() or Path.home()) / "Upfloat Events"


def former_events_folder() -> Path:
    """Return the folder where Upfloat 0.1.0 kept events by default."""
    import platformdirs  # slow to import, and not needed for reading an event

    home = _other_home()
    return (home / "Documents" if home else platformdirs.user_documents_path()) / "Upfloat"


def state_folder() -> Path:
    """Return the folder for what holds on this computer only, and never travels with events."""
    import platformdirs

    home = _other_home()
    return home / ".upfloat" if home else platformdirs.user_state_path("Upfloat", appauthor=False)
