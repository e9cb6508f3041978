from kubectl_fixit.model.finding import Severity
from kubectl_fixit.model.steps import Delete
from tests.rules.parts import check, only, running, service
from tests.support import after

RULE = "statefulset-service"
OTHER = service("db-peers", {"app": "db"}, clusterIP="None")


def database(replicas=2, **options):
    return running("db", kind="StatefulSet", replicas=replicas, **{"serviceName": "db", **options})


def test_the_missing_service_is_created():
    finding = only(RULE, *database())
    fixed = after(finding.fixes[0], *database())
    assert finding.severity is Severity.WARNING
    assert (fixed[-1]["spec"]["clusterIP"], fixed[-1]["spec"]["selector"]) == ("None", {"app": "db"})
    assert check(RULE, *fixed) == []


def test_look_alikes_are_healthy():
    assert check(RULE, *database(), service("db", clusterIP="None")) == []
    assert check(RULE, *database(0)) == []
    assert check(RULE, *database(serviceName="")) == []


def test_with_no_sign_of_a_need_it_is_only_a_note():
    assert only(RULE, *database(1)).severity is Severity.INFO
    assert only(RULE, *database(), service("db", clusterIP="10.96.0.9")).severity is Severity.INFO


def test_the_names_that_the_pods_use_choose_the_strategy():
    def strategies(peer):
        finding = only(RULE, *database(main={"args": [f"--join=db-0.{peer}:7000"]}), OTHER)
        assert finding.severity is Severity.CRITICAL
        return [fix.strategy for fix in finding.fixes]

    assert strategies("db") == ["create-service", "recreate"]
    assert strategies("db-peers") == ["recreate", "create-service"]


def test_recreating_orphans_the_pods_both_ways():
    fix = only(RULE, *database(), OTHER).fixes[1]
    assert [step.propagation for step in (*fix.steps, *fix.undo) if isinstance(step, Delete)] == [
        "Orphan"
    ] * 2
    assert check(RULE, *after(fix, *database(), OTHER)) == []


def test_recreating_is_refused_in_the_middle_of_a_rollout():
    objects = database()
    objects[0]["status"] |= {"currentRevision": "db-1", "updateRevision": "db-2"}
    assert "two revisions" in only(RULE, *objects, OTHER).fixes[1].refusal


def test_unready_peers_without_names_are_a_deadlock():
    def members(**options):
        objects = database(ready=False, **options)
        for pod in objects[1:]:
            pod["status"]["phase"] = "Running"
        return objects

    headless, log = service("db", clusterIP="None"), "java.net.UnknownHostException: db-1.db.shop.svc"
    peers = {"args": ["--join=db-0.db:7000"]}
    for finding in only(RULE, *members(), headless, log=log), only(RULE, *members(main=peers), headless):
        assert "publishNotReadyAddresses" in finding.cause and not finding.confirmed
    assert check(RULE, *members(), headless) == []
    assert check(RULE, *database(), headless, log=log) == []
    assert (
        check(RULE, *members(), service("db", clusterIP="None", publishNotReadyAddresses=True), log=log) == []
    )


def test_a_failed_lookup_proves_the_need_for_the_service():
    assert only(RULE, *database(1), log="server can't find db-0.db: NXDOMAIN").severity is Severity.CRITICAL


def test_a_failed_lookup_makes_a_service_with_an_address_a_fault():
    objects = *database(), service("db", clusterIP="10.96.0.9")
    assert only(RULE, *objects, log="can't find db-0.db: NXDOMAIN").severity is Severity.CRITICAL
