"""The shape of an image, and making another like it."""

import math

import numpy as np
import pyopencl as cl

from cltune.formats.capture import ImageShape
from cltune.runtime import quirks

_TYPES = cl.mem_object_type
_ORIGIN = (0, 0, 0)


def shape_of(image: cl.Image) -> ImageShape:
    return ImageShape(
        image.type, image.format.channel_order, image.format.channel_data_type, image.element_size,
        image.width, image.height, image.depth, image.array_size,
        row_pitch=image.row_pitch if backing_buffer(image) else 0,
    )  # fmt: skip


def backing_buffer(image: cl.Image) -> cl.MemoryObjectHolder | None:
    """Drivers give it under one query or the other."""
    return image.associated_memobject or (image.buffer if image.type == _TYPES.IMAGE1D_BUFFER else None)


def region_of(shape: ImageShape) -> tuple[int, int, int]:
    rows = shape.layers if shape.type == _TYPES.IMAGE1D_ARRAY else shape.height
    planes = shape.layers if shape.type == _TYPES.IMAGE2D_ARRAY else shape.depth
    return shape.width, max(rows, 1), max(planes, 1)


def packed_size(shape: ImageShape) -> int:
    return math.prod(region_of(shape)) * shape.element_size


def make_image(context: cl.Context, shape: ImageShape, buffer: cl.Buffer | None = None) -> cl.Image:
    description = cl.ImageDescriptor()
    description.image_type = shape.type
    description.shape = (shape.width, shape.height, shape.depth)
    description.array_size = shape.layers
    description.pitches = (shape.row_pitch if shape.type == _TYPES.IMAGE2D else 0, 0)
    description.num_mip_levels = description.num_samples = 0
    description.buffer = buffer
    image_format = cl.ImageFormat(shape.channel_order, shape.channel_type)
    return cl.Image(context, cl.mem_flags.READ_WRITE, image_format, desc=description, _through_create_image=True)


def unpack(queue: cl.CommandQueue, image: cl.Image, packed: cl.Buffer) -> cl.Event:
    """Fills a whole image from a buffer. pyopencl's `enqueue_copy` refuses images of one dimension."""
    shape = shape_of(image)
    if not quirks.copies_only_through_host(image):
        return cl._cl._enqueue_copy_buffer_to_image(queue, packed, image, 0, _ORIGIN, region_of(shape))
    data = np.empty(packed_size(shape), np.uint8)
    read = cl.enqueue_copy(queue, data, packed, is_blocking=False)
    written = cl._cl._enqueue_write_image(queue, image, _ORIGIN, region_of(shape), data, 0, 0, [read], False)
    # pyopencl waits for a read when its event is dropped, which on a queue that is held would never end.
    written.set_callback(cl.command_execution_status.COMPLETE, lambda _: read)
    return written


def pack(queue: cl.CommandQueue, packed: cl.Buffer, image: cl.Image) -> cl.Event:
    """Copies a whole image into a buffer."""
    shape = shape_of(image)
    if not quirks.copies_only_through_host(image):
        return cl._cl._enqueue_copy_image_to_buffer(queue, image, packed, _ORIGIN, region_of(shape), 0)
    data = np.empty(packed_size(shape), np.uint8)
    cl._cl._enqueue_read_image(queue, image, _ORIGIN, region_of(shape), data)
    return cl.enqueue_copy(queue, packed, data)
