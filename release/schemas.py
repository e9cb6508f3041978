"""The JSON Schemas of plans and run records, from the types that read and write them."""

import json
from pathlib import Path

import msgspec

import kubectl_fixit
from kubectl_fixit.engine.plans import Plan
from kubectl_fixit.model.run import API_VERSION, Run

FOLDER = Path(kubectl_fixit.__file__).parent / "schemas"
DESCRIPTIONS = {
    Plan: "What `apply --save-plan` writes. Later releases may add fields.",
    Run: "A run record, as kept in the state folder. Later releases may add fields.",
}


def generated_files():
    """Each schema's path and text."""
    return {
        FOLDER / f"{kind.__name__.lower()}.json": json.dumps(_schema(kind), indent=2) + "\n"
        for kind in DESCRIPTIONS
    }


def _schema(kind):
    definitions = msgspec.json.schema(kind)["$defs"]
    for struct in _structs(msgspec.inspect.type_info(kind)):
        definition = definitions[struct.__name__]
        if not struct.__struct_config__.omit_defaults:  # Then even a field with a default is always written.
            definition["required"] = list(definition["properties"])
    for definition in definitions.values():
        definition.pop("description", None)  # Docstrings speak of the code.
    top = definitions.pop(kind.__name__)
    top["properties"]["apiVersion"] = {"const": API_VERSION}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **top,
        "title": f"kubectl fixit {kind.__name__}",
        "description": DESCRIPTIONS[kind],
        "$defs": dict(sorted(definitions.items())),
    }


def _structs(info):
    if isinstance(info, msgspec.inspect.StructType):
        yield info.cls
        inner = [field.type for field in info.fields]
    else:
        inner = [*getattr(info, "types", ()), *filter(None, [getattr(info, "item_type", None)])]
    for each in inner:
        yield from _structs(each)
