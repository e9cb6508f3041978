import json
import textwrap
import tracemalloc
from datetime import datetime, timezone

import pytest

from kubectl_fixit.access.logs import scan_logs, scan_text
from kubectl_fixit.access.logs.scanner import MATCHES_PER_CLUE
from kubectl_fixit.access.text import CHUNK
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.logs import Clue

FLAG = Clue("flag", r'"command failed" err="failed to parse kubelet flag: unknown flag: (?P<flag>--[\w-]+)')
ADDRESS = Clue("address", r"inet (?P<ip>[\d.]+)/\d+ .{0,60}?scope global (?:dynamic )?(?P<link>\w+)")
IMMUTABLE = Clue("immutable", r'"(?P<name>[\w-]+)" is invalid: (?P<value>.{0,9000}?): field is immutable')
CLUES = [FLAG, ADDRESS, IMMUTABLE]

ERROR = "failed to parse kubelet flag: unknown flag: --container-runtime"
KLOG = f'E0502 09:14:20.214087    4312 run.go:74] "command failed" err="{ERROR}"'
KLOG_JSON = json.dumps({"ts": 1683018860214.08, "caller": "run.go:74", "msg": "command failed", "err": ERROR})
JOURNAL = f"""\
May 02 09:14:20 worker-2 systemd[1]: Started kubelet: The Kubernetes Node Agent.
May 02 09:14:20 worker-2 kubelet[4312]: {KLOG}
May 02 09:14:20 worker-2 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE
"""
IP_ADDR = """\
vagrant@worker-1:~$ ip addr
2: eth0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 qdisc fq_codel state UP group default qlen 1000
    inet 10.0.2.15/24 metric 100 brd 10.0.2.255 scope global dynamic eth0
       valid_lft 86000sec preferred_lft 86000sec
3: eth1: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 qdisc fq_codel state UP group default qlen 1000
    inet 192.168.56.11/24 brd 192.168.56.255 scope global eth1
"""
LABELS = ", ".join(
    f'"example.com/part-{letter * 3}":"{letter * size}"' for size in (2, 9) for letter in "abcdefgh"
)
HELM = (
    '$ helm upgrade web ./web\nError: UPGRADE FAILED: Deployment.apps "web" is invalid: spec.selector: '
    f"Invalid value: v1.LabelSelector{{MatchLabels:map[string]string{{{LABELS}}}}}: field is immutable\n"
)


def entry(message, **options):
    fields = {"__REALTIME_TIMESTAMP": "1683018860214087", "_HOSTNAME": "worker-2", "MESSAGE": message}
    return json.dumps(fields, **options)


def found(text):
    return [(match.host, match.groups) for match in scan_text(text, CLUES).matches]


def hard_wrapped(text, width):
    return "\n".join(line[at : at + width] for line in text.split("\n") for at in range(0, len(line), width))


def word_wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


@pytest.mark.parametrize(
    ("line", "host"),
    [
        (f"May 02 09:14:20 worker-2 kubelet[4312]: {KLOG}", "worker-2"),
        (f"May  2 09:14:20.214087 worker-2.example.com kubelet: {KLOG}", "worker-2.example.com"),
        (f"2023-05-02T09:14:20+0000 worker-2 kubelet[4312]: {KLOG}", "worker-2"),
        (f"2023-05-02T09:14:20.214087+00:00 worker-2 kubelet[4312]: {KLOG}", "worker-2"),
        (f"Tue 2023-05-02 09:14:20 UTC worker-2 kubelet[4312]: {KLOG}", "worker-2"),
        (f"[   12.214087] worker-2 kubelet[4312]: {KLOG}", "worker-2"),
        (f"May 02 09:14:20 kubelet[4312]: {KLOG}", ""),
        (f"May 02 09:14:20 localhost kubelet[4312]: {KLOG}", ""),
        (KLOG, ""),
        (f"[root@worker-2 ~]# journalctl -o cat\n{KLOG}", "worker-2"),
        (f"me@laptop:~$ ssh root@worker-2 journalctl -o cat\n{KLOG}", "worker-2"),
        (f"root@worker-1:~# exit\n$ cat kubelet.log\n{KLOG}", ""),
        (f"2023-05-02T09:14:20.214087123Z stderr F {KLOG}", ""),
        (KLOG.replace('"command', '\x1b[0;1;31m"command') + "\x1b[0m", ""),
        (KLOG.replace('"', '\\"'), ""),
        (KLOG_JSON, ""),
        (json.dumps({"log": KLOG + "\n", "stream": "stderr"}), ""),
        (entry(KLOG), "worker-2"),
        (entry(KLOG, indent="\t"), "worker-2"),
        (entry(KLOG_JSON), "worker-2"),
        (entry(list(f"\x1b[31m{KLOG}\x1b[0m".encode())), "worker-2"),
    ],
)
def test_every_form_of_a_line_gives_the_same_match(line, host):
    assert found(line + "\n") == [(host, {"flag": "--container-runtime"})]


@pytest.mark.parametrize("wrap", [hard_wrapped, word_wrapped])
@pytest.mark.parametrize(
    "text",
    [JOURNAL * 3, IP_ADDR, HELM, f"{entry(KLOG)}\n" * 2, JOURNAL + IP_ADDR + HELM],
    ids=["journal", "ip addr", "helm", "json", "transcript"],
)
def test_wrapped_lines_read_as_the_whole_ones_at_every_width(text, wrap):
    expected = found(text)
    assert expected
    assert [width for width in range(60, 220) if found(wrap(text, width)) != expected] == []


def test_lines_joined_into_one_keep_their_hosts():
    assert found((JOURNAL + IP_ADDR).replace("\n", " ")) == found(JOURNAL + IP_ADDR)


def test_repeats_of_a_long_line_are_not_taken_for_wrapping():
    text = f"{KLOG[:-1]}\nUsage:\n" * 30
    assert found(text) == [("", {"flag": "--container-runtime"})]


def test_a_message_over_several_journal_lines_reads_as_one():
    prefix = "Dec 23 07:31:09 edge-3 kubelet[4312]: "
    logs = scan_text(f"{prefix}contents=<\n{prefix}\t/swap.img   file\n", [Clue("swap", "=< /swap.img file")])
    assert [match.host for match in logs.matches] == ["edge-3"]


def test_repeats_are_kept_once_per_host_in_the_order_of_their_last_place():
    text = JOURNAL + JOURNAL.replace("worker-2", "worker-3") + JOURNAL
    assert [host for host, _ in found(text)] == ["worker-3", "worker-2"]


@pytest.mark.parametrize(
    "line", ["2023-05-02T11:14:20+0200 a kubelet[1]: x", "2023-05-02T09:14:20.1Z x", entry("x")]
)
def test_the_newest_time_comes_from_prefixes_and_not_from_messages(line):
    logs = scan_text(f"{line}\ncertificate is valid until 2033-01-01T00:00:00Z\n{JOURNAL}", CLUES)
    assert logs.newest == datetime(2023, 5, 2, 9, 14, 20, tzinfo=timezone.utc)


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_match_is_found_once_wherever_a_block_ends(separator):
    filler = f"{'x' * 999}{separator}"
    for before in (CHUNK - 66_000, CHUNK - 300, CHUNK - 40):
        text = (filler * 1100)[:before] + separator + HELM.replace("\n", separator) + filler * 100
        assert found(text) == found(HELM)


def test_one_giant_line_is_read_in_bounded_memory(tmp_path):
    (tmp_path / "log").write_text(f"{'x' * 16 * CHUNK} {KLOG}")
    tracemalloc.start()
    logs = scan_logs([str(tmp_path / "log")], CLUES)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(logs.matches) == 1
    assert peak < 14 * CHUNK


def test_only_the_latest_of_very_many_different_matches_are_kept():
    matches = found("".join(KLOG.replace("runtime", str(n)) + "\n" for n in range(MATCHES_PER_CLUE + 5)))
    assert len(matches) == MATCHES_PER_CLUE
    assert matches[0][1] == {"flag": "--container-5"}


def test_a_host_does_not_carry_over_to_the_next_file(tmp_path):
    (tmp_path / "a").write_text(JOURNAL)
    (tmp_path / "b").write_text(KLOG)
    logs = scan_logs([str(tmp_path / "a"), str(tmp_path / "b")], CLUES)
    assert [match.host for match in logs.matches] == ["worker-2", ""]


def test_an_empty_log_and_a_folder_are_refused(tmp_path):
    (tmp_path / "log").write_text(" \n")
    with pytest.raises(FixitError, match="log is empty"):
        scan_logs([str(tmp_path / "log")], CLUES)
    with pytest.raises(FixitError, match="is a folder"):
        scan_logs([str(tmp_path)], CLUES)
