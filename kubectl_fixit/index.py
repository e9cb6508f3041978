"""The generated index of commands and rules, for what must answer without loading them."""

import json
import pkgutil
from typing import Any

FILE = "index.json"  # Written by `python -m release describe`.


def read_index() -> dict[str, Any]:
    index: dict[str, Any] = json.loads(pkgutil.get_data("kubectl_fixit", FILE) or b"")
    return index
