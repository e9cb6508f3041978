import pytest

from kubectl_fixit.model.evidence import Evidence
from tests.support import evidence_of, findings_of, logs_of, obj

APP = {"app": "exporter"}
LOG = (
    'E0923 endpoints_controller.go:336] Endpoints "exporter" is invalid: [subsets[0].addresses[0].nodeName: '
    "Forbidden: Cannot change NodeName for 192.0.2.7 to ip-192-0-2-7.ec2.internal, subsets[0]"
)


def service(**spec):
    return obj("v1", "Service", "exporter", "mon", spec={"clusterIP": "None", "selector": APP, **spec})


def endpoints(node):
    return obj(
        "v1", "Endpoints", "exporter", "mon", subsets=[{"addresses": [{"ip": "192.0.2.7", "nodeName": node}]}]
    )


def pod(node, age=3600, phase="Running"):
    status = {"phase": phase, "podIP": "192.0.2.7"}
    return obj(
        "v1",
        "Pod",
        f"on-{node}",
        "mon",
        age=age,
        meta={"labels": APP},
        spec={"nodeName": node},
        status=status,
    )


def daemon():
    template = {"metadata": {"labels": APP}, "spec": {"hostNetwork": True}}
    return obj("apps/v1", "DaemonSet", "exporter", "mon", spec={"template": template})


def found(*objects, version="1.9.8", **options):
    return findings_of(evidence_of(*objects, version=version, **options), "stale-endpoints")


def test_an_address_listed_under_its_old_node_is_critical():
    [finding] = found(service(), endpoints("old"), pod("new"), pod("old", phase="Failed"))
    assert finding.severity == "critical"
    assert "192.0.2.7 moved from old to new" in finding.cause
    assert [(fix.strategy, fix.refusal) for fix in finding.fixes] == [
        ("rebuild-endpoints", ""),
        ("delete-service", ""),
    ]


@pytest.mark.parametrize(
    "objects",
    [
        (service(), endpoints("new"), pod("new")),
        (service(), endpoints("old"), pod("new", age=5)),
        (service(), endpoints("old"), pod("old"), pod("new")),
        (service(selector={}), endpoints("old"), pod("new")),
    ],
    ids=["in step", "a moment's skew", "both pods live", "no selector"],
)
def test_look_alikes_are_left_alone(objects):
    assert found(*objects) == []


@pytest.mark.parametrize(("version", "severities"), [("1.12.1", ["info"]), ("1.13.0", [])])
def test_the_bare_pattern_is_a_note_only_where_the_bug_exists(version, severities):
    findings = found(service(), endpoints("new"), pod("new"), daemon(), version=version)
    assert [each.severity for each in findings] == severities
    assert not any(each.fixes[0].steps for each in findings)


def test_the_service_is_kept_if_it_has_an_address_or_its_dependants_cannot_be_read():
    [with_address] = found(service(clusterIP="10.96.0.9"), endpoints("old"), pod("new"))
    [unread] = found(service(), endpoints("old"), pod("new"), denied=["APIService"])
    assert "not headless" in with_address.fixes[1].refusal
    assert "Could not check whether apiservices" in unread.fixes[1].refusal


def test_a_log_line_alone_gives_the_cause_and_steps_but_no_write():
    [finding] = findings_of(Evidence(logs=logs_of(LOG)), "stale-endpoints")
    assert (finding.id, finding.confirmed) == ("stale-endpoints/exporter", False)
    assert "ip-192-0-2-7.ec2.internal" in finding.cause
    assert [fix.risk for fix in finding.fixes] == ["manual"]
    assert "--context" in finding.next_command


def test_a_log_line_counts_only_while_the_live_endpoints_bear_it_out():
    assert found(service(), endpoints("old"), log=LOG)[0].confirmed
    assert found(service(), endpoints("ip-192-0-2-7.ec2.internal"), log=LOG) == []
    assert found(service(), endpoints("old"), pod("old"), log=LOG) == []


def test_a_pod_whose_node_is_gone_is_named_while_it_lasts():
    def findings(*objects):
        log = "skipping Pod on-lost for Service mon/exporter: Node lost Not Found"
        return findings_of(evidence_of(service(), *objects, log=log), "stale-endpoints")

    [finding] = findings(pod("lost"))
    assert "on-lost: Node lost is gone" in finding.summary
    assert [fix.risk for fix in finding.fixes] == ["manual"]
    assert findings() == findings(pod("lost"), obj("v1", "Node", "lost")) == []


def test_a_pod_listed_at_an_old_address_is_never_fixed_by_deleting():
    def findings(ip, age=3600):
        listed, moved = endpoints("a"), pod("a", age)
        listed["subsets"][0]["addresses"][0] |= {"ip": ip, "targetRef": {"kind": "Pod", "name": "on-a"}}
        moved["status"]["conditions"] = [{"type": "Ready", "status": "True"}]
        return findings_of(evidence_of(service(), listed, moved), "stale-endpoints")

    [finding] = findings("192.0.2.9")
    assert finding.evidence == ["on-a is listed at 192.0.2.9, and has 192.0.2.7"]
    assert [fix.risk for fix in finding.fixes] == ["manual"]
    assert findings("192.0.2.7") == findings("2001:db8::7") == findings("192.0.2.9", age=5) == []
