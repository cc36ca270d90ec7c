"""Decides what becomes of each launch. `session.py` has the steps, and `tune.py` and `check.py` fill them in."""
