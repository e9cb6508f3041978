import pytest
import yaml

from tests.cli.run import fixit


def roles(*arguments):
    return list(yaml.safe_load_all(fixit("rbac", *arguments).expect(0).stdout))


def granted(role):
    return {
        (resource, verb) for rule in role["rules"] for resource in rule["resources"] for verb in rule["verbs"]
    }


def test_the_role_for_diagnosing_only_reads():
    [role] = roles()
    assert {verb for _, verb in granted(role)} == {"get", "list"}
    assert {("pods", "list"), ("pods/log", "get"), ("namespaces", "get")} <= granted(role)


def test_secrets_and_kubelets_are_granted_only_on_request_and_never_listed():
    assert granted(*roles("--sensitive")) - granted(*roles()) == {("secrets", "get"), ("nodes/proxy", "get")}


def test_the_role_for_a_fix_holds_only_its_writes():
    assert granted(roles("service-selector")[1]) == {("services", "patch")}
    assert ("pods/exec", "create") in granted(roles("--node-pod")[1]) - granted(roles("--all")[1])


@pytest.mark.parametrize("resource", ["nodes", "nodes/proxy", "persistentvolumes", "signers", "apiservices"])
def test_roles_for_a_namespace_leave_out_what_is_cluster_wide(resource):
    def resources(*arguments):
        return {name for role in roles("--all", "--sensitive", *arguments) for name, _ in granted(role)}

    assert resource in resources() - resources("-n", "shop")
