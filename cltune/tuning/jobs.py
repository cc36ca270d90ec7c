"""Makes a launch's jobs: the first, and another if more becomes known of the launch while its program runs."""

from dataclasses import replace
from functools import cached_property

from cltune.formats.capture import RecordedInputs
from cltune.model.launch import LaunchKey
from cltune.model.outcome import Outcome, Status
from cltune.model.reason import Code
from cltune.model.rule_book import RuleBook
from cltune.search.levels import LEVELS
from cltune.search.sweep import SearchOptions
from cltune.tuning.hints import Families
from cltune.tuning.learning import RuleRequest, rules_to_learn
from cltune.tuning.options import TuneOptions
from cltune.tuning.saving import fatal_configurations
from cltune.tuning.session import Session
from cltune.tuning.tune_job import TuneJob
from cltune.tuning.workload import Workload

# By choice: a brief launch with no more calls than this is not worth a second search.
_FEW_CALLS = 100


class JobMaker:
    def __init__(self, session: Session, options: TuneOptions) -> None:
        self._session, self._options = session, options
        self._first_jobs: dict[LaunchKey, TuneJob] = {}
        self._learnt_now = RuleBook()

    def job_for(self, workload: Workload, seconds: float) -> TuneJob:
        launch = workload.launch
        if launch.key in self._first_jobs and isinstance(workload.inputs, RecordedInputs):
            job = self._later_job(workload, workload.inputs)
        else:
            job = self._first_jobs[launch.key] = self._first_job(workload)
        avoid = fatal_configurations(self._session.store.evidence.get(launch.id), launch)
        return replace(job, seconds=seconds, avoid=avoid)

    def deserves_another(self, workload: Workload) -> bool:
        outcome = self._session.outcomes[workload.launch.key]
        if outcome.row is None:
            return workload.has_news
        was_searched = outcome.times and not (outcome.reason and outcome.reason.code == Code.NOT_RETUNED)
        return bool(was_searched) and (workload.has_news or self._was_underrated(workload, outcome))

    def learn_from(self, outcome: Outcome) -> None:
        self._learnt_now.rules |= outcome.rules
        if outcome.row:
            self._families.add(outcome.launch.id)

    def _first_job(self, workload: Workload) -> TuneJob:
        session, launch = self._session, workload.launch
        verdict, book = session.waiting[launch.key], session.store.book
        hints, effort = self._families.hints(launch.id), LEVELS[self._options.level]
        options = SearchOptions(
            effort.warm_started() if hints.are_close else effort,
            hints.sizes,
            stored=session.outcomes[launch.key].row,
            may_be_uneven=not verdict.why_pinned,
            may_split=not verdict.why_unsplittable and not workload.is_timed,
            wbsm=self._options.wbsm,
        )
        is_unpinned = session.selection.is_unpinned(launch.kernel, verdict)
        rules = RuleRequest()
        if session.selection.uses_rules and not is_unpinned:
            not_to_relearn = self._learnt_now if self._options.retune else book
            rules = rules_to_learn(launch, verdict, not_to_relearn, workload.is_timed)
        return TuneJob(
            launch, options, verdict,
            may_wrap=session.analyst.may_wrap(launch, verdict) and not is_unpinned,
            rules=rules,
            calls=workload.calls or None,
            has_run=workload.has_run,
            stored_wrapper=book.wrappers.get(options.stored.wrapper) if options.stored else None,
            least_ns=session.timing.least_ns(launch.key, workload.calls) if self._options.counts_calls else 0,
            is_unpinned=is_unpinned,
        )  # fmt: skip

    def _later_job(self, workload: Workload, inputs: RecordedInputs) -> TuneJob:
        """It takes a second look at the earlier outcome, unless a new search is likely to find a better one."""
        key = workload.launch.key
        earlier, usual = self._session.outcomes[key], max(inputs.snapshots, key=lambda snapshot: snapshot.calls)
        was_untypical = earlier.status == Status.KEPT and usual.arguments != inputs.snapshots[0].arguments
        was_underrated = self._was_underrated(workload, earlier)
        return replace(
            self._first_jobs[key],
            earlier=earlier if earlier.row and (inputs.other_calls or not (was_untypical or was_underrated)) else None,
            calls=inputs.other_calls + sum(snapshot.calls for snapshot in inputs.snapshots),
            other_calls=inputs.other_calls,
            least_ns=0 if was_underrated else self._session.timing.least_ns(key, workload.calls),
        )

    def _was_underrated(self, workload: Workload, outcome: Outcome) -> bool:
        """Its search was short, and its calls have since added up to a time that matters."""
        if not (outcome.was_brief and outcome.times and workload.calls > _FEW_CALLS):
            return False
        return outcome.times.before_ns >= self._session.timing.least_ns(workload.launch.key, workload.calls)

    @cached_property
    def _families(self) -> Families:
        return Families(self._session.store)
