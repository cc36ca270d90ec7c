"""Tunes one launch over the space of parameters that its author gave."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from cltune.model.arithmetic import names_in
from cltune.model.configuration import Configuration
from cltune.model.ending import Ending
from cltune.model.grid import Grid
from cltune.model.macros import defined_numbers, is_option, names_read
from cltune.model.reason import Code, Reason
from cltune.model.space import Space
from cltune.model.specialisation import Constant, Params
from cltune.model.trial_result import Candidate, TrialResult
from cltune.model.wrapper import Variant
from cltune.search.points import PointSearch
from cltune.search.sampler import OutOfTime, Sampler, Trials
from cltune.search.sweep import EXPLORING_SHARE
from cltune.search.wrapped import race_wrappers
from cltune.trials.executor import JobTrials
from cltune.tuning.gate.gate import Gate, NewSampler
from cltune.tuning.jobs.journal import Journal
from cltune.tuning.jobs.points import guarded, point_at
from cltune.tuning.jobs.tune_job import TuneJob

# From `benchmarks/spaces.py`: the search loses little when this many points are chosen before their times are known.
_MOST_BUILDERS = 12


@dataclass(frozen=True)
class ParamsJob(TuneJob):
    space: Space | None = None
    """Without one, its stored point is only verified."""
    known: tuple[Candidate, ...] = ()
    """The points that an earlier search of this space tried."""

    def tune(self, trials: JobTrials, new_sampler: NewSampler) -> TrialResult:
        return TuneJob.tune(self._with_stored_point_renewed(trials), trials, new_sampler)

    def shortened(self) -> "ParamsJob":
        return self

    def search_and_confirm(self, trials: JobTrials, timed: Trials, gate: Gate, new_sampler: NewSampler) -> TrialResult:
        launch, space = self.launch, self.space
        if not space:
            result = self.result(trials, gate, gate.accept(stored=self.stored), ())
            return replace(result, reason=result.reason or Reason(Code.POINT_LOST))
        arguments = self.verdict.whole_arguments(trials.values)
        most = trials.most_items, trials.baseline.limits.max_sizes
        names = names_in(*space.expressions)
        read = {name: each for name, each in arguments.items() if name in names}
        space_here = space.with_arguments(read)
        grid = Grid(space_here, launch.global_size, launch.own_local or (), most)
        if not len(grid.points) or not (space.local or launch.own_local):
            return TrialResult(launch, Ending.NO_ANSWER, reason=Reason(Code.NO_LEGAL_POINT))
        journal, sampler = Journal(launch, space_here), new_sampler(timed)
        # The evidence does not say for which arguments its points were tried.
        from_evidence = self.known if space_here == space else ()
        known = {each.params: each for each in (*from_evidence, *journal.read(self.avoid))}
        with trials.point_builds(min(_MOST_BUILDERS, len(grid.points))) as builds:
            search = PointSearch(
                grid,
                lambda params: guarded(
                    point_at(params, space, grid, self, trials.values), self, trials.values, self.constants
                ),
                builds,
                _Screen(trials, gate),
                journal.add,
                list(known.values()),
                seed=zlib.crc32(launch.id.encode()),
            )
            is_finished, accepted = False, None
            with suppress(OutOfTime), sampler.within(EXPLORING_SHARE * sampler.seconds_left):
                search.explore(sampler, self.options.effort)
                is_finished = True
            with suppress(OutOfTime):
                accepted = gate.accept(self._finalists(search, grid, arguments, sampler, gate), stored=self.stored)
                builds.keep(accepted[0].configuration.wrapper)
        candidates = search.candidates(sampler, gate.refusals)
        if not accepted or (not is_finished and len(accepted) == 1):
            result = TrialResult(launch, Ending.OUT_OF_TIME, reason=Reason(Code.OVER_BUDGET), candidates=candidates)
        elif not is_finished:
            result = replace(
                self.result(trials, gate, accepted, candidates), ending=Ending.CUT_SHORT, reason=Reason(Code.CUT_SHORT)
            )
        else:
            journal.delete()
            result = self.result(trials, gate, accepted, candidates)
            if len(accepted) == 1:
                result = replace(result, reason=result.reason or self._why_kept(grid, candidates))
        return replace(result, space=space.digest)

    def _with_stored_point_renewed(self, trials: JobTrials) -> "ParamsJob":
        """A stored point proposes its parameters. It gets the guards that the analysis now asks for."""
        wrapper = self.known_wrappers.get(self.stored.wrapper) if self.stored else None
        point = wrapper and wrapper.specialisation.point
        if not (self.stored and point) or (self.earlier and self.earlier.times):
            return self
        (built,) = trials.build_wrappers([Variant(specialisation=guarded(point, self, trials.values, self.constants))])
        if isinstance(built, Reason):
            return replace(self, stored=None, earlier=None, known_wrappers={})
        stored = built._replace(local=self.stored.local)
        earlier = self.earlier and replace(self.earlier, configurations=(stored,))
        return replace(self, stored=stored, earlier=earlier, known_wrappers={})

    def _finalists(
        self, search: PointSearch, grid: Grid, arguments: Mapping[str, Constant], sampler: Sampler, gate: Gate
    ) -> list[Configuration]:
        """The program's own point is left out, since it could beat itself only by noise."""
        own = {each.configuration for each in search.tried.values() if self._is_own(each.params, grid, arguments)}
        finalists = [each for each in search.finalists(self.options.effort.finalists) if each not in own]
        sampler.round(finalists)
        return race_wrappers(sampler, finalists, self.options.effort, gate.allows)

    def _is_own(self, params: Params, grid: Grid, arguments: Mapping[str, Constant]) -> bool:
        launch = self.launch
        if not launch.source or grid.launch(params) != (launch.global_size, launch.own_local):
            return False
        defined = defined_numbers(launch.source) | {name: each.value for name, each in arguments.items()}
        read = names_read(launch.source)
        changes_option = any(value and is_option(value) for _, value in params)
        return not changes_option and all(defined.get(name) == value for name, value in params if name in read)

    def _why_kept(self, grid: Grid, candidates: Sequence[Candidate]) -> Reason | None:
        """Nothing needs saying if other points work, and are no faster."""
        own_groups = _groups(self.launch.global_size, self.launch.own_local or ())
        regrouped = [each for each in candidates if _groups(*grid.launch(each.params)) != own_groups]
        wrong_output = (Code.OUTPUT_DIFFERS, Code.CRASHED, Code.CONTEXT_LOST)
        ran = [each.failure for each in regrouped if not each.failure or each.failure.code in wrong_output]
        has_differed = any(each and each.code == Code.OUTPUT_DIFFERS for each in ran)
        if has_differed and all(ran) and not self.verdict.roles.count_buffers:
            return Reason(Code.NEEDS_ITS_GROUPS)
        failures = [each.failure for each in candidates if each.failure]
        if failures and len(failures) >= len(candidates) - 1:
            commonest = Counter(each.code for each in failures).most_common(1)[0][0]
            return Reason(Code.NO_POINT_PASSED, next(each for each in failures if each.code == commonest))
        return None


class _Screen:
    """Keeps a wrong point, which may well be the fastest, from leading the search."""

    def __init__(self, trials: JobTrials, gate: Gate) -> None:
        self._trials, self._gate = trials, gate

    def why_not_to_time(self, configuration: Configuration) -> Reason | None:
        return self._gate.same.why_hopeless(configuration) or self._trials.mismatch(configuration)

    def why_not_to_lead(self, configuration: Configuration) -> Reason | None:
        return self._gate.same.why_output_differs(configuration)

    def unload(self, wrapper: str) -> None:
        self._trials.unload(wrapper)


def _groups(global_size: Sequence[int], local: Sequence[int]) -> list[int]:
    return [extent // size for extent, size in zip(global_size, local, strict=False)]
