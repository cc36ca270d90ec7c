"""Does a table keep a program's results on data, arguments and shapes that it was not tuned on?

    python -m benchmarks.other_data [--kernels 300] [--seed 0] [--jobs 1]

It makes small float and integer kernels from a seed, tunes them on dull data at the level `rapid`, and
compares their outputs on other calls, alone and under `cltune load`. It exits 1 if any differs.
"""

import hashlib
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click
import numpy as np

ITEMS = 1 << 17
_FLOAT_STEPS = (
    "v = v * w + scale", "v = v * scale + w * w", "v /= 1.0f + fabs(w)", "v = sqrt(fabs(v)) - w",
    "v += native_recip(2.0f + w)", "v = exp(-fabs(v)) + sin(w)", "v = log(1.0f + v * v)", "v = (uchar)(v * 255.0f)",
    "v = mad(v, w, (float)u)", "v = fmax(v, w) + 0.25f", "for (int j = 0; j < n; j++) v += b[(i + j) % ITEMS] * scale",
    "v += b[places[i]]", "u += (int)(v * 16.0f)", "v *= rsqrt(1.0f + w * w)",
)  # fmt: skip
_INTEGER_STEPS = (
    "u = u * 2654435761u + places[i]", "u ^= u >> 7", "u += places[places[i]]", "u = u % (n + 7) + mode",
    "for (int j = 0; j < (places[i] & 3); j++) u = rotate(u, 5u) + j", "u = min(u, (uint)places[i]) + x",
)  # fmt: skip
_CONDITIONS = ("mode == 5", "mode > 2", "n > 4", "places[i] & 1", "u > 1000u")
_FLOAT_CONDITIONS = ("w < 0.0f", "v > 2.0f", "fabs(w) > 100.0f", "scale != 1.0f")


class Kernel(NamedTuple):
    text: str
    options: str
    size: tuple[int, int]
    local: tuple[int, int] | None


def generated(seed: int) -> Kernel:
    pick = random.Random(seed)
    is_float = pick.random() < 0.7
    lines = []
    for _ in range(pick.randint(1, 4)):
        step = pick.choice(_FLOAT_STEPS if is_float and pick.random() < 0.85 else _INTEGER_STEPS)
        condition = pick.choice(_CONDITIONS + _FLOAT_CONDITIONS * is_float)
        lines.append(f"if ({condition}) {{ {step}; }}" if pick.random() < 0.35 else f"{step};")
    size, local = pick.choice(
        [((256, 256), (1, 64)), ((256, 256), (2, 2)), ((256, 256), None), ((4, 16384), None), ((251, 256), None),
         ((256, 256), (256, 1))]
    )  # fmt: skip
    x = (
        "get_group_id(0) * get_local_size(0) + get_local_id(0)"
        if local and pick.random() < 0.25
        else "get_global_id(0)"
    )
    text = f"""
        kernel void k{seed}(global const float *a, global const float *b, global const int *places, global float *out,
                            float scale, int mode, int n, int width) {{
            int x = {x}, i = get_global_id(1) * width + x;
            float v = a[i], w = b[i];
            uint u = {"i" if is_float else "as_uint(v)"};
            {" ".join(lines)}
            out[i] = {"v + (u & 1)" if is_float else "as_float(u)"};
        }}"""
    options = pick.choice(["", "", "", "-cl-fast-relaxed-math", "-cl-denorms-are-zero"])
    return Kernel(text.replace("ITEMS", str(ITEMS)), options, size, local)


def _floats(kind: str, generator: np.random.Generator) -> Any:
    wide = generator.choice((-1, 1), ITEMS) * 2 ** generator.uniform(-20, 20, ITEMS)
    kinds = {
        "wide": wide,
        "unit": generator.random(ITEMS),
        "normal": generator.normal(0, 3, ITEMS),
        "tiny": wide * 1e-36,
    }
    return (kinds | {"zeros": wide * 0, "ones": wide * 0 + 1, "whole": np.arange(ITEMS) % 4})[kind].astype(np.float32)


def run_program(is_dull: bool, seeds: Sequence[int]) -> None:
    """Prints a digest of each call's output."""
    import pyopencl as cl

    context = cl.create_some_context(interactive=False)
    queue, generator = cl.CommandQueue(context), np.random.default_rng(0)

    def buffer(data: Any) -> cl.Buffer:
        return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)

    kinds = ("zeros", "ones", "whole") if is_dull else ("wide", "unit", "normal", "tiny")
    floats = {kind: (data := _floats(kind, generator), buffer(data), buffer(data[::-1].copy())) for kind in kinds}
    places = buffer(np.zeros(ITEMS, np.int32) if is_dull else generator.integers(0, ITEMS, ITEMS, np.int32))
    for seed in seeds:
        made = generated(seed)
        kernel = cl.Kernel(cl.Program(context, made.text).build(made.options), f"k{seed}")
        calls = [(kinds[seed % 3], made.size, 1.0, 0, 2, False)] * 200
        if not is_dull:
            calls = [(kind, made.size, 0.3 + at, 2 + at, 3 + 2 * at, False) for at, kind in enumerate(kinds)]
            calls += [("wide", size, 1.7, 5, 6, False) for size in ((512, 256), (1024 if made.local else 1031, 64))]
            calls += [("normal", made.size, 1.7, 5, 6, True), ("normal", made.size, 1.7, 1, 1, False)]
        out, output = buffer(np.zeros(ITEMS, np.float32)), np.empty(ITEMS, np.float32)
        for at, (kind, size, scale, mode, n, is_in_place) in enumerate(calls):
            a = buffer(floats[kind][0]) if is_in_place else floats[kind][1]
            numbers = np.float32(scale), *map(np.int32, (mode, n, size[0]))
            kernel(queue, size, made.local, a, floats[kind][2], places, a if is_in_place else out, *numbers)
            if not is_dull:
                cl.enqueue_copy(queue, output, a if is_in_place else out)
                print(seed, at, hashlib.sha256(output.data).hexdigest())
    queue.finish()


def compare(seeds: Sequence[int], environment: dict[str, str] | None = None) -> tuple[list[str], Counter[str]]:
    """The calls whose output changed, and how many calls a row or a rule changed the launch of."""
    with TemporaryDirectory() as folder:

        def output(*words: object) -> list[str]:
            command = [sys.executable, *map(str, words), *map(str, seeds)]
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
            if done.returncode:
                raise click.ClickException(done.stderr)
            return done.stdout.splitlines()

        output("-m", "cltune", "run", "--level", "rapid", __file__, "dull")
        alone = output(__file__, "lively")
        loaded = output("-m", "cltune", "load", "--json", "report.json", "cltune.csv", __file__, "lively")
        counts = Counter({"calls": len(alone)})
        for launch in json.loads(Path(folder, "report.json").read_text())["launches"]:
            others = launch.get("other_calls", [])
            for each in (launch | {"calls": launch["calls"] - sum(other["calls"] for other in others)}, *others):
                if each["via"] and (each["wrapped"] or each["local"] != each["own_local"]):
                    counts[f"by a {'wrapped' if each['wrapped'] else 'plain'} {each['via']}"] += each["calls"]
    return [line.rpartition(" ")[0] for line, other in zip(alone, loaded, strict=True) if line != other], counts


@click.command(help=__doc__)
@click.option("--kernels", default=300)
@click.option("--seed", default=0)
@click.option("--jobs", default=1)
def main(kernels: int, seed: int, jobs: int) -> None:
    batches = [range(start, min(start + 20, seed + kernels)) for start in range(seed, seed + kernels, 20)]
    with ThreadPoolExecutor(jobs) as pool:
        found = list(pool.map(compare, batches))
    changed = [call for calls, _ in found for call in calls]
    print(f"{kernels} kernels: {dict(sum((counts for _, counts in found), Counter()))}")
    print(
        f"{len(changed)} changed outputs, in {len({call.split()[0] for call in changed})} kernels",
        *changed[:40],
        sep="; ",
    )
    sys.exit(bool(changed))


if __name__ == "__main__":
    if sys.argv[1:2] in (["dull"], ["lively"]):
        run_program(sys.argv[1] == "dull", list(map(int, sys.argv[2:])))
    else:
        main()
