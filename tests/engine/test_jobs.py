import pytest

from kubectl_fixit.engine.apply import jobs_for
from kubectl_fixit.engine.select import Selection
from kubectl_fixit.model.finding import Finding, Fix, Question, Risk, Severity, manual_fix
from kubectl_fixit.model.ref import Ref

RULE = "service-port"
BY_RULE = Selection(rules=frozenset({RULE}))
ASKS = Fix(strategy="port", risk=Risk.SAFE, summary="", question=Question("port", "Which?"))


@pytest.mark.parametrize(
    ("selection", "strategy", "fix", "chosen"),
    [
        (Selection(), "", ASKS, False),
        (Selection(), "port", ASKS, False),
        (BY_RULE, "", ASKS, True),
        (BY_RULE, "port", ASKS, True),
        (BY_RULE, "", manual_fix("look"), False),
        (BY_RULE, "port", manual_fix("look"), False),
        (Selection(ids=frozenset({f"{RULE}/shop/web"})), "port", manual_fix("look"), True),
    ],
)
def test_a_note_is_fixed_only_when_it_is_meant(selection, strategy, fix, chosen):
    note = Finding(
        object=Ref("Service", "web", "shop"),
        severity=Severity.INFO,
        summary="",
        cause="",
        fixes=[fix],
        rule=RULE,
        id=f"{RULE}/shop/web",
    )
    jobs, _ = jobs_for([note], selection, strategy, {})
    assert bool(jobs) == chosen
