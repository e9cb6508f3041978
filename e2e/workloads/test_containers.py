"""Image, crash, memory, probe and config faults, on a real kubelet that runs real containers."""

from types import SimpleNamespace

import pytest

from e2e.lab import eventually, objects, observe
from e2e.lab.machine import worker
from e2e.workloads.registry import PASSWORD, pull_secret, registry
from e2e.workloads.scene import Scene, strategies, words

SLOW = True
NEEDS = ("machine",)
SERVE = "exec httpd -f -p 8080 -h /www"
HTTP = [{"name": "http", "containerPort": 8080}]
FAULTS = []


def fault(arrange):
    """Every fault is set up at the start, in a namespace of its name, so that the waits overlap."""
    FAULTS.append(arrange)
    return arrange


@pytest.fixture(scope="module")
def broken(cluster):
    with worker(cluster) as machine, registry(machine) as host:
        scenes = {each.__name__: Scene(cluster, each.__name__.replace("_", "-")) for each in FAULTS}
        releases = {}
        for arrange in FAULTS:
            scene = scenes[arrange.__name__]
            scene.registry = host
            cluster.create_namespace(scene.namespace)
            releases[scene] = arrange(scene)
        for scene, release in releases.items():
            if release:
                scene.good = scene.release(release)
        yield SimpleNamespace(**scenes)


def script(text, **container):
    return {"command": ["sh", "-c", text], **container}


def probe(port, **settings):
    return {"httpGet": {"port": port}, "periodSeconds": 1, **settings}


def greedy(megabytes, limit, after=1):
    use = f"sleep {after}; dd if=/dev/zero of=/dev/null bs={megabytes}M count=1 || exit 137; exec sleep 86400"
    return script(use, resources={"limits": {"memory": limit}, "requests": {"memory": "16Mi"}})


@fault
def misspelt_config(scene):
    scene.create(objects.configmap, "settings", {"DATABASE_HOST": "db"})
    scene.create(objects.secret, "db-credentials", {"password": PASSWORD})
    source = {"configMapKeyRef": {"name": "settings", "key": "DATABASE_HSOT"}}
    scene.deploy(
        container={
            "env": [{"name": "HOST", "valueFrom": source}],
            "volumeMounts": [{"name": "db", "mountPath": "/db"}],
        },
        volumes=[{"name": "db", "secret": {"secretName": "db-credentals"}}],
    )


@pytest.mark.proves("missing-config", "correct-reference")
def test_a_misspelt_secret_and_key_are_corrected_together(broken):
    scene = broken.misspelt_config
    text = words(scene.finding("missing-config"))
    assert "Secret db-credentals does not exist" in text and "has no key DATABASE_HSOT" in text
    assert PASSWORD not in text

    spec = scene.repair_and_undo("missing-config")["template"]["spec"]
    assert spec["volumes"][0]["secret"]["secretName"] == "db-credentials"
    assert spec["containers"][0]["env"][0]["valueFrom"]["configMapKeyRef"]["key"] == "DATABASE_HOST"


@fault
def absent_config(scene):
    scene.deploy()
    return {"envFrom": [{"configMapRef": {"name": "feature-flags"}}]}


@pytest.mark.proves("missing-config", "rollback")
def test_a_release_that_needs_an_absent_config_map_is_rolled_back_and_nothing_is_created(broken):
    scene = broken.absent_config
    assert strategies(scene.finding("missing-config")) == ["rollback", "manual"]
    assert scene.repair_and_undo("missing-config")["template"] == scene.good
    assert not scene.api.exists("ConfigMap", "feature-flags", scene.namespace)


@fault
def private_image(scene):
    scene.create(pull_secret, "registry-login", scene.registry)
    scene.deploy(image=f"{scene.registry}/private/app:1", imagePullSecrets=[{"name": "regsitry-login"}])


@pytest.mark.proves("image-pull", "pull-secret")
def test_a_misspelt_pull_secret_is_corrected_and_the_private_image_is_pulled(broken):
    scene = broken.private_image
    text = words(scene.finding("image-pull"))
    assert "denies access" in text and "regsitry-login does not exist" in text

    repaired = scene.repair_and_undo("image-pull")
    assert repaired["template"]["spec"]["imagePullSecrets"] == [{"name": "registry-login"}]


@fault
def bad_tag(scene):
    scene.deploy({"strategy": {"type": "Recreate"}}, container=script(SERVE, ports=HTTP))
    scene.create(objects.service, ports=[{"port": 80, "targetPort": "http"}])
    return {"image": f"{scene.registry}/public/app:9"}


@pytest.mark.proves("image-pull", "rollback")
def test_a_bad_tag_that_stalls_a_rollout_and_empties_a_service_is_one_finding(broken):
    scene = broken.bad_tag
    finding = scene.finding("image-pull")
    assert "has no such image or tag" in finding["cause"]
    assert scene.finding("image-pull", "svc/web")["id"] == finding["id"]
    assert observe.endpoints(scene.cluster, "web", scene.namespace) == {}

    assert scene.repair_and_undo("image-pull")["template"] == scene.good


@fault
def other_pulls(scene):
    scene.create(pull_secret, "expired", scene.registry, "old-password")
    private = {"image": f"{scene.registry}/private/db:1", "imagePullSecrets": [{"name": "expired"}]}
    scene.create(objects.pod, "expired", **private)
    scene.create(objects.pod, "limited", image=f"{scene.registry}/limited/app:1")
    scene.create(objects.pod, "untrusted", image=scene.cluster.server.removeprefix("https://") + "/app:1")
    scene.create(objects.pod, "unresolved", image="registry.example.com/app:3")
    scene.create(objects.job, "invalid", image="registry.example.com/App:1")


def causes(scene, rule, number):
    found = scene.several(rule, number)
    assert all(strategies(each) == ["manual"] for each in found), found
    return {each["object"]["name"]: words(each) for each in found}


def test_pull_errors_are_told_apart(broken):
    said = causes(broken.other_pulls, "image-pull", 5)
    assert "they may have expired" in said["expired"]
    assert "rate limit" in said["limited"]
    assert "TLS certificate" in said["untrusted"]
    assert "cannot resolve" in said["unresolved"]
    assert "not a valid image name" in said["invalid"]


@fault
def crashing_release(scene):
    scene.deploy(container=script(SERVE, readinessProbe=probe(8080)))
    return script("echo starting; echo 'fatal: no route to the database'; exit 3")


@pytest.mark.proves("crash-loop", "rollback")
def test_a_crashing_release_shows_its_log_and_is_rolled_back(broken):
    scene = broken.crashing_release
    text = words(scene.finding("crash-loop"))
    assert "code 3" in text and "fatal: no route to the database" in text
    assert scene.repair_and_undo("crash-loop")["template"] == scene.good


@fault
def other_crashes(scene):
    scene.create(objects.deployment, "one-off", container=script("true"))
    scene.create(objects.deployment, "no-command", container={"command": ["/srv/absent"]})
    scene.create(objects.pod, "killed", container=script("exit 137"))


def test_crashes_are_told_apart_and_exit_137_is_no_lack_of_memory(broken):
    said = causes(broken.other_crashes, "crash-loop", 3)
    assert "exits with code 0" in said["one-off"]
    assert "cannot be started" in said["no-command"] and "/srv/absent" in said["no-command"]
    assert "no lack of memory was reported" in said["killed"]


@fault
def low_limit(scene):
    quota = objects.manifest("v1", "ResourceQuota", "team", spec={"hard": {"limits.memory": "88Mi"}})
    scene.api.create(quota, scene.namespace)
    eventually(lambda: scene.api.get("ResourceQuota", "team", scene.namespace)["status"].get("used"))
    scene.deploy(container=greedy(40, "32Mi"))


@pytest.mark.proves("oom-killed", "raise-limit")
def test_a_limit_is_raised_as_far_as_the_quota_leaves_room_for_the_rollout(broken):
    scene = broken.low_limit
    assert "32Mi" in scene.finding("oom-killed")["cause"]
    assert "quota team" in scene.apply("oom-killed", "--set=memory=1Gi").expect(3).output

    container = scene.repair_and_undo("oom-killed")["template"]["spec"]["containers"][0]
    assert container["resources"] == {"limits": {"memory": "56Mi"}, "requests": {"memory": "16Mi"}}


@fault
def leaking_release(scene):
    scene.deploy()
    return greedy(200, "32Mi", after=2)


def test_a_pod_that_is_ready_for_a_moment_does_not_verify_a_higher_limit(broken):
    scene = broken.leaking_release
    scene.finding("oom-killed")
    scene.apply("oom-killed", timeout="14s").expect(4)
    assert scene.container["resources"]["limits"] == {"memory": "32Mi"}


@fault
def greedy_release(scene):
    scene.deploy(container={"readinessProbe": {"exec": {"command": ["true"]}, "periodSeconds": 1}})
    return greedy(200, "32Mi") | {"readinessProbe": {"exec": {"command": ["false"]}}}


@pytest.mark.proves("oom-killed", "rollback")
def test_a_release_that_needs_too_much_memory_can_be_rolled_back(broken):
    scene = broken.greedy_release
    assert strategies(scene.finding("oom-killed")) == ["raise-limit", "rollback"]
    assert scene.repair_and_undo("oom-killed", "--strategy=rollback")["template"] == scene.good


@fault
def probe_name(scene):
    scene.deploy(container=script(SERVE, ports=HTTP, readinessProbe=probe("htpp")))


@fault
def probe_number(scene):
    scene.deploy(container=script(SERVE, ports=HTTP, livenessProbe=probe(80)))


@pytest.mark.proves("probe-port", "correct-port")
@pytest.mark.parametrize(
    ("name", "kind", "port"), [("probe_name", "readiness", "http"), ("probe_number", "liveness", 8080)]
)
def test_a_probe_is_aimed_at_the_port_that_answers(broken, name, kind, port):
    scene = getattr(broken, name)
    assert f"{kind} probe" in scene.finding("probe-port")["cause"]
    container = scene.repair_and_undo("probe-port")["template"]["spec"]["containers"][0]
    assert container[f"{kind}Probe"]["httpGet"]["port"] == port


@fault
def healthy(scene):
    absent = {"name": "absent", "optional": True}
    twice = "echo >>/data/runs; [ $(wc -l </data/runs) -gt 2 ] && " + SERVE
    scene.deploy(
        container=script(
            twice,
            ports=[{"containerPort": 9090}],
            readinessProbe=probe(8080),
            envFrom=[{"configMapRef": absent}, {"secretRef": absent}],
            volumeMounts=[{"name": "data", "mountPath": "/data"}],
        ),
        volumes=[{"name": "data", "emptyDir": {}}, {"name": "unused", "secret": {"secretName": "absent"}}],
        imagePullSecrets=[{"name": "absent"}],
    )
    scene.create(objects.job, "done", container=script("true"))
    starting = script("sleep 86400", ports=HTTP, startupProbe=probe(9000, failureThreshold=3600))
    scene.create(objects.deployment, "slow", container=starting)


def test_old_restarts_optional_references_and_a_slow_start_are_healthy(broken):
    scene = broken.healthy
    (pod,) = observe.wait_for_ready_pods(scene.cluster, scene.namespace, "app=web", 1)
    assert pod["status"]["containerStatuses"][0]["restartCount"] == 2
    assert scene.findings() == []
