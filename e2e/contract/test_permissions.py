"""The roles that `rbac` prints, and users who may do less."""

import pytest

from e2e.cluster.site import APPROVED, Site
from e2e.contract.common import (
    AT_ONCE,
    CORRECT,
    JSON,
    MISSPELT,
    break_selector,
    ids,
    one_error,
    outcomes,
    selector,
    wait_until_allowed,
)
from e2e.lab import eventually, faults, objects, observe
from e2e.lab.kubelets import STATE


def give_roles(cluster, *arguments, namespace=None):
    """Bind `developer` to exactly what `rbac` prints."""
    scope = ("-n", namespace) if namespace else ()
    for role in cluster.fixit("rbac", *arguments, *scope, *JSON).expect(0).json["items"]:
        cluster.api.create(role)
        binding = objects.binding("developer", role["metadata"]["name"], namespace)
        cluster.api.create(objects.merged(binding, {"roleRef": {"kind": role["kind"]}}))
        last = role["rules"][-1]
        request = (last["verbs"][0], last["resources"][0], namespace, last["apiGroups"][0])
        wait_until_allowed(cluster, "developer", *request)


def denied(proxy):
    return [request for request in proxy.requests if request.status == 403]


def test_the_role_for_diagnosing_is_enough_for_that_and_for_nothing_else(
    cluster, namespace, proxy, state_dir
):
    finding = break_selector(cluster, namespace)
    give_roles(cluster)
    report = proxy.fixit("diagnose", AT_ONCE, *JSON, user="developer").expect(1)
    assert ids(report) == [finding] and report.json["complete"]
    assert denied(proxy) == []

    refused = proxy.fixit("apply", finding, AT_ONCE, "--yes", user="developer").expect(3)
    assert f"not allowed to patch Service {namespace}/public" in refused.stdout
    assert proxy.writes == [] and not state_dir.exists()


def test_the_roles_for_one_namespace_fix_and_undo_there(cluster, namespace):
    finding = break_selector(cluster, namespace)
    give_roles(cluster, "service-selector", namespace=namespace)
    cluster.fixit("apply", finding, "-n", namespace, AT_ONCE, "--yes", user="developer").expect(0)
    assert selector(cluster, namespace) == CORRECT
    cluster.fixit("undo", "-n", namespace, *APPROVED, user="developer").expect(0)
    assert selector(cluster, namespace) == MISSPELT


def test_every_permission_is_checked_before_the_first_write(cluster, namespace, proxy):
    faults.full_node(cluster, namespace)
    give_roles(cluster, "daemonset-pending")
    role = cluster.api.get("ClusterRole", "kubectl-fixit-fix")
    fewer = [
        rule | {"resources": rest}
        for rule in role["rules"]
        if (rest := sorted({*rule["resources"]} - {"pods/eviction"}))
    ]
    cluster.api.patch("ClusterRole", "kubectl-fixit-fix", body={"rules": fewer})
    evict = ("apply", "daemonset-pending", "--strategy=evict", AT_ONCE, *APPROVED)
    assert "not allowed to create the eviction" in proxy.fixit(*evict, user="developer").expect(3).stdout
    assert proxy.writes == []  # Not even the cordon, which it may make.

    cluster.api.patch("ClusterRole", "kubectl-fixit-fix", body={"rules": role["rules"]})
    proxy.fixit(*evict, user="developer").expect(0)
    observe.wait_for_ready_pods(cluster, namespace, f"app={faults.EXPORTER}", 2)
    assert denied(proxy) == []


def test_the_roles_are_enough_to_remove_and_restore_a_webhook(cluster, namespace, proxy):
    site = Site(cluster, namespace)
    give_roles(cluster, "dead-webhook")
    site.register("policy", site.webhook("policy"))
    applied = proxy.fixit("apply", "dead-webhook", AT_ONCE, *APPROVED, *JSON, user="developer")
    assert outcomes(applied.expect(0)) == ["fixed"]
    eventually(site.accepts_pods)
    assert outcomes(proxy.fixit("undo", *APPROVED, *JSON, user="developer").expect(0)) == ["undone"]
    eventually(lambda: not site.accepts_pods())
    assert all(
        "dryRun" in request.query for request in denied(proxy)
    )  # Its trial pod is not worth that right.


def test_a_namespaces_editor_gets_its_findings_and_a_list_of_what_was_not_checked(cluster, namespace):
    site = Site(cluster, namespace)
    finding = break_selector(cluster, namespace)
    break_selector(cluster, cluster.create_namespace(f"{namespace}-other"))
    site.storage_class("hidden-from-editors", mode="WaitForFirstConsumer")
    site.create(objects.pvc, "data", storageClassName="hidden-from-editors")
    cluster.grant("developer", "edit", namespace)
    wait_until_allowed(cluster, "developer", "patch", "services", namespace)
    env = {"KUBECONFIG": cluster.kubeconfig("developer", namespace=namespace)}

    report = cluster.fixit("diagnose", "-n", namespace, AT_ONCE, *JSON, env=env).expect(1)
    assert ids(report) == [finding] and report.json["complete"]
    assert "not allowed to list nodes" in [skip["reason"] for skip in report.json["skipped"]]
    assert "Not checked: " in cluster.fixit("diagnose", "-n", namespace, AT_ONCE, env=env).expect(1).stdout

    everywhere = cluster.fixit("diagnose", AT_ONCE, env=env)
    one_error(everywhere, "Add -n or --allow-incomplete")
    assert finding in everywhere.stdout and "Not checked: " in everywhere.stdout

    cluster.fixit("apply", finding, AT_ONCE, "--yes", env=env).expect(0)
    assert selector(cluster, namespace) == CORRECT


def test_a_fix_that_needs_more_rights_names_the_administrators_command(cluster, namespace):
    finding = break_selector(cluster, namespace)
    cluster.grant("viewer", "view", namespace)
    wait_until_allowed(cluster, "viewer", "list", "services", namespace)
    refused = cluster.fixit("apply", "-n", namespace, AT_ONCE, "--dry-run", *JSON, user="viewer").expect(3)
    [fix] = refused.json["fixes"]
    command = fix["message"].partition("An administrator can run: kubectl fixit ")[2].split()
    assert finding in command and "+    app: storefront" in fix["diff"]
    cluster.fixit(*command, AT_ONCE, "--yes").expect(0)


@pytest.mark.parametrize("user", ["admin", "developer"])
def test_secrets_are_never_listed_and_a_denied_one_is_not_missing(user, cluster, namespace, proxy):
    """The pods wait and their kubelet says nothing, so only a read of each Secret can tell why."""
    cluster.add_node("node-1")
    cluster.api.create(objects.secret("database", namespace, {"password": "hunter2"}))
    for name, secret in (("whole", "database"), ("broken", "databse")):
        volumes = [{"name": "login", "secret": {"secretName": secret}}]
        waiting = {"nodeName": "node-1", "annotations": {STATE: "untouched"}, "volumes": volumes}
        container = {"volumeMounts": [{"name": "login", "mountPath": "/login"}]}
        cluster.api.create(objects.deployment(name, namespace, container=container, **waiting))
    eventually(lambda: len(observe.live_pods(cluster, namespace)) == 2)
    give_roles(cluster)

    report = proxy.fixit("diagnose", "missing-config", AT_ONCE, *JSON, user=user).expect(0, 1)
    found = [each for each in ids(report) if each.startswith("missing-config")]
    assert found == ([f"missing-config/deployment/{namespace}/broken"] if user == "admin" else [])
    reads = [request.path for request in proxy.requests if "/secrets" in request.path]
    assert reads and not [path for path in reads if path.endswith("/secrets")]
    assert "hunter2" not in report.output and "aHVudGVyMg" not in report.output


def test_an_object_that_may_not_be_read_is_not_said_to_be_absent(cluster, namespace):
    one_error(cluster.fixit("diagnose", "deploy/web", "-n", namespace, user="nobody"), "not allowed to list")
    one_error(cluster.fixit("diagnose", "deploy/web", "-n", namespace), "There is no Deployment")
