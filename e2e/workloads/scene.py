"""One namespace with a workload called `web`, and the commands that scenarios run on it."""

from e2e.lab import eventually, objects, observe

AT_ONCE = "--min-age=0s"
APPROVED = ("--yes", "--max-risk=disruptive")


class Scene:
    def __init__(self, cluster, namespace, kind="Deployment"):
        self.cluster, self.api, self.namespace, self.kind = cluster, cluster.api, namespace, kind

    def create(self, builder, name="web", *arguments, **options):
        return self.api.create(builder(name, self.namespace, *arguments, **options))

    def deploy(self, spec=None, **options):
        """Create the workload. `spec` is merged into its spec."""
        if self.kind == "StatefulSet":
            self.create(objects.service, clusterIP="None")
        builder = getattr(objects, self.kind.lower())
        body = builder("web", self.namespace, terminationGracePeriodSeconds=0, **options)
        return self.api.create(objects.merged(body, {"spec": spec or {}}))

    def release(self, container=None, **pod_spec):
        """Once the first revision is ready, roll out another. Returns the template that worked."""
        eventually(lambda: self.is_rolled_out(), what=f"the first revision in {self.namespace}")
        good = self.template
        spec = {"containers": [{"name": "main", **(container or {})}], **pod_spec}
        self.api.patch(
            self.kind, "web", self.namespace, {"spec": {"template": {"spec": spec}}}, type="strategic"
        )
        return good

    @property
    def workload(self):
        return self.api.get(self.kind, "web", self.namespace)

    @property
    def template(self):
        return self.workload["spec"]["template"]

    @property
    def container(self):
        return self.template["spec"]["containers"][0]

    @property
    def pods(self):
        return observe.live_pods(self.cluster, self.namespace, "app=web")

    def is_rolled_out(self):
        workload = self.workload
        status = workload["status"]
        wanted = workload["spec"].get("replicas") or status.get("desiredNumberScheduled")
        updated = status.get("updatedReplicas") or status.get("updatedNumberScheduled")
        ready = status.get("readyReplicas") or status.get("numberReady")
        seen = status.get("observedGeneration") == workload["metadata"]["generation"]
        return seen and wanted == updated == ready == len(self.pods)

    def findings(self, *what):
        result = self.cluster.fixit("diagnose", *what, "-n", self.namespace, AT_ONCE, "-o", "json")
        return result.expect(0, 1).json["findings"]

    def finding(self, rule, *what):
        """Wait until this rule's finding is the only one."""
        return self.several(rule, 1, *what)[0]

    def several(self, rule, number, *what):
        def all_found():
            found = self.findings(*what)
            assert [each["rule"] for each in found] == [rule] * number, [each["id"] for each in found]
            return found

        return eventually(all_found, interval=1)

    def apply(self, rule, *flags, timeout="90s"):
        return self.cluster.fixit(
            "apply", rule, "-n", self.namespace, AT_ONCE, *APPROVED, f"--timeout={timeout}", *flags
        )

    def undo(self):
        return self.cluster.fixit("undo", *APPROVED)

    def repair_and_undo(self, rule, *flags):
        """Fix the fault, see every pod ready and no finding, and undo. Returns the repaired spec."""
        broken = self.workload["spec"]
        self.apply(rule, *flags).expect(0)
        assert self.is_rolled_out()
        assert self.findings() == []
        repaired = self.workload["spec"]
        self.undo().expect(0)
        assert self.workload["spec"] == broken
        return repaired


def strategies(finding):
    return [fix["strategy"] for fix in finding["fixes"]]


def words(finding):
    return " ".join((finding["summary"], finding["cause"], *finding["evidence"]))
