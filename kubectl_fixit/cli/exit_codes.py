"""The exit codes. Where several apply, the highest wins."""

OK = 0
FINDINGS = 1
ERROR = 2
REFUSED = 3
ROLLED_BACK = 4
INCOMPLETE_FIX = 5
BUG = 70
INTERRUPTED = 130
