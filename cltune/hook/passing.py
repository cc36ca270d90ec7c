"""Passes the arguments that a program sets on its kernel on to the wrapper that is enqueued in its place."""

from collections import deque
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

import pyopencl as cl

from cltune.hook import arguments
from cltune.model.ending import UntunableError
from cltune.model.reason import Code, Reason
from cltune.model.wrapper import Extra
from cltune.runtime import driver
from cltune.runtime.launching import Refused
from cltune.runtime.live import point_argument, require_supported, set_arguments
from cltune.runtime.memory import Svm
from cltune.wrappers.building import load_wrapper, wrapper_kernel

# By choice: a loaded wrapper keeps its context alive, so it is let go with the context's queues. A program may make a
# queue for each call, so those of the last few contexts stay.
_CONTEXTS_KEPT = 2


class _OfContext(dict[tuple[str, int], "_Loaded"]):
    """The wrappers of one context, by name and device."""


class _Loaded:
    """One wrapper in one context, with the kernel objects that no program's kernel is using."""

    def __init__(self, program: cl.Program) -> None:
        self.program = program
        self.spare: dict[bool, list[cl.Kernel]] = {False: [], True: []}
        """By whether they were given SVM; see `quirks.kernel_for`."""


class _Twin:
    """A wrapper's kernel object that belongs to one of the program's, and goes back to the spares with it."""

    __slots__ = ("kernel", "loaded", "name", "queue_key", "shape", "shape_index", "spare")

    def __init__(self, loaded: _Loaded, name: str, queue_key: int, has_svm: bool) -> None:
        self.spare = loaded.spare[has_svm]
        self.loaded, self.name, self.queue_key, self.shape = loaded, name, queue_key, b""
        self.kernel = self.spare.pop() if self.spare else wrapper_kernel(loaded.program)
        self.shape_index: int = self.kernel.num_args - 1

    def __del__(self) -> None:
        self.spare.append(self.kernel)


class Passer:
    def __init__(self, note_load: Callable[[str], None]) -> None:
        self._note_load = note_load
        self._loaded = WeakValueDictionary[int, _OfContext]()
        self._recent = deque[_OfContext](maxlen=_CONTEXTS_KEPT)

    def wrapper_kernel(self, queue: Any, kernel: Any, name: str, extra: Extra) -> cl.Kernel:
        """Runs at every wrapped enqueue. While a kernel has a twin, `arguments.py` sets each argument on both."""
        notes = arguments.notes_of(kernel)
        twin = notes.twin
        if twin is None or twin.name != name or twin.queue_key != queue._cltune_key:
            twin = self._new_twin(queue, kernel, name, notes)
        if not isinstance(extra, bytes):  # The program may have set its own since the last enqueue.
            for index, each in extra:
                twin.kernel.set_arg(index, point_argument(each))
        elif twin.shape != extra:
            driver.set_bytes(twin.kernel, twin.shape_index, extra)
            twin.shape = extra
        return twin.kernel

    def _new_twin(self, queue: Any, kernel: cl.Kernel, name: str, notes: arguments.Notes) -> Any:
        notes.twin = None
        given = arguments.arguments_of(kernel)
        try:
            require_supported(given)
        except UntunableError as error:
            raise Refused(Reason(Code.WRAPPER_NOT_LOADED, error.reason), [], []) from error
        has_svm = any(isinstance(argument, Svm) for argument in given)
        twin = _Twin(self._load(name, queue), name, queue._cltune_key, has_svm)
        set_arguments(twin.kernel, given)
        notes.twin = twin
        return twin

    def _load(self, name: str, queue: Any) -> _Loaded:
        context, device = queue.context, queue.device
        of_context = queue._cltune_loaded = self._loaded.setdefault(context.int_ptr, _OfContext())
        if not any(each is of_context for each in self._recent):
            self._recent.append(of_context)
        if (name, device.int_ptr) not in of_context:
            of_context[name, device.int_ptr] = _Loaded(load_wrapper(name, context, device))
            self._note_load(name)
        return of_context[name, device.int_ptr]
