import subprocess
import sys

import pytest

from kubectl_fixit import rules
from kubectl_fixit.model.errors import FixitError

LIST_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from kubectl_fixit.cli.{} import main
main()
"""


@pytest.mark.parametrize(
    ("program", "words", "shown"),
    [
        ("main", ["--help"], "diagnose"),
        ("main", ["diagnose", "--help"], "--contexts"),
        ("main", ["rules"], "crash-loop"),
        ("completion", ["explain", ""], "crash-loop"),
    ],
)
def test_quick_commands_load_neither_kubernetes_nor_the_rules(program, words, shown):
    command = [sys.executable, "-c", LIST_MODULES.format(program), *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = set(done.stderr.split())
    assert shown in done.stdout
    assert f"kubectl_fixit.cli.{program}" in loaded
    assert not loaded & {"kubernetes", "urllib3", "msgspec", "rich", "kubectl_fixit.rules"}


def test_an_installation_that_lacks_a_rule_says_so(monkeypatch):
    fewer = {name: rule for name, rule in rules.discovered().items() if name != "crash-loop"}
    monkeypatch.setattr(rules, "discovered", lambda: fewer)
    with pytest.raises(FixitError, match="lacks 1 of its rules, such as crash-loop"):
        rules.catalogue.__wrapped__()
