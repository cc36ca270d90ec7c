"""Writes wrappers, builds them, and keeps their binaries."""
