import json
import re
from xml.etree import ElementTree

import pytest
import yaml

from kubectl_fixit.rules import catalogue
from tests import machines
from tests import workload_objects as workloads
from tests.cli.run import contents, dump, fixit, misspelt_selector, tree

OUTPUTS = ("table", "wide", "json", "yaml", "name", "junit")
COMMANDS = (("diagnose",), ("apply", "--dry-run"))
ESCAPES = "\x1b]0;title\x07\x1b[2J\r\x9b\u202e"
RAW_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.mark.parametrize("command", COMMANDS)
def test_yaml_is_the_json_document(command, tmp_path):
    read = dump(tmp_path, *misspelt_selector())
    assert (
        yaml.safe_load(fixit(*command, read, "-o", "yaml").stdout)
        == fixit(*command, read, "-o", "json").document
    )


def test_junit_has_a_failure_for_each_finding_and_a_case_for_each_rule(tmp_path):
    ran = fixit("diagnose", dump(tmp_path, *misspelt_selector()), "-o", "junit").expect(1)
    [suite] = ElementTree.fromstring(ran.stdout)
    assert [case.get("name") for case in suite.findall("*[failure]")] == ["service-selector/shop/storefront"]
    assert {case.get("classname") for case in suite} == set(catalogue())
    counted = [int(suite.get(name)) for name in ("tests", "failures", "skipped")]
    assert counted == [len(suite), 1, len(suite.findall("*[skipped]"))]


@pytest.mark.parametrize("command", COMMANDS)
def test_junit_names_a_check_that_could_not_run_as_an_error(command, tmp_path):
    nodes = (tree(tmp_path / "node", machines.kubeadm()), f"--node-root={tmp_path}/gone")
    ran = fixit(*command, *nodes, "--kubelet-version=1.30", "-o", "junit").expect(2)
    assert "gone" in ElementTree.fromstring(ran.stdout).find(".//error").get("message")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("output", OUTPUTS)
def test_terminal_escapes_stay_text(output, command, tmp_path):
    name = f"web{ESCAPES}<b>&\nsecond-line"
    crash = workloads.backing_off(message=f"panic {ESCAPES}")
    crashing = workloads.deployed(workloads.pod_spec(), crash, name=name)
    service, *rest = misspelt_selector(annotations={"meta.helm.sh/release-name": ESCAPES})
    service["metadata"]["name"] = f"../../{ESCAPES}"
    log = tmp_path / "log"
    log.write_text(f"Error: failed to parse kubelet flag: unknown flag: --net{ESCAPES}work\n")

    ran = fixit(*command, dump(tmp_path, *crashing, service, *rest), "--log", log, "-o", output).expect(0, 1)
    assert not RAW_ESCAPE.search(ran.output) and "x1b[2J" in ran.stdout
    if output == "json":  # As after `jq -r`.
        assert (
            not RAW_ESCAPE.search(json.dumps(ran.document, ensure_ascii=False))
            and "\\u001b" not in ran.stdout
        )
    elif output == "junit":
        assert any("<b>&" in case.get("name") for case in ElementTree.fromstring(ran.stdout).iter("testcase"))
    elif output == "name":
        assert all(line.partition("/")[0] in catalogue() for line in ran.stdout.splitlines())


def test_escapes_in_a_nodes_name_stay_text_in_errors_and_history(tmp_path):
    files = machines.kubeadm(extra="--network-plugin=cni") | {"/etc/hostname": "a\x1b[2Jb\n"}
    applied = fixit("apply", "--all", "--yes", tree(tmp_path, files), "--kubelet-version=1.30").expect(0)
    for ran in (
        applied,
        fixit("history", "-o", "wide"),
        fixit("history", "-o", "yaml"),
        fixit("explain", "\x1b[2J"),
    ):
        assert not RAW_ESCAPE.search(ran.output) and "x1b[2" in ran.output


def test_credentials_reach_no_output_plan_or_export(tmp_path):
    def spec(image, password):
        variables = [
            {"name": "DB_PASSWORD", "value": password},
            {"name": "DB", "value": "sql://app:hunter4@db"},
        ]
        return workloads.pod_spec({"image": image, "env": variables, "args": ["--api-key", "hunter5"]})

    deployment = workloads.workload(spec("web:2", "hunter2"))
    good, bad = (
        workloads.replica_set(deployment, 1, spec("web:1", "hunter3")),
        workloads.replica_set(deployment, 2),
    )
    crash = workloads.backing_off(message="login failed with password=hunter2")
    read = dump(tmp_path, deployment, good, bad, workloads.pod(good), workloads.pod(bad, crash))
    saved = tmp_path / "saved"
    saved.mkdir()

    said = "".join(fixit(*command, read, "-o", output).output for command in COMMANDS for output in OUTPUTS)
    exporting = fixit("apply", read, "--save-plan", saved / "plan.json", "--export", saved).expect(0)
    written = contents(saved)
    assert "image: web:1" in said and "password=***" in said and "# a hidden credential changes" in said
    assert "hunter" not in said and b"hunter" not in b"".join(written.values())
    assert set(written) == {"plan.json", "crash-loop_deployment_shop_web.patch.yaml.masked"}
    assert "by hand" in exporting.stderr
