"""The trials that a job gets: the kernel's own, those of wrappers, and those at other shapes, all watched."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import median

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.kernels import numbers_sizing_memory
from cltune.errors import InputError
from cltune.model.configuration import Configuration, Size
from cltune.model.ending import UntunableError
from cltune.model.reason import Code, Reason
from cltune.model.trial_result import Stage
from cltune.model.wrapper import Variant, Wrapper
from cltune.runtime import driver, quirks
from cltune.runtime.live import values_of
from cltune.runtime.macros import DriverCompiler
from cltune.runtime.room import require_room
from cltune.trials.builders import Builders
from cltune.trials.comparisons import DeviceComparisons
from cltune.trials.context import TrialContext
from cltune.trials.executor import Job
from cltune.trials.load_meter import LoadMeter
from cltune.trials.mixed import MixedTrials
from cltune.trials.watched import BUILD_SECONDS, Announcement, Watch, WatchedTrials
from cltune.wrappers.building import build_wrapper, write_wrapper
from cltune.wrappers.standalone import standalone_text

# By choice: about what it costs to start a thread and to wait for its end.
_THREAD_NS = 50_000


class DeviceJobTrials(WatchedTrials):
    """`executor.JobTrials` describes each method."""

    def __init__(self, job: Job, trials: MixedTrials, context: TrialContext, watch: Watch) -> None:
        super().__init__(trials, watch)
        self.baseline = replace(self.baseline, time_part=self._time_part)
        self.costliest: WatchedTrials = self
        if trials.has_several:
            self.costliest = WatchedTrials(trials.only_heaviest(), watch)
            self.costliest.baseline = replace(self.costliest.baseline, time_part=self._time_part)
        self.comparisons = DeviceComparisons(job, trials, context, watch)
        self.wrappers: dict[str, Wrapper] = {}
        self.values = values_of(trials.heaviest.scratch.arguments)
        self.most_items = context.device.max_work_group_size
        self.driver_fills_only_x = quirks.fills_groups_along_x_only(context.device)
        self.use_wall_clock = trials.use_wall_clock
        self._may_cut_kernel = not job.verdict.why_unsplittable
        self._names = job.verdict.names
        self._launch, self._mixed, self._device_trials = job.launch, trials, trials.heaviest
        self._context, self._on = context, (context.context, context.device)
        self._load = LoadMeter(job.launch.device.is_cpu)
        self._built: dict[Variant, Configuration | Reason] = {}

    def unexplained_ns(self, configuration: Configuration, runs: int, is_empty: bool = False) -> float:
        if not self._device_trials.clock_scale:  # The times are the wall clock's already.
            return 0
        self._mixed.restore_shape()
        self.about_to_run([configuration] * runs)
        return self._device_trials.unexplained_ns(configuration, runs, is_empty)

    def compile_ns(self) -> int:
        """A size that the driver has in its cache takes no time here, and does on a new machine."""
        least_ns = quirks.least_compile_ns(self._context.device)
        compiled = [ns for ns in self.costliest.first_run_ns if ns > least_ns]
        return least_ns and round(median(compiled or [least_ns]))

    def _time_part(self, configuration: Configuration, size: Size) -> int | None:
        if self.why_avoided(configuration) or not (configuration.wrapper or self._may_cut_kernel):
            return None
        self.about_to_run([configuration])
        return self._device_trials.time_part(configuration, size)

    def numbers_sizing_memory(self) -> set[int]:
        assert self._launch.source
        self.watch.announce(Announcement((Stage.PROBES,), BUILD_SECONDS))
        compiler = DriverCompiler(*self._on)
        return numbers_sizing_memory(self._launch.source, self._launch.kernel, compiler)

    def is_machine_busy(self) -> bool:
        return self._load.is_busy()

    def build_wrappers(self, variants: Sequence[Variant]) -> list[Configuration | Reason]:
        if new := [variant for variant in variants if variant not in self._built]:
            self._built |= zip(new, self._build(new), strict=True)
        return [self._built[variant] for variant in variants]

    def _build(self, variants: Sequence[Variant]) -> list[Configuration | Reason]:
        self.watch.announce(Announcement((Stage.WRITING,), BUILD_SECONDS))
        if failure := self.watch.avoid.get(Stage.WRITING):
            return [failure] * len(variants)
        written = [write_wrapper(self._launch, variant, *self._on) for variant in variants]
        wrappers = [each for each in written if isinstance(each, Wrapper)]
        failures = dict(zip((each.name for each in wrappers), self._compile(wrappers), strict=True))
        return [
            each if isinstance(each, Reason) else failures[each.name] or _at_any_local_size(each) for each in written
        ]

    def build_standalone(self, wrapped: Configuration, name: str) -> Configuration | Reason:
        """It is built from its source with the program's options, as the program will build it."""
        launch, wrapper = self._launch, self.wrappers[wrapped.wrapper]
        if not launch.source:
            return launch.why_no_source
        if failure := self.watch.avoid.get(Stage.WRITING):
            return failure
        self.watch.announce(Announcement((Stage.WRITING,), BUILD_SECONDS))
        options, compiler = launch.source.options, DriverCompiler(*self._on)
        try:
            text = standalone_text(wrapper, name, launch.global_size, self._names, options, compiler)
            built = replace(wrapper, text=text, options=b" ".join(options).decode(errors="replace"))
            if failure := self.why_avoided(_at_any_local_size(built)):
                return failure
            self.watch.announce(Announcement((_at_any_local_size(built),), BUILD_SECONDS))
            program = driver.build_program(*self._on, text.encode(), [built.options], name)
        except (NotUnderstoodError, InputError) as error:
            require_room()
            return Reason(Code.UNWRAPPABLE, str(error))
        self._note(built)
        self._mixed.add_standalone(built.name, program, name)
        return wrapped._replace(wrapper=built.name)

    def add_wrapper(self, wrapper: Wrapper) -> None:
        self._compile([wrapper])

    def point_builds(self, most_builders: int) -> Builders:
        return Builders(self._launch, self._context.device, most_builders, self.watch, self._note)

    def unload(self, wrapper: str) -> None:
        self._mixed.unload(wrapper)

    def _note(self, wrapper: Wrapper) -> None:
        self.wrappers[wrapper.name], self._context.specialisations[wrapper.name] = wrapper, wrapper.specialisation

    def load_ns(self, wrapper: str) -> int:
        return self._device_trials.wrapper_kernels.load_ns.get(wrapper, 0)

    def preload_ns(self, wrapper: str) -> int:
        """Each kernel's wrapper has a share of the build. With a binary cache, that takes little longer than a load.

        The CPU drivers that were measured take as long for the two together as for one after the other.
        """
        load_ns = self.load_ns(wrapper)
        if not load_ns or not self._launch.source or self._launch.device.is_cpu:
            return load_ns
        built = self._context.built(self._launch.source, self._launch.kernel)
        return max(load_ns - min(built.build_ns, 2 * load_ns) // quirks.count_kernels(self._launch.source), _THREAD_NS)

    def at_shape(self, global_size: Size, is_mixed: bool) -> WatchedTrials:
        """Whatever goes wrong there is laid to the probing as a whole, so that it costs the rule and not the row."""
        if failure := self.watch.avoid.get(Stage.PROBES):
            raise UntunableError(Reason(Code.TRIAL_FAILED, failure))
        announce = self.watch.announce
        announce(Announcement((Stage.PROBES,), BUILD_SECONDS))
        reshaped = self._mixed.reshaped(global_size, is_mixed)
        as_probes = self.watch._replace(announce=lambda said: announce(said._replace(suspects=(Stage.PROBES,))))
        return WatchedTrials(reshaped, as_probes)

    def _compile(self, wrappers: list[Wrapper]) -> list[Reason | None]:
        """They compile side by side, unless an earlier loss calls for knowing which one crashes."""
        if len(wrappers) > 1 and (
            self.watch.is_careful or any(self.why_avoided(_at_any_local_size(each)) for each in wrappers)
        ):
            return [self._compile([wrapper])[0] for wrapper in wrappers]
        if wrappers and (failure := self.why_avoided(_at_any_local_size(wrappers[0]))):
            return [failure]
        self.watch.announce(Announcement(tuple(map(_at_any_local_size, wrappers)), BUILD_SECONDS))
        for wrapper in wrappers:
            self._note(wrapper)
        with ThreadPoolExecutor() as builders:
            return list(builders.map(lambda wrapper: build_wrapper(wrapper, *self._on), wrappers))


def _at_any_local_size(wrapper: Wrapper) -> Configuration:
    """It stands for the wrapper at every local size."""
    return Configuration(wrapper=wrapper.name, factors=wrapper.factors)
