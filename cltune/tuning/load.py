"""The session of `cltune load`."""

from collections.abc import Sequence
from dataclasses import replace

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path, extend_binary_map
from cltune.formats.evidence import read_evidence
from cltune.model.outcome import Outcome
from cltune.model.reason import Reason, UntunableError
from cltune.tuning.prebuild import prebuild, wrappers_of
from cltune.tuning.session import Session
from cltune.tuning.workload import Workload


class LoadSession(Session):
    def process(self, workloads: Sequence[Workload]) -> None:
        super().process(workloads)
        for workload in workloads:
            can_run = not isinstance(workload.inputs, Reason) and self.selection.wants(workload.launch.kernel)
            # A recorded launch ran when it was recorded, so it runs again only to try its steps.
            if not workload.has_run and can_run and (workload.case or self.steps_for(workload.launch)):
                self._run_once(workload)

    def finish(self) -> None:
        """The evidence is read only now, so that the program starts at once."""
        assert self.store.path is not None
        try:
            self.store.evidence = read_evidence(self.store.path)
            for outcome in self.outcomes.values():
                self.store.inherit(outcome.launch)
            self.outcomes = {key: self.copy_stored_times(outcome) for key, outcome in self.outcomes.items()}
            extend_binary_map(binaries_path(self.store.path), self.store.binaries)
        except InputError as error:  # The table alone is enough to apply.
            self.listener.warn(str(error))

    def _run_once(self, workload: Workload) -> None:
        key, steps = workload.launch.key, self.steps_for(workload.launch)
        prebuild(wrappers_of(steps, self.store.book.wrappers), self.executor)
        try:
            ran = self.executor.run_once(workload.launch, workload.fetch_inputs(), steps)
        except UntunableError as error:
            self.outcomes[key] = Outcome.skipped(workload.launch, error.reason)
            return
        self.outcomes[key] = replace(self.outcomes[key], launch=ran.launch)
        if ran.by_rule:
            self.rule_applied(ran.launch, ran.by_rule)
        if ran.refusal:
            self.refuse(ran.launch, ran.refusal)
