"""The Python interface, which docs/library.md describes."""
