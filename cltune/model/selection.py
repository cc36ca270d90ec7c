"""Which kernels may be changed, and by what means: --only, --skip, --unpin, --exact, --no-wrap and --params."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from cltune.model.space import Space


@dataclass(frozen=True)
class Selection:
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    unpin: tuple[str, ...] = ()
    uses_rules: bool = True
    uses_wrappers: bool = True
    spaces: tuple[Space, ...] = ()

    def wants(self, kernel: str) -> bool:
        return (not self.only or _matches(kernel, self.only)) and not _matches(kernel, self.skip)

    def unpins(self, kernel: str) -> bool:
        return _matches(kernel, self.unpin)

    def space_for(self, kernel: str) -> Space | None:
        return next((space for space in self.spaces if fnmatchcase(kernel, space.kernel)), None)


def _matches(kernel: str, globs: tuple[str, ...]) -> bool:
    return any(fnmatchcase(kernel, glob) for glob in globs)
