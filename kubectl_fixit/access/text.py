"""Input files as UTF-8, however they were saved: gzipped, with a byte order mark, or as UTF-16."""

import codecs
import gzip
import io
import mmap
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from kubectl_fixit.model.errors import FixitError

STDIN = "-"
CHUNK = 1 << 20

# `user@host:~$`, `[user@host dir]#`, `host:~ #` and the like. One of the groups holds the host's name.
HOST_PROMPT = (
    r"(?:\[[\w.-]{1,64}@(?P<bracketed>[\w.-]{1,253})[ :][^\]\n]{0,200}\][$#]"
    r"|[\w.-]{1,64}@(?P<bare>[\w.-]{1,253})[: ] ?[^\s$#]{0,200}(?: \([^\s)]{1,80}\))? ?[$#%])(?!\S)"
)
PLAIN_PROMPT = r"(?:[$%>\u276f\u279c]|PS [^\n>]{0,200}>|[A-Z]:\\[^\n>]{0,200}>|(?:ba|z)?sh-[\d.]+[$#])"
COLOUR = r"\x1b(?:\[[0-9;?]{0,40}[A-Za-z]|\][^\x07\x1b\n]{0,300}(?:\x07|\x1b\\)|\([A-Z])"

Buffer = bytes | bytearray | mmap.mmap

_GZIP = b"\x1f\x8b"
_SAMPLE = 4096
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = bytes([*range(7), *range(14, 27), *range(28, 32)])
_MAP_ABOVE = 16 << 20


def display_name(path: str) -> str:
    return "standard input" if path == STDIN else path


def read_chunks(path: str) -> Iterator[str]:
    """The text, a piece at a time, with LF line ends. A byte that is not text becomes U+FFFD."""
    with _opened(path) as stream:
        head = stream.read(CHUNK)
        if head.startswith(_GZIP):
            stream = gzip.open(io.BufferedReader(_Rejoined(head, stream)))  # type: ignore[assignment]  # noqa: SIM115
            head = stream.read(CHUNK)
        decoder = codecs.getincrementaldecoder(_encoding(head, path))("replace")
        lines = io.IncrementalNewlineDecoder(decoder, translate=True)
        for chunk in chain([head], iter(lambda: stream.read(CHUNK), b"")):
            yield lines.decode(chunk).replace("\ufeff", "")
        yield lines.decode(b"", final=True)


def read_whole(path: str, limit: int) -> Buffer:
    """The text as UTF-8. A large file that needs no decoding is mapped, not copied."""
    if path != STDIN and Path(path).is_file():
        with _opened(path) as stream:
            size, head = Path(path).stat().st_size, stream.read(_SAMPLE)
            if size > limit:
                raise _too_large(path, limit)
            is_plain = not head.startswith(_GZIP) and b"\x1b" not in head
            if size > _MAP_ABOVE and is_plain and _encoding(head, path) == "utf-8":
                return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    return _gathered(read_chunks(path), path, limit)


def _gathered(chunks: Iterable[str], path: str, limit: int) -> bytearray:
    whole = bytearray()
    for chunk in chunks:
        whole += chunk.encode()
        if len(whole) > limit:
            raise _too_large(path, limit)
    return whole


def _too_large(path: str, limit: int) -> FixitError:
    return FixitError(
        f"{display_name(path)} holds more than the limit of {limit >> 20} MiB",
        "Split it into several files, for example one per namespace.",
    )


@contextmanager
def _opened(path: str) -> Iterator[IO[bytes]]:
    name = display_name(path)
    try:
        if path != STDIN:
            with Path(path).open("rb") as stream:
                yield stream
        elif sys.stdin is None or sys.stdin.isatty():
            raise FixitError("nothing is piped to standard input", "Pipe the text in, or name a file.")
        else:
            yield sys.stdin.buffer
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise FixitError(f"{name} is a damaged or truncated gzip file", "Copy it again.") from error
    except FileNotFoundError as error:
        raise FixitError(f"{name} does not exist", "Check the path.") from error
    except IsADirectoryError as error:
        raise FixitError(f"{name} is a folder", "Name a file in it.") from error
    except OSError as error:
        raise FixitError(
            f"cannot read {name}: {error.strerror}", "Check its path and permissions."
        ) from error


def _encoding(head: bytes, path: str) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) * 0.4 and min(even, odd) < len(sample) * 0.02:
        return "utf-16-be" if even > odd else "utf-16-le"
    if sample.startswith(b"PK\x03\x04") or sample[257:262] == b"ustar":
        raise FixitError(f"{display_name(path)} is an archive", "Unpack it, and name what comes out.")
    # A crash leaves runs of zeros in a log that is otherwise good.
    text = sample.replace(b"\0" * 16, b"") or sample
    if len(text) - len(text.translate(None, _CONTROLS)) > len(text) * 0.05:
        raise FixitError(
            f"{display_name(path)} is binary, not text",
            "Give the output of `kubectl get -o yaml` to -f, and that of `journalctl` to --log.",
        )
    return "utf-8"


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
