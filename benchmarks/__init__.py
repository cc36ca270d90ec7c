"""Measurements of cltune. docs/performance.md has the commands and the figures."""
