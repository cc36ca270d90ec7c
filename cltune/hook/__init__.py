"""The patches by which the library takes the place of pyopencl's enqueue."""
