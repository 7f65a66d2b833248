"""Strategies by name."""

import inspect
from importlib import import_module
from typing import TYPE_CHECKING, Any

from mcbi_tui.errors import McbiError

if TYPE_CHECKING:
    from mcbi_tui.index.index import Index
    from mcbi_tui.learning.strategies.base import Strategy

# Each name's module and class, imported when first used.
STRATEGIES = {
    "auto": ("auto", "Auto"),
    "mcbi": ("mcbi", "Mcbi"),
    "cbi": ("cbi", "Cbi"),
    "teach": ("word2vec", "Teach"),
    "rocchio": ("word2vec", "Rocchio"),
    "random": ("random", "Random"),
}


def _class(name: str) -> Any:
    if name not in STRATEGIES:
        raise McbiError(f"There is no strategy '{name}'. Choose from: {', '.join(STRATEGIES)}.")
    module, class_name = STRATEGIES[name]
    return getattr(import_module(f"{__name__}.{module}"), class_name)


def default_options(name: str) -> dict[str, Any]:
    parameters = inspect.signature(_class(name)).parameters.values()
    return {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY}


def make_strategy(name: str, index: "Index", options: dict[str, Any]) -> "Strategy":
    defaults = default_options(name)
    for option, value in options.items():
        if option not in defaults:
            known = ", ".join(defaults) or "none"
            raise McbiError(f"The strategy {name} has no option '{option}'. It has: {known}.")
        wanted = type(defaults[option])
        if type(value) is not wanted and (wanted, type(value)) != (float, int):
            raise McbiError(
                f"'{value}' does not suit {option}. Give a value like {defaults[option]}."
            )
    return _class(name)(index, **options)
