import pytest

from kubectl_fixit.cli.argv import normalised
from kubectl_fixit.cli.options import seconds
from tests.cli.run import dump, fixit, misspelt_selector


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("--context prod -n shop diagnose web", "diagnose --context prod -n shop web"),
        ("--context apply diagnose", "diagnose --context apply"),
        ("-n undo -A apply", "apply -n undo -A"),
        ("-nshop -y apply", "apply -nshop -y"),
        ("--insecure-skip-tls-verify diagnose", "diagnose --insecure-skip-tls-verify"),
        ("apply --dry-run svc/web", "apply --dry-run=server svc/web"),
        ("apply --dry-run=client", "apply --dry-run=client"),
        ("diagnose -o=json -l=app=web", "diagnose -o json -l app=web"),
        ("apply --yes=true -A=true", "apply --yes --all-namespaces"),
        ("apply -y --yes=false", "apply"),
        ("apply --yes=false --yes", "apply --yes"),
        ("--context prod --token=abc rules -o name", "rules -o name"),
        ("--context prod", "--help"),
        ("help apply", "apply --help"),
        ("--version", "version"),
    ],
)
def test_flags_are_read_as_kubectl_reads_them(typed, read):
    assert normalised(typed.split(), ("diagnose", "apply", "undo", "rules")) == read.split()


@pytest.mark.parametrize("output", ["-o name", "-oname", "-o=name", "--output name", "--output=name"])
def test_every_spelling_of_a_flag_works_before_the_command(output, tmp_path):
    ran = fixit(*output.split(), "diagnose", dump(tmp_path, *misspelt_selector())).expect(1)
    assert ran.stdout == "service-selector/shop/storefront\n"


def test_durations_are_kubectls():
    assert [seconds(each) for each in ("0", "90", "500ms", "1h30m")] == [0, 90, 0.5, 5400]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("--context prod diagnos", "diagnose"),
        ("diagnose --nonsense", "--nonsense"),
        ("diagnose -o xml", "xml"),
        ("diagnose --min-age soon", "not a duration"),
        ("diagnose", "No cluster is configured"),
        ("diagnose --offline", "nothing to read"),
        ("diagnose -f - --log -", "only once"),
        ("diagnose -l a=(b", "not a label selector"),
        ("diagnose --target-version banana", "not a Kubernetes version"),
        ("diagnose --contexts prod-*", "No context matches"),
        ("diagnose --contexts * --context prod", "Leave out --context"),
        ("diagnose crash-loop --skip crash-loop", "both named and skipped"),
        ("apply --yes", "what to fix"),
        ("apply crash-loop --all", "--all cannot"),
        ("apply -f dump.yaml", "A dump cannot be changed"),
        ("apply --plan plan.json --strategy rollback", "exactly what was saved"),
        ("apply --strategy rolback", "rollback"),
        ("apply --set ip", "KEY=VALUE"),
        ("undo 20260101-000000-abcdef", "no run or file"),
        ("rbac crashloop", "crash-loop"),
    ],
)
def test_bad_usage_is_one_message_and_exit_2(typed, said):
    ran = fixit(*typed.split()).expect(2)
    assert said in ran.stderr and ran.stderr.count("error:") == 1 and not ran.stdout
