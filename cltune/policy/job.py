"""Tunes one launch. It needs no table, so it can run on another machine."""

import math
import time
import zlib
from dataclasses import dataclass
from statistics import median

from cltune.errors import UntunableError
from cltune.formats.result import Result, Timing
from cltune.formats.site import Site
from cltune.search.sampler import OutOfTime, Sampler
from cltune.search.sweep import Brief, sweep
from cltune.trials.bench import OpenBench

OVER_BUDGET = "over budget"
CUT_SHORT = "the budget cut its search short"
_FAIR_LOOK = 10


@dataclass(frozen=True)
class Job:
    site: Site
    brief: Brief
    is_pinned: bool = False
    seconds: float = math.inf

    def run(self, open_bench: OpenBench) -> Result:
        start = time.monotonic()
        result = Result.of(self.site, "skipped", OVER_BUDGET)
        result.unpinned = self.is_pinned
        try:
            with open_bench() as bench:
                try:
                    bench.prepare(self.is_pinned, self.seconds - (time.monotonic() - start))
                    seconds = self.seconds - (time.monotonic() - start)
                    self._search(Sampler(bench, seconds, seed=zlib.crc32(self.site.id.encode())), result)
                finally:
                    result.trials, result.device_ns = bench.cost()
        except UntunableError as error:
            result.status, result.reason, result.lasting = "skipped", str(error), error.lasting
        except OutOfTime:
            result.reason = f"{OVER_BUDGET}: nothing was confirmed in time"
        result.tuning_ns = round((time.monotonic() - start) * 1e9)
        return result

    def _search(self, sampler: Sampler, result: Result) -> None:
        outcome = sweep(sampler, self.brief)
        is_own = outcome.choice == sampler.facts.own
        if outcome.was_cut and is_own and sum(map(bool, sampler.samples.values())) < _FAIR_LOOK:
            raise OutOfTime  # a row would keep later runs from looking
        result.status = "kept" if is_own else "loaded" if outcome.choice == self.brief.stored else "tuned"
        result.reason = CUT_SHORT if outcome.was_cut else None
        result.choose(outcome.choice)
        result.before_ns, result.after_ns = round(outcome.before_ns), round(outcome.after_ns)
        dimensions = len(self.site.global_size)
        for choice in sorted({*sampler.samples, *sampler.failures}):
            samples, failure = sampler.samples[choice], sampler.failures.get(choice)
            if samples or failure:
                ns = None if failure else round(median(samples))
                result.candidates.append(
                    Timing(choice.for_dimensions(dimensions), ns, choice.wbsm, choice.split, failure)
                )
