"""Talking to the person: prompts, progress and notes, all on stderr."""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from kubectl_fixit.render.text import Style, clean

_QUIET_SECONDS = 0.5  # What ends sooner needs no progress line.
_LOG_EVERY_SECONDS = 10.0


class Terminal:
    def __init__(self, stdin_is_data: bool = False) -> None:
        self.style = Style.of(sys.stderr)
        self._keyboard = _keyboard(stdin_is_data)
        self._lock = threading.Lock()
        self._status_shown = False
        self._last_line = time.monotonic()
        self._doing, self._since = "", 0.0

    @property
    def present(self) -> bool:
        return self._keyboard is not None

    def say(self, text: str, stream: TextIO | None = None) -> None:
        with self._lock:
            self._clear()
            print(text, file=stream or sys.stderr, flush=True)

    def note(self, text: str) -> None:
        self.say(self.style.prose(text, self.style.paint("note: ", "yellow"), "  "))

    def ask(self, prompt: str) -> str:
        """The line typed; empty at the end of input."""
        assert self._keyboard is not None, "callers check `present` first"
        _discard_typed_ahead(self._keyboard)
        with self._lock:
            self._clear()
            print(self.style.paint(clean(prompt), bold=True), end=" ", file=sys.stderr, flush=True)
        line = self._keyboard.readline()
        if not line:
            print(file=sys.stderr)
        self._last_line = time.monotonic()
        return line.strip()

    def progress(self, doing: str) -> None:
        """One line that is drawn over on a terminal; in a log, a line now and then."""
        with self._lock, suppress(OSError):  # A terminal that has gone must not part two writes.
            now = time.monotonic()
            if doing != self._doing:
                self._doing, self._since = doing, now
            text = clean(doing) + (f" ({now - self._since:.0f} s)" if now - self._since >= 1 else "")
            if self.style.width and now - self._last_line >= _QUIET_SECONDS:
                width = self.style.width - 1
                print(f"\r{text[:width]:{width}}", end="", file=sys.stderr, flush=True)
                self._status_shown = True
            elif not self.style.width and now - self._last_line >= _LOG_EVERY_SECONDS:
                print(text, file=sys.stderr, flush=True)
                self._last_line = now

    def end_progress(self) -> None:
        with self._lock:
            self._clear()

    def _clear(self) -> None:
        if self._status_shown:
            print(f"\r{'':{self.style.width - 1}}\r", end="", file=sys.stderr, flush=True)
        self._status_shown, self._last_line = False, time.monotonic()


def _keyboard(stdin_is_data: bool) -> TextIO | None:
    if not sys.stderr.isatty():  # A prompt that nobody sees is a hang.
        return None
    if not stdin_is_data:
        return sys.stdin if sys.stdin is not None and sys.stdin.isatty() else None
    try:
        return Path("/dev/tty").open()
    except OSError:
        return None


def _discard_typed_ahead(keyboard: TextIO) -> None:
    """A `y` typed during the last wait must not approve a diff that nobody has seen."""
    import termios

    termios.tcflush(keyboard, termios.TCIFLUSH)
