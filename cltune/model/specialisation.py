"""What a specialised wrapper tells the compiler: that its buffers are distinct, and what its numbers or macros are."""

from dataclasses import dataclass

from cltune.model.arguments import Condition, Conditions, Lane, Values, all_hold

ParamValue = int | str
"""A whole number, a word such as a type's name, or a build option."""
Params = tuple[tuple[str, ParamValue], ...]


@dataclass(frozen=True)
class Constant:
    """The value of one number in an argument."""

    index: int
    name: str
    value: int
    size: int
    offset: int = 0

    @property
    def data(self) -> bytes:
        return (self.value % (1 << 8 * self.size)).to_bytes(self.size, "little")

    @property
    def condition(self) -> Condition:
        lane = Lane(self.index, self.offset, self.size)
        return Condition(lane, "==", int.from_bytes(self.data, "little", signed=True))


@dataclass(frozen=True)
class Tolerance:
    """As in `numpy.isclose`. It applies only to floats."""

    rtol: float = 0
    atol: float = 0


@dataclass(frozen=True)
class Point:
    """One choice of a kernel's parameters. Its wrapper is the kernel itself, built with these macros."""

    params: Params
    global_size: tuple[int, ...]
    local_bytes: tuple[tuple[int, int], ...] = ()
    """The index and the size of each `__local` argument."""
    bounds: tuple[Constant, ...] = ()
    """The arguments that its loops use, and the program's own local sizes. A tile may suit only these values."""
    tolerance: Tolerance | None = None
    arguments: tuple[Constant, ...] = ()
    """Those that its parameters set, which it gets in place of the program's."""

    @property
    def macros(self) -> dict[str, ParamValue]:
        """Its parameters that go to the compiler."""
        names = {each.name for each in self.arguments}
        return {name: value for name, value in self.params if name not in names}


@dataclass(frozen=True)
class Specialisation:
    restrict: tuple[str, ...] = ()
    """The names of parameters. A scope's pattern says which share memory, so these need no guard of their own."""
    constants: tuple[Constant, ...] = ()
    """With a point they are not compiled in, but it was verified only for them."""
    point: Point | None = None

    def __bool__(self) -> bool:
        return bool(self.restrict or self.constants or self.point)

    @property
    def conditions(self) -> Conditions:
        """A call that fails one of these takes the fallback."""
        return tuple(each.condition for each in self.constants + (self.point.bounds if self.point else ()))

    def holds_for(self, shared: Values | None) -> bool:
        """Whether its constants are still the same at all of a launch's calls, which share these values."""
        return all_hold((each.condition for each in self.constants), shared or {})


GENERAL = Specialisation()
