"""The errors that cltune reports to people, each with its exit status."""


class CltuneError(Exception):
    """Something that the user can put right; the message says how."""

    status = 2


class InputError(CltuneError, ValueError):
    """A file, an option or an argument is wrong."""


class NoDeviceError(CltuneError):
    """No OpenCL device can build and run a kernel."""

    status = 3

    @classmethod
    def for_missing_loader(cls, error: ImportError) -> "NoDeviceError":
        return cls(f"no OpenCL loader was found ({error}); install one, such as ocl-icd-libopencl1")
