"""Blurs an image many times with pyclesperanto, and prints a checksum: `python blur.py [WIDTH]`."""

import hashlib
import sys

import numpy as np
import pyclesperanto as cle

has_gpu = bool(cle.list_available_devices("gpu"))
width, repeats = (4099, 50) if has_gpu else (131, 5)
width = int(sys.argv[1]) if len(sys.argv) > 1 else width

cle.select_device(device_type="gpu" if has_gpu else "all")
image = cle.push(np.random.default_rng(0).random((width, width), dtype=np.float32))
for _ in range(repeats):
    image = cle.gaussian_blur(image, sigma_x=1, sigma_y=1)
print(hashlib.sha256(cle.pull(image).tobytes()).hexdigest())
