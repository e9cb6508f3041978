import errno
import io
import sys

from kubectl_fixit.cli import terminal


class HungUp(io.StringIO):
    tried = False

    def write(self, text):
        self.tried = True
        raise OSError(errno.EIO, "Input/output error")


def test_progress_on_a_lost_terminal_does_not_stop_a_fix_between_two_writes(monkeypatch):
    monkeypatch.setattr(terminal, "_LOG_EVERY_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", HungUp())
    terminal.Terminal().progress("Create kube-dns")
    assert sys.stderr.tried
