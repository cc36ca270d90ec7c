"""Decides what becomes of each launch. `entry.py` has a launch's state, and `session.py` takes it through a run."""
