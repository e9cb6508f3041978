import jsonpatch
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubectl_fixit.engine.object_steps import operations, result_of, state_of
from kubectl_fixit.kube.writes import create, delete, edit, patch
from kubectl_fixit.model.steps import State
from tests.support import obj

leaves = st.integers(1, 3) | st.sampled_from(["a", "b"])
keys = st.sampled_from(["x", "y", "a/b", "~"])
trees = st.recursive(
    leaves,
    lambda inner: st.lists(inner, min_size=1, max_size=3) | st.dictionaries(keys, inner, min_size=1),
    max_leaves=8,
)
specs = st.dictionaries(keys, trees)


def thing(**spec):
    return obj("v1", "Service", "s", "ns", spec=spec)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(specs, specs)
def test_any_edit_can_be_made_sent_recognised_and_undone(before, after):
    raw = thing(**before)
    step = edit("change", raw, lambda copy: copy.update(spec=after))
    changed = result_of(step, raw)
    assert changed == thing(**after)
    assert jsonpatch.apply_patch(raw, operations(raw, changed)) == changed
    assert state_of(step, changed) is State.DONE
    assert state_of(step, raw) is (State.DONE if before == after else State.PENDING)
    assert result_of(step.inverse(), changed) == raw


def test_a_patch_conflicts_with_an_edit_of_its_field_a_reordered_list_or_a_new_object():
    raw = thing(ports=[{"name": "a", "port": 1}, {"name": "b", "port": 1}], type="x")
    step = patch("change", raw, {"/spec/ports/0/port": 2})
    recreated = raw | {"metadata": raw["metadata"] | {"uid": "other"}}
    edited = thing(ports=[{"name": "a", "port": 3}])
    reordered = thing(ports=raw["spec"]["ports"][::-1])
    assert [state_of(step, each) for each in (edited, reordered, recreated, None)] == [State.CONFLICT] * 4
    assert state_of(step, thing(ports=raw["spec"]["ports"], type="y")) is State.PENDING


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({"status": {"beat": 2}}, State.PENDING),
        ({"spec": {"type": "y"}}, State.CONFLICT),
        ({"metadata": {"name": "s", "uid": "another"}}, State.DONE),
    ],
)
def test_a_delete_is_for_the_object_as_it_was_seen(change, state):
    assert state_of(delete("delete", thing(type="x")), thing(type="x") | change) is state


def test_a_create_is_done_despite_defaults_but_not_by_a_stranger():
    step = create("create", thing(type="x"))
    lives = (None, thing(type="x", defaulted=1), thing(type="y"))
    assert [state_of(step, each) for each in lives] == [State.PENDING, State.DONE, State.CONFLICT]
