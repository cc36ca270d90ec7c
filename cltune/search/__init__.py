"""Finds the fastest choice. Sees only a bench that times choices and checks their output."""
