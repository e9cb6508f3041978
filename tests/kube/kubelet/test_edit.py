import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubectl_fixit.fixes.node import cluster_dns_fix
from kubectl_fixit.kube.edits.files import EditError
from kubectl_fixit.kube.kubelet import cluster_dns, service_range
from kubectl_fixit.kube.kubelet.config import CLUSTER_DNS, NODE_IP, find_kubelet
from kubectl_fixit.kube.kubelet.edit import drop_flag, drop_gate, rename_flag, set_option
from kubectl_fixit.model.errors import HostError
from tests import machines
from tests.machines import CONFIG, LAYOUTS, UNIT, k3s, kubeadm, on, service, written

every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def kubelet_of(files):
    return find_kubelet(on(files))


def files_of(kubelet):
    return kubelet.files.host.files | {file.path: file.text for file in kubelet.files.edited}


@every_layout
def test_dropping_a_flag_leaves_the_files_as_if_it_had_never_been_there(layout):
    kubelet = kubelet_of(layout("--port=1 --old=x --old-too=y"))

    assert files_of(drop_flag(kubelet, "old")) == layout("--port=1 --old-too=y")


@every_layout
def test_dropping_a_gate_keeps_its_neighbours(layout):
    kubelet = kubelet_of(layout("--feature-gates=A=true,AB=true,BA=false"))

    assert files_of(drop_gate(kubelet, "A")) == layout("--feature-gates=AB=true,BA=false")
    assert files_of(drop_gate(kubelet, "BA")) == layout("--feature-gates=A=true,AB=true")


@every_layout
def test_a_flag_is_renamed_where_it_stands(layout):
    assert files_of(rename_flag(kubelet_of(layout("--old=x")), "old", "new")) == layout("--new=x")


@every_layout
def test_a_setting_is_changed_where_it_stands(layout):
    edited = set_option(kubelet_of(layout("--node-ip=192.0.2.9")), NODE_IP, "192.0.2.10")

    assert files_of(edited) == layout("--node-ip=192.0.2.10")


@pytest.mark.parametrize(
    ("layout", "path", "text"),
    [
        ("kubeadm-deb", "/etc/default/kubelet", "KUBELET_EXTRA_ARGS=--node-ip=192.0.2.10\n"),
        ("kubeadm-rpm", "/etc/sysconfig/kubelet", "KUBELET_EXTRA_ARGS=--node-ip=192.0.2.10\n"),
        ("fedora", "/etc/kubernetes/kubelet", 'KUBELET_ARGS="--port=1 --node-ip=192.0.2.10"\n'),
        ("kubespray", "/etc/kubernetes/kubelet.env", ' --node-ip=192.0.2.10 \\\n"\n'),
        ("kops", "/etc/sysconfig/kubelet", '--port=1 --node-ip=192.0.2.10"\nHOME'),
        ("eks-al2", f"{machines.DROP_INS}/10-kubelet-args.conf", "--port=1 --node-ip=192.0.2.10'\n"),
        ("eks-al2023", "/etc/eks/kubelet/environment", '--port=1 --node-ip=192.0.2.10"'),
        ("k3s", "/etc/rancher/k3s/config.yaml", "\nnode-ip: 192.0.2.10\n"),
        ("rke2", "/etc/rancher/rke2/config.yaml", "\nnode-ip: 192.0.2.10\n"),
        ("microk8s", "/var/snap/microk8s/current/args/kubelet", "\n--node-ip=192.0.2.10\n"),
        ("openshift3", machines.NODE_CONFIG, "# The end.\nnodeIP: 192.0.2.10\n"),
    ],
)
def test_a_new_setting_goes_where_the_distribution_reads_it(layout, path, text):
    (file,) = set_option(kubelet_of(LAYOUTS[layout]("--port=1")), NODE_IP, "192.0.2.10").files.edited

    assert file.path == path
    assert text in file.text


@every_layout
def test_the_dns_address_can_be_set_and_read_back(layout):
    files = layout("--port=1")
    fix = cluster_dns_fix(on(files), ["10.96.0.53"])

    assert cluster_dns(on(files | written(fix))).values == ["10.96.0.53"]


def test_a_flag_beats_a_drop_in_which_beats_the_config_file():
    files = kubeadm(config="clusterDNS: [10.0.0.1]\n") | {"/conf.d/10.conf": "clusterDNS: [10.0.0.2]\n"}

    def found(extra):
        return kubelet_of(files | {machines.EXTRA_ARGS: f"KUBELET_EXTRA_ARGS={extra}"}).setting(CLUSTER_DNS)

    assert found("") == (["10.0.0.1"], f"{CONFIG}:3")
    assert found("--config-dir=/conf.d") == (["10.0.0.2"], "/conf.d/10.conf:1")
    assert found("--config-dir=/conf.d --cluster_dns 10.0.0.3").values == ["10.0.0.3"]


def test_a_later_k3s_file_replaces_the_list_unless_its_key_ends_in_a_plus():
    def names(drop_in):
        files = k3s("--port=1") | {"/etc/rancher/k3s/config.yaml.d/a.yaml": drop_in}
        return [flag.name for flag in kubelet_of(files).flags]

    assert names("kubelet-arg: [max-pods=9]") == ["max-pods"]
    assert names("kubelet-arg+: max-pods=9") == ["v", "port", "max-pods"]


def test_k3s_arguments_in_the_unit_are_edited_there():
    def files(*arguments):
        words = "".join(f"\t'{each}' \\\n" for each in arguments)
        return {"/etc/systemd/system/k3s.service": service(f"ExecStart=/bin/k3s \\\n  server \\\n{words}")}

    kubelet = kubelet_of(files("--kubelet-arg", "old=1", "--kubelet-arg=v=2"))

    assert files_of(drop_flag(kubelet, "old")) == files("--kubelet-arg=v=2")


def test_the_service_range_comes_from_k3s_or_the_api_servers_manifest():
    manifest = "    # --service-cluster-ip-range=10.0.0.0/8\n    - --service-cluster-ip-range=10.96.0.0/12\n"
    custom = k3s("") | {"/etc/rancher/k3s/config.yaml": "service-cidr: 10.50.0.0/16\n"}

    assert (
        service_range(on(kubeadm() | {"/etc/kubernetes/manifests/kube-apiserver.yaml": manifest}))
        == "10.96.0.0/12"
    )
    assert service_range(on(kubeadm())) is None
    assert cluster_dns(on(custom)).values == ["10.50.0.10"]


def test_a_shared_file_with_no_later_file_of_the_kubelets_is_not_edited():
    unit = service("EnvironmentFile=/etc/shared", "ExecStart=/usr/bin/kubelet $A")
    files = {UNIT: unit, "/etc/systemd/system/other.service": unit, "/etc/shared": "A=--old"}

    with pytest.raises(EditError, match="other services read /etc/shared"):
        drop_flag(kubelet_of(files), "old")


def test_a_flag_that_is_all_of_a_braced_variable_leaves_no_empty_word():
    files = {UNIT: service("Environment=A=--old", "ExecStart=/usr/bin/kubelet ${A} --v=2")}

    assert [word.text for word in drop_flag(kubelet_of(files), "old").layout.service.command[1:]] == ["--v=2"]


def test_a_kubelet_inside_a_shell_command_is_not_guessed_at():
    with pytest.raises(HostError, match="cannot be read"):
        drop_flag(kubelet_of({UNIT: service("ExecStart=/bin/sh -c 'exec /bin/kubelet --old'")}), "old")


VALUES = st.text("abc/=,.:-é", min_size=1, max_size=6).map(lambda text: "x" + text)
FORMS = ("--{}={}", "--{} {}", "--{}='{} y'", "'--{}={}'")
HOLDERS = {
    "bare": lambda text: {"/env": f"# caf\udce9\nA={text}\nB=--old\n"},
    "quoted": lambda text: {"/env": f'A="{text}"\n#A="--old"'},
    "inline": lambda text: {f"{UNIT}.d/a.conf": service(f'Environment="A={text}" B=--old')},
    "command": lambda text: {f"{UNIT}.d/a.conf": service("ExecStart=", f"ExecStart=/bin/kubelet {text}")},
}


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    flags=st.lists(
        st.tuples(st.sampled_from(["old", "old-too", "keep"]), VALUES, st.sampled_from(FORMS)),
        min_size=1,
        max_size=5,
    ),
    gap=st.sampled_from([" ", "  ", "\t", " \\\n  "]),
    holder=st.sampled_from(sorted(HOLDERS)),
    crlf=st.booleans(),
)
def test_dropping_a_flag_takes_out_its_own_bytes_and_no_others(flags, gap, holder, crlf):
    def files(flags):
        text = gap.join(form.format(name, value) for name, value, form in flags)
        text = f"--v=1{gap}{text}" if holder in ("bare", "command") else text
        found = {UNIT: service("EnvironmentFile=-/env", "ExecStart=/bin/kubelet $A")} | HOLDERS[holder](text)
        has_crlf = crlf and ("\\" not in gap or holder in ("inline", "command"))
        return {path: text.replace("\n", "\r\n") if has_crlf else text for path, text in found.items()}

    kept = [flag for flag in flags if flag[0] != "old"]
    after = files_of(drop_flag(kubelet_of(files(flags)), "old"))

    if kept:
        assert after == files(kept)
    assert list(map(str, kubelet_of(after).flags)) == list(map(str, kubelet_of(files(kept)).flags))


def test_a_gate_with_no_value_is_dropped_too():
    assert files_of(drop_gate(kubelet_of(kubeadm(config="featureGates:\n  A:\n")), "A")) == kubeadm()
