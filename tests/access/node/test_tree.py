import pytest

from kubectl_fixit.access.node.tree import TreeHost
from kubectl_fixit.model.errors import HostError
from kubectl_fixit.model.host import Probe


@pytest.fixture
def root(tmp_path):
    (tmp_path / "root/etc").mkdir(parents=True)
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/kubelet").write_bytes(b"not the node's")
    return tmp_path / "root"


def test_an_absolute_link_is_followed_inside_the_tree(root):
    (root / "etc/real").write_bytes(b"old")
    (root / "link").symlink_to("/etc")
    TreeHost(root).write("/link/real", b"old", b"new")
    assert (root / "etc/real").read_bytes() == b"new"


@pytest.mark.parametrize("target", ["../../outside", "{outside}", "/../outside"])
def test_a_link_out_of_the_tree_is_never_followed(root, target):
    outside = root.parent / "outside"
    (root / "etc/default").symlink_to(target.format(outside=outside))
    host, path = TreeHost(root), "/etc/default/kubelet"
    for attempt in (
        lambda: host.read(path),
        lambda: host.list_dir("/etc/default"),
        lambda: host.check_writable(path),
        lambda: host.write(path, b"not the node's", b"new"),
        lambda: host.write("/etc/default/new", None, b"new"),
    ):
        with pytest.raises(HostError, match="out of the tree"):
            attempt()
    assert {file.name: file.read_bytes() for file in outside.iterdir()} == {"kubelet": b"not the node's"}


def test_a_path_cannot_climb_out(root):
    with pytest.raises(HostError, match="out of the tree"):
        TreeHost(root).read("/etc/../../outside/kubelet")


def test_a_link_into_run_is_merely_missing_on_a_disk(root):
    (root / "etc/resolv.conf").symlink_to("/run/systemd/resolve/stub-resolv.conf")
    assert TreeHost(root).read("/etc/resolv.conf") is None


def test_no_program_of_the_tree_is_run(root):
    program = root / "kubelet"
    program.write_text(f"#!/bin/sh\ntouch {root}/ran\n")
    program.chmod(0o755)
    assert TreeHost(root).probe(Probe.PROGRAM_VERSION, "/kubelet") is None
    assert not (root / "ran").exists()
