"""Wrappers as binaries in the user's cache. Only a worker process compiles one; a program only ever loads it."""

import hashlib
from pathlib import Path

import pyopencl as cl

from cltune.formats.files import naming, write_atomically
from cltune.model.reason import Code, Reason
from cltune.model.wrapper import KERNEL, Wrapper
from cltune.runtime import driver
from cltune.runtime.launching import Refused


def binary_path(folder: Path, name: str, device: cl.Device) -> Path:
    """The layer works out the same name."""
    described = f"{device.platform.name}\n{device.name}\n{device.driver_version}"
    return folder / f"{name}-{hashlib.sha256(described.encode()).hexdigest()[:16]}.bin"


def build_wrapper(folder: Path, wrapper: Wrapper, context: cl.Context, device: cl.Device) -> None:
    """Does nothing if it has a binary that loads. Raises InputError if it does not build, or cannot be stored."""
    try:
        load_wrapper(folder, wrapper.name, context, device)
    except Refused:
        program = driver.build_program(context, device, wrapper.text.encode(), [wrapper.options], "its wrapper")
        binary = bytes(program.binaries[program.devices.index(device)])
        _program_of(binary, context, device)  # A binary that crashes the driver must never reach a program.
        with naming(folder, "make it"):
            folder.mkdir(parents=True, exist_ok=True)
        write_atomically(binary_path(folder, wrapper.name, device), binary)


def load_wrapper(folder: Path, name: str, context: cl.Context, device: cl.Device) -> cl.Program:
    try:
        return _program_of(binary_path(folder, name, device).read_bytes(), context, device)
    except OSError as error:
        raise Refused(Reason(Code.WRAPPER_NOT_BUILT), [], []) from error
    except cl.Error as error:
        raise Refused(Reason(Code.WRAPPER_NOT_LOADED, f"error {error.code}"), [], []) from error


def wrapper_kernel(program: cl.Program) -> cl.Kernel:
    return cl.Kernel(program, KERNEL)


def _program_of(binary: bytes, context: cl.Context, device: cl.Device) -> cl.Program:
    program = cl._cl._Program(context, [device], [binary])
    program._build(b"", [device])
    return program
