"""Python runs this file at start-up, because cltune puts its folder on PYTHONPATH for a script and its children.

It only waits for pyopencl to be imported, and then starts the hook. Until then it imports nothing, so that the script
runs just as it does under `python` alone.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

_HERE = os.path.dirname(__file__)
_PACKAGE_PARENT = os.path.dirname(os.path.dirname(os.path.dirname(_HERE)))
# The packages that the hook imports, besides the standard library and pyopencl's own.
_DEPENDENCIES = {"msgspec"}


class _PyopenclWatcher:
    """A finder that lets the other finders find pyopencl, and adds one step to loading it."""

    def __init__(self) -> None:
        # The script may change both before it imports pyopencl.
        self._path, self._variables = [*sys.path, _PACKAGE_PARENT], dict(os.environ)

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "ModuleSpec | None":
        if name == "cltune.library":  # It imports the hook's modules, so they could not be started in the midst of it.
            _import_if_there("pyopencl")
        if name != "pyopencl":
            return None
        specs = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, specs), None)
        loader: Any = spec and spec.loader
        if loader:
            load = loader.exec_module

            def load_and_hook(module: "Any") -> None:
                load(module)
                if self in sys.meta_path:
                    sys.meta_path.remove(self)
                    self._start_hook()

            loader.exec_module = load_and_hook
        return spec

    def _start_hook(self) -> None:
        """The script may have modules of its own with standard names, which it must get and the hook must not."""
        path, folders = sys.path, [folder or "." for folder in sys.path if folder not in self._path]
        names = {entry.partition(".")[0] for folder in folders if os.path.isdir(folder) for entry in os.listdir(folder)}
        names &= {*sys.stdlib_module_names, *_DEPENDENCIES}
        names = {name for name in names if name not in sys.modules or _is_from(sys.modules[name], folders)}
        hidden = _take_modules(names)
        sys.path = list(self._path)
        try:
            from cltune.intercept.script_planner import start

            start(self._variables)
        finally:
            sys.path = path
            _take_modules(names)
            sys.modules.update(hidden)


def _is_from(module: "Any", folders: "list[str]") -> bool:
    file = getattr(module, "__file__", None) or ""
    home = os.path.dirname(os.path.dirname(file) if hasattr(module, "__path__") else file)
    return any(os.path.abspath(folder) == home for folder in folders)


def _take_modules(packages: "set[str]") -> "dict[str, Any]":
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in packages}


def _import_if_there(name: str) -> None:
    try:
        __import__(name)
    except ImportError as error:
        if error.name not in (name, "_cl"):  # The second is pyopencl with no loader, which the script will hear of.
            raise


def _main() -> None:
    sys.path[:] = [folder for folder in sys.path if folder != _HERE]
    this = sys.modules.pop(__name__)
    try:
        _import_if_there(__name__)  # The environment may have a sitecustomize of its own.
    finally:
        sys.modules.setdefault(__name__, this)
    # Another Python's launches are left to the layer, since it may not have what the hook needs.
    if os.environ.get("CLTUNE_PYTHON") == sys.prefix + sys.version:
        sys.meta_path.insert(0, _PyopenclWatcher())


_main()
