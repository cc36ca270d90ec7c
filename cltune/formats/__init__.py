"""What cltune reads and writes. Nothing here imports pyopencl."""
