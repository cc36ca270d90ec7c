"""Runs a launch on scratch copies of its inputs, to time configurations and compare their output."""
