"""The gate's second question: did the output match, in comparisons that could have shown a difference?

A match is evidence only for code that ran, on values that matter, with a result that was not rounded away. That is
needed wherever a configuration changes how the kernel is compiled, as a wrapper does, or another kind of code on a CPU.
"""

from collections.abc import Iterator
from functools import cache

from cltune.model.configuration import Configuration, largest_divisor
from cltune.model.inexact import ENOUGH_RUNS, InexactCode
from cltune.model.reason import Code, Reason
from cltune.model.specialisation import GENERAL, Specialisation
from cltune.model.trial_result import Recipe
from cltune.trials.executor import Job, JobTrials

# A group this wide runs vector code on both CPU runtimes; see `quirks.code_for_size`.
_VECTOR_WIDTH = 64
_FOR_FLOATS = (Recipe.WIDE, Recipe.POSITIVE, Recipe.DRAWN, Recipe.WILD)
_COUNTS = (Recipe.ONE_LESS, Recipe.UNEVENLY_LESS)


class Same:
    def __init__(self, job: Job, trials: JobTrials) -> None:
        self._job, self._trials, self._comparisons = job, trials, trials.comparisons
        self._own = job.launch.own_configuration
        self._differing: dict[object, Reason] = {}
        """By wrapper and kind of code. Where one size of such a pair changes the output, the others do."""
        self.why_output_differs = cache(self._why_output_differs)
        self.has_one_result = cache(self._has_one_result)
        self._why_hidden = cache(self._find_hidden_code)
        self._site_counts = cache(self._comparisons.site_counts)
        self._unrounded_sum = cache(self._comparisons.unrounded_sum)

    def why_not(self, configuration: Configuration, is_for_any_shape: bool = False) -> Reason | None:
        return (
            self.why_hopeless(configuration, is_for_any_shape)
            or self.why_output_differs(configuration)
            or self._why_unproven(configuration, is_for_any_shape)
        )

    def why_hopeless(self, configuration: Configuration, is_for_any_shape: bool = False) -> Reason | None:
        """Says, without running it, why no comparison could let it pass."""
        if not self._changes_code(configuration):
            return None
        specialisation = self._specialisation_of(configuration)
        if specialisation.point:  # Its own source is read only if it comes to lead.
            return self._why_two_forms() if self._switches_kind(configuration) else None
        known = self._differing.get(self._code_name(configuration))
        return known or self.why_no_other_code(specialisation, is_for_any_shape)

    def why_no_other_code(self, specialisation: Specialisation, is_for_any_shape: bool = False) -> Reason | None:
        """Says why the kernel must keep its own code, for the calls that this specialisation serves."""
        return self._why_two_forms() or self._why_hidden(self._own, specialisation, is_for_any_shape)

    def _has_one_result(self) -> bool:
        """Whether scalar and vector code give the same bits."""
        code = self._comparisons.code_of(self._own)
        if self._comparisons.has_one_kind_of_code:
            return True
        if self.why_no_other_code(GENERAL, is_for_any_shape=True) or not code:
            return False
        if not code.has_floats:
            return True
        width, most = self._job.launch.global_size[0], self._trials.baseline.limits.max_items
        wide = largest_divisor(width, most if width % _VECTOR_WIDTH else _VECTOR_WIDTH)
        extremes = Configuration.of((1,)), Configuration.of((wide,))
        return wide >= _VECTOR_WIDTH and not any(self.why_not(each, is_for_any_shape=True) for each in extremes)

    def _specialisation_of(self, configuration: Configuration) -> Specialisation:
        wrapper = self._trials.wrappers.get(configuration.wrapper)
        return wrapper.specialisation if wrapper else GENERAL

    def _switches_kind(self, configuration: Configuration) -> bool:
        return self._comparisons.kind_of_code(configuration) != self._comparisons.kind_of_code(self._own)

    def _changes_code(self, configuration: Configuration) -> bool:
        return bool(configuration.wrapper) or self._switches_kind(configuration)

    def _code_name(self, configuration: Configuration) -> object:
        return configuration.wrapper, self._comparisons.kind_of_code(configuration)

    def _why_two_forms(self) -> Reason | None:
        """No sample of inputs is sure to meet the values on which two forms of a built-in differ."""
        if self._comparisons.has_one_kind_of_code or self._job.output_tolerance:
            return None
        code = self._comparisons.code_of(self._own) or InexactCode()
        built_in = next(filter(self._comparisons.has_two_forms, code.built_ins), None)
        return built_in and Reason(Code.OTHER_CODE, f"{built_in} gives other bits in scalar and in vector code")

    def _find_hidden_code(
        self, source_of: Configuration, specialisation: Specialisation, is_for_any_shape: bool
    ) -> Reason | None:
        """Code need not be reached if no call that is served could reach it more than these did."""
        code = self._comparisons.code_of(source_of)
        if self._job.output_tolerance:
            return None
        if code is None:
            return Reason(Code.OTHER_CODE, "its code could not be followed")
        fixed = {condition.lane for condition in specialisation.conditions}
        due = {
            place: 0
            for place, site in enumerate(code.sites)
            if site.follows_data or site.lanes - fixed or (site.follows_shape and is_for_any_shape)
        }
        for recipe in self._telling_inputs(source_of) if due else ():
            counts = self._site_counts(source_of, recipe)
            totals = {place: runs + (counts[place] if counts else 0) for place, runs in due.items()}
            if not (due := {place: runs for place, runs in totals.items() if runs < ENOUGH_RUNS}):
                break
        return Reason(Code.OTHER_CODE, "no comparison reaches some of its inexact arithmetic") if due else None

    def _telling_inputs(self, configuration: Configuration) -> Iterator[Recipe | None]:
        """The program's own may be all zeros, so they count only where the kernel has no other input to vary."""
        has_any = False
        for recipe in _FOR_FLOATS:
            if self._comparisons.can_make(recipe, configuration):
                has_any = True
                yield recipe
        if not has_any and not self._comparisons.failed_recipes:
            yield None

    def _why_output_differs(self, configuration: Configuration) -> Reason | None:
        """Compares on the program's own inputs, and on made-up ones."""
        may_do_anything = self._job.is_unpinned or self._job.has_params
        difference = self._trials.mismatch(configuration)
        difference = difference or (self._comparisons.overread(configuration) if may_do_anything else None)
        for recipe in () if difference else self._recipes(configuration):
            if self._comparisons.can_make(recipe, configuration):
                difference = self._comparisons.mismatch(configuration, recipe)
                difference = difference or self._comparisons.order_mismatch(recipe)
            if difference:
                break
        if difference and self._changes_code(configuration) and not may_do_anything:
            self._differing[self._code_name(configuration)] = difference
        return difference

    def _recipes(self, configuration: Configuration) -> list[Recipe]:
        """The same code in other groups can differ only by a race, which other indices may bring out."""
        job = self._job
        wanted = {
            Recipe.WIDE: not job.output_tolerance,
            Recipe.POSITIVE: self._changes_code(configuration),
            Recipe.SPECIAL: self._changes_code(configuration) and not job.output_tolerance,
            Recipe.NANS: self._changes_code(configuration) and not job.output_tolerance,
            Recipe.DRAWN: self._changes_code(configuration) or not self._comparisons.has_one_kind_of_code,
            Recipe.WILD: self._changes_code(configuration),
            Recipe.ONE_LESS: job.has_params,
            Recipe.UNEVENLY_LESS: job.has_params,
        }
        return [recipe for recipe, is_wanted in wanted.items() if is_wanted]

    def _why_unproven(self, configuration: Configuration, is_for_any_shape: bool) -> Reason | None:
        """Takes one whose output matched, and says why that may mean nothing."""
        if not self._changes_code(configuration):
            return None
        specialisation = self._specialisation_of(configuration)
        sources = [self._own, configuration] if specialisation.point else [self._own]
        for each in sources:
            if hidden := self._why_hidden(each, specialisation, is_for_any_shape):
                return hidden
        if specialisation.point and (unguarded := self._why_counts_are_unguarded(configuration, specialisation)):
            return unguarded
        codes = [self._comparisons.code_of(each) or InexactCode() for each in sources]
        if self._job.output_tolerance or not any(code.has_floats for code in codes):
            return None
        inputs = list(self._telling_inputs(configuration))
        if not inputs:
            return Reason(Code.OTHER_CODE, "the program's own launch fails on made-up inputs")
        return self._why_rounding_hides(configuration, inputs) if any(code.is_rounded for code in codes) else None

    def _why_rounding_hides(self, configuration: Configuration, inputs: list[Recipe | None]) -> Reason | None:
        for recipe in inputs:
            expected = self._unrounded_sum(self._own, recipe)
            if expected is None or self._unrounded_sum(configuration, recipe) != expected:
                reason = Reason(Code.OTHER_CODE, "its floats are not known to be the same before they are rounded")
                return self._differing.setdefault(self._code_name(configuration), reason)
        return None

    def _why_counts_are_unguarded(self, point: Configuration, specialisation: Specialisation) -> Reason | None:
        """A tile may suit only some counts. One that lies in a buffer cannot be guarded, so it must be varied."""
        own, roles = self._job.verdict.roles, self._comparisons.roles_of(point)
        guarded = {condition.lane for condition in specialisation.conditions}
        if roles is None or roles.counts_image_size or not roles.count_buffers <= own.count_buffers:
            return Reason(Code.UNPROVEN, "a count that bounds its loops cannot be guarded")
        if unguarded := [number.name for number in roles.loop_bounds if number.lane not in guarded]:
            return Reason(Code.UNPROVEN, f"{unguarded[0]} bounds a loop only at this point")
        if own.count_buffers and not all(self._comparisons.can_make(recipe, point) for recipe in _COUNTS):
            return Reason(Code.UNPROVEN, "a count in a buffer bounds its loops, and could not be varied")
        return None
