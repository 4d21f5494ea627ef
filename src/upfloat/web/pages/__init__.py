"""The pages. Each module has `ROUTES`, and may have `PREVIEWS` of what actions will change."""

MODULES = [
    "history",
    "round",
    "round_by_hand",
]
