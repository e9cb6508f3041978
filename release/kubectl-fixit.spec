# PyInstaller's recipe, which release/bundle.py runs.
import importlib.metadata
import importlib.util
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent
FILES = [
    path.relative_to(ROOT)
    for path in sorted((ROOT / "kubectl_fixit").rglob("*"))
    if path.is_file() and "__pycache__" not in path.parts
]

# Libraries import these only on paths that we never take.
UNUSED = [
    *("IPython", "aiohttp", "hypothesis", "kubernetes.aio", "kubernetes.client.api", "mypy", "numpy"),
    *("pkg_resources", "pydantic.v1", "pydoc_data", "pytest", "readline", "setuptools", "sqlite3", "tkinter"),
    *("tzdata", "unittest"),
]


def module_name(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def generated_models():
    """Most of the `kubernetes` package. It loads them on first use, and we use none."""
    models = Path(importlib.util.find_spec("kubernetes").origin).parent / "client" / "models"
    return [f"kubernetes.client.models.{path.stem}" for path in models.glob("[!_]*.py")]


def licences(modules):
    """The licence files of the libraries that went in."""
    owners = importlib.metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    for name in sorted(names - {"kubectl-fixit"}):
        for file in importlib.metadata.files(name) or ():
            if ".dist-info" in str(file) and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")):
                yield f"licenses/{name}/{file.name}", str(file.locate()), "DATA"


analysis = Analysis(
    [str(ROOT / "release" / "entry.py")],
    pathex=[str(ROOT)],
    # Rules and conditions are found at run time, so no import statement names them.
    hiddenimports=[module_name(path) for path in FILES if path.suffix == ".py"],
    datas=[(str(ROOT / path), str(path.parent)) for path in FILES if path.suffix != ".py"],
    excludes=[*UNUSED, *generated_models()],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="kubectl-fixit")
COLLECT(
    program,
    analysis.binaries,
    analysis.datas,
    list(licences(name for name, *_ in analysis.pure)),
    name="kubectl-fixit",
    strip=sys.platform == "linux",
)
