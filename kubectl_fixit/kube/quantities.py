"""Resource quantities as exact integers, in thousandths so that CPU needs no special case."""

import math
import re
from decimal import Decimal
from functools import lru_cache

from kubectl_fixit.model.records.base import Quantity

_QUANTITY = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?)([KMGTPE]i|[numkMGTPE]?)")
_BINARY = {f"{letter}i": 1024**power for power, letter in enumerate("KMGTPE", 1)}
_DECIMAL = {letter: Decimal(1000) ** power for power, letter in enumerate(["n", "u", "m", "", *"kMGTPE"], -3)}


@lru_cache(maxsize=4096)
def milli(quantity: Quantity) -> int:
    """`250m` is 250 and `1Ki` is 1,024,000. Text that a server would refuse counts as nothing."""
    found = _QUANTITY.fullmatch(str(quantity).strip())
    if not found:
        return 0
    number, suffix = found.groups()
    return math.ceil(Decimal(number) * (_BINARY.get(suffix) or _DECIMAL[suffix]) * 1000)


def show(resource: str, amount: int) -> str:
    """Thousandths as a person would write them. For reading: bytes are rounded."""
    if "memory" in resource or "storage" in resource or "hugepages" in resource:
        for suffix in ("Ti", "Gi", "Mi", "Ki"):
            if abs(amount) >= _BINARY[suffix] * 1000:
                return f"{amount / _BINARY[suffix] / 1000:.1f}".removesuffix(".0") + suffix
    return f"{amount}m" if amount % 1000 else str(amount // 1000)
