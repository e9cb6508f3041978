"""Finding a package's modules, so that adding a rule or a condition touches no central list."""

import importlib
import pkgutil
from collections.abc import Iterator
from types import ModuleType


def modules_under(package: str) -> Iterator[ModuleType]:
    root = importlib.import_module(package)
    for module in pkgutil.walk_packages(root.__path__, f"{package}."):
        yield importlib.import_module(module.name)
