"""Diagnose, preview, apply and undo: the only code that decides to write."""
