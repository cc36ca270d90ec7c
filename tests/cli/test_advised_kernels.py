"""Every edit of `cltune advise` is applied by machine to generated kernels, and must give their own output."""

import json
import random

import pyopencl as cl
import pytest

from cltune.model.configuration import Configuration, along
from cltune.model.launch import Launch
from cltune.model.source import gather_source
from cltune.model.specialisation import Constant, Specialisation
from cltune.model.wrapper import Variant, padded_size
from cltune.runtime.macros import DriverCompiler
from cltune.wrappers.building import write_wrapper
from cltune.wrappers.standalone import standalone_text
from tests.support.shell import PROGRAMS, Shell
from tests.support.wrapping import WrappingShell

PROGRAM = PROGRAMS / "advised.py"
INDEX = "int i = get_global_id(1) * WIDTH + get_global_id(0);"
BODIES = (
    "for (int r = 0; r < n; r++) out[i] = rotate(out[i] ^ in[i], 5u) + r;",
    "in += i; out += i; *out += *in / n;",
    "for (int bit = 0; bit < n; bit++) if (in[i] >> bit & 1) { out[i] += bit; return; } out[i] = ~out[i];",
    "out[i] += get_global_size(0) * 3 + get_global_offset(0) + helper(in[i]);",
    "if (in[i] % 3 == 0) return; out[i] += in[i + 1] * n;",
)
GROUPED = "out[i] += get_group_id(0) * 7 + get_local_id(1) + get_num_groups(0);"
UNWRAPPABLE = "int cltune_above = i + 1; out[i] += in[cltune_above];"
REQUIRED = "__attribute__((reqd_work_group_size(2, 1, 1)))"


def generated(seed):
    """Some kernels have a second shape, which may be split. The first is timed by the program, and so cannot be."""
    generator = random.Random(seed)
    source, launches = "uint helper(uint x) { return x ^ get_global_id(0); }\n", []
    kinds = [*(("", body, None) for body in BODIES), ("", GROUPED, [2, 1]), (REQUIRED, BODIES[0], [2, 1])]
    kinds.append(("", UNWRAPPABLE, None))
    for number, (attribute, body, own) in enumerate(kinds):
        parameters = f"global const uint *in, global uint *out, {generator.choice(['const int', 'int'])} n"
        source += f"kernel {attribute} void k{number}({parameters}) {{ {INDEX} {body} }}\n"
        shapes = [[generator.choice([1502, 2006]), generator.choice([5, 7])], [2048, 4]]
        if not own:
            shapes = [[generator.choice([8209, 8219]), 3], [generator.choice([9001, 10007])]]
        for shape in shapes[: 1 + number % 2]:
            offset = [generator.randint(0, 3) for _ in shape]
            sizes = {"global": shape, "own_local": own, "offset": offset, "is_timed": shape is shapes[0]}
            launches.append({"kernel": f"k{number}", "n": generator.randint(3, 9), **sizes})
    return {"source": source, "options": ["-DWIDTH=8224"], "launches": launches}


@pytest.fixture(scope="module")
def tuned(quickest_runtime, stand_in, tmp_path_factory):
    shell = WrappingShell.on(quickest_runtime, stand_in, tmp_path_factory.mktemp("advised"))
    shell.write("launches.json", json.dumps(generated(seed=1)))
    shell.expected = shell.report("run", "--exact", PROGRAM, "launches.json").stdout
    shell.cltune("advise", "-o", "kernels", "--json", "advice.json")
    shell.advice = json.loads(shell.read("advice.json"))["advice"]
    return shell


def test_every_edit_gives_the_programs_own_output(tuned):
    edits = [edit for each in tuned.advice for edit in each["edits"]]
    assert {each["kernel"] for each in tuned.advice if each["edits"][-1]["file"]} == {f"k{n}" for n in range(7)}
    assert any(edit["parts"] and any(edit["offset"]) for edit in edits)
    assert tuned.python(PROGRAM, "launches.json").stdout == tuned.expected
    for number in range(max(len(each["edits"]) for each in tuned.advice)):
        assert tuned.python(PROGRAM, "launches.json", "advice.json", number).stdout == tuned.expected


def test_a_written_kernel_serves_another_offset(tuned):
    described = generated(seed=1)
    written = {(each["kernel"], *each["global"]) for each in tuned.advice if each["edits"][-1]["file"]}
    described["launches"] = [
        each | {"offset": [start + 5 for start in each["offset"]], "is_moved": True}
        for each in described["launches"]
        if (each["kernel"], *each["global"]) in written
    ]
    moved = tuned.write("moved.json", json.dumps(described))
    assert tuned.python(PROGRAM, moved, "advice.json", -1).stdout == tuned.python(PROGRAM, moved).stdout != ""


def test_a_kernel_with_constants_and_factors_gives_the_programs_own_output(runtime, each):
    """The made-up clock gives constants no gain, so these kernels are written without a search."""
    described, context = generated(seed=2), cl.Context([runtime.device])
    described["launches"] = described["launches"][: 2 if runtime.name == "pocl" else -2]
    source = gather_source(described["source"].encode(), " ".join(described["options"]).encode())
    advice, compiler = [], DriverCompiler(context, runtime.device)
    for number, shape in enumerate(described["launches"]):
        size, own = tuple(shape["global"]), shape["own_local"] and tuple(shape["own_local"])
        launch = Launch.of(shape["kernel"], source.digest, source, size, own, runtime.info)
        specialisation = Specialisation(("in", "out"), (Constant(2, "n", shape["n"], 4),))
        variant = Variant(along(number % len(size), 4), specialisation=specialisation)
        wrapper = write_wrapper(launch, variant, context, runtime.device)
        text = standalone_text(wrapper, "tuned", size, ("in", "out", "n"), source.options, compiler)
        row = Configuration.of((16,))._replace(factors=variant.factors)
        edit = {"kernel": "tuned", "file": each.write(f"{number}.cl", text), "parts": [], "offset": shape["offset"]}
        edit |= {"global": padded_size(row, size), "local": row.for_dimensions(len(size))}
        advice.append(shape | {"edits": [edit]})
    launches = each.write("launches.json", json.dumps(described))
    edited = each.python(PROGRAM, launches, each.write("advice.json", json.dumps({"advice": advice})), 0)
    assert edited.stdout == each.python(PROGRAM, launches).stdout != ""


def test_advice_names_which_of_two_builds_of_a_kernel_it_is_for(quickest_runtime, made_up_clock, tmp_path):
    shell = Shell(tmp_path, quickest_runtime.variables | made_up_clock)
    source = "kernel void k(global int *a) { a[get_global_id(0)] += TILED ? get_local_id(0) : 1; }"
    source = f"#if TILED\n{source}\n#else\n{source.replace('get_local_id(0)', '0')}\n#endif"
    program = f"""
        import numpy as np, pyopencl as cl
        context = cl.create_some_context(False)
        queue = cl.CommandQueue(context)
        buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros(4096, "i4"))
        for tiled in "01":
            cl.Program(context, {source!r}).build(f"-DBOTH=1 -DTILED={{tiled}}").k(queue, (4096,), (1,), buffer).wait()
    """
    shell.report("run", "--no-wrap", "--exact", shell.write("two.py", program))
    assert "Change only the one that is built with -DTILED=0, whose" in shell.cltune("advise").stdout


def test_the_suggested_parameters_work_whatever_the_names_are(shell, quickest_runtime):
    if quickest_runtime.name == "nvidia":
        pytest.skip("this driver builds no kernel with such a name")
    source = (
        "#define lambda 8\n"
        "kernel void zähle(global const uint *in, global uint *out, local uint *größe) { int GROUP = get_local_id(0);"
        "größe[GROUP] = in[get_global_id(0)]; barrier(CLK_LOCAL_MEM_FENCE);"
        "out[get_global_id(0)] = größe[GROUP] + lambda; }"
    )
    program = f"""
        import numpy as np, pyopencl as cl
        context = cl.create_some_context(False)
        queue = cl.CommandQueue(context)
        buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.arange(4096, dtype="u4")) for _ in "ab"]
        (kernel,) = cl.Program(context, {source!r}).build().all_kernels()
        kernel.set_args(*buffers, cl.LocalMemory(32))
        cl.enqueue_nd_range_kernel(queue, kernel, (4096,), (8,)).wait()
    """
    (pinned,) = shell.report("run", "--no-wrap", shell.write("odd.py", program)).launches
    shell.report("run", "--params", shell.write("p.toml", pinned["params_to_try"]), "odd.py")
    (known,) = json.loads(shell.read("cltune.evidence.json"))["launches"]
    assert any(each.get("params") and each.get("ns") for each in known["candidates"])
    assert list(known["own_params"].values()) == [8]
