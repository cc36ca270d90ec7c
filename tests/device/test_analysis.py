"""The verdict on a kernel, with its exact reason. Macros come from a real driver."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pyopencl as cl
import pytest

from benchmarks.analysis import GROWING
from cltune.analysis.kernels import analyse
from cltune.analysis.program import ParsedProgram
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.source import gather_source
from cltune.model.verdict import KernelClass, Verdict
from cltune.runtime import driver, macros
from cltune.runtime.macros import DriverCompiler
from cltune.trials.worker import WorkerExecutor
from tests.support.compilers import StandIn

FREE = Verdict()
POINTERS = "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable"
CL2 = "-cl-std=CL2.0"
NO_ADDRESS = "its source does not parse (line 3: taking address of function is not allowed)"
LANE = "a[i] = get_local_id(0);"
JOIN = "#define JOIN_(a, b) a##b\n#define JOIN(a, b) JOIN_(a, b)\n"


def indexed(name="get_local_id"):
    return Verdict(KernelClass.GROUP_INDEXED, Reason(Code.GROUP_INDEXED, name))


def pinned(code, *details):
    return Verdict.pinned(Reason(code, *details))


def shares(what):
    return pinned(Code.SHARES_IN_GROUP, what)


def ordered(why):
    return pinned(Code.ORDER_DEPENDENT, why)


def mixed(kinds):
    return ordered(f"mixes kinds of atomics ({kinds}) on memory that may be the same")


def doubt(why):
    return pinned(Code.NOT_UNDERSTOOD, why)


def skipped(code, *details):
    return Verdict(why_skipped=Reason(code, *details))


STORED, FROM_NUMBERS = (skipped(Code.FOREIGN_POINTER, how) for how in ("stored in memory", "made from numbers"))
VARIABLE = skipped(Code.PROGRAM_VARIABLE)


def program(body="", before="", options="", parameters="global int *a", headers=()):
    text = f"{before}\nkernel void k({parameters}) {{ int i = get_global_id(0);\n{body}\n}}"
    files = {f"./{name}".encode(): (name.encode(), content.encode()) for name, content in dict(headers).items()}
    return gather_source(text.encode(), options.encode(), files.get)


def case(expected, *text, **more):
    name = " ".join(map(str, (*text, *more.values())))
    return pytest.param(program(*text, **more), expected, id=" ".join(name.split())[:70])


@pytest.fixture(autouse=True, scope="module")
def empty_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module")
def compiler(quickest_runtime):
    return DriverCompiler(cl.Context([quickest_runtime.device]), quickest_runtime.device)


GROUPS = [
    case(FREE, '// barrier(0)\n/* get_local_id(0) */ a[i] = sizeof("local");'),
    case(FREE, before="kernel void other(local int *b) { barrier(0); }"),
    case(FREE, before="int unused(void) { return get_group_id(0); }"),
    case(FREE, before="void other(void) { vendor_only(1); }"),
    case(FREE, "a[i] = INFINITY + sin(1.f) + convert_int_sat(2.f) + vload4(0, a).x + amd_bfe(1, 2u, 3u);"),
    case(FREE, "f(a);", "void f(int *p) { vstore2(vload2(0, p), 1, p); }", CL2),
    case(FREE, "a[i] = f(1);", "f(a) { return a; }"),
    *(
        case(indexed(f), f"a[i] = {f}(0);")
        for f in ("get_local_id", "get_local_size", "get_group_id", "get_num_groups")
    ),
    case(indexed("get_local_linear_id"), "a[i] = get_local_linear_id();", options=CL2),
    case(indexed("reqd_work_group_size"), before="__attribute__((reqd_work_group_size(8, 1, 1)))"),
    case(
        indexed("reqd_work_group_size"),
        before="kernel __attribute((__reqd_work_group_size__(8,1,1))) void k(global int *);",
    ),
    case(indexed(), "c();", "int b(void) { return get_local_id(0); } int c(void) { return b(); }"),
    case(indexed(), "other(a);", "kernel void other(global int *p) { *p = get_local_id(0); }"),
    case(indexed(), "a[i] = Main$1__f();", "int Main$1__f(void) { return get_local_id(0); }"),
    case(indexed(), "a[i] = f(0);", "int f(n) int n; { return get_local_id(n); }"),
    case(indexed(), "a[i] = get_loc\\\nal_id(0);"),
    case(doubt(NO_ADDRESS), "a[i] = (get_local_id)(0);"),
    case(shares("barrier"), f"{LANE} barrier(0);"),
    case(shares("mem_fence"), f"{LANE} mem_fence(CLK_GLOBAL_MEM_FENCE);"),
    *(case(shares(f), f"{f}(0);", options=CL2) for f in ("work_group_reduce_add", "work_group_barrier")),
    *(case(shares(f), f"{f}(0, 0);", options=CL2) for f in ("sub_group_broadcast", "intel_sub_group_shuffle")),
    case(shares("get_sub_group_local_id"), "a[i] = get_sub_group_local_id();"),
    case(shares("intel_reqd_sub_group_size"), before="__attribute__((intel_reqd_sub_group_size(8)))"),
    case(shares("local memory"), "__local int t[4];"),
    case(shares("local memory"), "__attribute__((__opencl_local__)) int t[4];"),
    case(shares("local memory"), before="typedef local int *Shared;", parameters="Shared a"),
    case(shares("local memory"), parameters="local float a[][4]"),
    case(pinned(Code.INLINE_ASSEMBLY), 'asm("mov.u32 %0, %%laneid;" : "=r"(i));'),
    case(pinned(Code.INLINE_ASSEMBLY), '__asm__ volatile("");'),
    case(pinned(Code.UNKNOWN_CALL, "elsewhere"), "elsewhere();", "int elsewhere(void);"),
    case(pinned(Code.UNKNOWN_CALL, "sin"), "a[i] = sin(0);", 'size_t sin(uint) __asm__("_Z12get_local_idj");'),
    case(pinned(Code.UNKNOWN_CALL, "cos"), "int cos(int); a[i] = cos(0);"),
    case(pinned(Code.UNKNOWN_CALL, "arm_get_core_id"), "a[i] = arm_get_core_id();"),
    case(pinned(Code.UNKNOWN_CALL, "__builtin_readcyclecounter"), "a[i] = __builtin_readcyclecounter();"),
    case(doubt(NO_ADDRESS), "global int *p __attribute__((cleanup(f))) = a;", "void f(global int **p) { barrier(0); }"),
    case(doubt("uses the attribute weak, whose effect is not known"), "f();", "__attribute__((weak)) void f(void) {}"),
    case(doubt("uses a block, whose calls cannot be followed"), "b();", "int (^b)(void) = ^{ return 1; };", CL2),
    case(doubt("calls f recursively"), "f();", "void g(void); void f(void) { g(); } void g(void) { f(); }"),
    case(doubt("uses an address that may be in private memory as a number"), "a[i] = (size_t)&i;"),
    case(
        doubt("uses an address space by its number, which differs between devices"),
        "__attribute__((address_space(3))) int *p;",
    ),
    *(
        case(Verdict(reads_range=Reason(Code.READS_RANGE, call.partition("(")[0])), f"a[i] = {call};")
        for call in ("get_global_size(0)", "get_global_offset(0)", "get_global_linear_id()")
    ),
]
ATOMICS = [
    case(FREE, "if (i) atomic_add(&a[0], i); atomic_inc(a + 1);"),
    case(
        FREE,
        "(void)atomic_dec(a); i ? atomic_inc(a) : 0; atomic_sub((global uint *)a, 1), i++; do atom_inc(a); while (0);",
    ),
    case(FREE, "switch (i) { case 1: atomic_or(a, 1); } for (; i; i--) atomic_or(a, i);"),
    case(FREE, "atomic_fetch_add(a, 1);", options=CL2, parameters="global atomic_int *a"),
    case(ordered("uses atomic_xchg"), "atomic_xchg(a, i);"),
    case(ordered("uses atom_cmpxchg"), "atom_cmpxchg(a, 0, i);"),
    case(ordered("uses atomic_store"), "atomic_store(a, i);", options=CL2, parameters="global atomic_int *a"),
    case(
        ordered("uses atomic_fetch_add on floats"),
        "atomic_fetch_add(a, 1.f);",
        options=CL2,
        parameters="global atomic_float *a",
    ),
    case(
        doubt("its source does not parse (line 3: call to 'atomic_add' is ambiguous)"),
        "atomic_add(a, 1.f);",
        parameters="volatile global float *a",
    ),
    *(
        case(ordered("uses the result of atomic_inc"), use.replace("X", "atomic_inc(a)"))
        for use in (
            "a[i] = X;",
            "if (X) i++;",
            "do i++; while (X);",
            "for (; X;);",
            "i = ({ X; });",
            "X && i++;",
            "i = (0, X);",
        )
    ),
    case(
        ordered("uses the result of atomic_inc"), "a[i] = next(a);", "int next(global int *p) { return atomic_inc(p); }"
    ),
    case(mixed("atomic_add and atomic_max"), "atomic_add(a, 1); atomic_max(a, 9);"),
    case(mixed("atomic_add and atomic_max"), "atomic_add(a, 1); atomic_max((volatile global int *)a, 9);"),
    case(mixed("atomic_add and atomic_max"), "global int *b = a; atomic_add(a, 1); atomic_max(b, 9);"),
    case(mixed("atomic_or and atomic_and"), "atomic_or(a, 1); f(a);", "void f(global int *p) { atomic_and(p, 2); }"),
    case(
        mixed("atomic_inc and atomic_xor"),
        "atomic_inc(a); atomic_xor(b, 1);",
        parameters="global int *a, global int *b",
    ),
    case(mixed("atomic_max on int and on unsigned int"), "atomic_max(a, i); atomic_max((global uint *)a, 9u);"),
]
NODE = "typedef struct Node { global struct Node *next; } Node;"
ESCAPES = [
    case(FREE, "a[i] = table[i & 1];", "constant int table[2] = {1, 2};"),
    case(FREE, "a[i].x = 1;", "typedef struct { int x; float y; } P;", parameters="global P *a"),
    case(FREE, "global uchar *p = (global uchar *)a + i; *(global int *)(p + 4) = 1;"),
    case(FREE, "global int *p = 0; if (a != NULL && ((size_t)a & 15) == 0) p = a; *p = 1;"),
    case(
        FREE, "View v = {.p = a}; f(&v);", "typedef struct { global int *p; } View; void f(View *v) { *v->p = 1; }", CL2
    ),
    case(FREE, "read_imagef(a, s, (int2)0);", "const sampler_t s = CLK_FILTER_NEAREST;", parameters="image2d_t a"),
    case(FREE, "a[i] = limit;", "global const int limit = 3;", CL2),
    case(skipped(Code.SIDE_EFFECT, "printf"), 'printf("%d", i);'),
    case(replace(doubt(NO_ADDRESS), why_skipped=Reason(Code.SIDE_EFFECT, "printf")), '(printf)("x");'),
    case(skipped(Code.SIDE_EFFECT, "write_pipe"), "write_pipe(a, &i);", parameters="write_only pipe int a"),
    case(VARIABLE, "total = 1;", "global int total;"),
    case(VARIABLE, "static global int calls;"),
    case(VARIABLE, "top[i & 3] = 1;", "global int pool[4], *const top = pool;", CL2),
    case(STORED, before=NODE, parameters="global Node *a"),
    case(STORED, "Node copy = a; copy.next->next = 0;", NODE, parameters="Node a"),
    case(STORED, "*a[i] = 1;", options=CL2, parameters="global int *global *a"),
    case(STORED, "((global Node *)a)->next->next = 0;", NODE),
    case(FROM_NUMBERS, "*(global int *)a[i] = 1;", parameters="global ulong *a"),
    *(
        case(FROM_NUMBERS, body, options=CL2, parameters="ulong at")
        for body in (
            "*(int *)at = 1;",
            "global int *p = at; *p = 1;",
            "struct { global int *p; } s = {at}; *s.p = 1;",
            "struct { global int *p; } s = {.p = at}; *s.p = 1;",
            "global int *p[1] = {at}; **p = 1;",
            "*__builtin_astype(at, global int *) = 1;",
            "union { ulong n; global int *p; } u = {at}; *u.p = 1;",
            "**(global int **)&at = 1;",
            "global int *p; *(ulong *)&p = at; *p = 1;",
            "global int *p; void *v = &p; vstore2(as_uint2(at), 0, (uint *)v); *p = 1;",
            "((global char *)0)[at] = 1;",
        )
    ),
    case(
        Verdict(KernelClass.PINNED, Reason(Code.SHARES_IN_GROUP, "barrier"), Reason(Code.SIDE_EFFECT, "printf")),
        'barrier(0); printf("x");',
    ),
]
BOMB = "#define B0 i++;\n" + "".join(f"#define B{n + 1} B{n} B{n}\n" for n in range(60))
TOO_LARGE = doubt("its source is larger than 1,000,000 tokens or 4 MB")
TEXTS = [
    case(FREE, "#ifdef TILED\nbarrier(0);\n#endif"),
    case(FREE, "#if N > 4\nbarrier(0);\n#endif", options="-D N=2"),
    case(shares("barrier"), "#if N > 4\nbarrier(0);\n#endif", options="-D N=8"),
    case(FREE, before="".join(f"#ifndef M_{n}\n#define M_{n} 1.5f /* n */\n#endif\n" for n in "ABCDEFGH")),
    case(
        FREE,
        "a[i] = one();",
        '#include "h.h"\n#include "h.h"',
        headers={"h.h": "#pragma once\nint one(void) { return 1; }"},
    ),
    case(FREE, before="#ifdef __cplusplus\n#include <vector>\n#endif"),
    case(FREE, before=BOMB),
    case(indexed(), "a[i] = ID(0);", options="-DID=get_local_id"),
    case(indexed(), "ID(0);", '#include "h.h"', headers={"h.h": "#define ID get_local_id"}),
    case(indexed(), f"#if -7 % 2 == -1\n{LANE}\n#endif"),
    case(
        indexed(),
        "f();",
        '#include "h.h"\n#define BODY\n#include "h.h"',
        headers={
            "h.h": "#ifndef H_H\n#define H_H\n#endif\n#ifdef BODY\nint f(void) { return get_local_id(0); }\n#endif"
        },
    ),
    case(doubt("an include is not found, or is found twice: nowhere.h"), before='#include "nowhere.h"'),
    case(doubt("its source does not parse (line 1: expected value in expression)"), before="#if (\nint x;\n#endif"),
    case(doubt("its source does not parse (line 3: use of undeclared identifier 'j')"), "a[j] = 1;"),
    case(doubt("its source shows no kernel named k"), before="#define k other"),
    case(doubt("its source holds a NUL, where compilers differ"), "\0"),
    case(doubt("its source uses #pragma clang __debug"), before="#pragma clang __debug overflow_stack"),
    case(
        doubt("its source depends on __has_include, which an id cannot follow"), '#if __has_include("x")\ni++;\n#endif'
    ),
    *(
        case(doubt(f"it is built with {word}, whose effect is not known"), options=options)
        for word, options in (
            ("-include", "-include x.h"),
            ("-include", '"-include" x'),
            ("-cl-std=CLC++", "-cl-std=CLC++"),
        )
    ),
    case(TOO_LARGE, " " * 4_000_000),
    case(TOO_LARGE, "S S S", "#define T " + ";" * 600 + "\n#define S " + "T " * 600),
]


def classed(verdict):
    """Without what it says of the kernel's numbers and memory."""
    return Verdict(verdict.kernel_class, verdict.why_pinned, verdict.why_skipped, verdict.reads_range)


@pytest.mark.parametrize(("source", "expected"), GROUPS + ATOMICS + ESCAPES + TEXTS)
def test_verdict(source, expected, compiler):
    found = classed(analyse(source, "k", compiler))
    # NVIDIA's driver defines `atomic_add` as `atom_add`, so an error there names the latter.
    assert found == expected or repr(found) == repr(expected).replace("'atomic_add'", "'atom_add'")


def test_a_header_that_the_id_does_not_cover_pins(compiler, tmp_path):
    (header := tmp_path / "h.h").write_text("")
    found = analyse(program(before=f'#define NAME "{header}"\n#include NAME'), "k", compiler)
    assert found == doubt(f"it includes {header} in a way that an id cannot follow")


@pytest.mark.parametrize(
    ("body", "before", "macro", "value"),
    [
        (f"#ifdef VIVANTE\n{LANE}\n#endif", "", "VIVANTE", "1"),
        (f"#ifdef cl_khr_fp64\n{LANE}\n#endif", "", "cl_khr_fp64", "1"),
        (f"#ifdef __SPIR__\n{LANE}\n#endif", "", "__SPIR__", "1"),
        (f"#ifdef as_float\n{LANE}\n#endif", "", "as_float", "as_float"),
        (f"#if __OPENCL_VERSION__ >= 200\n{LANE}\n#endif", "", "__OPENCL_VERSION__", "300"),
        (f"#if NEW\n{LANE}\n#endif", "#define NEW (ARCH > 6)", "ARCH", "7"),
        (f"#if JOIN(AR, CH)\n{LANE}\n#endif", JOIN, "ARCH", "7"),
        (f"#if JOIN(cl_khr_, fp16)\n{LANE}\n#endif", JOIN, "cl_khr_fp16", "1"),
        (f"#ifdef LATE\n{LANE}\n#endif\n#define LATE", "", "LATE", ""),
        (f'#define X\n#pragma pop_macro("X")\n#ifdef X\n{LANE}\n#endif', '#pragma push_macro("X")\n#undef X', "X", "1"),
        (
            "ID(0);",
            "#ifdef __NV_CL_C_VERSION\n#define ID get_local_id\n#else\n#define ID get_global_id\n#endif",
            "__NV_CL_C_VERSION",
            "120",
        ),
        ("JOIN(f, ARCH)();", JOIN + "void fARCH(void) {} void f7(void) { get_local_id(0); }", "ARCH", "7"),
    ],
)
def test_the_drivers_macro_decides(body, before, macro, value):
    source = program(body, before)
    assert classed(analyse(source, "k", StandIn(**{macro: value}))) == indexed()
    assert classed(analyse(source, "k", StandIn())) == FREE


@pytest.mark.parametrize("options", ["", CL2, "-cl-std=CL3.0"])
def test_built_ins_outlive_the_macros_that_a_device_lacks(options):
    tests = "defined cl_khr_fp16 || defined __opencl_c_generic_address_space || defined __opencl_c_images"
    body = f"#if {tests}\ni++;\n#endif\nfloat f; vstore_half(vload_half(0, a) + fract(1.f, &f), 1, a);"
    source = program(f"{body} read_imagef(b, (int2)0);", options=options, parameters="global half *a, image2d_t b")
    assert classed(analyse(source, "k", StandIn())) == FREE


def test_a_name_that_only_the_driver_defines_is_asked_for():
    assert classed(analyse(program("a[i] = LANE;"), "k", StandIn(LANE="get_local_id(0)"))) == indexed()


def test_the_driver_is_not_asked_what_cannot_matter():
    compiler = StandIn()
    before = "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
    before += "#define N 2\n#if N\nint f();\n#endif"
    assert classed(analyse(program("a[i] = M;", before, "-DM=1"), "k", compiler)) == FREE
    assert compiler.asked == []


def test_programs_that_differ_in_definitions_share_one_probe_across_processes(compiler, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(macros, "_remembered", {})
    builds, build = [], driver.build_program
    monkeypatch.setattr(driver, "build_program", lambda *arguments: builds.append(arguments) or build(*arguments))
    for size, expected in ((1, FREE), (2, FREE), (9, indexed())):
        assert (
            classed(analyse(program(f"#if SHARED > 4\n{LANE}\n#endif", options=f"-DSHARED={size}"), "k", compiler))
            == expected
        )
        monkeypatch.setattr(macros, "_remembered", {})
    assert len(builds) == 1


def test_a_driver_that_gives_no_answer_pins(compiler):
    found = analyse(program("#ifdef UNANSWERED\ni++;\n#endif", options="-cl-no-such-option"), "k", compiler)
    assert found.why_pinned.code == Code.NOT_UNDERSTOOD
    assert str(found.why_pinned).startswith("the driver did not say what its macros are (a test of its macros does not")


def test_quoted_options_are_read_as_the_driver_reads_them(runtime):
    compiler = DriverCompiler(cl.Context([runtime.device]), runtime.device)
    options = '-D ID="get_local_id"' if runtime.name == "pocl" else '"-DID=get_local_id" -D "F(x, y)=ID(x + y)"'
    call = "ID(0)" if runtime.name == "pocl" else "F(0, 0)"
    assert classed(analyse(program(f"#ifdef ID\na[i] = {call};\n#endif", options=options), "k", compiler)) == indexed()


SCRIPT = """
import pyopencl as cl
from cltune.analysis.kernels import analyse
from cltune.model.source import gather_source
from cltune.runtime.macros import DriverCompiler
context = cl.create_some_context(False)
text = b"kernel void k(global int *a) { get_global_id(0);\\n#if LANES > 1\\n*a = get_local_id(0);\\n#endif\\n}"
print(analyse(gather_source(text, b"-DLANES=1 -w"), "k", DriverCompiler(context, context.devices[0])).kernel_class)
"""


def test_a_flag_from_the_environment_counts_and_nothing_is_printed(runtime, monkeypatch):
    for name, value in runtime.variables.items():
        monkeypatch.setenv(name, value)
    flagged = ["-DLANES=2", "-Dget_global_id=get_group_id"] if runtime.name == "pocl" else []
    for flags, expected in {"": "free", **dict.fromkeys(flagged, "group-indexed")}.items():
        monkeypatch.setenv("POCL_EXTRA_BUILD_FLAGS", flags)
        done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
        assert (done.stdout, done.stderr) == (f"{expected}\n", "")


@pytest.mark.parametrize("kind", GROWING)
def test_long_sources_are_understood(kind):
    assert classed(analyse(gather_source(GROWING[kind](3000).encode(), b""), "k", StandIn())) == FREE


def test_threads_share_a_program(compiler):
    calls = ["get_local_id", "get_global_id"] * 20
    text = "".join(f"kernel void k{n}(global int *a) {{ *a = {call}(0); }}\n" for n, call in enumerate(calls))
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda n: analyse(gather_source(text.encode(), b""), f"k{n}", compiler), range(len(calls)))
    assert list(map(classed, found)) == [indexed(), FREE] * 20


def test_the_front_end_gives_extents_and_calls(compiler):
    helper = "int f(void) { return get_local_id(0); }"
    source = program("a[i] = f();", f"int f(void);\n{helper}")
    parsed = ParsedProgram(source, compiler)
    (definition,) = parsed.functions["f"].definitions
    assert source.texts[0][definition.start.offset : definition.end.offset].decode() == helper
    assert parsed.body("k").helpers == ["f"]
    assert [name for name, _ in parsed.body("f").external] == ["get_local_id"]


@pytest.mark.parametrize(
    "source",
    [
        program("B60", BOMB),
        program('#include "0"', headers={str(n): f'#include "{n + 1}"\n' * 2 * (n < 60) for n in range(61)}),
        program(f"a[i] = {'!' * 50_000}i;"),
        program("int (*p)(void) = f; p();", f"{POINTERS}\nint f(void) {{ return 1; }}"),
    ],
    ids=["macros", "headers", "depth", "a pointer to a function"],
)
def test_a_source_that_would_exhaust_clang_costs_only_the_worker(source, shell, quickest_runtime, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", shell.variables["PYTHONPATH"])
    monkeypatch.setenv("TEST_ANALYSIS_SECONDS", "2")
    launch = Launch.of("k", source.digest, source, (8,), None, quickest_runtime.info)
    with WorkerExecutor(None) as worker:
        assert worker.analyse(launch, None).why_pinned.code == Code.NOT_UNDERSTOOD
        assert classed(worker.analyse(replace(launch, program_digest="other", source=program()), None)) == FREE


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_kernel_that_writes_to_its_struct_is_pinned_where_a_group_shares_that(is_shared):
    source = program("s.n += i; a[i] = s.n;", "typedef struct { int n; } S;", parameters="global int *a, S s")
    compiler = StandIn()
    compiler.shares_struct_parameters = is_shared
    assert bool(analyse(source, "k", compiler).why_pinned) == is_shared


def test_an_attribute_that_clang_does_not_know_pins_and_a_later_standard_does_not():
    assert analyse(program(before='__attribute__((qcom_reqd_sub_group_size("half")))'), "k", StandIn()).why_pinned
    for version in ("2.1", "2.2", "3.1"):
        assert classed(analyse(program(options=f"-cl-std=CL{version}"), "k", StandIn())) == FREE
