"""Gets between a program and its driver, to execute a plan: a hook for pyopencl, and a layer in C for the rest."""
