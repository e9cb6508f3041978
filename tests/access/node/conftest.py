import sys

import pytest

from kubectl_fixit.access.node.process import ProcessChannel
from kubectl_fixit.access.node.running import RunningHost
from kubectl_fixit.access.node.shell import Session, Shell
from kubectl_fixit.model.host import Machine


@pytest.fixture
def shell():
    """The user's own shell on this machine."""
    if sys.platform != "linux":
        pytest.skip("a node's scripts need Linux tools")
    opened = Shell("worker-1", lambda: Session(ProcessChannel(["/bin/sh"])))
    yield opened
    opened.close()


@pytest.fixture
def running_host(shell):
    return RunningHost(Machine("ssh", "worker-1", "worker-1"), shell)
