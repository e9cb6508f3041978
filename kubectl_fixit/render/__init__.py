"""Tables, diffs and machine-readable documents."""
