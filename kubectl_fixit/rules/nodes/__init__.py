"""Kubelets and their machines."""
