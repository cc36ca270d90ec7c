"""Which kernels are free, decided from text alone."""

import pytest

from cltune.formats.source import gather_source
from cltune.safety.verdict import Verdict, judge


def verdict(body="", before="", options="", parameters="global int *a", headers=()):
    text = f"{before}\nkernel void k({parameters}) {{ int i = get_global_id(0);\n{body}\n}}"
    files = {f"./{name}".encode(): (name.encode(), content.encode()) for name, content in dict(headers).items()}
    return judge(gather_source(text.encode(), options.encode(), files.get), "k")


FREE = [
    {"body": '// barrier(0)\n/* get_local_id(0) */ a[i] = sizeof("local");'},
    {"before": "kernel void other(local int *b) { barrier(0); }"},
    {"before": "int unused(void) { return get_group_id(0); }"},
    {"body": "#ifdef TILED\nbarrier(0);\n#endif"},
    {"body": "#if N > 4\nbarrier(0);\n#endif", "options": "-D N=2"},
    {"body": "if (i) atomic_add(&a[0], i); atomic_inc(a + 1);"},
    {"before": "constant int table[2] = {1, 2};", "body": "a[i] = table[i & 1];"},
    {"before": "typedef struct { int x; float y; } P;", "parameters": "global P *a", "body": "a[i].x = 1;"},
    {"body": "global uchar *p = (global uchar *)a + i; *(global int *)(p + 4) = 1;"},
    {"before": "".join(f"#ifndef M_{n}\n#define M_{n} 1.5f /* n */\n#endif\n" for n in "ABCDEFGH")},
    {
        "before": '#include "h.h"\n#include "h.h"',
        "headers": {"h.h": "#pragma once\nint one(void) { return 1; }"},
        "body": "a[i] = one();",
    },
]
PINNED = [
    *({"body": f"a[i] = {call}(0);"} for call in ("get_local_id", "get_local_size", "get_group_id", "get_num_groups")),
    *(
        {"body": f"{call}(0);"}
        for call in ("barrier", "work_group_reduce_add", "sub_group_broadcast", "intel_sub_group_shuffle")
    ),
    *({"body": f"{call}(a, i);"} for call in ("atomic_xchg", "atom_cmpxchg", "atomic_store")),
    {"body": "a[i] = atomic_inc(a);"},
    {"body": "atomic_add(a, 1); atomic_max(a, 9);"},
    {"body": "atomic_add(a, 1.f);", "parameters": "volatile global float *a"},
    {"body": "a[i] = next(a);", "before": "int next(global int *p) { return atomic_inc(p); }"},
    {"body": "__local int t[4];"},
    {"body": 'asm("mov.u32 %0, %%laneid;" : "=r"(i));'},
    {"before": "__attribute__((reqd_work_group_size(8, 1, 1)))"},
    {"before": "typedef local int *Shared;", "parameters": "Shared a"},
    {"before": "int b(void) { return get_local_id(0); } int c(void) { return b(); }", "body": "c();"},
    {"body": "a[i] = ID(0);", "options": "-DID=get_local_id"},
    {"body": "a[i] = get_loc\\\nal_id(0);"},
    {"body": "#ifdef cl_khr_fp64\nbarrier(0);\n#endif"},
    {"body": "#ifndef cl_khr_fp64\nbarrier(0);\n#endif"},
    {"body": "#if __OPENCL_VERSION__ >= 200\nbarrier(0);\n#endif"},
    {
        "before": "#ifdef __NV_CL_C_VERSION\n#define ID get_local_id\n#else\n#define ID get_global_id\n#endif",
        "body": "ID(0);",
    },
    {"before": '#include "h.h"', "headers": {"h.h": "#define ID get_local_id"}, "body": "ID(0);"},
    {"before": '#include "nowhere.h"'},
    {"before": "#if (\nint x;\n#endif"},
    {"before": "int elsewhere(void);", "body": "elsewhere();"},
]
ESCAPING = [
    {"body": 'printf("%d", i);'},
    {"before": "global int total;", "body": "total = 1;"},
    {"body": "static global int calls;"},
    {"before": "typedef struct Node { global struct Node *next; } Node;", "parameters": "global Node *a"},
    {"body": "*(global int *)a[i] = 1;", "parameters": "global ulong *a"},
    {"body": "write_pipe(a, &i);", "parameters": "write_only pipe int a"},
]


@pytest.mark.parametrize("case", FREE, ids=str)
def test_free(case):
    assert verdict(**case) == Verdict()


@pytest.mark.parametrize("case", PINNED, ids=str)
def test_pinned(case):
    assert verdict(**case).pinned


@pytest.mark.parametrize("case", ESCAPING, ids=str)
def test_not_to_be_tried_on_copies(case):
    assert verdict(**case).escapes


@pytest.mark.parametrize("call", ["get_global_size(0)", "get_global_offset(0)", "get_global_linear_id()"])
def test_free_but_not_to_be_split(call):
    found = verdict(f"a[i] = {call};")
    assert not found.pinned and not found.may_split


def test_no_source_pins():
    assert "no source" in judge(None, "k").pinned
