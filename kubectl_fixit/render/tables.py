"""Plain tables, as kubectl prints them."""

from collections.abc import Iterable, Sequence

from tabulate import tabulate


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return tabulate(rows, headers, tablefmt="plain", disable_numparse=True)
