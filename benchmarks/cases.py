"""The kernels and shapes that every contender gets. All start with no local size."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cltune.formats.suite import Array, Case, Scalar, Suite
from cltune.model.configuration import size_text
from cltune.targets.suite import BUNDLED

_MORE = Path(__file__).parent / "kernels" / "more.toml"

# The suite, the kernel's place in it, its shape on a GPU, and its shape on a CPU.
_SHAPES = [
    ("saxpy", 0, {"n": 1 << 26}, {"n": 1 << 22}),
    ("saxpy", 0, {"n": 50_000_017}, {"n": 1_000_003}),
    ("transpose", 0, {"w": 4096, "h": 4096}, {"w": 1024, "h": 1024}),
    ("transpose", 0, {"w": 1000, "h": 3000}, {"w": 3840, "h": 2160}),
    ("gemm", 0, {"m": 1024, "n": 1024, "k": 1024}, {"m": 256, "n": 256, "k": 256}),
    (_MORE, 0, {"n": 1024}, {"n": 128}),
    ("convolution", 0, {"w": 3840, "h": 2160}, {"w": 512, "h": 256}),
    ("convolution", 0, {"w": 301, "h": 200}, {"w": 301, "h": 200}),
    ("depthwise", 0, {"w": 224, "h": 224, "c": 144}, {"w": 38, "h": 38, "c": 128}),
    ("pooling", 0, {"w": 112, "h": 112, "c": 512}, {"w": 55, "h": 55, "c": 128}),
    ("stencil", 0, {"nx": 256, "ny": 256, "nz": 256}, {"nx": 128, "ny": 64, "nz": 64}),
    # One kind of made-up input asks for the fourth image. With fewer, that crashes, and here no worker contains it.
    ("winograd", 0, {"tx": 56, "ty": 56, "c": 256, "batch": 4}, {"tx": 28, "ty": 28, "c": 64, "batch": 4}),
    (_MORE, 1, {"w": 1920, "h": 1080}, {"w": 256, "h": 176}),
    (_MORE, 2, {"w": 3840, "h": 2160}, {"w": 1024, "h": 768}),
]


def cases(is_cpu: bool, words: Sequence[str] = ()) -> list[Case]:
    """With `words`, only those whose name holds one of them."""
    made = []
    for suite, place, *shapes in _SHAPES:
        path = suite if isinstance(suite, Path) else BUNDLED / f"{suite}.toml"
        made.append(replace(Suite(path).case(place, shapes[is_cpu]), hint=None))
    return [case for case in made if not words or any(word in name_of(case) for word in words)]


def name_of(case: Case) -> str:
    return f"{case.kernel} {size_text(case.global_size)}"


def host_arguments(case: Case) -> list[Any]:
    return [
        arg.make(0) if isinstance(arg, Scalar) else arg.make()
        for arg in case.arguments
        if isinstance(arg, Array | Scalar)
    ]


def is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray)
