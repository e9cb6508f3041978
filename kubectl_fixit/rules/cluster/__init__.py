"""The API server's extensions, and objects that will not change or go."""
