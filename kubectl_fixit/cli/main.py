"""The entry point: every way of ending becomes one message and an exit code."""

import gc
import os
import signal
import sys

import typer

from kubectl_fixit.cli import exit_codes
from kubectl_fixit.cli.app import app
from kubectl_fixit.cli.argv import normalised
from kubectl_fixit.cli.catalogue import show_rules
from kubectl_fixit.model.errors import FixitError, RefusedError

# Modules and records live to the end. By default Python would search them for garbage every 700 objects.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(stop, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    code = run(sys.argv[1:])
    gc.freeze()  # Spares one last search as Python exits.
    sys.exit(code)


def run(arguments: list[str]) -> int:
    try:
        code = _dispatch(arguments)
        sys.stdout.flush()
        return code
    except typer.TyperException as error:
        return _fail(error.format_message(), "See: kubectl fixit COMMAND --help", exit_codes.ERROR)
    except FixitError as error:
        return _fail(
            error.message,
            error.hint,
            exit_codes.REFUSED if isinstance(error, RefusedError) else exit_codes.ERROR,
        )
    except (KeyboardInterrupt, typer.Abort):
        print("\nInterrupted.", file=sys.stderr)
        return exit_codes.INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains as it exits.
        return exit_codes.INTERRUPTED
    except Exception as error:
        if os.environ.get("KUBECTL_FIXIT_DEBUG"):
            raise
        hint = "KUBECTL_FIXIT_DEBUG=1 shows where, for a report. See any change with: kubectl fixit history"
        return _fail(f"This is a bug in kubectl fixit: {type(error).__name__}: {error}", hint, exit_codes.BUG)


def _dispatch(arguments: list[str]) -> int:
    if arguments == ["rules"]:  # Typer would load pydantic to check a default, and take twice as long.
        show_rules("table")
        return exit_codes.OK
    command = typer.main.get_command(app)
    words = normalised(arguments, getattr(command, "commands", ()))
    try:
        # Not `command.main`: it turns a closed pipe into exit 1, which here means findings.
        with command.make_context("kubectl fixit", words) as context:
            command.invoke(context)
    except typer.Exit as ending:
        return ending.exit_code
    return exit_codes.OK


def _fail(message: str, hint: str, code: int) -> int:
    from kubectl_fixit.render.text import Style

    style = Style.of(sys.stderr)
    print(style.prose(message, style.paint("error: ", "red", bold=True), "  "), file=sys.stderr)
    if hint:
        print(style.prose(hint, "  "), file=sys.stderr)
    return code
