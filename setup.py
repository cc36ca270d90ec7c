"""Builds the OpenCL layer, and the library that hosts it for some loaders. They need no installed header."""

import os
import sys
from glob import glob

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel

OPTIMISATION = [] if "-O" in os.environ.get("CFLAGS", "") else ["-O2"]
LOADER = sorted(glob("cltune/layer/loader/*.c"))
LAYER = sorted({*glob("cltune/layer/*/*.c")} - {*LOADER})


class WheelForEveryPython(bdist_wheel):
    """The libraries are loaded by OpenCL programs and never imported, so a wheel depends only on the platform."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


def shared_library(name: str, sources: list[str]) -> Extension:
    return Extension(
        f"cltune.spool._{name}",
        sources=sources,
        depends=sorted(glob("cltune/layer/**/*.h", recursive=True)),
        include_dirs=["cltune/layer"],
        extra_compile_args=[
            "-std=gnu11",
            "-isystem",
            "cltune/layer/vendor",
            *OPTIMISATION,
            "-fvisibility=hidden",
            "-pthread",
        ],
        # nodelete: a loader that is closed must not unmap the layer under the other loaders.
        extra_link_args=["-pthread", "-ldl", "-Wl,-z,nodelete"],
        py_limited_api=True,
        optional=True,
    )


setup(
    ext_modules=[shared_library("layer", LAYER), shared_library("loader", LOADER)] if sys.platform == "linux" else [],
    cmdclass={"bdist_wheel": WheelForEveryPython},
)
