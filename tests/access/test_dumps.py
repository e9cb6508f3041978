import base64
import contextlib
import json
from datetime import timedelta

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from kubectl_fixit.access.dumps import read_dumps
from kubectl_fixit.access.dumps.yaml_json import yaml_as_json
from kubectl_fixit.model.errors import FixitError
from kubectl_fixit.model.records.cluster import Event, Node, Secret
from kubectl_fixit.model.records.network import Service
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.workloads import DaemonSet, Deployment, PodDisruptionBudget
from kubectl_fixit.model.ref import Ref
from kubectl_fixit.model.source import UNKNOWN
from tests.support import NOW, ago, obj

POD = obj("v1", "Pod", "web", "shop", spec={"containers": [{"name": "main", "image": "web:1"}]})
SERVICE = obj("v1", "Service", "web", "shop", spec={"selector": {"app": "web"}})
POD_REF = Ref("Pod", "web", "shop")


def listed(*items, kind="List"):
    return {"apiVersion": "v1", "items": list(items), "kind": kind}


def typed(item):
    return listed(
        {k: v for k, v in item.items() if k not in ("kind", "apiVersion")}, kind=f"{item['kind']}List"
    )


def logged(container, text):
    marker = f"logs for container {container} of pod shop/web ====\n"
    return f"==== START {marker}{text}==== END {marker}"


def pretty(document):
    return json.dumps(document, indent=4) + "\n"


LIST_YAML, LIST_JSON = yaml.dump(listed(POD, SERVICE)), pretty(listed(POD, SERVICE))
FORMS = {
    "yaml list": LIST_YAML,
    "json list": LIST_JSON,
    "json array": pretty([POD, SERVICE]),
    "yaml array": yaml.dump([POD, SERVICE]),
    "nested lists": pretty(listed(typed(POD), listed(SERVICE))),
    "documents": yaml.dump_all([POD, None, SERVICE], explicit_start=True),
    "documents appended": yaml.dump(listed(POD)) + yaml.dump(listed(SERVICE)),
    "json documents": f"{json.dumps(POD)}\n---\n{json.dumps(SERVICE)}",
    "json joined": json.dumps(POD) + json.dumps(SERVICE),
    "json after yaml": yaml.dump(POD) + pretty(SERVICE),
    "bare timestamps": LIST_YAML.replace("'", ""),
    "indented": "".join(f"    {line}\n" for line in LIST_YAML.splitlines()),
    "cluster-info": pretty(typed(POD)) + logged("main", '{"kind": "Pod"\n') + pretty(typed(SERVICE)),
    "cluster-info yaml": yaml.dump(typed(POD)) + logged("main", "a: [\n") + yaml.dump(typed(SERVICE)),
    "prompts": f"me@laptop:~/work$ kubectl get all -o yaml\n{LIST_YAML}me@laptop:~/work$ ",
    "two commands": f"$ k get po -oyaml\n{yaml.dump(POD)}[me@box ~]$ k get svc -ojson\n{pretty(SERVICE)}$",
    "powershell": f"PS C:\\Users\\me> kubectl get all -o json\n{LIST_JSON}PS C:\\Users\\me>",
    "arrow prompt": f"\u276f kubectl get all -o yaml\n{LIST_YAML}",
    "warning": f"Warning: v1 Endpoints is deprecated in v1.33+\n{LIST_JSON}",
    "coloured": LIST_YAML.replace("kind", "\x1b[36mkind\x1b[0m"),
    "no-break spaces": LIST_YAML.replace(" ", "\u00a0"),
    "code fence": f"```yaml\n{LIST_YAML}```\n",
}


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        paths = [tmp_path / f"dump-{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content if isinstance(content, str) else pretty(content), encoding="utf-8")
        return read_dumps([str(path) for path in paths], "fallback")

    return read


def folder_of(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return read_dumps([str(root)], "default")


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_objects(form, read):
    dump = read(FORMS[form])
    assert [pod.spec.containers[0].image for pod in dump.list(Pod)] == ["web:1"]
    assert [dump.fetch(POD_REF), dump.fetch(Ref("Service", "web", "shop"))] == [POD, SERVICE]


def test_a_file_too_large_to_copy_reads_the_same(read, monkeypatch):
    monkeypatch.setattr("kubectl_fixit.access.text._MAP_ABOVE", 0)
    for form in ("cluster-info", "cluster-info yaml", "prompts", "two commands"):
        assert read(FORMS[form].replace("\n", "\r\n")).fetch(POD_REF) == POD


def test_a_dump_never_proves_that_something_is_absent(read):
    dump = read(POD, listed(kind="ServiceList"))
    assert (dump.list(Pod).read, dump.list(Pod).complete, dump.list(Pod).problem) == (True, False, "")
    assert dump.list(Service).read
    assert not dump.list(Pod, "elsewhere").items
    assert (dump.list(Node).read, dump.list(Node).problem) == (False, "the dump has no nodes")
    assert dump.fetch(Ref("Pod", "other", "shop")) is UNKNOWN


def test_a_hand_written_manifest_is_forgiven(read):
    dump = read("""\
---
# Source: web/templates/disabled.yaml
---
# Source: web/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations:
  labels: &labels {app: web, version: 2}
spec:
  template:
    metadata:
      labels: {<<: *labels, canary: true}
    spec:
      volumes: [{name: keys, secret: {defaultMode: 0400}}]
      containers:
      - name: web
        resources: {limits: {cpu: 1}, requests: }
""")
    (web,) = dump.list(Deployment)
    assert web.ref == Ref("Deployment", "web", "fallback")
    assert web.spec.template.metadata.labels == {"app": "web", "version": "2", "canary": "true"}
    assert web.spec.template.spec.containers[0].resources.limits == {"cpu": 1}
    assert "annotations" not in dump.fetch(web.ref)["metadata"]
    assert dump.fetch(web.ref)["spec"]["template"]["spec"]["volumes"][0]["secret"] == {"defaultMode": 256}
    assert (dump.now(), dump.version) == (None, None)


def test_old_api_versions_are_read_as_their_servers_read_them(read):
    template = {"metadata": {"labels": {"app": "agent"}}}
    dump = read(
        obj("extensions/v1beta1", "DaemonSet", "agent", "shop", spec={"template": template}),
        obj("policy/v1beta1", "PodDisruptionBudget", "web", "shop", status={"podDisruptionsAllowed": 2}),
        obj("events.k8s.io/v1", "Event", "web.1", "shop", note="no room", regarding={"name": "web"}),
    )
    (agent,), (budget,), (event,) = map(dump.list, (DaemonSet, PodDisruptionBudget, Event))
    assert (agent.api_version, agent.spec.selector.match_labels) == ("extensions/v1beta1", {"app": "agent"})
    assert agent.spec.update_strategy.type == "OnDelete"
    assert budget.status.disruptions_allowed == 2
    assert (event.message, event.involved_object.name) == ("no room", "web")


def test_the_newest_copy_of_an_object_wins_in_any_order(read):
    old, new = (obj("v1", "Pod", "web", "shop", meta={"resourceVersion": each}) for each in ("99", "100"))
    manifest = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "namespace": "shop"}}
    for copies in ((old, new, manifest), (manifest, new, old)):
        assert read(*copies).fetch(POD_REF) == new
        assert len(read(*copies).list(Pod).items) == 1


def test_a_namesake_in_another_group_is_a_custom_resource(read):
    knative = obj("serving.knative.dev/v1", "Service", "web", "shop", spec={"ports": "any"}, status="fine")
    dump = read(listed(SERVICE, knative))
    assert [service.spec.selector for service in dump.list(Service)] == [{"app": "web"}]
    assert dump.list_custom("services.serving.knative.dev", "shop") == [knative]
    assert dump.list_custom("services.serving.knative.dev", "other") == []
    assert dump.list_custom("routes.serving.knative.dev", "shop") is None
    assert dump.now()


def test_a_secrets_values_are_dropped(read):
    value = base64.b64encode(b"hunter2").decode()
    dump = read(
        obj("v1", "Secret", "db", "shop", meta={"annotations": {"last": value}}, data={"password": value})
    )
    (secret,) = dump.list(Secret)
    assert secret.keys == ("password",)
    assert value not in repr((secret, dump.fetch(secret.ref)))


def test_now_is_the_last_thing_that_happened_and_never_a_deadline(read):
    node = obj("v1", "Node", "a", status={"conditions": [{"status": "True", "lastHeartbeatTime": ago(10)}]})
    leaving = obj("v1", "Pod", "web", "shop", meta={"deletionTimestamp": ago(-30)})
    assert read(node, leaving).now() == NOW - timedelta(seconds=10)
    assert read(node, obj("v1", "Event", "a.1", "shop", lastTimestamp=ago(0))).now() == NOW


def test_the_version_comes_from_the_best_witness(read):
    containers = [{"image": "registry.example.com:5000/kube-apiserver:v1.29.3"}]
    witnesses = [
        *(
            obj("v1", "Node", v, status={"nodeInfo": {"kubeletVersion": v}})
            for v in ("v1.9.8", "v1.27.1+k3s1")
        ),
        obj("v1", "ConfigMap", "kubeadm-config", "kube-system", data={"a": "kubernetesVersion: v1.28.2\n"}),
        obj("v1", "Pod", "kube-apiserver-a", "kube-system", spec={"containers": containers}),
        {"clientVersion": {"gitVersion": "v1.34.0"}, "serverVersion": {"gitVersion": "v1.26.4-eks-1"}},
    ]
    versions = [str(read(*witnesses[:count]).version) for count in range(2, 6)]
    assert versions == ["v1.27.1", "v1.28.2", "v1.29.3", "v1.26.4"]


def test_cluster_info_logs_are_kept_by_container(read, tmp_path):
    logs = logged("main", "panic\n") + logged("proxy", "Request log error: not found\n")
    files = {"shop/pods.json": pretty(typed(POD)), "shop/web/logs.txt": logs}
    for dump in (read(pretty(typed(POD)) + logs), folder_of(tmp_path / "folder", files)):
        assert [dump.pod_log(POD_REF, name, True) for name in ("main", "proxy", "x")] == [
            "panic\n",
            None,
            None,
        ]


def test_must_gather_is_read_past_its_other_files(tmp_path):
    pod = "image/namespaces/shop/pods/web"
    files = {
        f"{pod}/web.yaml": yaml.dump(POD),
        f"{pod}/main/main/logs/current.log": "starting\n",
        f"{pod}/main/main/logs/previous.log": "panic\n",
        "image/namespaces/shop/core/pods.yaml": yaml.dump(typed(POD)),
        "image/namespaces/shop/core/events.yaml": "",
        "image/etcd_info/alarm_list.json": "no alarms: {",
        "image/kubeconfig.yaml": "apiVersion: v1\nkind: Config\n",
        "timestamp": "today",
    }
    dump = folder_of(tmp_path, files)
    assert len(dump.list(Pod).items) == 1
    assert [dump.pod_log(POD_REF, "main", previous) for previous in (True, False)] == [
        "panic\n",
        "starting\n",
    ]


def test_a_folder_with_no_objects_is_refused(tmp_path):
    with pytest.raises(FixitError, match=r"no \.yaml or \.json file under"):
        folder_of(tmp_path, {"notes.txt": "nothing"})


def alias_bomb():
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30))
    return "a0: &a0 [lol]\n" + "\n".join(levels)


BAD = {
    " is empty": "\n",
    " holds no Kubernetes objects": "replicaCount: 2\n",
    ", line 2: this is a table": "$ kubectl get pods\nNAME   READY   STATUS\nweb    1/1     Running\n",
    ", line 1: this is the output of `kubectl describe`": "Name:         web\nNamespace:    shop\n",
    ", line 1: this is a log": "May 02 09:14:20 worker-2 kubelet[1]: started\n",
    ", line 1: this is the server's error.*denied": pretty(
        {"apiVersion": "v1", "kind": "Status", "message": "denied"}
    ),
    ", line 4: the JSON is cut short": "\n".join(LIST_JSON.split("\n")[:4]),
    ", line 1: the list that starts here is cut short": LIST_YAML[:-40],
    ", line 2: the YAML is cut short": 'kind: Pod\nname: "we',
    ", line 3: not valid JSON": '{\n"kind": "Pod"\n"metadata": {}}',
    ", line 3: not valid YAML": "kind: Pod\nmetadata:\n\tname: web\n",
    ", line 2: this is a template": "kind: Pod\nname: {{ .Values.name }}\n",
    ", line 1: there is no kind pod": "apiVersion: v1\nkind: pod\nmetadata: {name: a}\n",
    ", line 1: there is no kind Job in apiVersion v1": "apiVersion: v1\nkind: Job\nmetadata: {name: a}\n",
    ", line 1: a Pod has no metadata.name": "apiVersion: v1\nkind: Pod\n",
    ", line 3: Pod fallback/a is not valid.*`spec.containers`": (
        "a: 1\n---\nkind: Pod\nmetadata: {name: a}\nspec: {containers: 3}\n"
    ),
    ", line 1: the JSON is nested too deeply": "[" * 200_000,
    ", line 2: nested deeper than the limit": "a:\n" + "- " * 200_000,
    r", line \d+: YAML aliases expand past the limit": alias_bomb(),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_input_names_the_file_the_place_and_the_next_step(message, read):
    with pytest.raises(FixitError, match=f"dump-0{message}") as refusal:
        read(BAD[message])
    assert refusal.value.hint


KEYS = st.sampled_from(
    ["kind", "apiVersion", "metadata", "name", "items", "spec", "status", "data", "template"]
)
SCALARS = (
    st.none() | st.booleans() | st.integers(-999, 999) | st.sampled_from(["v1", "Pod", "List", "1", "no", ""])
)
VALUES = st.recursive(SCALARS, lambda each: st.lists(each) | st.dictionaries(KEYS, each), max_leaves=8)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.dictionaries(KEYS, VALUES))
def test_yaml_is_read_as_it_was_written(document):
    assert [json.loads(bytes(raw)) for _, raw in yaml_as_json(yaml.dump(document).encode())] == [document]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.sampled_from(["Pod", "Secret", "Deployment", "PodList"]), st.dictionaries(KEYS, VALUES))
def test_an_object_of_any_shape_is_read_or_refused(tmp_path_factory, kind, fields):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(pretty(obj("apps/v1beta1" if kind == "Deployment" else "v1", kind, "a", "b") | fields))
    with contextlib.suppress(FixitError):
        dump = read_dumps([str(path)], "default")
        assert dump.now() in (None, NOW - timedelta(hours=1))
        assert all(dump.fetch(pod.ref)["kind"] == "Pod" for pod in dump.list(Pod))
