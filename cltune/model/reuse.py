"""How cold a program meets a launch's data.

A launch's reuse distance is the bytes of other memory that kernels use between two uses of its own. Trials that take
turns among that many bytes of copies find as little of their data in the caches as the program does.
"""

# By choice: this is more than the last-level cache of the devices that were measured, 50 MB on an H100.
_MOST_BYTES = 256 << 20
# By choice: less than this stays in any device's cache.
_LEAST_BYTES = 1 << 20
# By choice: each copy costs a few calls of the driver.
_MOST_COPIES = 1024


def copies_to_be_cold(size: int, reuse_bytes: int) -> int:
    """How many copies of a launch's `size` bytes its trials take turns among. One means that they stay hot."""
    if not size or reuse_bytes < max(_LEAST_BYTES, 2 * size):
        return 1
    return max(1, min(min(size + reuse_bytes, _MOST_BYTES) // size, _MOST_COPIES))
