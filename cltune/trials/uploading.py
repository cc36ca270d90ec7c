"""Copies recorded inputs to the device."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from mmap import mmap

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from cltune.runtime import images

# Seen on an NVIDIA H100: the driver takes ordinary memory at about 3 GB/s, through one thread of its own. So several
# threads each fill a piece of pinned memory, which the device reads directly. Both numbers are by choice.
_THREADS = 6
_PIECE_BYTES = 4 << 20


class Uploader:
    def __init__(self, queue: cl.CommandQueue, is_staged: bool, piece_bytes: int = _PIECE_BYTES) -> None:
        """Staging would only cost a CPU device one more copy."""
        self._queue, self._is_staged, self._piece_bytes = queue, is_staged, piece_bytes

    def fill_buffer(self, buffer: cl.Buffer, data: bytes | mmap) -> None:
        if not self._stages(data):
            cl.enqueue_copy(self._queue, buffer, data)
            return
        source, size = np.frombuffer(data, np.uint8), self._piece_bytes

        def send(first: int, pinned: NDArray[np.uint8]) -> None:
            for start in range(first * size, len(source), _THREADS * size):
                piece = source[start : start + size]
                pinned[: len(piece)] = piece
                cl.enqueue_copy(self._queue, buffer, pinned[: len(piece)], dst_offset=start)

        with ThreadPoolExecutor(_THREADS) as threads:
            list(threads.map(send, range(_THREADS), self._pinned))

    def fill_image(self, image: cl.Image, data: bytes | mmap) -> None:
        relay = cl.Buffer(self._queue.context, cl.mem_flags.READ_WRITE, len(data))
        self.fill_buffer(relay, data)
        images.unpack(self._queue, image, relay).wait()

    def _stages(self, data: bytes | mmap) -> bool:
        return self._is_staged and len(data) > _THREADS * self._piece_bytes

    @cached_property
    def _pinned(self) -> NDArray[np.uint8]:
        """It has a row for each thread."""
        shape, flags = (_THREADS, self._piece_bytes), cl.mem_flags.READ_ONLY | cl.mem_flags.ALLOC_HOST_PTR
        buffer = cl.Buffer(self._queue.context, flags, _THREADS * self._piece_bytes)
        mapped: NDArray[np.uint8] = cl.enqueue_map_buffer(self._queue, buffer, cl.map_flags.WRITE, 0, shape, np.uint8)[
            0
        ]
        return mapped
