"""A folder and a running machine keep the same promises about files."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kubectl_fixit.access.node.base import MAX_FILE_BYTES
from kubectl_fixit.access.node.tree import TreeHost
from kubectl_fixit.model.errors import HostError


@pytest.fixture(params=["tree", "running"])
def reached(request, tmp_path):
    """A host, and the path by which it knows `tmp_path`."""
    if request.param == "tree":
        return TreeHost(tmp_path), ""
    return request.getfixturevalue("running_host"), str(tmp_path)


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(content=st.binary() | st.sampled_from([b"-n %s\\n'\r\n", b"$(id) `id`\n\n", bytes(range(256)) * 999]))
def test_any_bytes_are_written_read_and_removed_exactly(reached, tmp_path, content):
    host, root = reached
    host.write(f"{root}/new/it's $HOME", None, content)
    assert (tmp_path / "new/it's $HOME").read_bytes() == host.read(f"{root}/new/it's $HOME") == content
    assert host.list_dir(f"{root}/new") == ["it's $HOME"]
    host.write(f"{root}/new/it's $HOME", content, None)
    assert not list((tmp_path / "new").iterdir())


def test_a_write_keeps_the_link_mode_owner_and_attributes(reached, tmp_path):
    host, root = reached
    real = tmp_path / "real"
    real.write_bytes(b"old")
    real.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(real, 12, 34)
    if hasattr(os, "setxattr"):
        os.setxattr(real, "user.label", b"kubelet_etc_t")
    (tmp_path / "link").symlink_to("real")
    old = real.stat()

    host.write(f"{root}/link", b"old", b"new")

    new = real.stat()
    assert (tmp_path / "link").is_symlink() and real.read_bytes() == b"new"
    assert (new.st_mode, new.st_uid, new.st_gid) == (old.st_mode, old.st_uid, old.st_gid)
    assert new.st_ino != old.st_ino, "written in place, so not atomically"
    assert not hasattr(os, "getxattr") or os.getxattr(real, "user.label") == b"kubelet_etc_t"


def test_a_new_file_is_readable_by_all(reached, tmp_path):
    host, root = reached
    host.write(f"{root}/new", None, b"")
    assert (tmp_path / "new").stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize(("before", "after"), [(b"other", b"new"), (None, b"new"), (b"other", None)])
def test_a_file_that_has_changed_is_left_alone(reached, tmp_path, before, after):
    host, root = reached
    (tmp_path / "file").write_bytes(b"theirs")
    with pytest.raises(HostError, match="has changed since it was read"):
        host.write(f"{root}/file", before, after)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": b"theirs"}


def test_of_several_writes_at_once_only_one_wins(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    with ThreadPoolExecutor(8) as pool:
        writes = [pool.submit(TreeHost(tmp_path).write, "/file", b"old", b"%d" % n) for n in range(8)]
    assert [write.exception() for write in writes].count(None) == 1


def test_what_is_not_a_file_reads_as_none_and_a_masked_one_as_empty(reached, tmp_path):
    host, root = reached
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    (tmp_path / "dangling").symlink_to("nowhere")
    (tmp_path / "masked").symlink_to("/dev/null")
    os.mkfifo(tmp_path / "pipe")
    for name in ("missing", "missing/below", "file/below", "folder", "dangling", "pipe"):
        assert host.read(f"{root}/{name}") is None, name
    assert host.read(f"{root}/masked") == b""
    assert host.list_dir(f"{root}/missing") == host.list_dir(f"{root}/file") == []


@pytest.mark.parametrize("target", ["/dev/null", "."])
def test_only_regular_files_can_be_written(reached, tmp_path, target):
    host, root = reached
    (tmp_path / "link").symlink_to(target)
    with pytest.raises(HostError, match="not a regular file"):
        host.check_writable(f"{root}/link")


def test_checking_a_path_writes_nothing(reached, tmp_path):
    host, root = reached
    host.check_writable(f"{root}/not/yet/there")
    assert not list(tmp_path.iterdir())


def test_a_loop_of_links_is_an_error_and_not_a_missing_file(reached, tmp_path):
    host, root = reached
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(HostError, match="Too many levels"):
        host.read(f"{root}/loop")


def test_a_huge_file_is_refused(reached, tmp_path):
    host, root = reached
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(HostError, match="larger than 64 MiB"):
        host.read(f"{root}/huge")
