"""Tunes one launch over the space of parameters that its author gave."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from cltune.model.grid import Grid
from cltune.model.outcome import Times
from cltune.model.reason import Code, Reason
from cltune.model.space import Space
from cltune.model.specialisation import Constant, Params, Point, Specialisation, Values, local_bytes_among
from cltune.model.trial_result import Candidate, Finding, TrialResult
from cltune.search.lasting import compare_with_own
from cltune.search.points import PointBuilds, PointSearch
from cltune.search.sampler import OutOfTime, Sampler
from cltune.search.sweep import EXPLORING_SHARE, Winner
from cltune.search.wrapped import race_wrappers
from cltune.trials.executor import JobTrials
from cltune.tuning.journal import Journal
from cltune.tuning.tune_job import TuneJob

# From `benchmarks/spaces.py`: the search loses little when this many points are chosen before their times are known.
_MOST_BUILDERS = 12
_WRONG_OUTPUT = (Code.OUTPUT_DIFFERS, Code.CRASHED, Code.CONTEXT_LOST)


@dataclass(frozen=True)
class ParamsJob(TuneJob):
    space: Space | None = None
    """Without one, its stored point is only verified."""
    known: tuple[Candidate, ...] = ()
    """The points that an earlier search of this space tried."""

    def shortened(self) -> "ParamsJob":
        return self

    def search_and_confirm(self, trials: JobTrials, new_sampler: Callable[[], Sampler]) -> TrialResult:
        launch, own, space = self.launch, trials.baseline.own, self.space
        if not space:
            return TrialResult(launch, own, Reason(Code.POINT_LOST))
        limits = trials.most_items, trials.baseline.limits.max_sizes
        grid = Grid(space, launch.global_size, launch.own_local or (), limits)
        if not len(grid.points) or not (space.local or launch.own_local):
            return TrialResult(launch, reason=Reason(Code.NO_LEGAL_POINT))
        journal, sampler, was_cut = Journal(launch, space), new_sampler(), True
        known = {each.params: each for each in (*self.known, *journal.read(self.avoid))}
        with trials.point_builds(min(_MOST_BUILDERS, len(grid.points))) as builds:
            specialise, seed = partial(self._specialisation, space, grid, trials.values), zlib.crc32(launch.id.encode())
            search = PointSearch(grid, specialise, builds, trials, journal.add, [*known.values()], seed)
            deadline, now = sampler.deadline, sampler.clock()
            sampler.deadline = now + EXPLORING_SHARE * (deadline - now)
            with suppress(OutOfTime):
                search.explore(sampler, self.options.effort)
                was_cut = False
            sampler.deadline = deadline
            try:
                result = self._confirmed(search, builds, sampler, trials, new_sampler)
            except OutOfTime:
                result, was_cut = TrialResult(launch), True
        candidates = search.candidates(sampler)
        if was_cut:
            is_new = result.row not in (None, own)
            result = (
                replace(result, reason=Reason(Code.CUT_SHORT))
                if is_new
                else TrialResult(launch, reason=Reason(Code.OVER_BUDGET))
            )
        else:
            journal.delete()
            result = replace(result, reason=self._why_kept(grid, candidates)) if result.row == own else result
        return replace(result, candidates=candidates, space=space.digest)

    def _confirmed(
        self, search: PointSearch, builds: PointBuilds, sampler: Sampler, trials: JobTrials,
        new_sampler: Callable[[], Sampler],
    ) -> TrialResult:  # fmt: skip
        own, effort = sampler.baseline.own, self.options.effort
        finalists = search.finalists(effort.finalists)
        sampler.round(finalists)
        leaders = race_wrappers(sampler, finalists, effort)[:1]
        trials.time_every_snapshot()
        fresh = new_sampler()
        won = compare_with_own(fresh, leaders[0]) if leaders else None
        own_ns = won.incumbent_ns if won else fresh.round([own]).get(own, fresh.baseline.own_ns)
        winners = [Winner(leaders[0], own_ns, won.challenger_ns, False)] if won and won.won else []
        best = self.with_stored(fresh, trials, [*winners, Winner(own, own_ns, own_ns, False)])[0]
        row, times = best.configuration, Times(round(best.before_ns), round(best.after_ns))
        builds.keep(row.wrapper)
        findings = Finding(row, times, trials.preload_ns(row.wrapper)), Finding(own, Times(times[0], times[0]))
        return TrialResult(
            self.launch, row, times=times, wrappers={row.wrapper: trials.wrappers[row.wrapper]} if row.wrapper else {},
            findings=findings if row.wrapper else (), most_units=self.most_units(row, trials),
            was_busy=trials.is_machine_busy() if self.launch.device.is_cpu else False,
        )  # fmt: skip

    def _specialisation(self, space: Space, grid: Grid, values: Values, params: Params) -> Specialisation:
        """It serves only the whole numbers that it is verified with, but for those that vary and reach no loop."""
        verdict, sizes = self.verdict, local_bytes_among(values, self.launch.pattern)
        numbers = {at for at, element in enumerate(verdict.element_types) if element[:1] in ("i", "u")} & values.keys()
        bounds = sizes.keys() | {at for at, _, _ in verdict.prospects.counts} & numbers
        if (
            self.launch.device.is_cpu
            and (verdict.floats.is_hidden or verdict.floats.loop_bounds)
            and not space.tolerance
        ):
            bounds |= numbers  # Another value might reach floats that no comparison did.

        def required(places: set[int]) -> tuple[Constant, ...]:
            return tuple(
                Constant(at, verdict.names[at], int.from_bytes(values[at], "little"), len(values[at]))
                for at in sorted(places)
            )

        local_bytes = tuple((at, self._local_bytes(space, grid, params, at, size)) for at, size in sizes.items())
        point = Point(params, grid.launch(params)[0], local_bytes, required(bounds), space.tolerance)
        return Specialisation(constants=required(numbers & self.constants.keys() - bounds), point=point)

    def _local_bytes(self, space: Space, grid: Grid, params: Params, index: int, own_bytes: int) -> int:
        """A group that overruns its local memory may still give the right output, so this errs on the large side."""
        (size, local), own_size = grid.launch(params), self.launch.global_size
        own_local = self.launch.own_local or (1,) * len(size)
        stated = dict(space.local_bytes)
        if (expression := stated.get(self.verdict.names[index], stated.get(index))) is None:
            axes = zip(size, local, own_size, own_local, strict=True)
            return own_bytes * math.prod(math.ceil(new / own * max(1, whole / part)) for part, new, whole, own in axes)
        item_bytes = int(self.verdict.element_types[index][1:] or 1)
        has_one_each = own_bytes >= item_bytes * math.prod(own_local)
        return max(grid.size(expression, params), item_bytes * math.prod(local) * has_one_each)

    def _why_kept(self, grid: Grid, candidates: Sequence[Candidate]) -> Reason | None:
        """Nothing needs saying if other points work, and are no faster."""
        own_groups = _groups(self.launch.global_size, self.launch.own_local or ())
        regrouped = [each.failure for each in candidates if _groups(*grid.launch(each.params)) != own_groups]
        ran = [each for each in regrouped if not each or each.code in _WRONG_OUTPUT]
        if ran and all(ran):
            return Reason(Code.NEEDS_ITS_GROUPS)
        failures = [each.failure for each in candidates if each.failure]
        if failures and len(failures) >= len(candidates) - 1:
            commonest = Counter(each.code for each in failures).most_common(1)[0][0]
            return Reason(Code.NO_POINT_PASSED, next(each for each in failures if each.code == commonest))
        return None


def _groups(global_size: Sequence[int], local: Sequence[int]) -> list[int]:
    return [extent // size for extent, size in zip(global_size, local, strict=False)]
