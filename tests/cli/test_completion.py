import subprocess
import sys

import pytest

from kubectl_fixit.cli import completion


@pytest.fixture
def answer(monkeypatch, capsys):
    def answer(line):
        monkeypatch.setattr("sys.argv", ["kubectl_complete-fixit", *line.split(" ")])
        completion.main()
        return capsys.readouterr().out.split()

    return answer


@pytest.mark.parametrize(
    ("line", "candidates"),
    [
        ("di", ["diagnose"]),
        ("-n history ap", ["apply"]),
        ("--context prod apply --max", ["--max-risk"]),
        ("diagnose --max", []),
        ("apply --dry", ["--dry-run"]),
        ("apply --max-risk ", ["safe", "disruptive", "irreversible"]),
        ("diagnose -o j", ["json", "junit"]),
        ("diagnose --output=y", ["yaml"]),
        ("apply --dry-run=s", ["server"]),
        ("apply --dry-run service-sel", ["service-selector"]),
        ("diagnose --skip service-sel", ["service-selector"]),
        ("explain service-sel", ["service-selector"]),
        ("apply --strategy selec", ["selector"]),
        ("schema pl", ["plan"]),
        ("diagnose -n ", []),
        ("version ", []),
        ("diagnose --unknown=", []),
    ],
)
def test_commands_flags_rules_and_values_are_completed(line, candidates, answer):
    assert answer(line) == [*candidates, ":4"]


@pytest.mark.parametrize("line", ["diagnose -f ", "diagnose --log=no", "undo "])
def test_paths_are_left_to_the_shell(line, answer):
    assert answer(line) == [":0"]


def test_completion_loads_no_library_and_no_rule():
    script = "from kubectl_fixit.cli import completion as c; c.main(); print(*c.sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "explain", ""], capture_output=True, text=True)
    assert ":4" in done.stdout.split()
    assert not {"kubernetes", "typer", "msgspec", "yaml", "kubectl_fixit.rules"} & set(done.stdout.split())
