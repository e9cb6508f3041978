import pytest

from kubectl_fixit.access.node import Hosts, NodeRequest
from kubectl_fixit.engine.node_steps import NodeSteps, command_for
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.steps import NodeAction, State, WriteFile


@pytest.fixture
def hosts():
    with Hosts(None, "", list) as opened:
        yield opened


@pytest.fixture
def machine(hosts, tmp_path):
    return hosts.open([NodeRequest("node-root", str(tmp_path))])[0][0].machine


@pytest.fixture
def steps(hosts):
    return NodeSteps(hosts, "run-1")


@pytest.mark.parametrize("before", [b"old\r\n", None])
def test_a_write_and_its_inverse_tell_their_state_from_the_file(steps, machine, tmp_path, before):
    file = tmp_path / "kubelet"
    if before:
        file.write_bytes(before)
    write = WriteFile(name="edit", machine=machine, path="/kubelet", before=before, after=b"new")
    assert (steps.state(write), steps.state(write.inverse())) == (State.PENDING, State.DONE)
    steps.perform(write)
    assert (steps.state(write), steps.state(write.inverse())) == (State.DONE, State.PENDING)
    steps.perform(write.inverse())
    assert (file.read_bytes() if file.exists() else None) == before
    file.write_bytes(b"someone else's")
    assert steps.state(write) == steps.state(write.inverse()) == State.CONFLICT


def test_swap_steps_tell_their_state_from_the_kernel(steps, machine, tmp_path):
    (tmp_path / "proc").mkdir()
    (tmp_path / "proc/swaps").write_text("Filename Type Size Used Priority\n/my\\040swap file 9 0 -2\n")

    def state(action, device):
        return steps.state(NodeAction(name=action, machine=machine, action=action, argument=device))

    assert state("swapoff", "/my swap") == state("swapon", "/other") == State.PENDING
    assert state("swapon", "/my swap") == state("swapoff", "/other") == State.DONE


def test_a_write_that_cannot_succeed_is_an_obstacle(steps, machine, tmp_path):
    (tmp_path / "masked").symlink_to("/dev/null")

    def obstacle(path):
        return steps.obstacle(WriteFile(name="edit", machine=machine, path=path, before=b"", after=b"new"))

    assert "not a regular file" in obstacle("/masked")
    assert obstacle("/fresh") is None


def test_nothing_is_restarted_for_a_tree(steps, machine):
    restart = NodeAction(name="restart", machine=machine, action="restart", argument="odd unit")
    assert command_for(restart) == "systemctl daemon-reload && systemctl restart -- 'odd unit'"
    with pytest.raises(HostError, match="not a running machine"):
        steps.perform(restart)
