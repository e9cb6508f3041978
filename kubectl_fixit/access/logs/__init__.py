"""Reads `--log` text in bounded memory, and keeps only what the rules' clues match."""

from collections.abc import Iterable, Iterator, Sequence

from kubectl_fixit.access.logs.scanner import Scanner
from kubectl_fixit.access.text import CHUNK, display_name, read_chunks
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.logs import Clue, Logs


def scan_logs(paths: Sequence[str], clues: Sequence[Clue]) -> Logs:
    """Scan files in order; `-` is standard input."""
    scanner = Scanner(clues)
    for path in paths:
        scanner.scan(_not_empty(read_chunks(path), path))
    return scanner.logs()


def scan_text(text: str, clues: Sequence[Clue]) -> Logs:
    text = text.replace("\r\n", "\n")
    scanner = Scanner(clues)
    scanner.scan(text[start : start + CHUNK] for start in range(0, len(text), CHUNK))
    return scanner.logs()


def _not_empty(chunks: Iterable[str], path: str) -> Iterator[str]:
    empty = True
    for chunk in chunks:
        empty = empty and not chunk.strip()
        yield chunk
    if empty:
        raise FixitError(
            f"{display_name(path)} is empty",
            "Check the command that wrote it. Errors go to standard error: save them with `2>&1`.",
        )
