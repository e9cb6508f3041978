"""Scenarios on real Kubernetes binaries, and the lab that they run in."""
