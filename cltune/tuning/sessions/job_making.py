"""Makes the job that tunes one launch, from its entry and from what the store knows."""

from dataclasses import replace
from typing import NamedTuple

from cltune.formats.capture import RecordedInputs
from cltune.formats.store import Store
from cltune.model.arguments import Values
from cltune.model.configuration import Configuration
from cltune.model.selection import Selection
from cltune.model.trial_result import Candidate
from cltune.search.sweep import SearchOptions
from cltune.tuning.jobs.learning import RuleRequest
from cltune.tuning.jobs.params_job import ParamsJob
from cltune.tuning.jobs.second_look import Earlier
from cltune.tuning.jobs.tune_job import TuneJob
from cltune.tuning.jobs.wrapper_search import WrapperTerms
from cltune.tuning.sessions.admission import incumbent, may_wrap
from cltune.tuning.sessions.entry import Entry
from cltune.tuning.sessions.saving import known_fatal
from cltune.tuning.standing import Standing
from cltune.tuning.workload import Workload


class JobTerms(NamedTuple):
    """What a session decides for a job, from its options and its other launches."""

    selection: Selection
    options: SearchOptions
    retune: bool
    rules: RuleRequest
    constants: Values
    least_ns: float
    seconds: float


def may_split(entry: Entry) -> bool:
    return not entry.verdict.why_unsplittable and not entry.is_timed


def job_for(entry: Entry, workload: Workload, store: Store, terms: JobTerms) -> TuneJob:
    launch, verdict = workload.launch, entry.verdict
    stored = incumbent(entry, terms.selection)
    earlier = _from_this_run(entry, workload) or _from_the_store(entry, stored, terms)
    proposed = [*filter(None, [stored]), *(earlier.configurations if earlier else ())]
    wrappers = {name: store.book.wrappers[name] for each in proposed if (name := each.wrapper) in store.book.wrappers}
    is_wanted_anyway = not entry.has_run or terms.rules.for_program or bool(verdict.why_pinned)
    is_time_known = entry.has_run and entry.is_time_its_own and entry.calls
    calls = entry.calls if entry.has_run and entry.calls else None
    fatal_in_this_run = entry.trial.fatal if entry.trial else {}
    job = TuneJob(
        launch,
        verdict,
        replace(terms.options, may_be_uneven=not verdict.why_pinned, may_split=may_split(entry)),
        wrapping=WrapperTerms(calls, is_wanted_anyway) if may_wrap(entry, terms.selection) else None,
        rules=terms.rules,
        program_ns=entry.ns / entry.calls if entry.ns and is_time_known else None,
        least_ns=terms.least_ns,
        stored=stored,
        earlier=earlier,
        known_wrappers=wrappers | dict(entry.trial.wrappers if entry.trial and earlier else {}),
        constants=terms.constants,
        is_unpinned=entry.is_unpinned,
        is_timed=entry.is_timed,
        seconds=terms.seconds,
        avoid=dict((*known_fatal(store.evidence.get(launch.id), launch).items(), *fatal_in_this_run.items())),
    )
    return _with_params(job, entry, store, terms.retune) if entry.has_params else job


def _from_this_run(entry: Entry, workload: Workload) -> Earlier | None:
    """For a launch that was tried while its program ran, and whose later calls show more."""
    trial, inputs = entry.trial, workload.inputs
    if not trial or not entry.accepted or entry.has_outgrown_trial or not isinstance(inputs, RecordedInputs):
        return None
    calls = inputs.other_calls + sum(max(1, snapshot.calls) for snapshot in inputs.snapshots)
    return Earlier(
        tuple(each.configuration for each in entry.accepted),
        {each.configuration: each.times for each in entry.accepted},
        inputs.other_calls / calls,
        trial.rules,
        trial.candidates,
        trial.space,
        len(entry.launch.global_size),
    )


def _from_the_store(entry: Entry, stored: Configuration | None, terms: JobTerms) -> Earlier | None:
    """For a row that only needs verifying. A rule is learnt from a search, so a launch that lacks one is searched."""
    if not stored or not entry.stored or entry.has_outgrown_trial or terms.rules:
        return None
    if entry.has_new_space or (terms.retune and (entry.space or not entry.has_params)):
        return None
    if entry.stored.standing == Standing.OUTDATED and not entry.has_stored_point:
        return None
    row = entry.stored.row
    fallbacks = row.fallbacks if row and entry.stored.is_current else ()
    return Earlier((stored, *fallbacks), space=row.space if row else "", dimensions=len(entry.launch.global_size))


def _with_params(job: TuneJob, entry: Entry, store: Store, retune: bool) -> ParamsJob:
    """The search goes on from the points that were tried before, unless it is to be made again."""
    launch, space, known = job.launch, entry.space, store.evidence.get(job.launch.id)
    tried: tuple[Candidate, ...] = ()
    if space and known and (entry.trial or not retune):
        is_same_search = known.space == space.digest and known.is_current_for(launch)
        tried = tuple(each.candidate for each in known.candidates if each.params and is_same_search)
    stated = space or (entry.stored and store.book.specialisation(entry.stored.configuration).point)
    job = replace(job, has_params=True, output_tolerance=stated.tolerance if stated else None)
    return ParamsJob(**vars(job), space=space, known=tried)
