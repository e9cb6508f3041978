"""The shell text that changes a running machine. It needs only sh, coreutils or BusyBox, and systemd."""

import hashlib
from shlex import quote

from kubectl_fixit.model.steps import NodeAction, NodeWrite

CHANGED = 75  # The exit code when a file is not as expected.

# The temporary file is a copy of the old one, so it has its owner, mode, label and other attributes.
_FUNCTIONS = f"""\
digest() {{ if [ -e "$1" ]; then sha256sum <"$1" | cut -c 1-64; else echo none; fi; }}
resolve() {{
  target=$(readlink -f "$1") || target=$1
  [ ! -e "$target" ] || [ -f "$target" ] || {{ echo "$target is not a regular file" >&2; exit 1; }}
}}
lock() {{
  if [ -d "${{target%/*}}/" ] && command -v flock >/dev/null; then exec 9<"${{target%/*}}/"; flock 9; fi
}}
expect() {{ [ "$(digest "$target")" = "$1" ] || exit {CHANGED}; }}
make_temporary() {{
  trap 'rm -f "$temporary"' EXIT
  trap '' HUP INT PIPE TERM
  temporary=$(mktemp "$1/.kubectl-fixit.XXXXXX")
}}
flush() {{ sync "$1" 2>/dev/null || sync; }}
"""


def write_file(path: str, before: bytes | None, after: bytes | None) -> str:
    """Replace the file in one rename, if it holds `before`. None stands for no file."""
    start = f"set -e\n{_FUNCTIONS}resolve {quote(path)}\nlock\nexpect {_digest(before)}\n"
    if after is None:
        return f'{start}rm -f "$target"\nflush "${{target%/*}}/"'
    like_the_old = 'chmod 644 "$temporary"' if before is None else 'cp -a "$target" "$temporary"'
    label = 'restorecon "$target" 2>/dev/null || :' if before is None else ""
    return f"""{start}umask 022
mkdir -p "${{target%/*}}/"
make_temporary "${{target%/*}}"
{like_the_old}
{print_bytes(after)} >"$temporary"
[ "$(digest "$temporary")" = {_digest(after)} ] || {{ echo "No space left on device" >&2; exit 1; }}
flush "$temporary"
expect {_digest(before)}
mv -f "$temporary" "$target"
{label}
flush "${{target%/*}}/"
"""


def await_write(path: str) -> str:
    return f"{_FUNCTIONS}resolve {quote(path)}\nlock"


def check_writable(path: str) -> str:
    """Ask the kernel, and write nothing."""
    return f"""{_FUNCTIONS}resolve {quote(path)}
folder=${{target%/*}}
while [ ! -d "$folder/" ]; do folder=${{folder%/*}}; done
[ -w "$folder/" ] && {{ [ "$(id -u)" != 0 ] || [ ! -e "$target" ] || [ -w "$target" ]; }} && exit
if [ "$(id -u)" = 0 ]; then echo "Read-only file system" >&2; else echo "Permission denied" >&2; fi
exit 1"""


def action(step: NodeAction) -> str:
    """What a person would type, and what we run."""
    argument = quote(step.argument)
    if step.action == "restart":
        return f"systemctl daemon-reload && systemctl restart -- {argument}"
    return f"{step.action} -- {argument}"


def start_restart(unit: str) -> str:
    """Does not wait: a unit that reports its readiness can take for ever, and the pod's stream ends here."""
    return (
        f"systemctl daemon-reload || exit\nsystemctl reset-failed -- {quote(unit)} 2>/dev/null\n"
        f"systemctl --no-block restart -- {quote(unit)}"
    )


def perform(step: NodeWrite) -> str:
    if isinstance(step, NodeAction):
        return start_restart(step.argument) if step.action == "restart" else action(step)
    return write_file(step.path, step.before, step.after)


def print_bytes(content: bytes) -> str:
    """printf is built into the shell, so the content is in no process's arguments and has no size limit."""
    plain = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 =/._:,")
    return "printf '" + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in content) + "'"


def _digest(content: bytes | None) -> str:
    return "none" if content is None else hashlib.sha256(content).hexdigest()
