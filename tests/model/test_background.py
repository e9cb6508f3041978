import threading

import pytest

from kubectl_fixit.model.background import side_by_side
from kubectl_fixit.model.records.pods import Pod
from kubectl_fixit.model.ref import Ref
from tests.support import evidence_of, obj


def test_work_overlaps_up_to_the_limit_and_keeps_its_order():
    together, running, seen = threading.Barrier(3), set(), []

    def work(number):
        running.add(number)
        together.wait(timeout=60)
        seen.append(len(running))
        running.remove(number)
        return -number

    assert side_by_side(work, range(9), at_once=3) == [-number for number in range(9)]
    assert max(seen) == 3


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        side_by_side(lambda number: 1 / number, [1, 0, 2], at_once=1)


def test_what_several_threads_want_at_once_is_built_once():
    evidence, together, builds = evidence_of(), threading.Barrier(2), []

    def build(_):
        builds.append(1)
        threading.Event().wait(0.05)
        return object()

    def work(_):
        together.wait(timeout=60)
        return evidence.derived(build)

    one, other = evidence.each(work, "ab")
    assert one is other
    assert builds == [1]


def test_a_listed_namespace_answers_lookups_in_it_and_only_in_it():
    evidence = evidence_of(obj("v1", "Pod", "web", "shop"), obj("v1", "Pod", "db", "data"))
    evidence.within(Pod, "shop")
    del evidence.source.objects[Ref("Pod", "web", "shop")]
    assert evidence.get(Pod, "web", "shop")
    assert not evidence.get(Pod, "db", "shop")
    assert evidence.get(Pod, "db", "data")
