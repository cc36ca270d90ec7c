"""Takes a first look at a launch, so that a budget can go where it promises most. Nothing is verified or stored."""

from contextlib import suppress
from dataclasses import dataclass, replace

from cltune.formats.capture import RecordedInputs
from cltune.model.ending import Ending
from cltune.model.trial_result import TrialResult
from cltune.search.pilots import Pilots
from cltune.search.sampler import OutOfTime, Trials
from cltune.search.sweep import probe
from cltune.trials.executor import Inputs, JobTrials
from cltune.tuning.gate.gate import Gate, NewSampler
from cltune.tuning.jobs.candidates import candidates_of
from cltune.tuning.jobs.tune_job import TuneJob
from cltune.tuning.jobs.wrapper_search import WrapperSearch

# By choice: a probe begins no further run after this long.
_SECONDS = 0.5


@dataclass(frozen=True)
class ProbeJob(TuneJob):
    def search_and_confirm(self, trials: JobTrials, timed: Trials, gate: Gate, new_sampler: NewSampler) -> TrialResult:
        sampler = new_sampler(timed)
        pilots = Pilots(sampler)
        with suppress(OutOfTime):
            if self.is_only_wrappable:
                wrappers = WrapperSearch(self, self.wrapping, self.constants, sampler, trials, gate, pilots)
                wrappers.probe()
            else:
                with sampler.within(_SECONDS):
                    probe(sampler, self.options, gate.is_legal, pilots)
        return TrialResult(self.launch, Ending.OUT_OF_TIME, candidates=candidates_of(sampler, {}))


def commonest_call(inputs: Inputs) -> Inputs:
    """Setting up a snapshot takes several runs, so a probe has only one."""
    if not isinstance(inputs, RecordedInputs):
        return inputs
    return replace(inputs, snapshots=[max(inputs.snapshots, key=lambda snapshot: snapshot.calls)])
