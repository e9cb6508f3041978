"""Builds what is published: the archives, the krew manifest, and the descriptions of the command line."""

from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
