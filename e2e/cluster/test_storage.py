"""Claims that get no volume. None of these fixes can be undone, and each says so."""

import pytest

from e2e.lab import objects
from e2e.lab.cluster import Cluster

CLAIM = "PersistentVolumeClaim"


@pytest.fixture(scope="module")
def cluster():
    """The volume controller looks at waiting claims every 15 s unless told otherwise."""
    with Cluster(controller_flags=["--pvclaimbinder-sync-period=1s"]) as running:
        yield running


def undo_leaves_it_bound(site):
    assert "cannot be undone" in site.undo().expect(3).output
    assert site.get(CLAIM, "data")["status"]["phase"] == "Bound"


@pytest.mark.proves("pvc-pending", "set-class")
def test_a_claim_with_no_class_takes_the_only_one_that_works(site):
    for name in ("local", "empty"):
        site.storage_class(name)
    site.volume("disk", "local")
    for name in ("data", "bystander"):
        site.create(objects.pvc, name)
    site.mount("web", "data")
    site.finding("pvc-pending", "deploy/web", "-n", site.namespace)

    site.apply(f"pvc-pending/{site.namespace}/data").expect(0)
    site.ready_pods("web", 1)
    assert "storageClassName" not in site.get(CLAIM, "bystander")["spec"]
    undo_leaves_it_bound(site)


@pytest.mark.proves("pvc-pending", "recreate")
def test_a_claim_with_a_misspelt_class_is_recreated_for_its_waiting_pod(site):
    site.storage_class("local", "WaitForFirstConsumer")
    site.volume("disk", "local")
    site.create(objects.pvc, "data", storageClassName="lcoal")
    site.mount("web", "data")
    site.finding("pvc-pending")

    site.apply("pvc-pending").expect(0)
    site.ready_pods("web", 1)
    assert site.findings() == []
    undo_leaves_it_bound(site)


@pytest.mark.proves("pv-released", "rebind")
def test_a_released_volume_goes_to_its_own_claim_and_no_other(site):
    site.release_volume("disk", "data")
    site.mount("web", "data")
    site.finding("pv-released")
    site.create(objects.pvc, "stranger", storageClassName="")

    site.apply("pv-released").expect(0)
    site.ready_pods("web", 1)
    assert site.get("PersistentVolume", "disk")["spec"]["claimRef"]["name"] == "data"
    assert site.get(CLAIM, "stranger")["status"]["phase"] == "Pending"
    undo_leaves_it_bound(site)


def test_a_claim_that_does_not_bind_is_unverified_and_the_old_uid_stays_out(site):
    site.release_volume("disk", "data")
    site.apply_while_controllers_sleep("pv-released").expect(5)
    site.wait_for_phase(CLAIM, "data", "Bound")
