"""Builds the OpenCL layer. It is a plain shared library: it needs no Python or OpenCL header."""

import sys
from glob import glob

from setuptools import Extension, setup

layer = Extension(
    "cltune.intercept._layer",
    sources=sorted(glob("cltune/intercept/layer/*.c")),
    depends=sorted(glob("cltune/intercept/layer/*.h")),
    extra_compile_args=["-std=gnu11", "-O2", "-fvisibility=hidden", "-pthread"],
    # nodelete: a loader that is closed must not unmap the layer under the other loaders.
    extra_link_args=["-pthread", "-ldl", "-Wl,-z,nodelete"],
    py_limited_api=True,
    optional=True,
)

setup(ext_modules=[layer] if sys.platform == "linux" else [])
