"""The pages. Each module has `ROUTES`, and may have `PREVIEWS` of what actions will change."""

MODULES = [
    "check_in",
    "history",
    "players",
    "round",
    "round_by_hand",
]
