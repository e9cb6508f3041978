import os
import subprocess

import pytest

from kubectl_fixit.access.node import scripts
from kubectl_fixit.access.node.process import ProcessChannel, ssh_session
from kubectl_fixit.access.node.shell import ConnectionLostError, Session
from kubectl_fixit.model.errors import HostError


def test_a_reply_keeps_output_errors_and_exit_code_apart(shell):
    assert shell.run("printf 'a\\0b\\n\\n'; echo oops >&2; exit 3") == (3, b"a\0b\n\n", "oops")


def test_one_process_serves_every_request_and_none_can_read_the_next(shell):
    first = shell.run("cat; echo $$")
    assert shell.run("echo $$") == first


def test_a_login_banner_is_not_taken_for_output():
    session = Session(ProcessChannel(["sh", "-c", "echo Welcome; exec sh"]))
    assert session.run("echo hello").output == b"hello\n"
    session.close()


def test_a_lost_question_is_asked_again_but_a_lost_change_is_not(shell, tmp_path):
    dies_once = f"echo x >>{tmp_path}/count; [ $(wc -l <{tmp_path}/count) -gt 1 ] || kill -9 $$"
    shell.run(":")
    with pytest.raises(ConnectionLostError, match="lost the connection to worker-1"):
        shell.run(dies_once)
    assert (tmp_path / "count").read_text() == "x\n"

    (tmp_path / "count").unlink()
    shell.run(":")
    assert shell.ask(dies_once).code == 0
    assert (tmp_path / "count").read_text() == "x\nx\n"


def test_a_write_that_is_cut_off_anywhere_changes_nothing(shell, tmp_path):
    class Recorder(ProcessChannel):
        def send(self, data):
            self.sent = data
            super().send(data)

    file = tmp_path / "file"
    file.write_bytes(b"old")
    channel = Recorder(["/bin/sh"])
    session = Session(channel)
    session.run(scripts.write_file(str(file), b"old", b"new" * 20))
    session.close()
    assert file.read_bytes() == b"new" * 20

    file.write_bytes(b"old")
    for length in range(0, channel.sent.rindex(b"}"), 17):
        subprocess.run(["/bin/sh"], input=channel.sent[:length], capture_output=True)
        assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": b"old"}


def test_a_silent_machine_is_given_up_on():
    with pytest.raises(EOFError, match="no answer"):
        Session(ProcessChannel(["sh", "-c", "while read line; do :; done"]), timeout=0.1)


def test_a_destination_is_never_taken_for_an_option():
    with pytest.raises(HostError, match="not an ssh destination"):
        ssh_session("-V")


def test_a_missing_ssh_is_named(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    with pytest.raises(HostError, match="no ssh on PATH"):
        ssh_session("worker-1.example.com")
