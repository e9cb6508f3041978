import pytest

from kubectl_fixit.kube.edits.files import Files
from kubectl_fixit.kube.edits.traced import where
from kubectl_fixit.kube.systemd.service import Service
from tests.machines import DROP_INS, UNIT, FakeHost, service


def words(files):
    return Service(Files(FakeHost(files)), "kubelet").command


def arguments(files):
    return [word.text for word in words(files)[1:]]


def with_file(text, **more):
    return {UNIT: service("EnvironmentFile=/env", "ExecStart=/bin/kubelet $A"), "/env": text} | more


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A=one two  ", ["one", "two"]),
        ('A="one \\\ntwo"', ["one", "two"]),
        ("A='one\ntwo'\r\n", ["one", "two"]),
        ("A=one # not a comment", ["one", "#", "not", "a", "comment"]),
        ('A=--x="a b"', ["--x=a b"]),
        ("A=$B\nB=b", ["$B"]),
        ("#A=one\n;A=two\n", []),
        ("export A=one", []),
        ("A=one\nA=two", ["two"]),
        ("  A = one", ["one"]),
        ("# comment \\\nA=one", []),
        ("\ufeffA=one", []),
        ("# caf\udce9\nA=one", ["one"]),
        ("B=caf\udce9\nA=one", []),
    ],
)
def test_an_environment_file_is_not_shell(text, expected):
    assert arguments(with_file(text)) == expected


def test_a_comment_does_not_continue_from_systemd_254():
    status = "Package: systemd\nStatus: install ok installed\nVersion: 255.4-1\n"

    assert arguments(with_file("# comment \\\nA=one") | {"/var/lib/dpkg/status": status}) == ["one"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("$A", ["a", "b"]),
        ("${A}", ["a b"]),
        ("${UNSET} $UNSET", [""]),
        ("x$A x${A} $$A", ["x$A", "xa b", "$A"]),
        ("'--x=a b' \\x41 %n 100%%", ["--x=a b", "A", "kubelet.service", "100%"]),
        ("one \\\n# skipped\n  two", ["one", "two"]),
        ("one \\\n\ntwo", ["one"]),
    ],
)
def test_exec_start_is_split_and_expanded(line, expected):
    assert arguments({UNIT: service('Environment="A=a b"', f"ExecStart=/bin/kubelet {line}")}) == expected


def test_a_file_beats_environment_whatever_the_order():
    assert arguments(with_file("A=file") | {f"{DROP_INS}/z.conf": service("Environment=A=line")}) == ["file"]


def test_drop_ins_apply_by_name_and_etc_hides_the_vendors():
    files = {
        UNIT: service("ExecStart=/bin/kubelet $A $B"),
        f"{UNIT}.d/10.conf": service("Environment=B=hidden"),
        f"{UNIT}.d/20.conf": service("Environment=A=last"),
        f"{DROP_INS}/10.conf": service("Environment=A=first"),
        f"{DROP_INS}/30.conf.bak": service("Environment=A=ignored"),
    }

    assert arguments(files) == ["last"]


def test_a_masked_unit_has_no_command():
    assert words(with_file("A=one") | {"/etc/systemd/system/kubelet.service": ""}) == []


def test_each_word_knows_its_line():
    found = words(with_file('# One.\nA="one \\\n  two"\n'))

    assert [where(word.chars) for word in found] == [f"{UNIT}:3", "/env:2", "/env:3"]
