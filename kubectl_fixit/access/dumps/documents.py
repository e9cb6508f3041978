"""Splits a file into JSON and YAML documents and pod logs, leaving out what a terminal added."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import msgspec

from kubectl_fixit.access.text import CHUNK, COLOUR, HOST_PROMPT, Buffer
from kubectl_fixit.model.errors import FixitError

HOW_TO_DUMP = "Save objects with `kubectl get KINDS -A -o yaml` or `kubectl cluster-info dump`."
SAVE_AGAIN = "Save or copy it again."
_LOG_TAIL = 1 << 18

_PROMPTS = (
    HOST_PROMPT,
    r"(?:[$%]|\xe2\x9d\xaf|\xe2\x9e\x9c)(?=\s|\Z)",  # The last two are arrows in UTF-8.
    r"(?:PS |[A-Z]:\\)[^\n>]*>",
    r"(?:[^\s:\"']{0,80} ?[$#%>+] )?(?:sudo )?(?:kubectl|oc|k) [a-z-]",
    r"[^\s:\"'#]{1,80} ?[$#](?= |\r?$)",
)
_PROMPT = rf"(?:\([\w.-]+\) )?(?:{'|'.join(_PROMPTS)})"
_KUBECTL_SAYS = r"Warning: |[IWE]\d{4} \d\d:|No resources found|Cluster info dumped to|Error from server"
_LOG_START = (
    r"==== START logs for (?:container (?P<container>\S+) of pod )?(?P<namespace>\S+)/(?P<pod>\S+) ===="
)

_BETWEEN_DOCUMENTS = re.compile(rf"\s+|(?:#|```|---\s*$|{_PROMPT}|{_KUBECTL_SAYS}).*".encode(), re.MULTILINE)
_YAML_END = re.compile(
    rf"\n(?=[^\s-])(?={_PROMPT}|{_KUBECTL_SAYS}|==== START |```|\{{\r?$)".encode(), re.MULTILINE
)
_LOG = re.compile(_LOG_START.encode())
_JSON = re.compile(rb'\{\s*(?:["}]|\Z)|\[\s*[{\[\]]')
_TABLE = re.compile(rb"(?:NAMESPACE|NAME|LAST SEEN)(?: {2,}|\t)[A-Z]")
_DESCRIPTION = re.compile(rb"Name: {2,}\S")
_LOG_LINE = re.compile(
    rb"[A-Z][a-z]{2} +\d+ \d\d:\d\d:|\d{4}-\d\d-\d\dT\d\d:|-- (?:Logs|Journal) begin|[Ee]rror: "
)
_JSON_FAULT = re.compile(r"(?:JSON is malformed: )?(.*?)(?: \(byte (\d+)\))?", re.DOTALL)
_ANY_JSON = msgspec.json.Decoder(msgspec.Raw)


class Document(NamedTuple):
    json: msgspec.Raw
    place: Callable[[], str]  # The file and line. Counting lines is slow, so it waits for an error.


class PodLog(NamedTuple):
    namespace: str
    pod: str
    container: str  # Empty if the text may hold several containers' logs, each between markers.
    previous: bool
    read: Callable[[], bytes]


def split(text: Buffer, name: str) -> Iterator[Document | PodLog]:
    if isinstance(text, bytearray) and b"\x1b" in text:
        text = re.sub(COLOUR.encode(), b"", text)
    position = 0
    while position < len(text):
        if skipped := _BETWEEN_DOCUMENTS.match(text, position):
            position = skipped.end()
        elif marker := _LOG.match(text, position):
            log, position = _pod_log(text, marker)
            yield log
        elif _JSON.match(text, position):
            document = _json_at(text, position, name)
            yield Document(document, partial(_place, text, position, name))
            position += len(document)
        else:
            _refuse_other_output(text, position, name)
            end = found.end() if (found := _YAML_END.search(text, position)) else len(text)
            yield from _yaml_between(text, position, end, name)
            position = end


def marked_logs(text: bytes) -> list[PodLog]:
    return [_pod_log(text, marker)[0] for marker in _LOG.finditer(text)]


def _place(text: Buffer, position: int, name: str, lines_on: int = 0) -> str:
    breaks = sum(text[at : min(at + CHUNK, position)].count(b"\n") for at in range(0, position, CHUNK))
    return f"{name}, line {breaks + lines_on + 1}"


def _pod_log(text: Buffer, marker: re.Match[bytes]) -> tuple[PodLog, int]:
    closing = bytes(marker[0]).replace(b"START", b"END", 1)
    end = text.find(closing, marker.end())
    end = len(text) if end < 0 else end
    start = max(marker.end() + 1, end - _LOG_TAIL)
    namespace, pod, container = (
        (marker[group] or b"").decode(errors="replace") for group in ("namespace", "pod", "container")
    )
    return PodLog(namespace, pod, container, False, lambda: bytes(text[start:end])), end + len(closing)


def _json_at(text: Buffer, start: int, name: str) -> msgspec.Raw:
    """The one document that starts here, as a view of the text."""
    rest = memoryview(text)[start:]
    try:
        return _ANY_JSON.decode(rest)
    except RecursionError as error:
        raise FixitError(
            f"{_place(text, start, name)}: the JSON is nested too deeply", HOW_TO_DUMP
        ) from error
    except msgspec.DecodeError as error:
        fault = _JSON_FAULT.fullmatch(str(error))
        cause, offset = fault.groups() if fault else (str(error), None)
    if offset is None:
        raise FixitError(f"{_place(text, len(text), name)}: the JSON is cut short", SAVE_AGAIN)
    if cause == "trailing characters":  # The offset is just past the first of them.
        return _ANY_JSON.decode(rest[: int(offset) - 1])
    raise FixitError(
        f"{_place(text, start + int(offset), name)}: not valid JSON: {cause}",
        "Correct that line, or save the file again.",
    )


def _yaml_between(text: Buffer, position: int, end: int, name: str) -> Iterator[Document]:
    from kubectl_fixit.access.dumps.yaml_json import YamlError, yaml_as_json

    start = text.rfind(b"\n", 0, position) + 1  # The first line's indentation counts.
    start = position if text[start:position].strip() else start
    try:
        for line, document in yaml_as_json(bytes(memoryview(text)[start:end])):
            yield Document(document, partial(_place, text, start, name, line))
    except YamlError as error:
        raise FixitError(f"{_place(text, start, name, error.line)}: {error.cause}", error.hint) from error


def _refuse_other_output(text: Buffer, position: int, name: str) -> None:
    for pattern, what, hint in (
        (_TABLE, "a table from `kubectl get`", "Run the same command with `-o yaml`."),
        (_DESCRIPTION, "the output of `kubectl describe`", f"Give it to --log. {HOW_TO_DUMP}"),
        (_LOG_LINE, "a log or an error", "Give it to --log."),
    ):
        if pattern.match(text, position):
            raise FixitError(f"{_place(text, position, name)}: this is {what}, not objects", hint)
