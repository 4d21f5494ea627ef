"""The pages, by tab. A module may have `ROUTES`, and `PREVIEWS` of what actions will change."""

from pkgutil import walk_packages

MODULES = [module.name for module in walk_packages(__path__, f"{__name__}.")]
