"""Blurs an image with pyclesperanto many times, and prints a checksum: `python blur.py [WIDTH [REPEATS]]`."""

import hashlib
import sys

import numpy as np
import pyclesperanto as cle

width = int(sys.argv[1]) if len(sys.argv) > 1 else 4099
repeats = int(sys.argv[2]) if len(sys.argv) > 2 else 200

image = cle.push(np.random.default_rng(0).random((width, width), dtype=np.float32))
for _ in range(repeats):
    image = cle.gaussian_blur(image, sigma_x=1, sigma_y=1)
print(hashlib.sha256(cle.pull(image).tobytes()).hexdigest())
