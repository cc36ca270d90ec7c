"""pyopencl's binary cache, which keeps the source of each binary beside it."""

from platformdirs import user_cache_path


def source_of(binary: bytes) -> bytes | None:
    for path in user_cache_path("pyopencl", "pyopencl").glob("pyopencl-compiler-cache-*/*/binary"):
        try:
            if path.stat().st_size == len(binary) and path.read_bytes() == binary:
                return path.with_name("source.cl").read_bytes()
        except OSError:  # another process is replacing the entry
            continue
    return None
