"""Measures whether a built-in function has two forms: one in scalar code, and another in vector code.

That is a fact about a driver and a processor, so each answer is kept in the user's cache.
"""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pyopencl as cl

from cltune.errors import InputError
from cltune.formats.files import write_atomically
from cltune.log import log
from cltune.model.inexact import Signature
from cltune.runtime import driver
from cltune.runtime.caches import cache_folder
from cltune.runtime.macros import DriverCompiler
from cltune.runtime.processor import processor_features
from cltune.runtime.room import require_room
from cltune.trials.context import TrialContext
from cltune.trials.made_up import dense_sample

_ITEMS = 1 << 16
# A group this wide runs vector code on both CPU runtimes; see `quirks.code_for_size`.
VECTOR_WIDTH = 64
_ELEMENTS = {"char": "i1", "short": "i2", "int": "i4", "long": "i8", "half": "f2", "float": "f4", "double": "f8"}


def has_two_forms(signature: Signature, options: Sequence[bytes], context: TrialContext) -> bool:
    """One that cannot be measured is taken to have."""
    question = DriverCompiler(context.context, context.device).identity, processor_features(), signature, list(options)
    path = cache_folder("forms") / hashlib.sha256(repr(question).encode()).hexdigest()
    with suppress(OSError):
        return path.read_bytes() != b"one"
    try:
        differs = _forms_differ(signature, options, context)
    except (InputError, cl.Error) as error:
        require_room()
        log.debug("%s could not be measured: %s", signature, error)
        return True
    with suppress(InputError):
        write_atomically(path, b"two" if differs else b"one", is_cache=True)
    return differs


def _forms_differ(signature: Signature, options: Sequence[bytes], context: TrialContext) -> bool:
    words = [option.decode(errors="replace") for option in options]
    program = driver.build_program(context.context, context.device, _probe(signature), words, str(signature))
    kernel, flags = cl.Kernel(program, "cltune_form"), cl.mem_flags.COPY_HOST_PTR
    outputs = []
    for local in (1, VECTOR_WIDTH):
        generator = np.random.default_rng(0)
        arrays = [dense_sample(*_numbers_in(name), generator) for name in (signature.result, *signature.arguments)]
        buffers = [cl.Buffer(context.context, flags, hostbuf=array) for array in arrays]
        kernel.set_args(*buffers)
        driver.enqueue(context.queue, kernel, (_ITEMS,), (local,))
        for array, buffer in zip(arrays, buffers, strict=True):
            cl.enqueue_copy(context.queue, array, buffer)
        outputs.append(
            [
                _without_padding(array, name)
                for array, name in zip(arrays, (signature.result, *signature.arguments), strict=True)
            ]
        )
    return outputs[0] != outputs[1]


def _probe(signature: Signature) -> bytes:
    """A kernel that calls the function once. What that writes through a pointer goes to that argument's buffer."""
    types = [name.rstrip("*") for name in signature.arguments]
    parameters = "".join(f", __global {name} *in{place}" for place, name in enumerate(types))
    loads = "".join(f"{name} value{place} = in{place}[i];" for place, name in enumerate(types))
    pointers = [place for place, name in enumerate(signature.arguments) if name.endswith("*")]
    arguments = ", ".join(f"{'&' * (place in pointers)}value{place}" for place in range(len(types)))
    stores = "".join(f"in{place}[i] = value{place};" for place in pointers)
    pragmas = [
        f"#pragma OPENCL EXTENSION {extension} : enable\n"
        for word, extension in (("half", "cl_khr_fp16"), ("double", "cl_khr_fp64"))
        if word in signature.result + " ".join(types)
    ]
    head = f"__kernel void cltune_form(__global {signature.result} *out{parameters})"
    body = f"size_t i = get_global_id(0); {loads} out[i] = {signature.name}({arguments}); {stores}"
    return f"{''.join(pragmas)}{head} {{ {body} }}".encode()


def _numbers_in(name: str) -> tuple[np.dtype[np.generic], int]:
    """The type and the count of the numbers in a buffer that has one such value for each work-item."""
    parts = re.fullmatch(r"(u?)([a-z]+)([0-9]*)\*?", name)
    assert parts
    element = _ELEMENTS[parts[2]]
    width = {"": 1, "3": 4}.get(parts[3]) or int(parts[3])
    return np.dtype(element.replace("i", "u") if parts[1] else element), width * _ITEMS


def _without_padding(array: np.ndarray, name: str) -> bytes:
    return (array.reshape(-1, 4)[:, :3] if name.rstrip("*").endswith("3") else array).tobytes()
