"""What a configuration must pass besides the program's own inputs, so that no row rests on lucky data."""

import math
from collections.abc import Iterator
from functools import cached_property

import pyopencl as cl

from cltune.model.configuration import Configuration, Size, divides, largest_divisor
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.split import Part
from cltune.runtime import quirks
from cltune.trials.context import TrialContext
from cltune.trials.device_trials import DeviceTrials
from cltune.trials.executor import Job
from cltune.trials.made_up import DRAWN, POSITIVE, RECIPES, WIDE, WIDENED, Recipe, made_up
from cltune.trials.scratch import Scratch
from cltune.trials.watched import MADE_UP, Announcement, Watch

# By choice: made-up inputs are given up if the program's own launch takes this many times as long on them.
_SLOWER, _SPARE_SECONDS = 20, 3
# A group this wide runs vector code on both CPU runtimes; see `quirks.code_for_size`.
_VECTOR_WIDTH = 64


class Verifier:
    def __init__(self, job: Job, trials: DeviceTrials, context: TrialContext, watch: Watch) -> None:
        self._job, self._trials, self._context, self._watch = job, trials, context, watch
        self._own, self._size, self._is_cpu = (
            job.launch.own_configuration,
            job.launch.global_size,
            job.launch.device.is_cpu,
        )
        self._is_inexact = self._is_cpu and job.verdict.floats.is_inexact and not job.output_tolerance
        self._seconds = _SPARE_SECONDS + 3 * watch.set_up_seconds + _SLOWER * trials.baseline.own_ns / 1e9
        self._references: dict[Recipe, Scratch | None] = {}
        self._have_failed: set[Recipe] = set()

    def allows(self, configuration: Configuration) -> bool:
        if configuration == self._own:
            return True
        if self._job.is_unpinned and not self._fits_local_memory(configuration.local):
            return False
        return not self._hides_floats or self.has_own_code(configuration)

    def has_own_code(self, configuration: Configuration) -> bool:
        if not self._is_inexact or configuration == self._own:
            return True
        local = configuration.local
        is_plain = all(local) and divides(local, self._size) and not configuration.wrapper
        return is_plain and quirks.code_for_size(self._context.device, local) == self._own_code

    def mismatch(self, configuration: Configuration) -> Reason | None:
        try:
            failure = self._on_made_up_inputs(configuration)
        finally:
            for copy in self._trials.scratch.copies:  # Timed runs expect the program's inputs there.
                copy.reset()
        told_nothing = self._have_failed and not any(self._references.values())
        if not failure and told_nothing and not self.has_own_code(configuration):
            return Reason(Code.OTHER_CODE)
        return failure

    def has_one_result(self) -> bool:
        if not self._is_inexact:
            return True
        most = self._trials.baseline.limits.max_items if self._size[0] % _VECTOR_WIDTH else _VECTOR_WIDTH
        wide = largest_divisor(self._size[0], most)
        extremes = Configuration.of((1,)), Configuration.of((wide,))
        return not self._hides_floats and wide >= _VECTOR_WIDTH and not any(map(self._differs_anywhere, extremes))

    def _differs_anywhere(self, configuration: Configuration) -> bool:
        self._watch.announce(Announcement((configuration,), _SLOWER * self._seconds))
        return bool(
            configuration in self._watch.avoid or self._trials.mismatch(configuration) or self.mismatch(configuration)
        )

    def _on_made_up_inputs(self, configuration: Configuration) -> Reason | None:
        for recipe in self._recipes(configuration):
            if recipe not in self._references:
                self._references[recipe] = self._reference(recipe)
            if not (scratch := self._references[recipe]):
                continue
            self._watch.announce(Announcement((configuration,), _SLOWER * self._seconds))
            failure = self._trials.mismatch(configuration, scratch)
            self._announce(recipe)
            failure = failure or (self._why_order_matters if recipe == DRAWN else None)
            if failure and not any(self._trials.mismatch(self._own, scratch) for _ in range(2)):
                return failure
            if failure:  # The program's own launch is unrepeatable on these inputs.
                self._references[recipe] = None
                self._have_failed.add(recipe)
            self._require_bounds(scratch)
        return None

    def _recipes(self, configuration: Configuration) -> list[Recipe]:
        """A GPU runs the same code at every size, and has no order of work-items that a program could rely on."""
        wanted = {
            WIDE: not self._job.output_tolerance,
            POSITIVE: self._is_inexact or configuration.wrapper,
            DRAWN: self._is_cpu or self._job.has_params,
            WIDENED: self._is_inexact,
        }
        return [recipe for recipe in RECIPES if wanted[recipe]]

    def _reference(self, recipe: Recipe) -> Scratch | None:
        """The made-up inputs, with the output of the program's own launch on them."""
        if MADE_UP[RECIPES.index(recipe)] in self._watch.avoid:
            self._have_failed.add(recipe)
            return None
        self._announce(recipe)
        # Floats of either sign cancel, and no tolerance then holds for a sum in another order.
        used = recipe._replace(is_positive=True) if self._job.output_tolerance else recipe
        if not (scratch := made_up(used, self._trials.scratch, self._job.verdict)):
            return None
        if refused := self._trials.run_afresh(self._own, scratch):
            raise UntunableError(Reason(Code.CRASHED, refused))
        self._require_bounds(scratch)
        for copy, is_written in zip(scratch.copies, self._trials.differences(scratch), strict=True):
            if is_written:
                copy.expect_what_it_holds()
        return scratch

    def _announce(self, recipe: Recipe) -> None:
        self._watch.announce(Announcement((MADE_UP[RECIPES.index(recipe)],), self._seconds))

    def _require_bounds(self, scratch: Scratch) -> None:
        """The worker's memory may be damaged, so the job starts afresh without these inputs."""
        if math.inf in [copy.overrun() for copy in scratch.copies]:
            raise UntunableError(Reason(Code.CRASHED, Reason(Code.OUT_OF_BOUNDS)))

    @cached_property
    def _why_order_matters(self) -> Reason | None:
        """A CPU runs a group's items in order, which can make a race harmless. Other groups show it only by chance."""
        scratch = self._references[DRAWN]
        return next(
            filter(None, (self._trials.mismatch(self._own, scratch, parts) for parts in self._reversals())), None
        )

    def _reversals(self) -> Iterator[list[Part]]:
        """Each cuts one of the program's own groups in two, and has the later work-items run first."""
        own, size = self._job.launch.own_local or (), self._size
        for axis, group in enumerate(own if divides(own, size) and not self._job.verdict.why_unsplittable else ()):
            if group > 1 and (axis or not self._is_inexact):
                cut, local, start = size[axis] // group // 2 * group + group // 2, _with(own, axis, 1), (0,) * len(size)
                later = Part(_with(start, axis, cut), _with(size, axis, size[axis] - cut), local)
                yield [later, Part(start, _with(size, axis, cut), local)]

    @cached_property
    def _hides_floats(self) -> bool:
        floats = self._job.verdict.floats
        if self._job.has_params and not floats.follows_data:  # A point then serves only these whole numbers.
            return False
        arguments = [each if isinstance(each, bytes) else b"" for each in self._trials.scratch.arguments]
        bounds = (
            (int.from_bytes(arguments[place], "little", signed=True), least) for place, least in floats.loop_bounds
        )
        return self._is_inexact and (floats.is_hidden or any(turns < least for turns, least in bounds))

    @cached_property
    def _own_code(self) -> object:
        local = self._own.local if any(self._own.local) else self._context.drivers_choice(self._size)
        return quirks.code_for_size(self._context.device, local)

    def _fits_local_memory(self, local: Size) -> bool:
        """A group that overruns it may happen to give the right output."""
        if any(isinstance(argument, cl.LocalMemory) for argument in self._trials.scratch.arguments):
            return all(0 < size <= own for size, own in zip(local, self._own.local, strict=True))
        return 0 < math.prod(local) <= max(math.prod(self._own.local), self._job.verdict.local_elements or math.inf)


def _with(size: Size, axis: int, value: int) -> Size:
    return (*size[:axis], value, *size[axis + 1 :])
