from kubectl_fixit.model.records.convert import to_record
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.records.sharing import Sharing
from tests.support import obj


def pods(*images):
    specs = [{"containers": [{"name": "main", "image": image}]} for image in images]
    return [to_record(Pod, obj("v1", "Pod", f"web-{n}", "shop", spec=spec)) for n, spec in enumerate(specs)]


def test_equal_parts_are_kept_once_across_pages_and_no_value_changes():
    sharing, listed = Sharing(), pods("web:1", "web:1", "web:2")
    first, second, other = [*sharing.applied_to(listed[:1]), *sharing.applied_to(listed[1:])]
    assert second.spec.containers is first.spec.containers
    assert [first, second, other] == pods("web:1", "web:1", "web:2")
