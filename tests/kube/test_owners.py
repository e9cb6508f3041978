import pytest

from kubectl_fixit.kube.owners import owners_of
from tests.cli.run import dump, fixit, misspelt_selector
from tests.support import obj, owned_by

HELM = {"meta.helm.sh/release-name": "shop"}
ARGO = {"argocd.argoproj.io/tracking-id": "shop:/Service:shop/web"}


def applied_by(manager, operation="Apply", **entry):
    fields = {"f:spec": {"f:selector": {}, "f:ports": {'k:{"port":80}': {"f:port": {}}}}}
    return {"managedFields": [{"manager": manager, "operation": operation, "fieldsV1": fields, **entry}]}


def owners(metadata, *paths, kind="Service"):
    return [(each.name, each.reconciles) for each in owners_of(obj("v1", kind, "web", meta=metadata), paths)]


@pytest.mark.parametrize(
    ("metadata", "name", "reconciles"),
    [
        ({"annotations": HELM}, "Helm release shop", False),
        ({"labels": {"heritage": "Tiller"}}, "Helm", False),
        ({"annotations": HELM | ARGO}, "Argo CD application shop", True),
        (applied_by("argocd-controller", "Update"), "Argo CD", True),
        ({"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}}, "Flux Kustomization apps", True),
        (
            {"labels": {"helm.toolkit.fluxcd.io/name": "shop"}, "annotations": HELM},
            "Flux HelmRelease shop",
            True,
        ),
        (owned_by(obj("example.com/v1", "Database", "db")), "The operator of Database db", True),
        (owned_by(obj("serving.knative.dev/v1", "Service", "fn")), "The operator of Service fn", True),
        ({"labels": {"addonmanager.kubernetes.io/mode": "Reconcile"}}, "The addon manager", True),
        (applied_by("kubeadm", "Update"), "kubeadm", False),
        (applied_by("terraform"), "The next server-side apply by terraform", False),
    ],
)
def test_the_owner_is_named(metadata, name, reconciles):
    assert owners(metadata, "/spec/selector/app") == [(name, reconciles)]


@pytest.mark.parametrize(
    "metadata",
    [
        {"labels": {"app.kubernetes.io/instance": "shop", "addonmanager.kubernetes.io/mode": "EnsureExists"}},
        owned_by(obj("apps/v1", "StatefulSet", "db")),
        applied_by("kubectl-edit", "Update"),
        applied_by("balancer", subresource="status"),
    ],
)
def test_look_alikes_are_no_owners(metadata):
    assert owners(metadata, "/spec/selector/app") == []


def test_a_server_side_apply_owns_only_its_fields():
    assert owners(applied_by("terraform"), "/spec/ports/0/port")
    assert not owners(applied_by("terraform"), "/spec/type")


def test_a_pod_is_not_owned_through_the_labels_that_it_inherits():
    assert owners({"annotations": HELM}, kind="Pod") == []


def test_the_preview_says_what_to_change_there(tmp_path):
    ran = fixit("apply", "--dry-run", dump(tmp_path, *misspelt_selector(annotations=ARGO))).expect(0)
    assert "Argo CD application shop will revert this. Make the change in Git" in ran.stdout
