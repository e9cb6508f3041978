import pytest

from tests import machines
from tests.cli.run import dump, fixit, misspelt_selector, tree
from tests.rules.parts import running

STOREFRONT = "service-selector/shop/storefront"
INVOICES = "service-selector/billing/invoices"


@pytest.fixture
def objects():
    return [
        *misspelt_selector(labels={"tier": "front"}),
        *misspelt_selector("invoices", "billing"),
        *running("healthy"),
    ]


@pytest.mark.parametrize(
    ("typed", "selected"),
    [
        ("", [INVOICES, STOREFRONT]),
        ("service-selector", [INVOICES, STOREFRONT]),
        ("crash-loop", []),
        (STOREFRONT, [STOREFRONT]),
        ("svc/storefront -n shop", [STOREFRONT]),
        ("Service/storefront -n shop", [STOREFRONT]),
        ("deployments.apps/storefront -n shop", [STOREFRONT]),
        ("po/storefront-0 -n shop", [STOREFRONT]),
        ("deploy/healthy -n shop", []),
        ("-n billing", [INVOICES]),
        ("-n billing -A", [INVOICES, STOREFRONT]),
        ("-l tier=front", [STOREFRONT]),
        ("-l tier!=front", [INVOICES]),
        ("--skip crash-loop,service-selector", []),
    ],
)
def test_names_and_flags_select_findings(typed, selected, objects, tmp_path):
    ran = fixit("diagnose", *typed.split(), dump(tmp_path, *objects), "-o", "name")
    assert ran.expect(1 if selected else 0).stdout.split() == selected


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("service-selecter", "service-selector"),
        ("--skip crashloop", "crash-loop"),
        ("svc", "svc/NAME"),
        ("servcies/storefront", "services"),
        ("svc/storefrnt -n shop", "storefront"),
        ("svc/invoices -n shop", "add -n billing"),
        ("-n biling", "billing"),
        ("service-selector/shop/storefrnt", "diagnose -o name"),
    ],
)
def test_a_misspelt_name_does_not_pass_for_a_healthy_one(typed, hint, objects, tmp_path):
    ran = fixit("diagnose", *typed.split(), dump(tmp_path, *objects)).expect(2)
    assert hint in ran.stderr.splitlines()[1] and not ran.stdout


@pytest.mark.parametrize(("fail_on", "code"), [("critical", 0), ("warning", 1), ("info", 1)])
def test_fail_on_sets_the_exit_code_and_hides_nothing(fail_on, code, tmp_path):
    service, *rest = misspelt_selector()
    del service["metadata"]["uid"]  # A manifest that is yet to be applied: a warning.
    ran = fixit("diagnose", dump(tmp_path, service, *rest), "--fail-on", fail_on, "-o", "json").expect(code)
    assert [finding["severity"] for finding in ran.document["findings"]] == ["warning"]


@pytest.mark.parametrize(("listed", "ignored"), [("crash-loop, service-selector", 1), ("service", 0)])
def test_an_ignored_finding_is_counted_and_not_fixed(listed, ignored, tmp_path):
    read = dump(tmp_path, *misspelt_selector(annotations={"kubectl-fixit/ignore": listed}))
    report = fixit("diagnose", read, "-o", "json").expect(1 - ignored).document
    assert (report["ignored"], len(report["findings"])) == (ignored, 1 - ignored)
    assert ("1 ignored" in fixit("diagnose", read).stdout) == bool(ignored)
    assert len(fixit("apply", read, "--dry-run", "-o", "json").outcomes) == 1 - ignored


def test_a_node_flag_selects_that_nodes_findings_unless_others_are_named(objects, tmp_path):
    node = tree(tmp_path / "node", machines.kubeadm(extra="--network-plugin=cni"))
    flags = (node, "--kubelet-version=1.30", dump(tmp_path, *objects), "-o", "name")
    assert fixit("diagnose", *flags).expect(1).stdout == "kubelet-flags/worker-1\n"
    assert fixit("diagnose", INVOICES, *flags).expect(1).stdout == f"{INVOICES}\n"


def test_a_node_that_cannot_be_read_makes_the_report_incomplete(tmp_path):
    flags = (
        tree(tmp_path / "node", machines.kubeadm()),
        f"--node-root={tmp_path}/gone",
        "--kubelet-version=1.30",
    )
    assert not fixit("diagnose", *flags, "-o", "json").expect(2).document["complete"]
    assert "gone" in fixit("diagnose", *flags, "--allow-incomplete").expect(0).stdout
