"""The measurements by which the gate decides whether a configuration gives the same output."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np
import pyopencl as cl

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.floats import FloatSyntax, float_syntax
from cltune.analysis.flow import Flow
from cltune.analysis.instrumenting import counting, unrounded
from cltune.analysis.kernels import flow_of
from cltune.analysis.roles import roles_of
from cltune.errors import InputError
from cltune.log import log
from cltune.model.arguments import all_hold
from cltune.model.configuration import Configuration, Size, divides
from cltune.model.ending import Ending, UntunableError
from cltune.model.inexact import InexactCode, Signature
from cltune.model.macros import with_macros
from cltune.model.reason import Code, Reason
from cltune.model.roles import Roles
from cltune.model.source import Source
from cltune.model.specialisation import GENERAL, Point, Specialisation
from cltune.model.split import Part
from cltune.model.trial_result import Recipe, Stage, Suspect
from cltune.model.wrapper import KERNEL, Variant, Wrapper, wrapper_launch
from cltune.runtime import driver, quirks
from cltune.runtime.launching import Refused, parts_of, send
from cltune.runtime.live import set_arguments, values_of, with_extra
from cltune.runtime.macros import DriverCompiler
from cltune.runtime.room import require_room
from cltune.trials.context import TrialContext
from cltune.trials.executor import Job
from cltune.trials.forms import has_two_forms
from cltune.trials.made_up import MadeUp, fatal_recipes
from cltune.trials.mixed import MixedTrials
from cltune.trials.scratch import Scratch
from cltune.trials.watched import BUILD_SECONDS, Announcement, Watch
from cltune.wrappers.building import write_wrapper

# By choice: made-up inputs are given up if the program's own launch takes this many times as long on them.
_SLOWER, _SPARE_SECONDS = 20, 3


class DeviceComparisons:
    """`executor.Comparisons` describes each method. They run on the costliest snapshot."""

    def __init__(self, job: Job, trials: MixedTrials, context: TrialContext, watch: Watch) -> None:
        self._job, self._mixed, self._context, self._watch = job, trials, context, watch
        self._launch, self._trials, self._own = job.launch, trials.heaviest, job.launch.own_configuration
        self._seconds = _SPARE_SECONDS + 3 * watch.set_up_seconds + _SLOWER * self._trials.baseline.own_ns / 1e9
        self._inputs: dict[Recipe | None, Scratch | None] = {None: self._trials.scratch}
        self.failed_recipes = fatal_recipes(watch.avoid)
        self.has_one_kind_of_code = quirks.has_one_kind_of_code(context.device)
        self._analysed = cache(self._analyse)
        self._instrumented = cache(self._instrument)

    def kind_of_code(self, configuration: Configuration) -> object:
        size, local = self._launch.global_size, configuration.local
        if self.has_one_kind_of_code:
            return None
        if configuration == self._own and not any(local):
            local = self._drivers_choice
        if not configuration.wrapper and not (all(local) and divides(local, size)):
            return configuration  # Its groups are of several sizes, or of one that is not known.
        return quirks.code_for_size(self._context.device, local)

    def code_of(self, configuration: Configuration) -> InexactCode | None:
        if self._launch.source is None:  # It was analysed when its row was made, and the row serves no other binary.
            return InexactCode()
        analysed = self._analysed(self._point_of(configuration))
        return analysed[1].code if analysed else None

    def roles_of(self, configuration: Configuration) -> Roles | None:
        analysed = self._analysed(self._point_of(configuration))
        return roles_of(analysed[0]) if analysed else None

    def has_two_forms(self, signature: Signature) -> bool:
        analysed = self._analysed(None)
        if not analysed or Stage.INSTRUMENTED in self._watch.avoid:
            return True
        self._announce(Stage.INSTRUMENTED, BUILD_SECONDS)
        return has_two_forms(signature, analysed[0].kernel.source.options, self._context)

    def can_make(self, recipe: Recipe, configuration: Configuration) -> bool:
        if recipe not in self._inputs and recipe not in self.failed_recipes:
            self._inputs[recipe] = self._made_up(recipe)
        scratch = self._inputs.get(recipe)
        conditions = self._specialisation_of(configuration).conditions
        return bool(scratch and all_hold(conditions, values_of(scratch.arguments)))

    def mismatch(self, configuration: Configuration, recipe: Recipe) -> Reason | None:
        self._announce(configuration, _SLOWER * self._seconds)
        return self._mismatch(configuration, recipe, None)

    def order_mismatch(self, recipe: Recipe) -> Reason | None:
        if not self._tests_order(recipe):
            return None
        self._announce(recipe, self._seconds)
        return next(filter(None, (self._mismatch(self._own, recipe, parts) for parts in self._reversals())), None)

    def site_counts(self, configuration: Configuration, recipe: Recipe | None) -> list[int] | None:
        code = self.code_of(configuration)
        notes = self._notes(configuration, recipe, is_counting=True, count=len(code.sites) if code else 0)
        return None if notes is None else notes.tolist()

    def unrounded_sum(self, configuration: Configuration, recipe: Recipe | None) -> int | None:
        point = self._point_of(configuration)
        items = math.prod(point.global_size if point else self._launch.global_size)
        notes = self._notes(configuration, recipe, is_counting=False, count=items)
        return None if notes is None else int(notes.sum(dtype=np.uint32))

    def overread(self, configuration: Configuration) -> Reason | None:
        if not self._launch.device.is_cpu:
            return None
        if Stage.FENCED in self._watch.avoid:
            return Reason(Code.UNPROVEN, "the program's own launch reads past the end of a buffer")
        fenced = self._fenced
        self._announce(configuration, _SLOWER * self._seconds)
        return self._trials.run_afresh(configuration, fenced)

    @cached_property
    def _fenced(self) -> Scratch:
        self._announce(Stage.FENCED, _SLOWER * self._seconds)
        self._mixed.restore_shape()
        fenced = self._trials.scratch.fenced()
        self._trials.run_afresh(self._own, fenced)
        return fenced

    @cached_property
    def _drivers_choice(self) -> Size:
        return self._context.drivers_choice(self._launch.global_size)

    def _announce(self, suspect: Suspect, seconds: float) -> None:
        self._watch.announce(Announcement((suspect,), seconds))

    def _specialisation_of(self, configuration: Configuration) -> Specialisation:
        return self._context.specialisations.get(configuration.wrapper, GENERAL)

    def _point_of(self, configuration: Configuration) -> Point | None:
        return self._specialisation_of(configuration).point

    def _analyse(self, point: Point | None) -> tuple[Flow, FloatSyntax] | None:
        source = self._launch.source
        if source is None:
            return None
        self._announce(Stage.WRITING, BUILD_SECONDS)
        compiler = DriverCompiler(self._context.context, self._context.device)
        try:
            flow = flow_of(with_macros(source, point.macros) if point else source, self._launch.kernel, compiler)
        except NotUnderstoodError as doubt:
            log.debug("%s: %s", self._launch.id, doubt)
            return None
        return flow, float_syntax(flow)

    def _made_up(self, recipe: Recipe) -> Scratch | None:
        """Gives the inputs, with the output of the program's own launch on them."""
        self._announce(recipe, self._seconds)
        self._mixed.restore_shape()
        is_positive = bool(self._job.output_tolerance)
        scratch = MadeUp(recipe, self._job.verdict.roles, is_positive).inputs(self._trials.scratch)
        if not scratch:
            return None
        if refused := self._trials.run_afresh(self._own, scratch):
            raise UntunableError(Reason(Code.CRASHED, refused), Ending.FATAL)
        _require_bounds(scratch)
        for copy, is_written in zip(scratch.copies, self._trials.differences(scratch), strict=True):
            if is_written:
                copy.expect_what_it_holds()
        self._restore_inputs()
        return scratch

    def _mismatch(self, configuration: Configuration, recipe: Recipe, parts: list[Part] | None) -> Reason | None:
        scratch = self._inputs.get(recipe)
        if not scratch:
            return None
        self._mixed.restore_shape()
        failure = self._trials.mismatch(configuration, scratch, parts)
        self._announce(recipe, self._seconds)
        may_be_chance = failure and not self._tests_order(recipe)
        if may_be_chance and any(self._trials.mismatch(self._own, scratch) for _ in range(2)):
            # The program's own launch is unrepeatable on these inputs, so they tell nothing.
            failure, self._inputs[recipe] = None, None
            self.failed_recipes.add(recipe)
        _require_bounds(scratch)
        self._restore_inputs()
        return failure

    def _tests_order(self, recipe: Recipe) -> bool:
        """Whether a difference on these inputs can come from the order of a group's work-items.

        A CPU runs them in order, which can make a race harmless. That holds even if whole groups race with each other.
        """
        return recipe == Recipe.DRAWN and not self.has_one_kind_of_code

    def _restore_inputs(self) -> None:
        """Timed runs expect the program's inputs in the work memory."""
        for copy in self._trials.scratch.copies:
            copy.reset()

    def _reversals(self) -> Iterator[list[Part]]:
        """Each cuts one of the program's own groups in two, and has the later work-items run first."""
        own, size, code = self._launch.own_local or (), self._launch.global_size, self.code_of(self._own)
        may_narrow_x = code and not code.has_floats and not any(map(self.has_two_forms, code.built_ins))
        for axis, group in enumerate(own if divides(own, size) and not self._job.verdict.why_unsplittable else ()):
            if group > 1 and (axis or may_narrow_x):
                cut = size[axis] // group // 2 * group + group // 2
                local, start = _with(own, axis, 1), (0,) * len(size)
                later = Part(_with(start, axis, cut), _with(size, axis, size[axis] - cut), local)
                yield [later, Part(start, _with(size, axis, cut), local)]

    def _notes(
        self, configuration: Configuration, recipe: Recipe | None, is_counting: bool, count: int
    ) -> np.ndarray | None:
        """Runs an instrumented build, and gives what it wrote into its extra buffer."""
        scratch = self._inputs.get(recipe)
        if not scratch or Stage.INSTRUMENTED in self._watch.avoid:
            return None
        self._announce(Stage.INSTRUMENTED, BUILD_SECONDS + _SLOWER * self._seconds)
        kernel = self._instrumented(configuration._replace(local=()), is_counting)
        if not kernel:
            return None
        notes, queue = np.zeros(max(count, 1), np.uint32), self._context.queue
        buffer = cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=notes)
        arguments, size = [*scratch.arguments, buffer], self._launch.global_size
        offset: Sequence[int] | None = self._trials.offset
        point = self._point_of(configuration)
        wrapped = wrapper_launch(configuration, point, size, offset) if configuration.wrapper else None
        if wrapped:
            size, offset, extra = wrapped
            arguments = with_extra(arguments, extra)
        for copy in scratch.copies:
            copy.reset()
        try:
            set_arguments(kernel, arguments)
            send(queue, kernel, parts_of(configuration, size), offset=offset)
            cl.enqueue_copy(queue, notes, buffer)
        except (Refused, cl.Error) as error:
            log.debug("%s: an instrumented build does not run: %s", self._launch.id, error)
            return None
        finally:
            self._restore_inputs()
        return notes[:count]

    def _instrument(self, configuration: Configuration, is_counting: bool) -> cl.Kernel | None:
        specialisation = self._specialisation_of(configuration)
        analysed = self._analysed(specialisation.point)
        if not analysed:
            return None
        flow, syntax = analysed
        if is_counting:
            source = counting(flow.kernel, syntax)
        else:
            point = specialisation.point
            source = unrounded(
                flow.kernel, syntax, point.global_size if point else self._launch.global_size, self._trials.offset
            )
        name = self._launch.kernel
        if configuration.wrapper and not specialisation.point:
            variant = Variant(configuration.factors, False, specialisation)
            wrapper = write_wrapper(
                replace(self._launch, source=source), variant, self._context.context, self._context.device
            )
            if not isinstance(wrapper, Wrapper):
                log.debug("%s: an instrumented wrapper cannot be written: %s", self._launch.id, wrapper)
                return None
            source, name = Source((wrapper.text.encode(),), ((),), source.options), KERNEL
        try:
            return cl.Kernel(driver.build_gathered(self._context.context, self._context.device, source, name), name)
        except InputError as error:
            require_room()
            log.debug("%s: an instrumented build fails: %s", self._launch.id, error)
            return None


def _require_bounds(scratch: Scratch) -> None:
    """The worker's memory may be damaged, so the job starts afresh without these inputs."""
    if math.inf in [copy.overrun() for copy in scratch.copies]:
        raise UntunableError(Reason(Code.CRASHED, Reason(Code.OUT_OF_BOUNDS)), Ending.FATAL)


def _with(size: Size, axis: int, value: int) -> Size:
    return (*size[:axis], value, *size[axis + 1 :])
