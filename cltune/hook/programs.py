"""Finds the source of a kernel's program. With pyopencl's cache warm, the driver does not have it."""

from collections import deque
from collections.abc import Mapping
from functools import wraps
from typing import Any, NamedTuple

import pyopencl as cl

from cltune.formats.binaries import binary_keys, template_link
from cltune.model.driver_variables import environment_flags
from cltune.model.source import LINK_MARK, Source, binary_digest, gather_source, split_options
from cltune.model.template import template_of
from cltune.runtime import pyopencl_cache, quirks, sources


class Origin(NamedTuple):
    digest: str
    source: Source | None
    options: tuple[bytes, ...] = ()
    cached_as: tuple[str, ...] = ()
    """The keys of its binary, if pyopencl keeps that in its cache."""
    is_opaque: bool = False


class _Build(NamedTuple):
    options: bytes
    source: Source | None
    binaries: tuple[bytes, ...]
    is_cached: bool
    is_linked: bool = False


# By handle. Handles are reused, but every new program passes through one of the patches below before it can run.
_builds: dict[int, _Build] = {}
_origins: dict[int, Origin] = {}
_held: deque[tuple[cl.Program, cl.Context]] = deque(maxlen=1000)
links: dict[str, str] = {}
"""From the binaries that a program asked for, presumably to cache them, to the digests of their source."""
_init, _build, _link, _get_info = cl.Program.__init__, cl.Program.build, cl.link_program, cl.Program.get_info
_compile = cl.Program.compile


def forget() -> None:
    _builds.clear()
    _origins.clear()
    _held.clear()
    links.clear()


def origin_of(kernel: cl.Kernel, device: cl.Device, known_binaries: Mapping[str, str]) -> Origin:
    try:
        program = kernel.program
    except cl.LogicError:  # released before the hook was in place; see `quirks.forgets_released_handles`
        return Origin(binary_digest("", b""), None)
    handle = program.int_ptr
    if handle in _origins:
        return _origins[handle]
    build = _builds.get(handle) or _ask_driver(program, device)
    if build.source:
        cached_as = binary_keys(_binary(program, device)) if build.is_cached else ()
        origin = Origin(build.source.digest, build.source, build.source.options, cached_as)
    else:
        keys = binary_keys(build.binaries[0] if build.binaries else _binary(program, device))
        digest = _linked_digest(keys, known_binaries) or binary_digest(keys[0], build.options)
        origin = Origin(digest, sources.recall(digest), split_options(build.options)[0], is_opaque=build.is_linked)
    if handle in _builds:
        _origins[handle] = origin
    return origin


def _linked_digest(keys: tuple[str, ...], known_binaries: Mapping[str, str]) -> str | None:
    for key in keys:
        if key not in links and key not in known_binaries:
            links.update(sources.recall_links(key))
        if digest := links.get(key) or known_binaries.get(key):
            return digest
    return None


def _ask_driver(program: cl.Program, device: cl.Device) -> _Build:
    """For a program that was built before the hook was in place."""
    options = program.get_build_info(device, cl.program_build_info.OPTIONS).encode()
    flags = environment_flags(device.platform.name)
    if split_options(flags)[0] != split_options(options)[0][-len(split_options(flags)[0]) :]:  # PoCL lists them itself.
        options += flags
    text = program.source.encode() or pyopencl_cache.source_of(_binary(program, device))
    return _Build(options, gather_source(text, options) if text else None, (), is_cached=False)


def _binary(program: cl.Program, device: cl.Device) -> bytes:
    return bytes(program.binaries[program.devices.index(device)])


# These take their parameters by the names that pyopencl gives them.
@wraps(_init)
def _noting_init(program: cl.Program, arg1: Any, arg2: Any = None, arg3: Any = None) -> None:
    _init(program, arg1, arg2, arg3)
    program._cltune_binaries = tuple(map(bytes, arg3 or ()))


@wraps(_build)
def _noting_build(program: cl.Program, options: Any = None, *more: Any, **named: Any) -> cl.Program:
    given = vars(program)  # any other attribute is taken for a kernel's name
    context = given.get("_context")
    built = _build(program, options, *more, **named)
    all_options, _ = cl.Program._process_build_options(context, options)
    all_options += environment_flags(context.devices[0].platform.name)
    text = given.get("_source")
    # The headers are read now, since they may be edited or gone by the first launch.
    source = gather_source(text.encode() if isinstance(text, str) else bytes(text), all_options) if text else None
    _note(program, _Build(all_options, source, given.get("_cltune_binaries", ()), is_cached="_context" not in given))
    program._cltune_source = source
    return built


@wraps(_get_info)
def _noting_get_info(program: cl.Program, arg: int) -> Any:
    answer = _get_info(program, arg)
    if arg == cl.program_info.BINARIES and (source := vars(program).get("_cltune_source")):
        keys = [key for binary in answer if binary for key in binary_keys(bytes(binary))]
        links.update(dict.fromkeys(keys, source.digest) | template_link(source.digest, template_of(source)))
        sources.remember(source, keys)
    return answer


@wraps(_compile)
def _noting_compile(program: cl.Program, options: Any = None, devices: Any = None, headers: Any = None) -> cl.Program:
    context, text = vars(program).get("_context"), vars(program).get("_source")
    compiled = _compile(program, options, devices, headers)
    all_options = cl.Program._process_build_options(context, options)[0]
    all_options += environment_flags(program.devices[0].platform.name)
    program._cltune_compiled = (text, all_options) if text and not headers else None
    return compiled


@wraps(_link)
def _noting_link(context: cl.Context, programs: Any, options: Any = None, devices: Any = None) -> cl.Program:
    """One that is linked from one compiled source counts as that source."""
    parts, source, all_options = list(programs), None, b""
    program = _link(context, parts, options, devices)
    own = cl._options_to_bytestring(cl._split_options_if_necessary(options or []))
    if len(parts) == 1 and (compiled := vars(parts[0]).get("_cltune_compiled")) and b"-create-library" not in own:
        text, all_options = compiled[0], b" ".join([compiled[1], LINK_MARK.encode(), own])
        source = gather_source(text.encode() if isinstance(text, str) else bytes(text), all_options)
    _note(program, _Build(all_options, source, (), is_cached=False, is_linked=True))
    program._cltune_source = source
    return program


def _note(program: cl.Program, build: _Build) -> None:
    if quirks.forgets_released_handles(program.devices):
        _held.append((program, program.context))
    _builds[program.int_ptr] = build
    _origins.pop(program.int_ptr, None)


PATCHES = {
    (cl.Program, "__init__"): _noting_init,
    (cl.Program, "build"): _noting_build,
    (cl.Program, "compile"): _noting_compile,
    (cl.Program, "get_info"): _noting_get_info,
    (cl.Program, "binaries"): property(lambda program: _noting_get_info(program, cl.program_info.BINARIES)),
    (cl, "link_program"): _noting_link,
}
