"""The programs behind the README's table: `python -m benchmarks.apps NAME [ZxYxX]`. Each needs its own library.

Each runs one step to warm up, and then prints the seconds of its later steps and a hash of the result.
"""

import hashlib
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

Shape = tuple[int, ...]
_RANDOM = np.random.default_rng(0)


def measure(step: Callable[[], Any], fetch: Callable[[Any], Any], steps: int) -> None:
    fetch(step())
    start = time.perf_counter()
    for _ in range(steps):
        result = step()
    result = fetch(result)
    print("seconds", time.perf_counter() - start)
    print(hashlib.sha256(np.ascontiguousarray(result).tobytes()).hexdigest())


def convnet() -> None:
    os.environ.setdefault("DEV", "CL")
    from tinygrad import Tensor, TinyJit

    def tensor(*shape: int) -> Any:
        return Tensor(_RANDOM.standard_normal(shape, dtype=np.float32) / 20).realize()

    images, filters = tensor(32, 3, 112, 112), [tensor(64, 3, 3, 3), tensor(128, 64, 3, 3), tensor(256, 128, 3, 3)]
    classes = tensor(256, 1000)

    def forward() -> Any:
        layer = images
        for each in filters:
            layer = layer.conv2d(each, padding=1).relu().max_pool2d()
        return (layer.mean((2, 3)) @ classes).softmax().realize()

    net = TinyJit(forward)
    for _ in range(2):  # It compiles at its second call.
        net()
    measure(net, lambda result: result.numpy(), 50)


def denoising(shape: Shape = (100, 400, 400)) -> None:
    from gputools import denoise

    volume = _RANDOM.random(shape, dtype=np.float32)
    measure(lambda: denoise.bilateral3(denoise.nlm3(volume, 0.2, 2, 3), 2, 0.3), np.asarray, 3)


def filters(shape: Shape = (256, 300, 300)) -> None:
    import gputools

    volume = gputools.OCLArray.from_array(_RANDOM.random(shape, dtype=np.float32))
    box = gputools.OCLArray.from_array(np.ones((5, 5, 5), np.float32) / 125)

    def step() -> Any:
        smooth = gputools.gaussian_filter(gputools.convolve(volume, box), 2.0)
        return gputools.min_filter(gputools.max_filter(smooth, 5), 5)

    measure(step, lambda result: result.get(), 50)


def segmentation(shape: Shape = (100, 700, 700)) -> None:
    import pyclesperanto as cle

    cle.select_device()
    volume = cle.push(_RANDOM.random(shape, dtype=np.float32))

    def step() -> Any:
        smooth = cle.median(volume, radius_x=1, radius_y=1, radius_z=1)
        spots = cle.top_hat(smooth, radius_x=6, radius_y=6, radius_z=3)
        return cle.voronoi_otsu_labeling(spots, spot_sigma=4, outline_sigma=2)

    measure(step, cle.pull, 3)


if __name__ == "__main__":
    apps: list[Callable[..., None]] = [convnet, denoising, filters, segmentation]
    name, *shapes = sys.argv[1:] or [""]
    if not (app := next((each for each in apps if each.__name__ == name), None)):
        sys.exit(f"name one of: {', '.join(each.__name__ for each in apps)}")
    app(*(tuple(map(int, text.split("x"))) for text in shapes))
