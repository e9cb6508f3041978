"""Hiding credentials in what is printed or put in a plan. Only run records hold the originals."""

import re
from typing import Any

from kubectl_fixit.kube.objects import LAST_APPLIED

MASK = "***"

_WORDS = (
    r"token|passw(?:or)?d|passphrase|pwd|credentials?|key-data"
    r"|(?:api|access|private|secret|join|auth|certificate|encryption)[_-]?key"
)
# The bare word "secret" names an object; "client_secret" and "SECRET" hold a value.
_NAME = rf"(?:{_WORDS}|(?<=[a-z0-9][_.])secret|(?<=client)-?secret|(?-i:SECRET)|(?<=[_-])pass)"
# Such as DB_PASSWORD_PROD, unless its last word says that it only points to a credential or describes one.
_VARIABLE = (
    r"(?-i:(?:PASSWORD|TOKEN|SECRET)_(?![A-Z0-9_]{0,40}?"
    r"(?:FILE|PATH|DIR|NAME|NAMESPACE|URL|TTL|SECONDS|ENABLED|TYPE)\b)[A-Z0-9_]{1,40})"
)
# Errors chain as "fetching token: unexpected status", and name a Secret as "db-password: not found".
_PROSE = (
    r"(?:an?|the|it|its|no|not|is|was|has|cannot|could|unable|failed|error|unexpected|invalid|expired"
    r"|unauthorized|forbidden|authentication|permission|connection|context|missing|open|read|exec|get|post)"
    r"(?::? |\.?$)"
)
_KEY = rf"""(?:{_NAME}|{_VARIABLE}|"auth(?=\\?"))"""
_HARMLESS = r"(?!(?:true|false|null)\b|[|>][-+]?(?:\s|$)|\*\*\*|\[\]|\{\})"
_VALUE = rf"""{_HARMLESS}(?:(?<=\\")[^"\\\n]+|(?<=")[^"\n]+|(?<=')[^'\n]+|[^\s"'\\,]+)"""
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        # A plain YAML value runs to the end of its line, spaces and commas included.
        rf"""(^[-+# \t]{{0,40}}(?=\w)[\w.-]{{0,60}}?{_NAME}:[ \t]+)(?!["']){_HARMLESS}\S+(?: [^\s#]\S*)*""",
        rf"""({_KEY}\\?["']?[ \t]*(?:=|:(?! {_PROSE}))[ \t]*\\?["']?){_VALUE}""",
        rf"""(--(?=[a-z])[\w-]{{0,40}}?{_NAME}\\?["']?[\s\\,]+["']?)(?!-){_VALUE}""",
        rf"""((?<![\w-])-t["']?[\s\\]+["']?)(?=K10){_VALUE}""",
        rf"({_NAME}:[ \t]*[|>][-+]?\r?\n([ \t]+))\S[^\r\n]*(?:\r?\n\2[^\r\n]*)*",
        r"(://[^\s/:@]*:)[^\s/]+(?=@)",
        r"(\b(?:Bearer|Basic) )[\w.~+/=-]{16,}",
        r"(-----BEGIN [A-Z ]*PRIVATE KEY-----\s*)[a-z0-9+/=][a-z0-9+/=\s]*",
        r"()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+",
        r"(\bK10[0-9a-f]{64}::)[\w:.-]+",
    )
]
# Each pattern needs one of these. Most text has none, and is spared the slower search.
_SIGNS = (
    "token",
    "pass",
    "pwd",
    "credential",
    "key",
    "secret",
    "auth",
    "://",
    "bearer",
    "basic",
    "eyj",
    "k10",
)
_SECRET_NAME = re.compile(rf"(?:{_NAME}|{_VARIABLE}|[_-]key|[_-]auth)$", re.IGNORECASE)
_SECRET_FLAG = re.compile(rf"--[\w-]*{_NAME}", re.IGNORECASE)
_SECRET_KEY = re.compile(rf"(?:{_NAME}|{_VARIABLE})$", re.IGNORECASE)


def mask_text(text: str) -> str:
    lowered = text.lower()
    if not any(sign in lowered for sign in _SIGNS):
        return text
    for pattern in _PATTERNS:
        text = pattern.sub(rf"\1{MASK}", text)
    return text


def mask(value: Any) -> Any:
    """A copy of any JSON with its credentials hidden."""
    if isinstance(value, str):
        return mask_text(value)
    if isinstance(value, list | tuple):
        after_flag = [
            False,
            *(isinstance(item, str) and bool(_SECRET_FLAG.fullmatch(item)) for item in value),
        ]
        return [MASK if hidden else mask(item) for item, hidden in zip(value, after_flag, strict=False)]
    if not isinstance(value, dict):
        return value
    masked = {key: MASK if _holds_secret(key, item) else mask(item) for key, item in value.items()}
    if masked.get("value") and _SECRET_NAME.search(str(value.get("name", ""))):
        masked["value"] = MASK
    return masked


def _holds_secret(key: str, value: Any) -> bool:
    return isinstance(value, str) and (key == LAST_APPLIED or bool(_SECRET_KEY.search(key)))
