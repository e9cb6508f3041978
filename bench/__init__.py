"""Measures the product against kubectl on large clusters. See docs/speed.md."""
