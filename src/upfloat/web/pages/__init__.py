"""The pages. Each module has `ROUTES`, and may have `PREVIEWS` of what actions will change."""

MODULES = [
    "card",
    "check_in",
    "crosstable",
    "entry",
    "export",
    "forecast",
    "history",
    "home",
    "players",
    "prizes",
    "round",
    "round_by_hand",
    "setup",
    "standings",
]
