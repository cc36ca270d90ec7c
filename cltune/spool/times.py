"""The files of the spool in which the layer keeps what it has timed. layer/timing/times.c has the same layout."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cltune.model.plan import Plan

_UNACCOUNTED, _TRANSFERS, _BUILDS, _HOST_COPIES, _FIRST_LAUNCH = 1, 2, 3, 4, 8
_SLOT = struct.Struct("6Q24x")
_ARM = struct.Struct("8x255Q")
_SLOTS, _SLOTS_WITH_SAMPLES = 1 << 16, 1 << 10
_NS_BITS = 40


@dataclass(frozen=True)
class SlotTime:
    """Times are as the events gave them."""

    timed_calls: int
    ns: int
    own_samples: tuple[int, ...] = ()
    step_samples: tuple[int, ...] = ()
    """Single times since alternating began, in the order of their calls. Both arms keep the same pairs."""
    sent_calls: int = 0
    """The calls that the driver took, less those that it then failed."""
    untimed_mean_ns: float | None = None
    """When only a share of the later calls was timed, this is their mean, which may differ from the earlier calls'."""

    @property
    def total_ns(self) -> int:
        """With an estimate for the calls that were not timed."""
        mean_ns = self.untimed_mean_ns or self.ns / max(self.timed_calls, 1)
        return self.ns + round(max(self.sent_calls - self.timed_calls, 0) * mean_ns)


@dataclass(frozen=True)
class ProgramTimes:
    by_slot: Mapping[int, SlotTime] = field(default_factory=dict)
    build_ns: int = 0
    transfer_device_ns: int = 0
    transfer_host_ns: int = 0
    unaccounted_ns: int = 0
    """The device time of kernels that have no slot, and of command buffers with several kernels."""

    @property
    def kernel_ns(self) -> int:
        return self.unaccounted_ns + sum(time.total_ns for time in self.by_slot.values())


def make_time_files(folder: Path, plan: Plan) -> None:
    # The zeros are really written, since storing into a hole of a mapped file on a full disk kills the process.
    if plan.alternates:
        (folder / "samples").write_bytes(bytes(_SLOTS_WITH_SAMPLES * 2 * _ARM.size))
    try:
        if plan.is_timing or plan.alternates:
            (folder / "times").write_bytes(bytes(_SLOTS * _SLOT.size))
    except OSError:
        if plan.alternates:
            raise
        (folder / "times").unlink(missing_ok=True)  # The launches can still be tuned without their times.


def read_times(folder: Path) -> ProgramTimes:
    """It may be called while the program runs. A slot is left out until the driver has taken one of its calls."""
    samples = _contents(folder / "samples")
    slots = {
        slot: SlotTime(timed, ns, *_samples_of(samples, block), sent, extra_ns / extra_calls if extra_calls else None)
        for slot, (sent, timed, ns, extra_calls, extra_ns, block) in enumerate(
            _SLOT.iter_unpack(_contents(folder / "times"))
        )
        if sent or ns
    }
    nothing = SlotTime(0, 0)
    return ProgramTimes(
        {slot: time for slot, time in slots.items() if slot >= _FIRST_LAUNCH},
        build_ns=slots.get(_BUILDS, nothing).ns,
        transfer_device_ns=slots.get(_TRANSFERS, nothing).total_ns,
        transfer_host_ns=slots.get(_HOST_COPIES, nothing).ns,
        unaccounted_ns=slots.get(_UNACCOUNTED, nothing).total_ns,
    )


def _contents(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _samples_of(data: bytes, block: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Blocks are counted from 1. A word has the number of its call above its time, so sorting gives their order."""
    if not 0 < block * 2 * _ARM.size <= len(data):
        return (), ()
    own, step = (sorted(_ARM.unpack_from(data, (2 * (block - 1) + arm) * _ARM.size)) for arm in range(2))
    mask = (1 << _NS_BITS) - 1
    return tuple(word & mask for word in own if word), tuple(word & mask for word in step if word)
