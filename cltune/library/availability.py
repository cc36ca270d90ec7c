"""Whether OpenCL works here."""

from cltune.errors import CltuneError


def opencl_is_available() -> bool:
    """True when some device builds and runs a kernel. Never raises for want of a loader, platform or device."""
    try:
        from cltune.runtime.devices import list_devices, why_broken  # Without a loader, importing pyopencl fails.

        return any(why_broken(entry.device) is None for entry in list_devices())
    except (ImportError, OSError, CltuneError):
        return False
