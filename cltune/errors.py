"""The errors that cltune reports to people, each with its exit status."""


class CltuneError(Exception):
    """Something that the user can put right; the message says how."""

    status = 2


class InputError(CltuneError, ValueError):
    """A file, an option or an argument is wrong."""


class NoDeviceError(CltuneError):
    """No OpenCL device can build and run a kernel."""

    status = 3


class UntunableError(CltuneError):
    """One launch cannot be tried. It is reported as skipped, and for good when the cause is `lasting`."""

    def __init__(self, reason: str, lasting: bool = False) -> None:
        super().__init__(reason)
        self.lasting = lasting
