"""The environment for child programs, such as ssh and credential plugins."""

import os
import sys

_LIBRARY_PATHS = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


def user_environment() -> dict[str, str]:
    """Ours, without what the bundle's launcher added: its libraries would break the system's programs."""
    environment = dict(os.environ)
    if not getattr(sys, "frozen", False):
        return environment
    bundle = getattr(sys, "_MEIPASS", "")
    for name in _LIBRARY_PATHS:
        if (original := environment.pop(f"{name}_ORIG", None)) is not None:
            environment[name] = original
        elif environment.get(name) == bundle:
            del environment[name]
    return {name: value for name, value in environment.items() if not name.startswith("_PYI_")}
