"""All I/O: the API server, dumps, logs and nodes."""
