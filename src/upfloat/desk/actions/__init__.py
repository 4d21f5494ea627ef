"""All that can be done to an event. To add an action, write its class in a module here."""

from importlib import import_module
from pkgutil import iter_modules

from upfloat.desk.actions.base import Action

__all__ = ["ACTIONS", "Action"]

_MODULES = [
    it.name for it in iter_modules(__path__, f"{__name__}.") if not it.name.endswith("base")
]

ACTIONS: dict[str, type[Action]] = {
    str(each.__struct_config__.tag): each
    for module in _MODULES
    for name, each in vars(import_module(module)).items()
    if getattr(each, "__module__", "") == module
    and isinstance(each, type)
    and issubclass(each, Action)
    and not name.startswith("_")
}
"""By the names that forms and the API give them, such as "enter-result"."""
