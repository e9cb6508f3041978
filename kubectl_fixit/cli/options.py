"""The flags, in the groups that commands share. Kept free of heavy imports: --help loads it."""

import functools
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import typer
from typer import Option

_DURATION_PART = r"(\d+(?:\.\d+)?)(ms|s|m|h|d)"
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_LONGEST = 3650 * 86400


def seconds(text: str) -> float:
    """A duration as kubectl writes it; a bare number is seconds."""
    spelt = f"{text}s" if re.fullmatch(r"\d+(\.\d+)?", str(text)) else text
    if not re.fullmatch(f"({_DURATION_PART})+", spelt):
        raise typer.BadParameter(f"{text!r} is not a duration such as 30s, 5m or 1h30m.")
    return min(
        sum(float(number) * _SECONDS[unit] for number, unit in re.findall(_DURATION_PART, spelt)), _LONGEST
    )


def _text(*names: str, metavar: str, help: str, hidden: bool = False) -> Any:
    return Option(*names, metavar=metavar, help=help, show_default=False, hidden=hidden)


def _duration(name: str, help: str) -> Any:
    return Option(name, metavar="DURATION", parser=seconds, help=help, show_default=False)


Output = Literal["table", "wide", "json", "yaml", "name", "junit"]
ListOutput = Literal["table", "wide", "json", "yaml", "name"]
OUTPUT = Option("--output", "-o", help="The form of the result.")
What = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="WHAT",
        help="Rule names, finding ids, or objects such as deploy/web.",
        show_default=False,
    ),
]
StateDir = Annotated[
    Path | None,
    _text("--state-dir", metavar="DIR", help="Where runs are kept [$XDG_STATE_HOME/kubectl-fixit]."),
]


class Scope(NamedTuple):
    namespace: Annotated[
        str, _text("--namespace", "-n", metavar="NAME", help="Only findings that touch this namespace.")
    ] = ""
    all_namespaces: Annotated[
        bool, Option("--all-namespaces", "-A", help="The whole cluster (the default).")
    ] = False
    selector: Annotated[
        str, _text("--selector", "-l", metavar="LABELS", help="Only findings on objects with these labels.")
    ] = ""
    skip: Annotated[
        list[str] | None, _text("--skip", metavar="RULE", help="Leave a rule out. Repeatable.")
    ] = None
    min_age: Annotated[float, _duration("--min-age", "How long a passing state must have lasted [60s].")] = 60
    allow_incomplete: Annotated[
        bool, Option("--allow-incomplete", help="Do not exit 2 for checks that could not run.")
    ] = False


class Files(NamedTuple):
    filename: Annotated[
        list[str] | None,
        _text(
            "--filename",
            "-f",
            metavar="FILE",
            help="Read a dump (file, folder or -), not a cluster. Repeatable.",
        ),
    ] = None
    log: Annotated[
        list[str] | None,
        _text("--log", metavar="FILE", help="Read a journal or a pasted error (or -). Repeatable."),
    ] = None
    kubelet_version: Annotated[
        str,
        _text("--kubelet-version", metavar="V", help="The kubelet's version, if the node does not show it."),
    ] = ""
    target_version: Annotated[
        str, _text("--target-version", metavar="V", help="Warn of what this kubelet release will reject.")
    ] = ""


class Nodes(NamedTuple):
    ssh: Annotated[
        list[str] | None, _text("--ssh", metavar="[USER@]HOST", help="Reach a node by ssh. Repeatable.")
    ] = None
    node: Annotated[
        list[str] | None,
        _text("--node", metavar="NAME", help="Reach a node by a privileged pod. Repeatable."),
    ] = None
    node_root: Annotated[
        list[str] | None,
        _text("--node-root", metavar="DIR", help="A node's files: / on the node, or a copy."),
    ] = None
    allow_node_pod: Annotated[bool, Option("--allow-node-pod", help="Create that pod without asking.")] = (
        False
    )
    node_image: Annotated[
        str, _text("--node-image", metavar="IMAGE", help="That pod's image; it needs sh and nsenter.")
    ] = ""
    offline: Annotated[bool, Option("--offline", help="Never contact a cluster.")] = False


class Approval(NamedTuple):
    dry_run: Annotated[
        Literal["none", "client", "server"],
        Option(
            "--dry-run",
            metavar="[=client|server]",
            help="Show the diffs and write nothing.",
            show_default=False,
        ),
    ] = "none"
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False
    max_risk: Annotated[
        Literal["safe", "disruptive", "irreversible"],
        Option("--max-risk", help="The most that --yes approves."),
    ] = "safe"
    override_owner: Annotated[
        bool, Option("--override-owner", help="With --yes: change what Argo CD, Flux or an operator owns.")
    ] = False
    timeout: Annotated[float, _duration("--timeout", "How long to wait for each effect [2m].")] = 120


class Choice(NamedTuple):
    everything: Annotated[
        bool, Option("--all", help="With --yes: every finding, but no irreversible fix.")
    ] = False
    strategy: Annotated[
        str, _text("--strategy", metavar="NAME", help="Use this fix instead of the default.")
    ] = ""
    values: Annotated[
        list[str] | None,
        _text("--set", metavar="KEY=VALUE", help="A value that only you know, for one finding."),
    ] = None
    save_plan: Annotated[
        Path | None, _text("--save-plan", metavar="FILE", help="Save what a dry run shows.")
    ] = None
    plan: Annotated[Path | None, _text("--plan", metavar="FILE", help="Apply exactly that saved plan.")] = (
        None
    )
    export: Annotated[
        Path | None, _text("--export", metavar="DIR", help="Write the fixes as patch files; change nothing.")
    ] = None


class Kubectl(NamedTuple):
    kubeconfig: Annotated[
        str, _text("--kubeconfig", metavar="FILE", help="This and the rest are as in kubectl.")
    ] = ""
    context: Annotated[str, _text("--context", metavar="NAME", help="The kubeconfig's context.")] = ""
    cluster: Annotated[str, _text("--cluster", metavar="NAME", help="The kubeconfig's cluster.")] = ""
    user: Annotated[str, _text("--user", metavar="NAME", help="The kubeconfig's user.")] = ""
    server: Annotated[str, _text("--server", "-s", metavar="URL", help="The API server's address.")] = ""
    token: Annotated[str, _text("--token", metavar="TOKEN", help="A bearer token.")] = ""
    as_user: Annotated[str, _text("--as", metavar="USER", help="The user to impersonate.")] = ""
    as_groups: Annotated[
        list[str] | None, _text("--as-group", metavar="GROUP", help="A group to impersonate. Repeatable.")
    ] = None
    as_uid: Annotated[str, _text("--as-uid", metavar="UID", help="The uid to impersonate.")] = ""
    certificate_authority: Annotated[
        str, _text("--certificate-authority", metavar="FILE", help="The server's CA.")
    ] = ""
    client_certificate: Annotated[
        str, _text("--client-certificate", metavar="FILE", help="A client certificate.")
    ] = ""
    client_key: Annotated[str, _text("--client-key", metavar="FILE", help="Its key.")] = ""
    tls_server_name: Annotated[
        str, _text("--tls-server-name", metavar="NAME", help="The name to verify.")
    ] = ""
    insecure: Annotated[bool, Option("--insecure-skip-tls-verify", help="Do not verify the server.")] = False
    request_timeout: Annotated[
        float | None, _duration("--request-timeout", "How long to wait for an answer.")
    ] = None


def grouped(command: Callable[..., int]) -> Callable[..., None]:
    """Show typer each field of a NamedTuple parameter as a flag, and exit with what the command returns."""
    parameters: list[inspect.Parameter] = []
    groups = {}
    for parameter in inspect.signature(command).parameters.values():
        group = parameter.annotation
        if isinstance(group, type) and issubclass(group, tuple):
            groups[parameter.name] = group
            parameters += inspect.signature(group).parameters.values()
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def run(**flags: Any) -> None:
        for name, group in groups.items():
            flags[name] = group(*(flags.pop(field) for field in group._fields))  # type: ignore[attr-defined]
        raise typer.Exit(command(**flags))

    flat = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run
