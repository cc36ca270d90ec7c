"""What clang reads before a program's own text, and the flags that it reads with.

include/opencl-c-base.h is that of clang 15.0.6, unchanged, under the licence beside it. The libclang wheel has no
headers. Later versions of this one leave the feature macros to a compiler that is newer than the wheel's.
"""

import re
from functools import cache
from pathlib import Path

from cltune.analysis.libclang import Kind, Unit, api

FOLDER = "/cltune-analysis/"
"""Where clang is told that the texts are. Nothing is written there."""
BASE, MACROS = f"{FOLDER}opencl-c-base.h", f"{FOLDER}macros.h"
MAX_TOKENS = 1_000_000
"""The cap on the work for one program, counted after preprocessing. Before that, four bytes count as a token."""

FEATURE_TEST = re.compile(r"__(has|is)_\w+|__building_module")
UNANSWERED_TEST = re.compile(r"cltune_test(\w+?)_of_(\w+)")

# The driver accepted the source, so no warning counts, not even one that clang makes an error by default.
_FLAGS = (
    *("-x", "cl", "-target", "spir64", "-cl-no-stdinc", "-nostdinc", "-Xclang", "-fdeclare-opencl-builtins", "-fasm"),
    *("-Wno-everything", "-Wundef", "-Wdeprecated-pragma", "-Wmax-tokens", f"-fmax-tokens={MAX_TOKENS}"),
    *("-Werror=unknown-attributes",),  # It may be a vendor's, which ties a kernel to its groups.
    *("-ferror-limit=0", "-fno-spell-checking", "-Xclang", "-disable-pragma-debug-crash"),
    *("-include", BASE, "-include", MACROS),
)
# clang declares an extension's functions only while its macro is defined.
_EXTENSIONS = (
    *("cl_arm_integer_dot_product_int8", "cl_arm_integer_dot_product_accumulate_int8"),
    *("cl_arm_integer_dot_product_accumulate_int16", "cl_arm_integer_dot_product_accumulate_saturate_int8"),
    "__opencl_c_named_address_space_builtins",
)
# Some compilers take these without a pragma.
_LENIENCIES = (
    *("cl_khr_fp16", "cl_khr_fp64", "cl_khr_3d_image_writes", "cl_clang_storage_class_specifiers"),
    *("__cl_clang_variadic_functions", "__cl_clang_bitfields", "__cl_clang_non_portable_kernel_param_types"),
)
# clang's table of built-ins lacks these parts of cl_amd_media_ops and cl_amd_media_ops2, all of three arguments.
AMD_FUNCTIONS = "bitalign|bytealign|lerp|sad|sadhi|sadd|sadw|msad|bfe|max3|min3|median3"


def flags(standard: str) -> list[str]:
    return [*_FLAGS, f"-cl-std={standard}"]


@cache
def base_header(with_amd_functions: bool) -> bytes:
    lines = [f"#define {name} 1" for name in _EXTENSIONS]
    lines.append(Path(__file__).with_name("include").joinpath("opencl-c-base.h").read_text("utf-8"))
    lines += [f"#pragma OPENCL EXTENSION {name} : enable" for name in _LENIENCIES]
    types = [f"{scalar}{width}" for scalar in ("uint", "int", "float") for width in ("", 2, 3, 4, 8, 16)]
    for name in AMD_FUNCTIONS.split("|") if with_amd_functions else ():
        for own in types:
            others = own if name.endswith("3") else f"uint{own.lstrip('uintfloa')}"
            lines.append(f"__attribute__((overloadable)) {own} amd_{name}({own}, {others}, {others});")
    return "\n".join([*lines, ""]).encode()


@cache
def predefined(standard: str) -> frozenset[str]:
    """The macros that a program finds defined here, whether or not its device has them."""
    main = f"{FOLDER}empty.cl"
    unit = Unit(main, {main: b"", MACROS: b"", BASE: base_header(False)}, flags(standard), macros=True)
    return frozenset(map(api().getCursorSpelling, unit.declarations(Kind.MACRO_DEFINITION)))


def definition(macro: str, value: str | None) -> list[str]:
    """The directives that put one answer of the driver in place of clang's own."""
    name = macro.partition("(")[0]
    if FEATURE_TEST.fullmatch(name) and value is not None:
        if macro == name:  # A test that has no answer yet becomes an undefined name, which clang warns of.
            return [f"#undef {name}", f"#define {name}(x) cltune_test{name}_of_##x"]
        return [f"#define cltune_test{name}_of_{macro[len(name) + 1 : -1]} {value}"]
    if value == macro == name:  # It is function-like. Where clang has no such macro, a call of it will not parse.
        return [f"#ifndef {name}", f"#define {name} {name}", "#endif"]
    return [f"#undef {name}"] + ([] if value is None else [f"#define {macro} {value}"])


def watch(name: str) -> str:
    """Makes clang warn of each use of one of its own macros."""
    return f"#ifdef {name}\n#pragma clang deprecated({name})\n#endif"
