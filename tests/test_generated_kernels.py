"""A short run of the kernel generator. `python -m benchmarks.kernel_generator` is the full one."""

import pyopencl as cl

from benchmarks.kernel_generator import compare
from cltune.model.verdict import KernelClass


def test_the_verdict_matches_what_the_driver_does(runtime, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    kernels = 12 if runtime.name == "pocl" else 80  # PoCL compiles each kernel again for each size.
    tally = compare(cl.Context([runtime.device]), kernels, seed=1)
    assert tally.misses == []
    assert tally.doubts == {}
    assert tally.counts[True, KernelClass.GROUP_INDEXED] == tally.total(True) >= kernels // 4
    assert tally.counts[False, KernelClass.FREE] >= kernels // 4
