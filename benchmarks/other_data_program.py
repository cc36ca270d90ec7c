"""The program that `benchmarks.other_data` tunes: other_data_program.py dull|lively SEED...

Each seed gives one small kernel. Dull calls hide what another configuration could change, and lively ones bring it out.
"""

import hashlib
import random
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

ITEMS = 1 << 17
RARE_PLACE = 77
PARAMETERS = '[[kernel]]\nname = "point*"\nparams = { TILE = [2, 16, 64] }\nlocal = ["TILE", 1]\n'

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
_FLOAT_BUILT_INS = (
    "step(0.5f, v)", "step(w, v)", "sign(v)", "fmin(v, w)", "clamp(v, 0.0f, 1.0f)", "copysign(v, w)", "fdim(v, w)",
    "maxmag(v, w)", "smoothstep(0.0f, 1.0f, v)", "round(v)", "convert_int_sat(v)", "isless(v, w) ? v : w",
)  # fmt: skip
_INTEGER_BUILT_INS = (
    "mad_sat(p, q, 3)", "add_sat(p, q)", "hadd(p, q)", "abs_diff(p, q)", "mul_hi(p, q)", "clz(p)", "rhadd(p, q)",
    "mad_sat((short)p, (short)q, (short)3)", "convert_char_sat(p)",
)  # fmt: skip
_FRACTIONS = (
    "rsqrt(1.0f + v * v * scale + w * w)", "rsqrt(1.0f + fabs(v) * scale)", "native_recip(1.0f + fabs(v) * scale)",
    "exp(-fabs(v * w * scale))",
)  # fmt: skip
_RARE_STEPS = ("v += 0.1f * n", "v -= 0.7f * n", "v = v * w + 0.3f * n", "v = w * rsqrt(1.0f + v * v)")
# Dividing by a constant is far faster, so a wrapper that compiles `n` in wins.
_DIVISIONS = "for (int j = 0; j < 24; j++) u += (i * 2654435761u + j * 40503u) / n;"
_TILED_SUM = """
    local uint tile[TILE];
    for (int start = 0; start < n / TILE; start++) {
        tile[get_local_id(0)] = as_uint(b[start * TILE + get_local_id(0)]) + start * TILE + get_local_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < TILE; j++) u += tile[j];
        barrier(CLK_LOCAL_MEM_FENCE);
    }"""
_LAUNCHES = (
    ((256, 256), (1, 64)), ((256, 256), (2, 2)), ((256, 256), None), ((4, 16384), None), ((251, 256), None),
    ((256, 256), (256, 1)),
)  # fmt: skip
# A rare branch starts as vector code, so that only its constant changes how it is compiled.
_OWN_LAUNCHES = {"point": ((256, 16), (2, 1)), "rare_branch": ((256, 256), (64, 1))}
# Each way to pass the three numbers has its parameters, and the statement that unpacks them.
_PASSING = {
    "scalars": ("float scale, int mode, int n", ""),
    "struct": ("Numbers all", "float scale = all.scale; int mode = all.mode, n = all.n;"),
    "vector": ("int4 all", "float scale = as_float(all.x); int mode = all.y, n = all.z;"),
    "buffer": ("constant Numbers *all", "float scale = all->scale; int mode = all->mode, n = all->n;"),
}
_NUMBERS = np.dtype([("scale", "f4"), ("mode", "i4"), ("n", "i4"), ("spare", "i4")])
_DULL_DATA = ("zeros", "ones", "whole")
_LIVELY_DATA = ("wide", "unit", "normal", "tiny", "special")


class Kernel(NamedTuple):
    kind: str
    name: str
    text: str
    options: str
    size: tuple[int, int]
    local: tuple[int, int] | None
    passing: str
    n: int
    """Its value in the dull calls."""


class Call(NamedTuple):
    data: str
    size: tuple[int, int]
    scale: float
    mode: int
    n: int
    is_in_place: bool = False


def _arithmetic(pick: random.Random) -> str:
    is_float = pick.random() < 0.7
    lines = [] if is_float else ["u = as_uint(v);"]
    for _ in range(pick.randint(1, 4)):
        step = pick.choice(_FLOAT_STEPS if is_float and pick.random() < 0.85 else _INTEGER_STEPS)
        condition = pick.choice(_CONDITIONS + _FLOAT_CONDITIONS * is_float)
        lines.append(f"if ({condition}) {{ {step}; }}" if pick.random() < 0.35 else f"{step};")
    return " ".join([*lines, "out[i] = v + (u & 1);" if is_float else "out[i] = as_float(u);"])


def _built_in(pick: random.Random) -> str:
    if pick.random() < 0.6:
        return f"out[i] = {pick.choice(_FLOAT_BUILT_INS)};"
    return f"int p = as_int(v), q = as_int(w); out[i] = as_float((int){pick.choice(_INTEGER_BUILT_INS)});"


def _rounded(pick: random.Random) -> str:
    scaled = f"255.0f * {pick.choice(_FRACTIONS)}"
    return f"out[i] = {pick.choice([f'convert_uchar_sat_rte({scaled})', f'floor({scaled})', f'{scaled} > 200.0f'])};"


def _rare_branch(pick: random.Random) -> str:
    step = pick.choice(_RARE_STEPS)
    body = pick.choice([f"{{ {step}; }} out[i] = v;", f"{{ {step}; out[i] = v; }}"])
    return f"{_DIVISIONS} if ((places[i] == {RARE_PLACE}) & (u != 1)) {body}"


def _point(_: random.Random) -> str:
    return f"{_TILED_SUM} out[i] = as_float(u);"


BODIES = {
    "arithmetic": _arithmetic,
    "built_in": _built_in,
    "rounded": _rounded,
    "rare_branch": _rare_branch,
    "point": _point,
}


def generated(seed: int) -> Kernel:
    pick = random.Random(seed)
    (kind,) = pick.choices(list(BODIES), weights=(4, 2, 2, 1, 1))
    size, local = _OWN_LAUNCHES.get(kind) or pick.choice(_LAUNCHES)
    is_group_indexed = local and pick.random() < 0.25
    x = "get_group_id(0) * get_local_size(0) + get_local_id(0)" if is_group_indexed else "get_global_id(0)"
    passing = pick.choice(["scalars", "scalars", *_PASSING])
    parameters, unpacking = _PASSING[passing]
    text = f"""
        #define ITEMS {ITEMS}
        #define TILE 2
        typedef struct {{ float scale; int mode, n, spare; }} Numbers;
        kernel void {kind}{seed}(global const float *a, global const float *b, global const int *places,
                                 global float *out, int width, {parameters}) {{
            {unpacking}
            int x = {x}, i = get_global_id(1) * width + x;
            float v = a[i], w = b[i];
            uint u = i;
            {BODIES[kind](pick)}
        }}"""
    options = pick.choice(["", "", "", "-cl-fast-relaxed-math", "-cl-denorms-are-zero"])
    n = {"point": 64, "rare_branch": 1000}.get(kind, 2)
    return Kernel(kind, f"{kind}{seed}", text, options, size, local, passing, n)


def _lively_calls(kernel: Kernel) -> list[Call]:
    """A specialised wrapper serves only the dull calls' numbers, so those come with each kind of data too."""
    size, n = kernel.size, kernel.n
    calls = [Call(data, size, 1.0, 0, n) for data in _LIVELY_DATA]
    calls += [Call(data, size, 0.3 + at, 2 + at, n + 2 + 2 * at) for at, data in enumerate(_LIVELY_DATA)]
    calls += [Call("wide", other, 1.7, 5, n + 4) for other in ((512, 256), (1024 if kernel.local else 1031, 64))]
    if kernel.kind == "rounded":  # Another last bit changes only about one value in 300,000.
        calls += [Call("unit", size, 1 + at / 50, 0, n) for at in range(50)]
    return [*calls, Call("normal", size, 1.7, 5, n + 4, is_in_place=True), Call("normal", size, 1.7, 1, 1)]


def _floats(data: str, generator: np.random.Generator) -> Any:
    wide = generator.choice((-1, 1), ITEMS) * 2 ** generator.uniform(-20, 20, ITEMS)
    specials = generator.choice([np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0, 3e38, -3e9], ITEMS)
    values = {
        "zeros": np.zeros(ITEMS),
        "ones": np.ones(ITEMS),
        "whole": np.arange(ITEMS) % 4,
        "wide": wide,
        "unit": generator.random(ITEMS),
        "normal": generator.normal(0, 3, ITEMS),
        "tiny": wide * 1e-36,
        "special": np.where(generator.random(ITEMS) < 0.3, specials, wide),
    }
    return values[data].astype(np.float32)


def main(is_dull: bool, seeds: Sequence[int]) -> None:
    """Prints a digest of each lively call's output."""
    import pyopencl as cl

    context = cl.create_some_context(interactive=False)
    queue, generator = cl.CommandQueue(context), np.random.default_rng(0)

    def buffer(values: Any) -> cl.Buffer:
        return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)

    def numbers(kernel: Kernel, call: Call) -> list[Any]:
        packed = np.array([(call.scale, call.mode, call.n, 0)], _NUMBERS)
        if kernel.passing == "scalars":
            return [packed[name][0] for name in ("scale", "mode", "n")]
        return [buffer(packed) if kernel.passing == "buffer" else packed.view(np.int32)]

    floats = {data: _floats(data, generator) for data in (_DULL_DATA if is_dull else _LIVELY_DATA)}
    inputs = {data: (buffer(values), buffer(values[::-1].copy())) for data, values in floats.items()}
    drawn = np.where(generator.random(ITEMS) < 0.1, RARE_PLACE, generator.integers(0, ITEMS, ITEMS))
    places = buffer((drawn * (not is_dull)).astype(np.int32))
    for seed in seeds:
        kernel = generated(seed)
        launch = cl.Kernel(cl.Program(context, kernel.text).build(kernel.options), kernel.name)
        dull_calls = [Call(_DULL_DATA[seed % 3], kernel.size, 1.0, 0, kernel.n)]
        out, output = buffer(np.zeros(ITEMS, np.float32)), np.empty(ITEMS, np.float32)
        for at, call in enumerate(dull_calls if is_dull else _lively_calls(kernel)):
            a, b = inputs[call.data]
            written = buffer(floats[call.data]) if call.is_in_place else out
            memory = written if call.is_in_place else a, b, places, written
            arguments = *memory, np.int32(call.size[0]), *numbers(kernel, call)
            for _ in range(200 if is_dull else 1):
                launch(queue, call.size, kernel.local, *arguments)
            cl.enqueue_copy(queue, output, written)
            print(kernel.kind, seed, at, hashlib.sha256(output.data).hexdigest())


if __name__ == "__main__":
    main(sys.argv[1] == "dull", list(map(int, sys.argv[2:])))
