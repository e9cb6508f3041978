"""The product as users get it: from krew, a wheel and a Git URL."""

import json
import os
import shlex
import shutil
import subprocess

import pytest
import yaml

from e2e.lab import REPOSITORY, krew, objects, observe
from e2e.lab.cluster import token
from e2e.lab.commands import Commands, fixit

NEEDS = ("krew",)

WAYS = ("krew", "wheel", "git")


def krew_install(root, manifest):
    [archive] = (krew.builds() / "source/dist").glob("*.tar.gz")
    command = [krew.krew(), "install", f"--manifest={manifest}", f"--archive={archive}"]
    environment = Commands().environment({"KREW_ROOT": root, "KREW_NO_UPGRADE_CHECK": "1"})
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def krew_root(tmp_path_factory):
    root = tmp_path_factory.mktemp("krew")
    manifest = krew.builds() / "source/krew-manifest.yaml"
    done = krew_install(root, manifest)
    assert done.returncode == 0, done.stderr
    _, *commands = yaml.safe_load(manifest.read_text())["spec"]["caveats"].splitlines()
    subprocess.run(["sh", "-ec", "\n".join(commands)], env=os.environ | {"KREW_ROOT": str(root)}, check=True)
    return root


@pytest.fixture(params=WAYS)
def installed(request, tmp_path):
    """Options for a command that sees one installation and nothing else: for krew, not even Python."""
    if request.param == "krew":
        programs = request.getfixturevalue("krew_root") / "bin"
    else:
        programs = krew.builds() / request.param / "bin"
    return {"env": {"PATH": programs}, "cwd": tmp_path}


def test_it_has_the_rules_and_schemas_of_the_source(installed):
    for command in (["rules", "-o", "json"], ["schema", "report"]):
        assert fixit(*command, **installed).expect(0).json == fixit(*command).expect(0).json


def test_it_repairs_a_cluster(installed, cluster, namespace):
    cluster.add_node(f"node-{namespace}")
    cluster.api.create(objects.deployment("storefront", namespace))
    cluster.api.create(objects.service("storefront", namespace, selector={"app": "storefornt"}))
    observe.wait_for_ready_pods(cluster, namespace, "app=storefront", 1)
    approval = ("--min-age=0s", "--yes", "--max-risk=disruptive")

    cluster.fixit("apply", "service-selector", "-n", namespace, *approval, **installed).expect(0)

    assert observe.endpoints(cluster, "storefront", namespace)


def test_kubectl_completes_it(installed):
    def candidates(*words):
        return Commands().kubectl("__complete", "fixit", *words, **installed).expect(0).stdout.split()

    assert candidates("diag") == ["diagnose", ":4"]
    assert candidates("apply", "service-sel") == ["service-selector", ":4"]
    assert candidates("apply", "--max-r") == ["--max-risk", ":4"]
    assert candidates("diagnose", "-o", "y") == ["yaml", ":4"]


def test_the_archive_is_whole_without_python(krew_root):
    assert not shutil.which("python3", path=krew_root / "bin")
    assert list(krew_root.glob("store/fixit/*/LICENSE"))


def test_the_bundle_judges_each_case_as_the_source_does(krew_root):
    """These read certificates, TOML and YAML, with libraries that are imported late."""
    for name in ("expired-kubelet-certificate", "cri-disabled", "swap-back-after-reboot"):
        case = REPOSITORY / "tests/cases" / name
        command = (
            "apply",
            "--dry-run",
            "--offline",
            "--node-root",
            case / "root",
            "--log",
            case / "node.log",
        )
        bundled = fixit(*command, env={"PATH": krew_root / "bin"}).expect(0, 3)
        assert bundled.stdout == fixit(*command).stdout


def test_krew_checks_the_manifests_checksum(tmp_path):
    manifest = yaml.safe_load((krew.builds() / "source/krew-manifest.yaml").read_text())
    manifest["spec"]["platforms"][0]["sha256"] = "a" * 64
    (tmp_path / "fixit.yaml").write_text(yaml.dump(manifest))
    assert "checksum does not match" in krew_install(tmp_path / "root", tmp_path / "fixit.yaml").stderr


@pytest.mark.parametrize("libraries", [None, "/opt/example/lib"])
def test_a_credential_plugin_gets_the_users_environment(libraries, krew_root, cluster, tmp_path):
    seen, version = tmp_path / "environment", "client.authentication.k8s.io/v1"
    credential = {"apiVersion": version, "kind": "ExecCredential", "status": {"token": token("admin")}}
    script = f"{shutil.which('env')} >{seen}; echo {shlex.quote(json.dumps(credential))}"
    plugin = {"apiVersion": version, "command": "/bin/sh", "args": ["-c", script], "interactiveMode": "Never"}
    config = json.loads(cluster.kubeconfig().read_text())
    config["users"][0]["user"] = {"exec": plugin}
    (tmp_path / "kubeconfig").write_text(json.dumps(config))
    variables = {
        "PATH": krew_root / "bin",
        "KUBECONFIG": tmp_path / "kubeconfig",
        "LD_LIBRARY_PATH": libraries,
    }

    cluster.fixit("diagnose", "service-selector", env=variables).expect(0)

    environment = dict(line.split("=", 1) for line in seen.read_text().splitlines())
    assert environment.get("LD_LIBRARY_PATH") == libraries
    assert [name for name, value in environment.items() if "store/fixit" in value or "_PYI" in name] == []


def test_the_workflows_pass_actionlint():
    workflows = sorted((REPOSITORY / ".github/workflows").glob("*.yml"))
    assert workflows
    done = subprocess.run([krew.actionlint(), *workflows], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
