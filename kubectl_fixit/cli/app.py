"""The commands. Each imports its work only when it runs, so that --help and completion stay quick."""

from typing import Annotated, Literal

import typer
from typer import Argument, Option

from kubectl_fixit import __version__
from kubectl_fixit.cli.options import (
    OUTPUT,
    Approval,
    Choice,
    Files,
    Kubectl,
    ListOutput,
    Nodes,
    Output,
    Scope,
    StateDir,
    What,
    grouped,
)

app = typer.Typer(
    name="fixit",
    help="Find the root cause of a Kubernetes fault and repair it, with a diff, a prompt, a backup and undo.",
    epilog="Start with: kubectl fixit diagnose",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)


@app.command()
@grouped
def diagnose(
    *,
    what: What = None,
    output: Annotated[Output, OUTPUT] = "table",
    scope: Scope,
    fail_on: Annotated[
        Literal["critical", "warning", "info"], Option("--fail-on", help="The lowest severity that exits 1.")
    ] = "warning",
    contexts: Annotated[
        str, Option("--contexts", metavar="GLOB", help="Check every matching context.", show_default=False)
    ] = "",
    files: Files,
    nodes: Nodes,
    state_dir: StateDir = None,
    kubectl: Kubectl,
) -> int:
    """Find what is broken, and why. Changes nothing."""
    from kubectl_fixit.cli import diagnose as command
    from kubectl_fixit.cli.inputs import Request

    request = Request(what or [], output, scope, files, nodes, kubectl, state_dir)
    return command.run_fleet(request, contexts, fail_on) if contexts else command.run(request, fail_on)


@app.command()
@grouped
def apply(
    *,
    what: What = None,
    approval: Approval,
    choice: Choice,
    output: Annotated[Output, OUTPUT] = "table",
    scope: Scope,
    files: Files,
    nodes: Nodes,
    state_dir: StateDir = None,
    kubectl: Kubectl,
) -> int:
    """Show each fix, ask, back up, write and verify."""
    from kubectl_fixit.cli import apply as command
    from kubectl_fixit.cli.inputs import Request

    return command.run(Request(what or [], output, scope, files, nodes, kubectl, state_dir), approval, choice)


@app.command()
@grouped
def undo(
    *,
    run: Annotated[
        str,
        Argument(metavar="RUN|FILE", help="By default, the newest for this target.", show_default=False),
    ] = "",
    approval: Approval,
    output: Annotated[Output, OUTPUT] = "table",
    namespace: Annotated[
        str, Option("--namespace", "-n", metavar="NAME", help="Flag writes outside it.", show_default=False)
    ] = "",
    nodes: Nodes,
    state_dir: StateDir = None,
    kubectl: Kubectl,
) -> int:
    """Take back a run, with the same diff and prompt."""
    from kubectl_fixit.cli import undo as command
    from kubectl_fixit.cli.inputs import Request

    return command.run(
        Request([], output, Scope(namespace), Files(), nodes, kubectl, state_dir), approval, run
    )


@app.command()
def history(output: Annotated[ListOutput, OUTPUT] = "table", state_dir: StateDir = None) -> None:
    """List past runs and their outcomes."""
    from kubectl_fixit.cli.history import show_history

    show_history(state_dir, output)


@app.command()
def rules(output: Annotated[ListOutput, OUTPUT] = "table") -> None:
    """List the faults that it knows."""
    from kubectl_fixit.cli.catalogue import show_rules

    show_rules(output)


@app.command()
def explain(rule: Annotated[str, Argument(metavar="RULE", help="A rule's name or a finding's id.")]) -> None:
    """Describe one rule's cause, evidence, fixes and risks."""
    from kubectl_fixit.cli.catalogue import show_rule

    show_rule(rule)


@app.command()
def rbac(
    rules: Annotated[
        list[str] | None,
        Argument(metavar="RULE", help="Add a role for these rules' fixes.", show_default=False),
    ] = None,
    everything: Annotated[bool, Option("--all", help="Add a role for all fixes.")] = False,
    namespace: Annotated[
        str, Option("--namespace", "-n", metavar="NAME", help="Roles for one namespace.", show_default=False)
    ] = "",
    sensitive: Annotated[
        bool, Option("--sensitive", help="Add get on Secrets and nodes/proxy, which sharpen a few findings.")
    ] = False,
    node_pod: Annotated[bool, Option("--node-pod", help="Add what --node needs.")] = False,
    output: Annotated[Literal["yaml", "json"], OUTPUT] = "yaml",
) -> None:
    """Print the least roles for diagnosing and for fixing."""
    from kubectl_fixit.cli.roles import show_roles

    show_roles(rules or [], everything, namespace, sensitive, node_pod, output)


@app.command()
def schema(
    name: Annotated[Literal["report", "result", "plan", "run"], Argument(help="Which document.")],
) -> None:
    """Print the JSON Schema of a document."""
    from importlib.resources import files

    print(files("kubectl_fixit").joinpath(f"schemas/{name}.json").read_text(), end="")


@app.command()
def version(output: Annotated[Literal["table", "json", "yaml"], OUTPUT] = "table") -> None:
    """Print the version."""
    if output == "table":
        print(f"kubectl fixit v{__version__}")
        return
    from kubectl_fixit.render.documents import document, encoded

    print(encoded(document("Version", version=__version__), output))
