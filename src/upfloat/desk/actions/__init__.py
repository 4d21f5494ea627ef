"""All that can be done to an event. To add an action, write its class in a module here."""

from importlib import import_module
from pkgutil import iter_modules

from upfloat.desk.actions.base import Action

__all__ = ["ACTIONS", "Action"]

_MODULES = [
    module.name
    for module in iter_modules(__path__, f"{__name__}.")
    if not module.name.endswith("base")
]

ACTIONS: dict[str, type[Action]] = {
    str(action.__struct_config__.tag): action
    for module in _MODULES
    for name, action in vars(import_module(module)).items()
    if getattr(action, "__module__", "") == module
    and isinstance(action, type)
    and issubclass(action, Action)
    and not name.startswith("_")
}
"""Every action, by the names that forms and the API give them, such as "enter-result"."""
