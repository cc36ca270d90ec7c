"""Inputs that go through pinned memory, as they do on a GPU, arrive whole."""

import numpy as np
import pyopencl as cl
import pytest

from cltune.trials.uploading import Uploader

PIECE = 4096


@pytest.fixture
def queue(runtime):
    context = cl.Context([runtime.device])
    yield cl.CommandQueue(context)


@pytest.mark.parametrize("size", [1, 6 * PIECE, 6 * PIECE + 1, 40 * PIECE - 3])
def test_a_buffer_gets_every_byte(queue, size):
    data, found = np.random.default_rng(size).bytes(size), bytearray(size)
    buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, size)
    Uploader(queue, is_staged=True, piece_bytes=PIECE).fill_buffer(buffer, data)
    cl.enqueue_copy(queue, found, buffer)
    assert found == data


def test_an_image_gets_every_pixel(queue):
    region, pixel = (37, 29, 11), cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNSIGNED_INT8)
    data = np.random.default_rng(0).bytes(4 * np.prod(region))
    image, found = cl.create_image(queue.context, cl.mem_flags.READ_WRITE, pixel, region), bytearray(len(data))
    Uploader(queue, is_staged=True, piece_bytes=PIECE).fill_image(image, data)
    cl.enqueue_copy(queue, found, image, origin=(0, 0, 0), region=region)
    assert found == data
