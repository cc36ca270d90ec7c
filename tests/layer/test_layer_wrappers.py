"""Wrappers, rules and templates in the layer, built with sanitizers. The plans and the wrapper are written by hand."""

import hashlib
import re
from functools import cache

import pyopencl as cl
import pytest

from cltune.formats.files import with_checksum
from cltune.wrappers.binaries import binary_path
from tests.support.layer import ASAN_OPTIONS, SANITIZERS, LayerRun, sanitized_layer, step
from tests.support.runtimes import compile_c

pytestmark = [
    pytest.mark.xdist_group("layer"),
    pytest.mark.filterwarnings("ignore::pyopencl.CompilerWarning"),
]

COMMON = """
typedef struct { ulong is_wrapped, global_size[2], local_size[2], size, offset; int runs[64][64]; } Result;
typedef struct { int a, b, c; } Pair;
#define PARAMETERS global Result *r, int add, global int *none, Pair pair, read_only image2d_t image, sampler_t s
#define RUN(i, j) if (i < 64) r->runs[j][i] += add + pair.c + (none ? 7 : 0) + read_imagei(image, s, (int2)(0, 0)).x
#define SIZES for (int a = 0; a < 2; a++) r->global_size[a] = get_global_size(a), r->local_size[a] = get_local_size(a)
"""
SOURCE = f"""{COMMON}
#define BODY {{ SIZES; RUN(get_global_id(0), get_global_id(1)); }}
kernel void work(PARAMETERS) BODY
kernel __attribute__((reqd_work_group_size(2, 1, 1))) void fixed(PARAMETERS) BODY
"""
WRAPPER = f"""{COMMON}
typedef struct {{ ulong size[3], offset[3]; }} Range;
kernel void cltune_wrapper(PARAMETERS, Range range) {{
    SIZES;
    r->is_wrapped = 1, r->size = range.size[0], r->offset = range.offset[0];
    if (range.size[0] > 64 || range.size[2] != 1 || range.offset[2]) return;
    for (size_t y = get_global_id(1); y < range.size[1]; y += get_global_size(1))
        for (size_t x = get_global_id(0); x < range.size[0]; x += get_global_size(0))
            RUN(x + range.offset[0], y + range.offset[1]);
}}
"""
STORED, EMPTY, MISSING = "a1", "b2", "c3"


def wrapped(x=4, y=1, guards="", name=STORED, coarsening=1, axis=0):
    factors = ",".join(str(coarsening if each == axis else 1) for each in range(3))
    return step(x, y, guards=guards, wrapper=name, factors=factors)


def plain(x, guards=""):
    return step(x, guards=guards)


def digest(*items):
    return hashlib.sha256("".join(f"{len(item)}:{item}" for item in items).encode()).hexdigest()


class Rig:
    def __init__(self, runtime, folder, layer, program):
        self.runtime, self.folder, self.layer, self.program = runtime, folder, layer, program
        device = runtime.device
        built = cl.Program(cl.Context([device]), WRAPPER).build(cache_dir=False)
        (folder / "wrappers").mkdir()
        (folder / "wrappers" / binary_path(STORED, runtime.info).name).write_bytes(
            with_checksum(b"\0" + built.binaries[0])
        )
        (folder / "wrappers" / binary_path(EMPTY, runtime.info).name).write_bytes(with_checksum(b"\0"))

    def run(self, script, plan=None, spool=True, **variables):
        fixed = {"OPENCL_LAYERS": str(self.layer), "ASAN_OPTIONS": ASAN_OPTIONS, "SOURCE": SOURCE}
        plan = None if plan is None else [("cache", self.folder), *plan]
        command = [self.program, *script.split()]
        return LayerRun(
            self.folder, command, self.runtime.variables | fixed | variables, plan, spool, pattern="m,.,l,.,m,s"
        )

    def prefix(self, local, kernel, program):
        hashed = f"{program or digest('source', SOURCE, '')};{local}"
        return f"{kernel}_{hashlib.sha256(hashed.encode()).hexdigest()[:12]}"

    def id(self, size, local="", kernel="work"):
        units = self.runtime.device.max_compute_units
        return f"{self.prefix(local, kernel, None)}_{size}_{self.runtime.info.target}_MP{units}"

    def family(self, dimensions=1, local="", kernel="work", program=None):
        return f"{self.prefix(local, kernel, program)}_{dimensions}d_{self.runtime.info.target}"


@pytest.fixture(scope="module")
def rigs(tmp_path_factory):
    program = tmp_path_factory.mktemp("wrappers") / "wrapper_cases"
    compile_c(program, *SANITIZERS, "tests/c/wrapper_cases.c", "-lOpenCL")
    layer = sanitized_layer(tmp_path_factory.getbasetemp())
    return cache(lambda runtime: Rig(runtime, tmp_path_factory.mktemp("wrappers"), layer, program))


@pytest.fixture
def rig(rigs, quickest_runtime):
    return rigs(quickest_runtime)


def play(rig, cases, plan, **options):
    """Each case is a script and the one line that it prints."""
    done = rig.run(" ".join(script for script, _ in cases), plan, **options)
    assert list(zip((script for script, _ in cases), done.stdout.splitlines(), strict=True)) == cases
    return done


def refusals(done):
    return {launch["global"][0]: launch["refused"] for launch in done.launches if launch["refused"]}


def test_a_wrapper_gets_the_arguments_of_the_moment(rigs, runtime):
    rig, padded = rigs(runtime), "wrapped 8x1 4x1"
    cases = [(f"{words} 7", padded) for words in ("", "add", "buffer", "clone", "fresh", "svm", "clone", "rebuild")]
    cases += [
        ("timed 7::5 timed", padded),
        ("threads 9", "wrapped 12x1 4x1"),
        ("17x5::3x2", "wrapped 20x3 4x1"),
        (f"{2**33 + 1}::{2**32}", "wrapped 12x1 4x1"),
        ("context", "references 1"),
        ("early fresh no_program 7", padded),
    ]
    plan = [
        ("rule", rig.family(), *wrapped(guards="items>=4,any_size>=1")),
        ("step", rig.id("17x5"), *wrapped(coarsening=2, axis=1)),
        ("step", rig.id(2**33 + 1), *wrapped(coarsening=2**30)),
    ]
    done = play(rig, cases, plan)
    assert (refusals(done), done.stderr) == ({}, "")
    assert {launch["kernel"] for launch in done.launches} == {"work"}
    assert sum(launch["calls"] for launch in done.launches) == len(cases) - 1 + 300


def test_a_launch_that_is_an_error_alone_gets_the_drivers_error(rigs, runtime):
    if runtime.name == "nvidia":
        pytest.skip("this driver crashes on one of these launches, though the layer passes it on unchanged")
    rig, large = rigs(runtime), 2 * runtime.device.max_work_group_size
    bad_waits = "" if runtime.name == "pocl" else "bad_waits 8:2"  # PoCL 3.1 does not check a wait list.
    script = f"{bad_waits} 7:2 {large}:{large} unset 8:2 fixed 8:4"
    families = [rig.family(local=2), rig.family(local=large), *(rig.family(1, local, "fixed") for local in (2, 4))]
    plan = [("rule", family, *wrapped(guards="any_size>=1")) for family in families]
    alone, done = rig.run(script), rig.run(f"{script} 8:2", plan, spool=False)
    assert [int(status) < 0 for status in alone.stdout.split()] == [True] * script.count(":")
    assert (done.stdout, done.stderr) == (alone.stdout + "wrapped 8x1 4x1\n", alone.stderr)


def test_a_handle_that_was_released_is_not_passed_on(rigs, runtime):
    """Intel's runtime refuses the program's own launch then, and PoCL runs it."""
    rig = rigs(runtime)
    done = rig.run("8:2 released 8:2", [("step", rig.id(8, 2), *wrapped())])
    before, after = done.stdout.splitlines()
    assert before == "wrapped 8x1 4x1"
    assert (after, refusals(done)) in [("-52", {}), ("own 2x1", {8: [("wrapper", 1)]})]


def test_a_wrapper_that_cannot_serve_is_refused(rig):
    own = "own 1x1"
    cases = [
        ("1:1", "wrapped 4x1 4x1"),
        ("2:1", "wrapped 4x1 4x1"),
        ("3:1", own),
        ("4:1", own),
        ("5:1", own),
        ("6:1", own),
        ("7:1", own),
    ]
    cases += [("fresh svm pointers 9:1", own), ("fresh 10:1", "wrapped 12x1 4x1")]
    expected = {3: -30, 9: 1}
    if rig.runtime.name == "intel":
        cases.append(("svm extension 11:1", own))
        expected[11] = 1
    plan = [
        ("rule", rig.family(local=1), *wrapped(guards="extent_x<=2", name=MISSING)),
        ("rule", rig.family(local=1), *wrapped()),
        ("step", rig.id(3, 1), *wrapped(name=EMPTY)),
        ("step", rig.id(4, 1), *wrapped(guards="items>=1,extent_x>=5", name=MISSING)),
        ("step", rig.id(5, 1), *wrapped(x=2**20)),
        ("keep", rig.id(6, 1)),
        ("keep", rig.id(7, 1)),
    ]
    found = refusals(play(rig, cases, plan))
    assert (found.pop(4), found.pop(5)[0][0]) == ([("extent_x", 4)], "driver")
    assert found == {size: [("wrapper", number)] for size, number in expected.items()}

    warnings = play(rig, [*cases, ("6:1", own)], plan, spool=False).stderr
    assert warnings.count("a part of its rule was passed over: its wrapper is damaged, or not built") == 1
    assert re.findall(r"its (\w+) was not applied: (.*?)(?: \(|;)", warnings) == [
        ("row", "the driver refuses its wrapper"),
        ("row", "the launch does not meet one of its conditions"),
        ("row", "the driver refuses it"),
        ("rule", "an argument cannot be passed on to its wrapper"),
    ]


def test_the_first_rule_whose_guards_hold_is_the_step(rig):
    family, huge = rig.family(2, "1x1"), f"{2**63 + 1}x1"
    rules = [
        plain(2, "unheard_of<=5"),
        plain(2, "n0>=0"),
        wrapped(guards=f"work_items>={2**63 - 1},work_items<={2**63 - 1}", coarsening=2**62),
        plain(1, "work_items<=6,extent_z<=1,extent_z>=1"),
        plain(3, "divides>=1,own_divides>=1,extent_y>=2"),
        plain(5, "x_divisor<=1000,x_divisor>=1000,x_remainder<=136,x_remainder>=136"),
        step(4, split=1, guards="untimed>=1,extent_x<=9"),
    ]
    cases = [("3x2:1x1", "own 1x1"), ("9x2:1x1", "own 3x1"), ("5000x1:1x1", "own 5x1"), ("11x2:1x1", "own 1x1")]
    cases += [("timed 7x1:1x1", "own 1x1"), ("timed 8x1:1x1", "own 4x1"), ("timed 8x1:1x1", "own 1x1")]
    cases += [("timed 8x1:1x1", "own 4x1"), ("12x2:1x1", "own 2x1"), (f"{huge}:1x1", "wrapped 4x1 4x1")]
    plan = [*(("rule", family, *rule) for rule in rules), ("step", rig.id("12x2", "1x1"), *plain(2))]
    done = play(rig, cases, plan)
    assert [line["index"] for line in done.lines("choice")] == [3, 4, 5, 6, 2]
    assert {(bytes.fromhex(line["name"]).decode(), line["kind"] == "template") for line in done.lines("choice")} == {
        (family, False)
    }
    assert (refusals(done), done.stderr) == ({}, "")


def test_rules_outlast_the_limit_on_states(rig):
    cases = [("shapes", "flat"), ("7", "wrapped 8x1 4x1"), ("add 7", "wrapped 8x1 4x1"), ("9", "wrapped 12x1 4x1")]
    play(rig, cases, [("rule", rig.family(), *wrapped())], spool=False)


def test_a_template_serves_other_numbers_and_a_cached_binary(rig, tmp_path):
    others = "#define B 01\n#define C 1 // 2\n#define D(x) 3\n#define E 1234567890123456789\n#define F 4u\n#define G\n"
    source = f'{others} # define\tA_1  @ \n#include "sizes.h"\n{SOURCE}#define LAST @'
    header, options = "#define H @\n", "-DI=@ -D J=@ -DK=1.0 -DL -w"
    template = digest("template", *(text.replace("@", "#") for text in (source, header, options)))
    source = source.replace("@", "30", 1).replace("@", "0")
    header, options = header.replace("@", "9" * 18), options.replace("@", "5", 1).replace("@", "6")
    program, numbers = digest("source", source, header, options), [30, 0, 10**18 - 1, 5, 6]
    (tmp_path / "sizes.h").write_text(header, newline="\r\n")
    variables = {"SOURCE": source, "OPTIONS": f"-I {tmp_path} {options}"}
    family = rig.family(local=1, program=template)
    plan = [
        ("template", family, *plain(2, "n5>=0")),
        ("template", family, *plain(4, ",".join(f"n{i}>={n},n{i}<={n}" for i, n in enumerate(numbers)))),
        ("rule", rig.family(local=1, program=program), *plain(3, "divides>=1")),
    ]
    cases = [("8:1", "own 4x1"), ("12:1", "own 3x1")]

    done = play(rig, cases, plan, CACHE=str(tmp_path / "first"), **variables)
    assert [(line["kind"] == "template", line["index"]) for line in done.lines("choice")] == [(True, 1), (False, 0)]
    (link,) = (line for line in done.lines("link") if "template" in line)
    assert (link["template"], link["numbers"]) == (template, numbers)

    variables |= {"CACHE": str(tmp_path / "second")}
    (rig.folder / "sources").mkdir()
    rig.run("", [], spool=False, **variables)
    lines = [line for path in rig.folder.glob("sources/*") for line in path.read_text().splitlines()]
    assert {line for line in lines if line.count(" ") > 1} == {f"{program} {template} {','.join(map(str, numbers))}"}
    play(rig, cases, plan, spool=False, **variables | {"SOURCE": ""})
