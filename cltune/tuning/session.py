"""One command's dealings with one table. This class applies the rows that are there, and tunes nothing.

A target yields workloads, and `process` takes each through the same two steps:

1. `look_up` gives its outcome from the table and from the analysis of its source.
2. `run_trials` gives a better one, if the first step left it waiting for that.

Meanwhile the target's program runs under `plan`. A launch that was tried while it ran may be yielded again when more
is known of it, and then waits for trials once more.
"""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace

from cltune.formats.result import Result, result_of
from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.formats.table import MAX_ID_LENGTH
from cltune.log import log
from cltune.model.configuration import Configuration
from cltune.model.ids import device_kind_of
from cltune.model.launch import Launch, LaunchKey
from cltune.model.outcome import Outcome, Status
from cltune.model.plan import Plan, Step, Steps
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.selection import Selection
from cltune.model.verdict import Verdict
from cltune.trials.executor import Executor
from cltune.tuning.admission import Analyst
from cltune.tuning.listener import Listener
from cltune.tuning.plan import compile_plan, compile_rules
from cltune.tuning.timing import ProgramTiming
from cltune.tuning.workload import Recording, Workload


class Session:
    recording = Recording()

    def __init__(self, store: Store, selection: Selection, executor: Executor, listener: Listener) -> None:
        self.store, self.selection, self.executor, self.listener = store, selection, executor, listener
        self.analyst = Analyst(store, selection, executor)
        self.outcomes: dict[LaunchKey, Outcome] = {}
        self.calls: Counter[LaunchKey] = Counter()
        self.timing = ProgramTiming(executor, listener)
        self.tried: dict[LaunchKey, Verdict] = {}
        """The launches whose trials may be taken up again."""
        self.with_untried_snapshots: set[LaunchKey] = set()
        self.waiting: dict[LaunchKey, Verdict] = {}
        """The launches that await trials, with what the analysis allows."""
        self.rule_plan = compile_rules(store, selection)
        self.unloadable_wrappers: set[str] = set()
        """The names of those whose binary the program could not load."""
        self._warned: set[tuple[str, Reason]] = set()

    def plan(self) -> Plan:
        """What the hook and the layer execute while the program runs."""
        return compile_plan(self.store, self.selection)

    def steps_for(self, launch: Launch) -> Steps:
        """The steps for a launch that has just been processed, while its program waits."""
        outcome = self.outcomes.get(launch.key) or Outcome.until_tried(launch)
        if outcome.status == Status.MISSING or outcome.is_via_rule:
            return self.rule_plan.rule_steps_for(launch)
        return (Step.of_row(outcome.row, launch.global_size),) if outcome.row else ()

    def wants_inputs(self, workload: Workload) -> bool:
        """For a launch that a running program offers."""
        self.look_up_all([workload])
        return workload.launch.key in self.waiting or workload.launch.key in self.tried

    def process(self, workloads: Sequence[Workload]) -> None:
        ready = self.look_up_all(workloads)
        self.listener.expect(len(ready))
        self.try_each(self.order(ready))

    def try_each(self, workloads: Sequence[Workload]) -> None:
        for workload in workloads:
            self.listener.started(workload.launch)
            try:
                self.accept(self.run_trials(workload))
            except UntunableError as error:  # Its inputs were not to be had this time, so it goes on waiting.
                self._explain_wait(workload.launch, error.reason)
            finally:
                self.listener.finished()

    def look_up_all(self, workloads: Sequence[Workload]) -> list[Workload]:
        """Gives each launch its first outcome. Gives the workloads that await trials and can have them."""
        ready: dict[LaunchKey, Workload] = {}
        self.timing.add(workloads)
        for workload in workloads:
            launch, key = workload.launch, workload.launch.key
            self.calls[key] += workload.calls
            if key not in self.outcomes:
                self.outcomes[key] = self._first_outcome(workload)
                log.debug("%s: looked up: %s (%s)", launch.id, self.outcomes[key].status, self.outcomes[key].reason)
            if workload.by_rule:
                self.rule_applied(launch, workload.by_rule)
            if workload.refusal:
                self.refuse(launch, workload.refusal)
            if key in self.tried and workload.has_news:
                self.with_untried_snapshots.add(key)
            if key in self.tried and not isinstance(workload.inputs, Reason) and self.deserves_more(workload):
                self.waiting[key] = self.tried.pop(key)
            if key in self.waiting and isinstance(workload.inputs, Reason):
                self._explain_wait(launch, workload.inputs)
            elif key in self.waiting:
                ready.setdefault(key, workload)
        return list(ready.values())

    def look_up(self, workload: Workload) -> Outcome:
        launch, row = workload.launch, self.stored_row(workload.launch)
        if row is None:  # If a rule applies, the hook or the layer will say so.
            has_rule = self.rule_plan.rule_steps_for(launch)
            return Outcome(launch, Status.MISSING, Reason(Code.RULE_STANDS_ASIDE if has_rule else Code.NO_ROW))
        if row.wrapper and not self.selection.uses_wrappers:
            return Outcome.skipped(launch, Reason(Code.NO_WRAP))
        if reason := why_row_is_unusable(row):
            return self._not_applied(launch, row, reason)
        return self.validate_row(workload, row) if launch.has_given_id else self.loaded(launch, row)

    def stored_row(self, launch: Launch) -> Configuration | None:
        """A wrapper holds the source that it was made from, so under a given id it serves no other."""
        wrapped = self.store.book.rows.get(launch.id)
        row = self.store.row(launch.id)
        return None if row and row.wrapper and wrapped and not wrapped.fits(launch) else row

    def order(self, workloads: list[Workload]) -> list[Workload]:
        return workloads

    def deserves_more(self, workload: Workload) -> bool:
        """For a launch that has had trials."""
        return workload.has_news

    def run_trials(self, workload: Workload) -> Outcome:
        """Only a session whose `look_up` puts launches in `waiting` has trials."""
        raise NotImplementedError

    def accept(self, outcome: Outcome) -> None:
        """Takes the outcome of a launch's trials."""
        log.debug(
            "%s: after %d trials: %s (%s)", outcome.launch.id, outcome.cost.trials, outcome.status, outcome.reason
        )
        verdict = self.waiting.pop(outcome.launch.key)
        if outcome.row or outcome.reason == Reason(Code.NO_OUTPUT):  # A later call may have an output.
            self.tried[outcome.launch.key] = verdict
        self.outcomes[outcome.launch.key] = outcome

    def finish(self) -> None:
        """The target has ended, in whatever way."""

    def results(self) -> list[Result]:
        return [
            result_of(outcome, self.calls[key], program_ns=self.timing.ns(key))
            for key, outcome in self.outcomes.items()
        ]

    def loaded(self, launch: Launch, row: Configuration) -> Outcome:
        return self.copy_stored_times(Outcome(launch, Status.LOADED, row=row))

    def validate_row(self, workload: Workload, row: Configuration) -> Outcome:
        """For a row that may have been tuned for another version of the kernel, which the analysis must allow again."""
        launch = workload.launch
        if row == launch.own_configuration or row.wrapper:  # A wrapped row is for this very source, or is not used.
            return self.loaded(launch, row)
        verdict = self.analyst.verdict(workload)
        if self.selection.why_pinned(launch.kernel, verdict):
            return Outcome(launch, Status.PINNED, verdict.why_pinned)
        if row.split and verdict.why_unsplittable:
            return self._not_applied(launch, row, verdict.why_unsplittable)
        return self.loaded(launch, row)

    def copy_stored_times(self, outcome: Outcome) -> Outcome:
        """Gives a launch that made no trials what an earlier run found out."""
        evidence = self.store.evidence.get(outcome.launch.id)
        if evidence and outcome.row and not outcome.is_via_rule and evidence.row == outcome.row:
            # The times are against this local size, which is not a suite's hint if the trials found that illegal.
            launch = (
                outcome.launch if outcome.launch.has_given_id else replace(outcome.launch, own_local=evidence.own_local)
            )
            return replace(outcome, launch=launch, times=evidence.times)
        if evidence and outcome.reason == Reason(Code.NO_ROW) and evidence.row is None:
            return replace(outcome, reason=Reason(Code.NO_ROW_AS_BEFORE, evidence.status, evidence.why))
        return outcome

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        if self.outcomes[launch.key].status == Status.MISSING:
            self.outcomes[launch.key] = Outcome(launch, Status.LOADED, row=configuration, is_via_rule=True)

    def refuse(self, launch: Launch, cause: Reason) -> None:
        """Its row could not be applied, so the program's own launch ran. That is said once."""
        if row := self.outcomes[launch.key].row:
            self.outcomes[launch.key] = self._not_applied(launch, row, cause)
            self.tried.pop(launch.key, None)

    def reconsider(self, ids: Container[str]) -> None:
        """These rows have changed in the store, and so may the rules have."""
        self.rule_plan = compile_rules(self.store, self.selection)
        for key, outcome in self.outcomes.items():
            if key.id in ids or outcome.status == Status.MISSING or outcome.is_via_rule:
                self.waiting.pop(key, None)
                self.tried.pop(key, None)
                self.outcomes[key] = self._first_outcome(Workload(outcome.launch))

    def unused_ids(self) -> list[str]:
        """What the store has for the devices seen, and no launch used."""
        used = {key.id for key in self.outcomes}
        endings = tuple(f"_{kind}" for kind in self._device_kinds())
        return sorted(id_ for id_ in {*self.store.rows, *self.store.evidence} - used if id_.endswith(endings))

    def devices_without_rows(self, table: str) -> list[str]:
        """A sentence for each."""
        rows = self.store.rows
        served = {
            each.launch.device.kind for each in self.outcomes.values() if self.rule_plan.rule_steps_for(each.launch)
        }
        lacking = [
            kind
            for kind in self._device_kinds()
            if kind not in served and not any(id_.endswith(f"_{kind}") for id_ in rows)
        ]
        others = ", ".join(sorted(set(filter(None, map(device_kind_of, rows)))) if lacking else ())
        return [
            f"{table} has no row for this device ({kind})" + (others and f", only for {others}") for kind in lacking
        ]

    def _device_kinds(self) -> list[str]:
        return sorted({outcome.launch.device.kind for outcome in self.outcomes.values()})

    def _first_outcome(self, workload: Workload) -> Outcome:
        launch = workload.launch
        self.store.inherit(launch)
        if not self.selection.wants(launch.kernel):
            return Outcome.skipped(launch, Reason(Code.FILTERED))
        if launch.why_fixed:
            return Outcome.skipped(launch, launch.why_fixed)
        if len(launch.id) > MAX_ID_LENGTH:
            return Outcome.skipped(launch, Reason(Code.ID_TOO_LONG, MAX_ID_LENGTH))
        try:
            return self.look_up(workload)
        except UntunableError as error:
            return Outcome.skipped(launch, error.reason)

    def _explain_wait(self, launch: Launch, reason: Reason) -> None:
        """A program's last word on a launch has no inputs either, and must not hide why an earlier one had none."""
        outcome = self.outcomes[launch.key]
        is_unexplained = outcome.reason == Reason(Code.NOT_TRIED)
        if outcome.status == Status.SKIPPED and (
            is_unexplained or reason.code not in (Code.NOT_RECORDED, Code.NOT_TRIED)
        ):
            self.outcomes[launch.key] = replace(outcome, reason=reason)

    def _not_applied(self, launch: Launch, row: Configuration, cause: Reason) -> Outcome:
        reason = Reason(Code.ROW_NOT_APPLIED, row.label(), cause)
        subject = row.wrapper if row.wrapper in self.store.book.wrappers else launch.id
        if subject == row.wrapper and cause.code in (Code.WRAPPER_NOT_BUILT, Code.WRAPPER_NOT_LOADED):
            self.unloadable_wrappers.add(row.wrapper)
        if (subject, cause) not in self._warned:  # One wrapper may serve many shapes.
            self._warned.add((subject, cause))
            self.listener.warn(f"{launch.id}: {reason}; the program's own launch is used")
        return Outcome.skipped(launch, reason)
