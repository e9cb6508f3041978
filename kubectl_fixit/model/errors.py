"""Failures that are not our bugs. Each is shown as one message, never as a traceback."""


class FixitError(Exception):
    """Bad usage or input, or something that could not be reached. `hint` is the next step."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class HostError(FixitError):
    """A node could not be reached, read or changed."""


class RefusedError(FixitError):
    """A guard stopped a fix before its first write."""
