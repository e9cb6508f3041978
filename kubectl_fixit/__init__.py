"""Find the root cause of a Kubernetes fault and repair it. These modules are internal."""

__version__ = "0.1.0"
