"""Commands, flags, prompts and exit codes."""
