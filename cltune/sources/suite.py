"""A suite's cases, as operators. The bundled kernels are suites too."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyopencl as cl

from cltune.errors import InputError, UntunableError
from cltune.formats.heuristics import GemmHeuristics
from cltune.formats.site import DeviceInfo, Site
from cltune.formats.suite import Array, Case, LocalBytes, Scalar, Suite
from cltune.operators import Operator
from cltune.runtime.control import ContextControl
from cltune.search.space import divides
from cltune.trials.launch import Launch

_PACKAGE = Path(__file__).parent.parent
BUNDLED = _PACKAGE / "kernels" if (_PACKAGE / "kernels").is_dir() else _PACKAGE.parent / "kernels"
MAX_GEMM_BLOCK = 32


def bundled_suites(name: str | None = None) -> list[Path]:
    paths = sorted(BUNDLED.glob("*.toml"))
    chosen = [path for path in paths if name in (None, path.stem)]
    if not chosen:
        raise InputError(f"there is no builtin:{name}; there are: {', '.join(path.stem for path in paths)}")
    return chosen


def cases_of(path: Path, device: DeviceInfo, heuristics: GemmHeuristics | None = None) -> list[Case]:
    suite = Suite(path)
    if heuristics is None or path != BUNDLED / "gemm.toml":
        return suite.cases(device.is_cpu)
    return [
        suite.case(place, shape, _gemm_blocks(heuristics, device, shape))
        for place, shape in suite.shapes(device.is_cpu)
    ]


def _gemm_blocks(heuristics: GemmHeuristics, device: DeviceInfo, shape: dict[str, int]) -> dict[str, int]:
    blocks = heuristics.query(target=device.target, dtype="f32", **shape).get("gemm-config-native")
    if not isinstance(blocks, tuple):
        return {}
    if max(blocks) > MAX_GEMM_BLOCK:
        raise InputError(
            f"the heuristics answer {list(blocks)}, and the bundled GEMM takes blocks of at most {MAX_GEMM_BLOCK}"
        )
    return dict(zip(("M0", "N0", "K0"), blocks, strict=True))


def operator_for(case: Case, control: ContextControl) -> Operator:
    arrays = [argument for argument in case.arguments if isinstance(argument, Array)]
    sizes = [array.nbytes for array in arrays]
    if max(sizes, default=0) > control.device.max_mem_alloc_size or sum(sizes) > control.device.global_mem_size:
        raise UntunableError(f"too little device memory for its {sum(sizes) >> 20} MiB of arguments")
    made = [control.region(argument.make()) if isinstance(argument, Array) else argument for argument in case.arguments]

    def arguments(origin: tuple[int, ...]) -> list[Any]:
        slice_number = origin[3] if len(origin) > 3 else 0
        return [
            value.make(slice_number) if isinstance(value, Scalar)
            else cl.LocalMemory(value.size) if isinstance(value, LocalBytes)
            else value
            for value in made
        ]  # fmt: skip

    window = (*case.global_size, case.slices) if case.slices > 1 else case.global_size
    return Operator(control, case.source, case.kernel, window, arguments, config_id=case.config_id, lws_hint=case.hint)


@dataclass(frozen=True)
class SuiteWorkload:
    case: Case
    device: DeviceInfo
    is_timed = False
    obstacle = None

    @property
    def site(self) -> Site:
        case = self.case
        own = case.hint if case.hint and divides(case.hint, case.global_size) else None
        return Site(case.kernel, case.source.digest, case.source, case.global_size, own, self.device, case.config_id)

    @property
    def calls(self) -> int:
        return self.case.slices

    def build(self, control: ContextControl) -> cl.Kernel:
        try:
            kernel, _ = control._kernel(self.case.source, "", self.case.kernel)
        except InputError as error:
            raise InputError(f"{self.case.origin}: {error}") from error
        if kernel.num_args != (count := len(self.case.arguments)):
            raise InputError(f"{self.case.origin}: {self.case.kernel} takes {kernel.num_args} argument(s), not {count}")
        return kernel

    def operator(self, control: ContextControl) -> Operator:
        """Checks the arguments against the kernel first, since a suite's mistakes are its author's to hear of."""
        with ThreadPoolExecutor(1) as builder:  # making large arguments takes as long as a build
            building = builder.submit(self.build, control)
            operator, kernel = operator_for(self.case, control), building.result()
        values = operator._arguments(kernel, next(operator.slices()))
        for number, value in enumerate(values):
            try:
                kernel.set_arg(number, value)
            except cl.LogicError as error:
                raise InputError(
                    f"{self.case.origin}: argument {number} does not fit {self.case.kernel}: {error}"
                ) from error
        return operator

    @contextmanager
    def set_up(self, control: ContextControl) -> Iterator[Launch]:
        operator = self.operator(control)  # held, since it owns the launch's memory
        yield operator._first_slice()

    def self_contained(self) -> "SuiteWorkload":
        return replace(self, case=self.case.self_contained())
