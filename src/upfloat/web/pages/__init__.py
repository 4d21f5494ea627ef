"""The pages. A module may have `ROUTES`, and `PREVIEWS` of what actions will change."""

from pkgutil import iter_modules

MODULES = [module.name for module in iter_modules(__path__)]
