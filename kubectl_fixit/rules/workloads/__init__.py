"""Pods that do not run."""
