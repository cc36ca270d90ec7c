"""Suites: kernels, shapes and arguments that are described in files. The bundled kernels are suites too."""

from pathlib import Path

from cltune.errors import InputError
from cltune.formats.heuristics import GemmHeuristics
from cltune.formats.suite import Case, Suite
from cltune.model.configuration import divides
from cltune.model.device import DeviceInfo
from cltune.model.driver_variables import environment_flags
from cltune.model.launch import Launch
from cltune.model.run import RunOutcome
from cltune.targets.target import Description
from cltune.tuning.workload import Workload

_PACKAGE = Path(__file__).parent.parent
BUNDLED = _PACKAGE / "kernels" if (_PACKAGE / "kernels").is_dir() else _PACKAGE.parent / "kernels"
MAX_GEMM_BLOCK = 32


class Suites(Description):
    def __init__(self, paths: list[Path], is_filtered: bool = False) -> None:
        self._paths, self.outcome = paths, RunOutcome(is_filtered=is_filtered)

    def workloads(self, device: DeviceInfo, heuristics: GemmHeuristics | None = None) -> list[Workload]:
        return [workload_of(case, device) for path in self._paths for case in _cases_of(path, device, heuristics)]


def workload_of(case: Case, device: DeviceInfo) -> Workload:
    """The id counts any hint that divides. Whether the hint is legal too shows when the case is set up."""
    hint = case.hint if case.hint and divides(case.hint, case.global_size) else None
    launch = Launch.of(
        case.kernel,
        case.source.digest,
        case.source,
        case.global_size,
        hint,
        device,
        case.config_id,
        pattern=case.pattern,
        values=case.values,
    )
    return Workload(launch, case.slices, case, has_run=False, constants=case.constants)


def bundled_suites(name: str | None = None) -> list[Path]:
    paths = sorted(BUNDLED.glob("*.toml"))
    chosen = [path for path in paths if name in (None, path.stem)]
    if not chosen:
        raise InputError(f"there is no builtin:{name}; there are: {', '.join(path.stem for path in paths)}")
    return chosen


def _cases_of(path: Path, device: DeviceInfo, heuristics: GemmHeuristics | None) -> list[Case]:
    suite = Suite(path, environment_flags(device.platform))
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
