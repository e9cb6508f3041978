"""The files that describe the command line, written from the commands and the rules themselves."""

import json

import typer
import yaml

from kubectl_fixit import index
from kubectl_fixit.cli.app import app
from kubectl_fixit.cli.completion import PATH, POSITIONAL
from kubectl_fixit.render.tables import table
from kubectl_fixit.rules import discovered
from release import REPOSITORY

PLUGIN_HEADER = """\
# The command tree, in the schema of kubectl's first plugins. Written by `python -m release describe`.
# It only describes: kubectl 1.12 and newer and krew ignore it, and older kubectl is not supported.
# To install, use krew-manifest.yaml.
"""


def generated_files():
    root = typer.main.get_command(app)
    commands = {name: command for name, command in root.commands.items() if not command.hidden}
    plugin = {
        "name": "fixit",
        "shortDesc": root.help,
        "example": "kubectl fixit diagnose",
        "tree": [_descriptor(name, command) for name, command in commands.items()],
    }
    return {
        REPOSITORY / "plugin.yaml": PLUGIN_HEADER + yaml.safe_dump(plugin, sort_keys=False, width=200),
        REPOSITORY / "kubectl_fixit" / index.FILE: _index(commands),
    }


def _options(command):
    return [each for each in command.params if isinstance(each, typer.core.TyperOption) and not each.hidden]


def _descriptor(name, command):
    flags = [_flag(option) for option in _options(command)]
    return {"name": name, "shortDesc": command.help, "command": f"kubectl-fixit {name}", "flags": flags}


def _flag(option):
    flag = {"name": max(option.opts, key=len).lstrip("-"), "desc": option.help}
    if shorthand := [name[1] for name in option.opts if len(name) == 2]:
        flag["shorthand"] = shorthand[0]
    if option.default:
        flag["defValue"] = f"{option.default}s" if option.metavar == "DURATION" else str(option.default)
    return flag


def _index(commands):
    rules = discovered()
    strategies = sorted({name for rule in rules.values() for name in rule.strategies})
    rows = [(rule.name, rule.title, ",".join(rule.strategies) or "manual") for rule in rules.values()]
    content = {
        "commands": {name: dict(_completions(command)) for name, command in commands.items()},
        "lists": {"rules": list(rules), "strategies": strategies},
        "rules": [
            {"name": rule.name, "title": rule.title, "strategies": list(rule.strategies)}
            for rule in rules.values()
        ],
        # Laid out here, because importing tabulate would double the time of `rules`.
        "tables": {
            "table": table(("RULE", "FINDS"), [row[:2] for row in rows]).splitlines(),
            "wide": table(("RULE", "FINDS", "FIXES"), rows).splitlines(),
        },
    }
    return json.dumps(content, indent=1) + "\n"


def _completions(command):
    for argument in command.params:
        if isinstance(argument, typer.core.TyperArgument):
            yield POSITIONAL, _what_follows(argument)
    for option in _options(command):
        for name in option.opts:
            if (option.metavar or "").startswith("[="):
                yield from ((name, None), (f"{name}=", _what_follows(option)))
            else:
                yield name, None if option.is_flag else _what_follows(option)
    yield "--help", None


def _what_follows(parameter):
    metavar = parameter.metavar or ""
    if choices := parameter.type_descriptor.choices:
        return list(choices)
    if "RULE" in metavar or "WHAT" in metavar:
        return "rules"
    if "--strategy" in parameter.opts:
        return "strategies"
    return PATH if "FILE" in metavar or "DIR" in metavar else []
