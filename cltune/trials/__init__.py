"""Runs a launch on scratch copies, to time choices and compare their output."""
