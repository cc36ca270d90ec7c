"""Asks a device's compiler what its macros are, by building and running a kernel that spells them out."""

import hashlib
import os
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np
import pyopencl as cl

from cltune.analysis.compiler import ProbeError
from cltune.analysis.prelude import FEATURE_TEST
from cltune.errors import InputError
from cltune.formats.files import read_bytes, write_atomically
from cltune.log import log
from cltune.model.verdict import ANALYSER
from cltune.runtime import driver, quirks
from cltune.runtime.caches import cache_folder

Answers = dict[str, str | None]

_MAX_ANSWER_BYTES = 1 << 20
_MAX_CACHE_BYTES = 16 << 20
# The brackets keep a comma in an expansion from ending the argument. OpenCL C has no variadic macros.
_PROBE = """
#define cltune_quote(cltune_text) #cltune_text
#define cltune_expand(cltune_text) cltune_quote((cltune_text))
__constant char cltune_answers[] =
{lines};
__kernel void cltune_probe(__global char *cltune_out) {{
    for (unsigned cltune_at = 0; cltune_at < sizeof cltune_answers && cltune_at < {room}; cltune_at++)
        cltune_out[cltune_at] = cltune_answers[cltune_at];
}}
"""
# A variable can change a compiler's macros if it holds build options, is a driver's own, or puts code in front of one.
_BUILD_FLAG = re.compile(r"""(?:^|[\s"'])-(?:[DU]|cl-|include|imacros)""")
_DRIVER_VARIABLE = re.compile(r"POCL_(?!CACHE_DIR)|CL_CONFIG_|AMD_OCL_|IGC_|RUSTICL_|CLOVER_|MALI_|LD_PRELOAD")

_remembered: dict[str, Answers] = {}


class DriverCompiler:
    """Answers are kept in this process and in the user's cache, for one device, environment and set of options."""

    def __init__(self, context: cl.Context, device: cl.Device) -> None:
        self._context, self._device = context, device
        platform = device.platform
        described = (platform.name, platform.version, device.name, device.version, device.driver_version)
        environment = _environment()
        self.identity = _digest(ANALYSER, described, device.extensions, environment)
        self.shares_struct_parameters = quirks.shares_struct_parameters(device)
        self.miscompiles_nested_loops = quirks.miscompiles_nested_loops(device)
        self.ambient_options = [value for _, value in environment]

    def expand(self, macros: Collection[str], options: Sequence[str]) -> Mapping[str, str | None]:
        key = _digest(self.identity, list(options))
        known = _remembered.get(key, {})
        if any(macro not in known for macro in macros):
            known = _load(key) | known
            if missing := [macro for macro in macros if macro not in known]:
                known |= self._probe(missing, options)
                _store(key, known)
            _remembered[key] = known
        return {macro: known[macro] for macro in macros}

    def _probe(self, macros: list[str], options: Sequence[str]) -> Answers:
        lines = "".join(map(_question, macros))
        text = _PROBE.format(lines=lines, room=_MAX_ANSWER_BYTES).encode()
        output = np.zeros(_MAX_ANSWER_BYTES, np.uint8)
        log.debug("asking %s about %s", self._device.name, " ".join(macros))
        try:
            program = driver.build_program(self._context, self._device, text, options, "a test of its macros")
            kernel, queue = cl.Kernel(program, "cltune_probe"), cl.CommandQueue(self._context, self._device)
            buffer = cl.Buffer(self._context, cl.mem_flags.COPY_HOST_PTR, hostbuf=output)
            kernel.set_arg(0, buffer)
            driver.enqueue(queue, kernel, (1,), (1,))
            cl.enqueue_copy(queue, output, buffer)
        except (InputError, cl.Error) as error:
            raise ProbeError(
                f"the driver did not say what its macros are ({' '.join(str(error).split())[:300]})"
            ) from error
        *answers, rest = output.tobytes().partition(b"\0")[0].decode(errors="replace").split("\n")
        if rest or len(answers) != len(macros):
            raise ProbeError("the driver did not say what its macros are (its answer was cut short)")
        return {
            macro: quirks.without_pocls_renaming(answer[1:-1].strip()) if answer else None
            for macro, answer in zip(macros, answers, strict=True)
        }


def _question(macro: str) -> str:
    """Unlike other function-like macros, one such as `__has_builtin` is an error without its brackets."""
    answer = f'"({macro})"' if FEATURE_TEST.fullmatch(macro) else f"cltune_expand({macro})"
    return f'#ifdef {macro.partition("(")[0]}\n{answer}\n#endif\n"\\n"\n'


def _environment() -> list[tuple[str, str]]:
    variables = os.environ.items()
    return sorted(one for one in variables if _DRIVER_VARIABLE.match(one[0]) or _BUILD_FLAG.search(one[1]))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _path(key: str) -> Path:
    return cache_folder("macros") / f"{key}.json"


def _load(key: str) -> Answers:
    try:
        return msgspec.json.decode(read_bytes(_path(key), _MAX_CACHE_BYTES), type=Answers)
    except (InputError, msgspec.DecodeError, UnicodeDecodeError):
        return {}


def _store(key: str, answers: Answers) -> None:
    try:
        write_atomically(_path(key), msgspec.json.encode(answers), is_cache=True)
    except InputError as error:
        log.debug("the driver's macros are not cached: %s", error)
