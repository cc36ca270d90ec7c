"""A short run of the kernel generator. `python -m benchmarks.kernel_generator` is the full one."""

import pyopencl as cl

from benchmarks.kernel_generator import compare
from cltune.model.verdict import KernelClass


def test_the_verdict_matches_what_the_driver_does(runtime, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    kernels = 12 if runtime.name == "pocl" else 80  # PoCL compiles each kernel again for each size.
    tally = compare(cl.Context([runtime.device]), kernels, seed=1)
    assert tally.misses == []
    # NVIDIA's `as_int` is no macro. Once a source has tested that, clang no longer knows the function.
    assert set(tally.doubts) <= ({"calls as_int, whose effect is not known"} if runtime.name == "nvidia" else set())
    assert tally.counts[True, KernelClass.GROUP_INDEXED] + tally.doubts.total() >= tally.total(True) >= kernels // 4
    assert tally.counts[False, KernelClass.FREE] >= kernels // 4
