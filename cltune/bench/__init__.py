"""Measures a whole program alone and with a table."""
