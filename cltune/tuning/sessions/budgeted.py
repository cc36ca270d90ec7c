"""The session of `cltune run --budget`. It probes every launch first, and then searches where that promises most."""

from collections.abc import Iterator, Sequence

from cltune.model.ending import Ending
from cltune.model.launch import Launch, LaunchKey
from cltune.model.trial_result import TrialResult
from cltune.tuning.jobs.probe_job import ProbeJob, commonest_call
from cltune.tuning.sessions.budget import costliest_first
from cltune.tuning.sessions.entry import Entry, probed
from cltune.tuning.sessions.tune import TuneSession
from cltune.tuning.workload import Workload

# By choice: the probes leave this share of a budget, so that even a small one gets something tuned.
_KEPT_FROM_PROBES = 0.25
# By choice: a search is taken to save this share of a launch's time beyond what its probe found.
_UNSEEN_GAIN = 0.1


class BudgetedSession(TuneSession):
    def tune_all(self, workloads: Sequence[Workload]) -> None:
        if len(workloads) == 1:
            super().tune_all(workloads)
            return
        ready = self._looked_up(workloads)
        while waiting := self._probe_each(ready):
            self.try_each(sorted(waiting, key=lambda each: -promise_ns(self.entries[each.launch.key])))

    def _looked_up(self, workloads: Sequence[Workload]) -> Iterator[Workload]:
        """The analysis counts against the budget, so each launch has it just before its probe. Spaces need them all."""
        batches = [workloads] if self.selection.spaces else [[each] for each in costliest_first(workloads)]
        total = len({each.launch.key.for_any_calls for each in workloads if self.selection.wants(each.launch.kernel)})
        seen: set[LaunchKey] = set()
        for batch in batches:
            for workload in costliest_first(self.look_up_all(batch)):
                seen.add(workload.launch.key.for_any_calls)
                self.listener.reached(len(seen) - 1, total)
                yield workload

    def _probe_each(self, ready: Iterator[Workload]) -> list[Workload]:
        """Gives those that it has taken. It leaves the rest in `ready` once the probes have had their time."""
        waiting = []
        kept_seconds = _KEPT_FROM_PROBES * self.budget.seconds_left
        for workload in ready:
            with self.working_on(workload, is_probe=True):
                self._probe(workload)
            waiting.append(workload)
            if self.budget.seconds_left < kept_seconds:
                break
        return waiting

    def _probe(self, workload: Workload) -> None:
        entry = self.entries[workload.launch.key]
        if entry.stored or entry.trial or entry.has_params or not self.wants_trials(workload):
            return
        result = self._earlier_probe(workload.launch)
        if not result and self.budget.seconds_left > 0:
            job = ProbeJob(**vars(self.new_job(entry, workload)))
            with self.budget.spending():
                result = self.executor.run(job, commonest_call(workload.fetch_inputs()))
        if result and result.ending == Ending.OUT_OF_TIME:
            self.put(probed(entry, result))
        elif result and result.ending != Ending.NO_OUTPUT:  # Another of its calls may have some.
            self.accept(result)

    def _earlier_probe(self, launch: Launch) -> TrialResult | None:
        """It stands, so that runs with a small budget each get further."""
        known = self.store.evidence.get(launch.id)
        if not known or known.row or not known.is_current_for(launch):
            return None
        candidates = tuple(each.candidate for each in known.candidates)
        has_times = any(each.ns for each in candidates)
        return TrialResult(launch, Ending.OUT_OF_TIME, candidates=candidates) if has_times else None


def promise_ns(entry: Entry) -> float:
    """Gives the time that tuning this launch may save its program."""
    candidates = entry.trial.candidates if entry.trial else ()
    times = {each.configuration: each.fastest_ns for each in candidates if each.fastest_ns}
    own_ns = times.get(entry.launch.own_configuration, 0)
    gain = 1 - min(times.values()) / own_ns if own_ns else 0
    return (entry.ns or own_ns * entry.calls) * (gain + _UNSEEN_GAIN)
