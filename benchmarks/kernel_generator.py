"""Hides a dependence on the local size among C and preprocessor constructs, and checks the analysis against a driver.

python -m benchmarks.kernel_generator [KERNELS [SEED]]

The generator does not know which kernels are dependent. Running each at two local sizes tells.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle

import numpy as np
import pyopencl as cl

from cltune.analysis.kernels import analyse
from cltune.model.source import Source, gather_source
from cltune.model.verdict import KernelClass
from cltune.runtime import driver
from cltune.runtime.macros import DriverCompiler

PROGRAM_SIZES = (12, 3, 5, 60)
"""In kernels. Large programs are quick, but there one kernel's questions to the driver also answer another's."""
ITEMS, LOCAL_SIZES = 16, (2, 8)

# In each template, `@` stands for a number that no other use shares, and `?A` and `?B` for inner expressions.
# A template is what goes before the kernel, and then the expression.
DEPENDENT = (
    *(("", f"{name}(0)") for name in ("get_local_id", "get_local_size", "get_group_id", "get_num_groups")),
    ("", "get_lo\\\ncal_id(0)"),
    ("", "get_gr??/\noup_id(0)"),
    ("#define JOIN@(a, b) a##b", "JOIN@(get_loc, al_size)(0)"),
    ("#define ASK@(what) get_ ## what ## _id(0)", "ASK@(group)"),
    ("", "OPTION_LOCAL(0)"),
)
INDEPENDENT = (
    ("", "7"),
    ("", "get_global_id(0)"),
    ("", "get_global_size(0)"),
    ("", 'sizeof("get_local_id(0)")'),
    ("", "3 /* get_local_id(0) */"),
    ("", "5 // \\\n + get_local_id(0)\n"),
    ("constant int local_id@[2] = {4, 9};", "local_id@[get_global_id(0) & 1]"),
    ("#define ASK@(what) get_ ## what ## _id(0)", "ASK@(global)"),
    ("", "OPTION_GLOBAL(0)"),
)
WRAPPERS = (
    ("int f@(void) { return ?A; }", "f@()"),
    ("int Main$@__f(void) { return ?A; }", "Main$@__f()"),
    ("int f@(a) int a; { return ?A + a; }", "f@(0)"),
    ("int (f@)(void); static inline int g@(void) { return f@(); } int (f@)(void) { return ?A; }", "g@()"),
    ("int f@(void) <% int t<:1:> = <% ?A %>; return t<:0:>; %>", "f@()"),
    ("int f@(void) ??< return ?A; ??>", "f@()"),
    ("typedef struct { int x, y; } S@; S@ f@(void) { S@ s = {.y = ?A}; return s; }", "f@().y"),
    ("struct T@ { int x; } f@(void) { return (struct T@){?A}; }", "f@().x"),
    ("void f@(int *p) { *p = ?A; } int g@(void) { int v; f@(&v); return v; }", "g@()"),
    ("int f@(void) { int s = 0; for (int n = 0; n < 2; s += ?A, n++); return s; }", "f@()"),
    ("int f@(int n) { switch (n) { case 1: goto end; default: return 0; } end: return ?A; }", "f@(1)"),
    ("__attribute__((overloadable)) int f@(int n) { return ?A; }", "f@(1)"),
    ("int unused@(void) { return ?B; }", "?A"),
    ("int f@(void) { return ?A; }\n#define CALL@(f) f()", "CALL@(f@)"),
    ("int f@(void) { return ?A; }\nint g@(void) { return ?B; }\n#define f@ g@", "f@()"),
    (
        "int f@(void) { return ?A; }\nint g@(void) { return ?B; }\n#define M@ f@\n"
        '#pragma push_macro("M@")\n#undef M@\n#define M@ g@\n#pragma pop_macro("M@")',
        "M@()",
    ),
    (
        "#define P@_(a, b) a##b\n#define P@(a, b) P@_(a, b)\nint f@_120(void) { return ?A; }\n"
        "int f@_200(void) { return ?B; }\nint f@_300(void) { return ?B; }",
        "P@(f@_, __OPENCL_C_VERSION__)()",
    ),
    (
        "#define P@_(a, b) a##b\n#define P@(a, b) P@_(a, b)\nint f@_1(void) { return ?A; }\n"
        "int f@_cl_khr_fp16(void) { return ?B; }",
        "P@(f@_, P@(cl_khr_, fp16))()",
    ),
    ('int f@(void) { return ?A; }\n#define NAME g@\n#define VALUE f@()\n#include "twice.h"', "g@()"),
    ("", "({ int v@ = ?A; v@; })"),
    ("", "((int2)(0, ?A)).y"),
    ("", "as_int((uint)(?A))"),
    ("", "max((int)(?A), 0)"),
    ("", "(0, ?A)"),
)
CONDITIONS = (
    *(f"#ifdef {name}" for name in ("cl_khr_fp64", "cl_khr_fp16", "cl_khr_subgroups", "cl_intel_subgroups")),
    *(f"#ifdef {name}" for name in ("as_float", "max", "M_PI", "VIVANTE", "QUOTED", "PLAIN", "cl_amd_media_ops")),
    *(
        f"#ifndef {name}"
        for name in ("__SPIR__", "__x86_64__", "__clang__", "__IMAGE_SUPPORT__", "POCL_DEVICE_ADDRESS_BITS")
    ),
    *(f"#if __OPENCL_C_VERSION__ {test}" for test in ("== 120", ">= 200", "> CL_VERSION_2_0")),
    *(
        f"#if {test}"
        for test in ("-7 % 2 == -1", "-1 < 0u", "'a' == 97", "(2 || 1 / 0) == 1", "-1 >> 1 == -1", "010 == 10")
    ),
    *(f"#if {test}" for test in ("__OPENCL_VERSION__ >= 200", "__clang_major__ == 18", "PLAIN > 2", "QUOTED == 2")),
    *(f"#if {test}" for test in ("defined __FAST_RELAXED_MATH__", "defined(PLAIN) && !defined(NOWHERE@)", "true")),
    "#if __has_builtin(__builtin_ia32_pause)",
    "#if __has_extension(c_static_assert)",
    "#define HAS@(x) __has_attribute(x)\n#if HAS@(overloadable)",
    "#define KHR@(x) cl_khr_##x\n#if KHR@(fp16)",
    "#define UNDER@(x) __##x##__\n#if UNDER@(SPIR) || UNDER@(AMDGPU)",
    "#define ALIAS@ __OPENCL_VERSION__\n#if ALIAS@ > 120",
    "#if 0\n#elif defined __SPIR64__",
    "%:ifdef __x86_64__",
    "??=ifdef __SSE2__",
    "# /* a\ncomment */ if\\\ndef __linux__",
)
HEADER = (
    b"#ifndef TWICE_H\n#define TWICE_H\n#endif\n"
    b"#ifdef NAME\nint NAME(void) { return VALUE; }\n#undef NAME\n#undef VALUE\n#endif\n"
)
OPTIONS = ("", "-DPLAIN", "-D PLAIN=3 -cl-fast-relaxed-math", '-D QUOTED="2"', "-cl-std=CL1.2", "-cl-std=CL3.0 -DPLAIN")


class Generator:
    def __init__(self, seed: int) -> None:
        self._random, self._count = random.Random(seed), 0

    def program(self, kernels: int) -> tuple[Source, list[str]]:
        """Each kernel is preceded by the text that only it uses."""
        parts = [self._kernel(f"k{index}") for index in range(kernels)]
        options = f"-w -DOPTION_LOCAL=get_local_id -D OPTION_GLOBAL=get_global_id {self._random.choice(OPTIONS)}"
        files = {b"./twice.h": (b"twice.h", HEADER)}
        return gather_source("".join(['#include "twice.h"\n', *parts]).encode(), options.encode(), files.get), parts

    def _kernel(self, name: str) -> str:
        before, value = self._expression(self._random.randint(1, 4))
        return f"{before}\nkernel void {name}(global int *o, int on) {{ o[get_global_id(0)] = on ? {value} : 1; }}\n"

    def _expression(self, depth: int) -> tuple[str, str]:
        choose = self._random.choice
        if depth == 0:
            before, value = choose(choose((DEPENDENT, INDEPENDENT)))
        elif self._random.random() < 0.5:
            before, value = choose(WRAPPERS)
        else:
            branches = "\nint f@(void) { return ?A; }\n#else\nint f@(void) { return ?B; }\n#endif"
            before, value = choose(CONDITIONS) + branches, "f@()"
        self._count += 1
        before, value = (text.replace("@", str(self._count)) for text in (before, value))
        earlier = ""
        for hole in ("?A", "?B"):
            if hole in before + value:
                inner_before, inner = self._expression(depth - 1)
                earlier += inner_before
                before, value = (text.replace(hole, f"({inner})") for text in (before, value))
        return f"{earlier}{before}\n", value


@dataclass
class Tally:
    counts: Counter[tuple[bool, KernelClass]] = field(default_factory=Counter)
    """By whether the output differed between the sizes, and by the verdict."""
    misses: list[str] = field(default_factory=list)
    """Each dependent kernel that was judged free."""
    doubts: Counter[str] = field(default_factory=Counter)
    """Why independent kernels were not judged free."""

    def total(self, is_dependent: bool) -> int:
        return sum(self.counts[is_dependent, kind] for kind in KernelClass)


def dependences(context: cl.Context, source: Source, kernels: int) -> Iterator[bool]:
    device = context.devices[0]
    program, queue = driver.build_gathered(context, device, source, "a generated program"), cl.CommandQueue(context)
    buffer = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 4 * ITEMS)
    for index in range(kernels):
        kernel, outputs = cl.Kernel(program, f"k{index}"), np.zeros((len(LOCAL_SIZES), ITEMS), np.int32)
        kernel.set_arg(0, buffer)
        kernel.set_arg(1, np.int32(1))
        for size, output in zip(LOCAL_SIZES, outputs, strict=True):
            driver.enqueue(queue, kernel, (ITEMS,), (size,))
            cl.enqueue_copy(queue, output, buffer)
        yield bool((outputs != outputs[0]).any())


def compare(context: cl.Context, kernels: int, seed: int) -> Tally:
    generator, compiler, tally = Generator(seed), DriverCompiler(context, context.devices[0]), Tally()
    sizes = cycle(PROGRAM_SIZES)
    while left := kernels - tally.counts.total():
        source, texts = generator.program(min(next(sizes), left))
        for index, is_dependent in enumerate(dependences(context, source, len(texts))):
            verdict = analyse(source, f"k{index}", compiler)
            tally.counts[is_dependent, verdict.kernel_class] += 1
            if is_dependent and not verdict.why_pinned:
                tally.misses.append(f"// {b' '.join(source.options).decode()}\n{texts[index]}")
            elif not is_dependent and verdict.why_pinned:
                tally.doubts[str(verdict.why_pinned)] += 1
    return tally


def main(kernels: int = 2000, seed: int = 0) -> int:
    context = cl.create_some_context(interactive=False)
    tally = compare(context, kernels, seed)
    print(*tally.misses, context.devices[0].platform.name, sep="\n")
    print(f"{tally.total(True)} dependent kernels, of which {len(tally.misses)} were judged free")
    print(
        f"{tally.total(False)} independent kernels, of which {tally.counts[False, KernelClass.FREE]} were judged free"
    )
    for reason, count in tally.doubts.most_common():
        print(f"{count:6} {reason}")
    return 1 if tally.misses else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
