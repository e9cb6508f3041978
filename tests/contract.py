"""Holds a document against the schema that the product publishes for its kind."""

import functools
import json
from importlib.resources import files

from jsonschema import Draft202012Validator


@functools.cache
def validator(kind):
    return Draft202012Validator(
        json.loads((files("kubectl_fixit") / f"schemas/{kind.lower()}.json").read_text())
    )


def valid(document):
    validator(document["kind"]).validate(document)
    return document
