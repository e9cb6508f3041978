"""From the flags to an open session: the cluster or dump, the logs and the nodes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from pathlib import Path

from kubectl_fixit.access.api import Api
from kubectl_fixit.access.cluster import ClusterSource
from kubectl_fixit.access.kubeconfig import ConnectionFlags
from kubectl_fixit.access.node import Hosts, NodeRequest
from kubectl_fixit.access.store import Store
from kubectl_fixit.cli.options import Files, Kubectl, Nodes, Scope
from kubectl_fixit.cli.terminal import Terminal
from kubectl_fixit.engine.select import Selection, parse_what, rule_named
from kubectl_fixit.engine.session import Session
from kubectl_fixit.kube.prose import some
from kubectl_fixit.kube.selectors import parse_selector
from kubectl_fixit.model.errors import FixitError, RefusedError
from kubectl_fixit.model.evidence import Evidence, Given
from kubectl_fixit.model.host import DEFAULT_POD_IMAGE
from kubectl_fixit.model.logs import Logs
from kubectl_fixit.model.records.cluster import Node
from kubectl_fixit.model.source import Source
from kubectl_fixit.model.version import Version, parse_version
from kubectl_fixit.rules import catalogue

_OLDEST_SUPPORTED = (1, 9)


@dataclass(frozen=True)
class Request:
    what: Sequence[str]
    output: str
    scope: Scope
    files: Files
    nodes: Nodes
    kubectl: Kubectl
    state_dir: Path | None
    timeout: float = 120
    values: dict[str, str] = field(default_factory=dict)
    logs: Logs | None = None  # From a plan, in place of --log.
    cluster_optional: bool = False

    @property
    def node_requests(self) -> list[NodeRequest]:
        nodes = self.nodes
        return [
            *(NodeRequest("node-root", each) for each in nodes.node_root or ()),
            *(NodeRequest("ssh", each) for each in nodes.ssh or ()),
            *(NodeRequest("node", each) for each in nodes.node or ()),
        ]

    @property
    def namespace(self) -> str:
        return "" if self.scope.all_namespaces else self.scope.namespace

    def terminal(self) -> Terminal:
        piped = [*(self.files.filename or ()), *(self.files.log or ())].count("-")
        if piped > 1:
            raise FixitError("Standard input can be read only once.", "Put one of the inputs in a file.")
        return Terminal(stdin_is_data=bool(piped))

    def selection(self, default_namespace: str = "default") -> Selection:
        skip = frozenset(rule_named(name).name for each in self.scope.skip or () for name in each.split(","))
        try:
            labels = parse_selector(self.scope.selector) if self.scope.selector else None
        except ValueError as error:
            raise FixitError(
                f'"{error}" is not a label selector.', "For example: -l app=web,tier!=db"
            ) from error
        named = parse_what(self.what, default_namespace)
        if both := sorted(skip & {each.partition("/")[0] for each in named.rules | named.ids}):
            raise FixitError(f"{both[0]} is both named and skipped.", "Leave one of the two out.")
        return replace(named, namespace=self.namespace, labels=labels, skip=skip)


@contextmanager
def open_session(request: Request, terminal: Terminal) -> Iterator[Session]:
    request.selection()  # A typing error should not wait for a connection.
    given = _given(request)
    notes: list[str] = []
    logs = request.logs or _logs(request.files.log or ())
    api = _connect(request, notes)
    namespace = request.namespace or (api.connection.namespace if api else "default")
    evidence = Evidence(_source(request, api, namespace, terminal), logs, given=given)
    image, confirm = request.nodes.node_image or DEFAULT_POD_IMAGE, partial(_confirm_pods, request, terminal)
    with Hosts(api, image, lambda: evidence.all(Node).items, confirm) as hosts:
        reached, errors = hosts.open(request.node_requests)
        if errors and not reached and len(errors) == 1:
            raise errors[0]
        unreached = [f"{error.message.rstrip('.')}. {error.hint}".strip() for error in errors]
        store = Store(request.state_dir)
        try:
            yield Session(
                replace(evidence, hosts=reached),
                api,
                hosts,
                store,
                namespace,
                request.timeout,
                terminal.progress,
                notes,
                unreached,
            )
        finally:
            terminal.end_progress()


def _confirm_pods(request: Request, terminal: Terminal, names: Sequence[str]) -> None:
    if request.nodes.allow_node_pod:
        return
    image = request.nodes.node_image or DEFAULT_POD_IMAGE
    if not terminal.present:
        raise RefusedError(
            f"Reaching {some(names)} takes a privileged pod.", "To allow it, add --allow-node-pod."
        )
    terminal.say(
        terminal.style.prose(f"Reaching {some(names)} takes a privileged pod ({image}), deleted afterwards.")
    )
    if terminal.ask("Create it? [y/N]").lower() not in ("y", "yes"):
        raise RefusedError("You declined the pod.", "Reach the node with --ssh instead.")


def _given(request: Request) -> Given:
    files = request.files
    return Given(
        timedelta(seconds=request.scope.min_age),
        _version("--kubelet-version", files.kubelet_version),
        _version("--target-version", files.target_version),
        request.values,
    )


def _version(flag: str, text: str) -> Version | None:
    version = parse_version(text)
    if text and (version is None or version.major != 1):
        raise FixitError(f'{flag} "{text}" is not a Kubernetes version.', f"For example: {flag} 1.34")
    return version


def _logs(paths: Sequence[str]) -> Logs:
    if not paths:
        return Logs()
    from kubectl_fixit.access.logs import scan_logs

    return scan_logs(paths, list(dict.fromkeys(clue for rule in catalogue().values() for clue in rule.clues)))


def _connect(request: Request, notes: list[str]) -> Api | None:
    nodes, files = request.nodes, request.files
    optional = request.cluster_optional or bool(files.log or nodes.ssh or nodes.node_root)
    if nodes.offline or files.filename:
        if nodes.node:
            raise FixitError(
                "--node needs a cluster, so it cannot go with -f or --offline.", "Use --ssh instead."
            )
        if not optional and not files.filename:
            raise FixitError(
                "With --offline there is nothing to read.", "Add -f, --log, --ssh or --node-root."
            )
        return None
    try:
        api = Api(ConnectionFlags(**request.kubectl._asdict()))
    except FixitError as error:
        if not optional or nodes.node:
            raise
        notes.append(f"{error.message} Going on without a cluster.")
        return None
    if api.version and api.version < _OLDEST_SUPPORTED:
        notes.append(f"Kubernetes {api.version} is older than 1.9, the oldest that is tested. Trying anyway.")
    return api


def _source(request: Request, api: Api | None, namespace: str, terminal: Terminal) -> Source:
    def show_progress(total: int) -> None:
        if terminal.style.width:  # In a log, the count would only be noise.
            terminal.progress(f"Reading the cluster: {total:,} objects")

    if api:
        return ClusterSource(api, namespace, show_progress)
    if not request.files.filename:
        return Source()
    from kubectl_fixit.access.dumps import read_dumps

    return read_dumps(request.files.filename, namespace)
