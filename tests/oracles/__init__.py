"""A second way to each family's answers, from the numbers given: brute force, NumPy or SciPy.

Each oracle has its family's name, and none imports the package. One for a problem in parts yields
each part's answer, and is sent the student's own. For a choice it yields words that only the right
sentence has, and is sent the chosen sentence. It yields None for a written sentence, and ends if
the student's answers leave nothing to go on from.

A module of later families also lists their `SHORTCUTS`: for a family and the place of a part, the
tempting wrong methods. They know nothing of the family's `mistakes`.
"""

import pkgutil
from importlib import import_module

_MODULES = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
SHORTCUTS = {k: v for module in _MODULES for k, v in getattr(module, "SHORTCUTS", {}).items()}


def oracle_of(name):
    [oracle] = (vars(module)[name] for module in _MODULES if name in vars(module))
    return oracle
