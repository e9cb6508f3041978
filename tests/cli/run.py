"""Runs the command line in this process, on dumps and node trees that the test makes."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from kubectl_fixit.cli.main import run
from tests.contract import valid
from tests.rules.parts import running
from tests.support import obj

MACHINE_ID = "0123456789abcdef0123456789abcdef"


@dataclass
class Ran:
    code: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def document(self):
        return valid(json.loads(self.stdout))

    @property
    def outcomes(self):
        return [fix["outcome"] for fix in self.document["fixes"]]

    def expect(self, *codes):
        __tracebackhide__ = True
        assert self.code in codes, f"exit {self.code}\n{self.output}"
        return self


def fixit(*arguments):
    with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
        code = run([str(each) for each in arguments])
    return Ran(code, stdout.getvalue(), stderr.getvalue())


def dump(folder, *objects):
    """The flag that reads these objects."""
    path = folder / "dump.json"
    path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    return f"--filename={path}"


def tree(root, files, machine_id=MACHINE_ID):
    """The flag that reads these files as the machine worker-1."""
    for name, content in (
        {"/etc/hostname": "worker-1\n", "/etc/machine-id": f"{machine_id}\n"} | files
    ).items():
        path = root / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())
    return f"--node-root={root}"


def contents(root):
    return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def misspelt_selector(name="storefront", namespace="shop", **metadata):
    """A Service, with its empty Endpoints, and the Deployment that it just misses."""
    spec = {
        "selector": {"app": f"{name[:-2]}{name[-1]}{name[-2]}"},
        "ports": [{"port": 80, "targetPort": 8080}],
    }
    objects = [
        obj("v1", "Service", name, age=7200, meta=metadata, spec=spec),
        obj("v1", "Endpoints", name),
        *running(name),
    ]
    for each in objects:
        each["metadata"]["namespace"] = namespace
    return objects
