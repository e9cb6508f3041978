"""The scripts of docs/runbooks.md, and the plans, patches and reports that such scripts pass around."""

import json
import re
import subprocess
from xml.etree import ElementTree

import pytest

from e2e.contract.common import (
    AT_ONCE,
    CORRECT,
    JSON,
    MISSPELT,
    break_selector,
    entry_for,
    ids,
    in_a_pod,
    one_error,
    outcomes,
    selector,
    wait_until_allowed,
    write_kubeconfig,
)
from e2e.lab import REPOSITORY, eventually, faults, objects, observe
from e2e.lab.cluster import Cluster, token
from e2e.lab.commands import Result
from e2e.lab.machine import worker
from e2e.lab.process import free_port
from e2e.lab.proxy import ALWAYS, refuse
from e2e.lab.seal import ADDRESS
from e2e.nodes.common import break_with_removed_flag, is_serving
from tests.contract import valid

NEEDS = ("machine",)
PAGE = (REPOSITORY / "docs" / "runbooks.md").read_text()
FILES = {name: text for text, name in re.findall(r"```\w+\n((?:#!.*\n)?# (\S+)(?s:.*?))```", PAGE)}
APPROVED = ("--yes", "--max-risk=disruptive")


@pytest.fixture
def run(cluster, tmp_path):
    """Runs a command in a folder that holds the page's files."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)

    def command(*words, env=None):
        options = {"env": cluster.environment(env), "cwd": tmp_path, "stdin": subprocess.DEVNULL}
        done = subprocess.run(words, capture_output=True, text=True, timeout=120, **options)
        return Result(["", *words], done.returncode, done.stdout, done.stderr)

    return command


@pytest.fixture
def plan(cluster, namespace, tmp_path):
    """The command that applies a plan for a misspelt selector."""
    break_selector(cluster, namespace)
    cluster.fixit("apply", AT_ONCE, "--dry-run", "--save-plan", tmp_path / "plan.json").expect(0)
    valid(json.loads((tmp_path / "plan.json").read_text()))
    return ("apply", "--plan", tmp_path / "plan.json", "--yes", *JSON)


def test_the_health_gate_tells_healthy_from_broken_from_unknown(cluster, namespace, run, tmp_path):
    assert "nothing is broken" in run("./health-gate.sh", "lab").expect(0).stdout
    finding = break_selector(cluster, namespace)
    assert "something is broken" in run("./health-gate.sh", "lab", AT_ONCE).expect(1).stdout
    failures = ElementTree.parse(tmp_path / "fixit.xml").findall(".//*[failure]")
    assert [case.get("name") for case in failures] == [finding]
    assert "unknown" in run("./health-gate.sh", "lab", "--as=nobody").expect(2).stdout


def test_only_the_approved_plan_is_applied_and_its_record_undoes_it(cluster, namespace, run, tmp_path):
    break_selector(cluster, namespace)
    planning = run("./plan.sh", "lab", "plan.json", AT_ONCE).expect(0)
    assert "+    app: storefront" in planning.stdout
    run("./apply-plan.sh", "lab", "plan.json", "0" * 64).expect(1)
    assert selector(cluster, namespace) == MISSPELT

    for expected in ("fixed", "not-needed"):
        run("./apply-plan.sh", "lab", "plan.json", planning.stdout.split()[-1]).expect(0)
        [fix] = valid(json.loads((tmp_path / "result.json").read_text()))["fixes"]
        assert fix["outcome"] == expected and observe.endpoints(cluster, "public", namespace)

    [record] = (tmp_path / "runs").glob("*.json")
    cluster.fixit("undo", record, *APPROVED).expect(0)
    assert selector(cluster, namespace) == MISSPELT


def test_a_node_is_repaired_over_ssh(cluster, namespace, run):
    with worker(cluster) as machine:
        break_with_removed_flag(machine)
        assert "Fixed and verified" in run("./repair-node.sh", machine.name).expect(0).stdout
        assert is_serving(cluster, machine)


def test_the_cronjobs_command_diagnoses_with_its_service_account(cluster, namespace, run):
    break_selector(cluster, namespace)
    [create_role] = re.findall(r"`(kubectl fixit rbac \|.*?)`", PAGE)
    run("sh", "-c", create_role).expect(0)
    run("kubectl", "apply", "--warnings-as-errors", "-f", "cronjob.yaml").expect(0)
    run("kubectl", "create", "job", "now", "--from=cronjob/diagnose", "-n", "fixit").expect(0)
    [pod] = eventually(lambda: cluster.api.list("Pod", "fixit"))
    account, [container] = pod["spec"]["serviceAccountName"], pod["spec"]["containers"]
    wait_until_allowed(cluster, f"system:serviceaccount:fixit:{account}", "list", "pods")

    with in_a_pod(cluster, "fixit", account) as env:
        assert valid(run(*container["command"], env=env).expect(0, 1).json)["complete"]
        assert len(ids(run(*container["command"], AT_ONCE, env=env).expect(1))) == 1


def test_a_plan_is_refused_for_another_cluster_and_when_stale_in_different_words(cluster, namespace, plan):
    with Cluster(controllers=False, scheduler=False) as other:
        elsewhere = other.fixit(*plan).expect(3)
    assert "for another cluster" in elsewhere.stderr and "stale" not in elsewhere.output

    cluster.api.patch("Service", "public", namespace, {"spec": {"sessionAffinity": "ClientIP"}})
    stale = cluster.fixit(*plan).expect(3)
    assert outcomes(stale) == ["refused"]
    assert "The plan is stale" in stale.stdout and "another cluster" not in stale.output
    assert selector(cluster, namespace) == MISSPELT


def test_a_plan_that_cannot_be_checked_is_neither_stale_nor_applied(proxy, plan, tmp_path):
    proxy.on(lambda request: request.path == "/api/v1/services", refuse(500), times=ALWAYS)
    one_error(proxy.fixit(*plan), "cannot list services")
    proxy.reset()
    assert "outside the namespace" in proxy.fixit(*plan, "-n", "default").expect(3).stdout
    assert proxy.writes == []

    assert outcomes(proxy.fixit(*plan).expect(0)) == ["fixed"]
    assert outcomes(proxy.fixit(*plan, "--state-dir", tmp_path / "a-colleagues").expect(0)) == ["not-needed"]


def test_a_heartbeat_does_not_make_a_plan_stale(cluster, namespace, tmp_path):
    fault = faults.full_node(cluster, namespace)
    plan = tmp_path / "plan.json"
    cluster.fixit("apply", "daemonset-pending", "--strategy=evict", AT_ONCE, "--save-plan", plan).expect(0)
    for kind, name, where in (
        ("Node", fault.node, None),
        *(("Pod", each, namespace) for each in fault.movable_pods),
    ):
        field = "lastHeartbeatTime" if kind == "Node" else "lastProbeTime"
        beat = [{"op": "add", "path": f"/status/conditions/0/{field}", "value": "2030-01-01T00:00:00Z"}]
        cluster.api.patch(kind, name, where, beat, "status")

    assert outcomes(cluster.fixit("apply", "--plan", plan, *APPROVED, *JSON).expect(0)) == ["fixed"]
    again = cluster.fixit("apply", "--plan", plan, *APPROVED, *JSON, "--state-dir", tmp_path / "a-colleagues")
    assert outcomes(again.expect(0)) == ["not-needed"]


def test_what_git_owns_is_exported_for_kubectl_or_changed_only_on_request(cluster, namespace, run, tmp_path):
    tracked = {"argocd.argoproj.io/tracking-id": f"shop:/Service:{namespace}/public"}
    finding = break_selector(cluster, namespace, annotations=tracked)
    assert "--override-owner" in cluster.fixit("apply", finding, AT_ONCE, "--yes").expect(3).stdout
    cluster.fixit("apply", AT_ONCE, "--export", tmp_path).expect(0)
    assert selector(cluster, namespace) == MISSPELT

    [patch] = tmp_path.glob("*.patch.yaml")
    (tmp_path / "service.yaml").write_text(
        json.dumps(objects.service("public", namespace, selector=MISSPELT))
    )
    patches = [{"path": patch.name, "target": {"kind": "Service", "name": "public"}}]
    (tmp_path / "kustomization.yaml").write_text(
        json.dumps({"resources": ["service.yaml"], "patches": patches})
    )
    assert "app: storefront" in run("kubectl", "kustomize", ".").expect(0).stdout
    cluster.kubectl("patch", "svc/public", "-n", namespace, "--type=json", "--patch-file", patch).expect(0)
    eventually(lambda: observe.endpoints(cluster, "public", namespace))

    cluster.api.patch("Service", "public", namespace, {"spec": {"selector": MISSPELT}})
    eventually(lambda: not observe.endpoints(cluster, "public", namespace))
    cluster.fixit("apply", finding, AT_ONCE, "--yes", "--override-owner").expect(0)
    assert selector(cluster, namespace) == CORRECT


def test_one_cluster_of_a_fleet_being_down_hides_nothing_of_the_others(cluster, namespace, tmp_path):
    finding = break_selector(cluster, namespace)
    down = entry_for(cluster, f"https://{ADDRESS}:{free_port()}")
    clusters = {"prod-eu": entry_for(cluster), "prod-us": down, "staging": down}
    config = write_kubeconfig(tmp_path / "fleet", clusters, {"token": token("admin")})
    fleet = ("diagnose", "--contexts=prod-*", f"--kubeconfig={config}", AT_ONCE)

    report = cluster.fixit(*fleet, *JSON)
    one_error(report, f"Cannot reach {down['server']}")
    assert ids(report) == [finding]
    reached = [(each["context"], each["complete"]) for each in report.json["targets"]]
    assert reached == [("prod-eu", True), ("prod-us", False)]
    assert (
        cluster.fixit(*fleet, "--allow-incomplete", "-o", "name").expect(1).stdout == f"prod-eu\t{finding}\n"
    )
    assert "apply --dry-run --kubeconfig" in (table := cluster.fixit(*fleet).expect(2).stdout)
    assert "--context prod-eu" in table and "Context prod-us" in table
