"""Gets between a program and its driver: a hook for pyopencl, and a loader layer in C for the rest."""
