"""Kubernetes and Linux knowledge, with no I/O."""
