"""Programs that differ only in defined numbers, and which of those numbers a verdict depends on."""

import json
from pathlib import Path

import pytest

from cltune.analysis.templates import fixed_numbers
from cltune.model.source import gather_source, reader_within
from cltune.model.template import template_of

VECTORS = json.loads(Path(__file__).parent.with_name("fixtures").joinpath("templates.json").read_text())
JOIN = "#define JOIN_(a, b) a##b\n#define JOIN(a, b) JOIN_(a, b)\n"
IMAGES = """
#define IMAGE_SIZE_src_WIDTH N
#define GET_IMAGE_WIDTH(key) IMAGE_SIZE_ ## key ## _WIDTH
#define READ_src_IMAGE(a, b) read(GET_IMAGE_WIDTH(a), a, b)
#define READ_IMAGE(a, b) READ_ ## a ## _IMAGE(a, b)
#define READER(SUFFIX, TYPE) TYPE##2 read ## SUFFIX(int width);
#if defined(USE_3D) && defined(USE_FLOAT)
READER(f, float)
#endif
"""


@pytest.mark.parametrize("vector", VECTORS["vectors"], ids=lambda vector: vector["about"])
def test_the_vectors_template(tmp_path, vector):
    given = VECTORS["defaults"] | vector
    for name, text in given["headers"].items():
        (tmp_path / name).write_text(text)
    source = gather_source(given["source"].encode(), given["options"].encode(), reader_within(tmp_path))
    assert template_of(source) == (given["template"] and (given["template"], tuple(given["numbers"])))


def fixed(text, options=""):
    return fixed_numbers(gather_source(text.encode(), options.encode(), lambda _: None))


@pytest.mark.parametrize(
    "use",
    [
        "int a[N]; int f(int i) { return i < N ? a[i] : N; }",
        "#define TWICE (2 * N)\nint a = TWICE;",
        "#ifndef N\n#endif\n#if defined(N) && defined N\n#endif",
        "#pragma unroll N",
        '// #if N\nconstant char *a = "_Generic";',
        JOIN + "int JOIN(a, b) = N;",
        IMAGES + "int a = READ_IMAGE(src, GET_IMAGE_WIDTH(src) - 1);",
        IMAGES + "#define IS(x) HAS_##x\n#if IS(src)\n#endif",
    ],
)
def test_a_number_that_only_stands_in_code_may_vary(use):
    assert fixed(f"#define N 5\n{use}") == fixed(use, "-D N=5 -w") == set()


@pytest.mark.parametrize(
    "use",
    [
        "#if N > 4\n#endif",
        "#if 0\n#elif N\n#endif",
        "/* */ %: if \\\nN\n#endif",
        "#define A(x) (N + x)\n#define B A\n#if B(1)\n#endif",
        "#ifdef X\n#define A 1.\n#else\n#define A N\n#endif\n#if A\n#endif",
        IMAGES + "#if GET_IMAGE_WIDTH(src) > 1\n#endif",
        JOIN + "#define AB N\n#if JOIN(A, B)\n#endif",
        JOIN + "#define A4 N\n#if JOIN(A, __LINE__)\n#endif",
        "#define AB N\n#define P(x) A##x##Z\n#if P(B + Y)\n#endif",
        "#define AB N\n#define P(x) AB##x\n#if P()\n#endif",
        JOIN + "#if JOIN_(, N)\n#endif",
        "#define AB N\n#define C A ## B\n#if C\n#endif",
        "#define QUOTE_(x) #x\n#define QUOTE(x) QUOTE_(x)\n#include QUOTE(N)",
        "#define QUOTE_(x) #x\n#define QUOTE(x) QUOTE_(x)\n_Pragma(QUOTE(N))",
        "#line N",
        JOIN + "JOIN(float, N) a;",
        JOIN + "#define WIDTH N\n#define VECTOR(n) JOIN(float, n)\nVECTOR(WIDTH) a;",
        IMAGES + "#define CALL(n) CALL_(n)\n#define CALL_(n) f##n\nCALL(GET_IMAGE_WIDTH(src))();",
        "#define P(a, b, c) a b c##_\n#define H(a) P(a)\n#define THREE x, y, N\nH(THREE)",
        "#define P(a, b) a##b\n#define H(...) P(__VA_ARGS__)\nH(f, N)",
    ],
)
def test_a_number_that_the_preprocessor_reads_is_fixed_alone(use):
    assert fixed(f"#define OTHER 3\n#define N 5\n{use}\nint z = OTHER;") == {1}
    assert fixed(use, "-DOTHER=3 -DN=5") == {1}


@pytest.mark.parametrize(
    "use",
    [
        "enum { E = N }; void f() { __builtin_choose_expr(E > 4, g, h)(); }",
        "typedef int A[N]; int a = _Generic((A *)0, int (*)[5]: 1);",
        "void f(int x) __attribute__((enable_if(x > N, 0)));",
        "typedef float V __attribute__((__ext_vector_type__(N)));",
        "__attribute__((address_space(N))) int *a;",
        JOIN + "int a = JOIN(__builtin_, choose_expr)(N, 1, 2);",
        JOIN + "#define ALIAS JOIN\nALIAS(float, N) a;",
        JOIN + "#define APPLY(f, x) f x\nAPPLY(JOIN, (float, N)) a;",
        JOIN + "JOIN(JO, IN)(float, N) a;",
        JOIN + "#define OPEN JOIN(float,\nOPEN N) a;",
        JOIN + "JOIN(float,\n#if 0\n2)\n#else\nN)\n#endif",
    ],
)
def test_a_number_that_may_choose_code_is_fixed(use):
    assert fixed(f"#define N 5\n{use}") == {0}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("#define A f \\\n#define N 5", ""),
        ("#define A f ??/\n#define N 5", ""),
        ("/*\n#define N 5\n*/", ""),
        ("#define N 0", ""),
        ("#define N 5\n#if A\n#endif", "-DA=N"),
        ("#define N 5\n#if A\n#endif", '-DA="N"'),
        ("#define N 5", "-include other.h"),
        ("#define N 5", "-cl-std=CLC++"),
        ("", "-D__OPENCL_VERSION__=120"),
    ],
)
def test_a_number_whose_meaning_is_in_doubt_is_fixed(text, options):
    assert fixed(text, options) == {0}
