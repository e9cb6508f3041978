import pytest

from kubectl_fixit.cli.context import context_reminder
from kubectl_fixit.cli.inputs import Request
from kubectl_fixit.cli.options import Files, Kubectl, Nodes, Scope


@pytest.mark.parametrize(
    ("context", "advice", "reminder"),
    [
        ("prod", "Delete it: kubectl delete service/a", "Add --context prod to the kubectl commands above."),
        ("prod", "Preview: kubectl fixit apply --dry-run --context prod", ""),
        ("", "Delete it: kubectl delete service/a", ""),
    ],
)
def test_advice_that_would_land_on_the_current_context_gets_a_reminder(context, advice, reminder):
    request = Request([], "table", Scope(), Files(), Nodes(), Kubectl(context=context), None)
    assert context_reminder(request, advice) == reminder
