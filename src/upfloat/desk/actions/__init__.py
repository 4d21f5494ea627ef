"""All that can be done to an event. To add an action, write its class in a module listed here."""

from upfloat.desk.actions import (
    attendance,
    by_hand,
    corrections,
    players,
    players_conditions,
    prizes,
    results,
    rounds,
    setup,
    setup_sections,
    teams,
)
from upfloat.desk.actions.base import Action

__all__ = ["ACTIONS", "Action"]

_MODULES = (
    attendance,
    by_hand,
    corrections,
    players,
    players_conditions,
    prizes,
    results,
    rounds,
    setup,
    setup_sections,
    teams,
)

ACTIONS: dict[str, type[Action]] = {
    str(each.__struct_config__.tag): each
    for module in _MODULES
    for name, each in vars(module).items()
    if getattr(each, "__module__", "") == module.__name__
    and isinstance(each, type)
    and issubclass(each, Action)
    and not name.startswith("_")
}
"""By the names that forms and the API give them, such as "enter-result"."""
