"""All that a session knows of one launch, and how each event changes that. Nothing here has an effect."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from cltune.formats.evidence import Evidence
from cltune.model.arguments import Values, common_values
from cltune.model.configuration import Configuration
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.outcome import Fallback, Outcome, Status
from cltune.model.pattern import Scope
from cltune.model.program_time import LaunchTime
from cltune.model.reason import Code, Reason
from cltune.model.space import Space
from cltune.model.specialisation import Constant
from cltune.model.trial_result import Accepted, Cost, TrialResult
from cltune.model.verdict import Verdict
from cltune.tuning.gate.repaid import Repaid
from cltune.tuning.standing import StoredRow
from cltune.tuning.workload import Workload


class Phase(Enum):
    SETTLED = auto()
    """It needs no trials, or can have none."""
    WAITING = auto()
    """It awaits trials. Its outcome is what is reported if they never come."""
    TRIED = auto()
    """It waits again if its program goes on to make calls of another kind."""


@dataclass(frozen=True)
class Entry:
    outcome: Outcome
    phase: Phase = Phase.SETTLED
    stored: StoredRow | None = None
    """What the table had for it."""
    verdict: Verdict = field(default_factory=Verdict)
    is_unpinned: bool = False
    calls: int = 0
    contexts: int = 1
    time: LaunchTime | None = None
    is_time_its_own: bool = True
    """That time is of just these calls, each with the program's own configuration."""
    is_timed: bool = False
    has_run: bool = False
    trial: TrialResult | None = None
    constants: Values | None = None
    fallback: Fallback | None = None
    has_outgrown_trial: bool = False
    """An argument that its trials took for a constant has changed since."""
    space: Space | None = None
    """The parameters that its author gave."""
    is_space_remembered: bool = False
    """They come from the table, and not from this command."""
    has_stored_point: bool = False
    was_refused: bool = False
    """Its row could not be applied."""

    @property
    def launch(self) -> Launch:
        return self.outcome.launch

    @property
    def scope(self) -> Scope:
        """The calls that its trials speak for."""
        return self.launch.scope(self.verdict.roles.strides)

    @property
    def arguments(self) -> dict[str, Constant]:
        """The whole-number arguments that are the same at all of its calls."""
        return self.verdict.whole_arguments(self.constants or {})

    @property
    def has_params(self) -> bool:
        return bool(self.launch.source and (self.space or self.has_stored_point))

    @property
    def has_new_space(self) -> bool:
        searched = self.stored.row.space if self.stored and self.stored.row else ""
        return bool(self.space and self.space.digest != searched)

    @property
    def ns(self) -> int | None:
        return self.time.ns if self.time else None

    @property
    def accepted(self) -> list[Accepted]:
        """What the gate accepted, less the wrappers whose constants have changed since."""
        trial = self.trial
        if not trial or self.constants is None:
            return list(trial.accepted if trial else ())
        wrappers = (trial.wrappers.get(each.configuration.wrapper) for each in trial.accepted)
        pairs = zip(trial.accepted, wrappers, strict=True)
        return [each for each, wrapper in pairs if not wrapper or wrapper.specialisation.holds_for(self.constants)]


def settled(entry: Entry, outcome: Outcome) -> Entry:
    return replace(entry, outcome=outcome, phase=Phase.SETTLED)


def seen(entry: Entry, workload: Workload) -> Entry:
    """A target has yielded it, for the first time or again."""
    entry = replace(
        entry,
        calls=entry.calls + workload.calls,
        contexts=max(entry.contexts, workload.contexts),
        time=workload.time or entry.time,
        is_time_its_own=entry.is_time_its_own and workload.is_time_its_own,
        is_timed=entry.is_timed or workload.is_timed,
        has_run=workload.has_run,
        constants=common_values(entry.constants, workload.constants),
        fallback=workload.fallback or entry.fallback,
        phase=Phase.WAITING if entry.phase == Phase.TRIED and workload.has_news else entry.phase,
    )
    return without_inputs(entry, workload.inputs) if isinstance(workload.inputs, UntunableError) else entry


def without_inputs(entry: Entry, error: UntunableError) -> Entry:
    if entry.phase == Phase.WAITING and entry.outcome.status == Status.SKIPPED:
        return replace(entry, outcome=Outcome.of_error(entry.launch, error))
    return entry


def given_by_rule(entry: Entry, configuration: Configuration) -> Entry:
    if not entry.outcome.is_open_to_rules or entry.phase != Phase.SETTLED or entry.trial:
        return entry
    return settled(entry, Outcome(entry.launch, Status.LOADED, row=configuration, is_via_rule=True))


def refused(entry: Entry, cause: Reason) -> Entry:
    """Its row could not be applied, so the program's own launch ran."""
    if not (row := entry.outcome.row):
        return entry
    outcome = Outcome.skipped(entry.launch, Reason(Code.ROW_NOT_APPLIED, row.label(), cause))
    return replace(settled(entry, outcome), was_refused=True)


def with_evidence(outcome: Outcome, known: Evidence | None) -> Outcome:
    """Gives a launch that had no trials the times that an earlier run found."""
    is_as_stored = known and outcome.row and known.row == outcome.row
    if not known or not is_as_stored or outcome.is_via_rule or outcome.times or outcome.reason:
        return outcome
    # The times are against this local size, which is not a suite's hint if the trials found that illegal.
    launch = outcome.launch if outcome.launch.has_given_id else replace(outcome.launch, own_local=known.own_local)
    return replace(outcome, launch=launch, times=known.times)


def tried(entry: Entry, result: TrialResult) -> Entry:
    earlier, ending = entry.trial, result.ending
    result = replace(result, cost=Cost.total([result.cost, earlier.cost if earlier else Cost()]))
    if ending == Ending.OUT_OF_TIME:
        result = _unfinished(result, earlier)
    if result.accepted:
        answered = replace(entry, outcome=Outcome(result.launch, Status.KEPT), trial=result, has_outgrown_trial=False)
        return replace(with_choice(answered, Repaid(result.accepted, None)), phase=Phase.TRIED)
    if entry.outcome.row and ending != Ending.UNVERIFIABLE:  # There was no answer, so it keeps the row that it had.
        if earlier:
            return replace(entry, trial=replace(earlier, cost=result.cost))
        outcome = replace(entry.outcome, reason=Reason(Code.NOT_RETUNED, result.reason), ending=ending)
        return replace(settled(entry, outcome), trial=result)
    status = Status.PINNED if ending == Ending.UNWRAPPABLE else Status.SKIPPED
    is_lasting = ending in (Ending.UNWRAPPABLE, Ending.UNVERIFIABLE)
    outcome = Outcome(result.launch, status, result.reason, is_lasting=is_lasting, ending=ending)
    phase = Phase.TRIED if ending == Ending.NO_OUTPUT else Phase.SETTLED
    return replace(entry, outcome=outcome, phase=phase, trial=result, has_outgrown_trial=False)


def _unfinished(result: TrialResult, earlier: TrialResult | None) -> TrialResult:
    """What a probe found stays, and a launch that had trials is not reported as untried."""
    if earlier:
        result = replace(result, candidates=result.candidates or earlier.candidates)
        result = replace(result, fatal=dict((*earlier.fatal.items(), *result.fatal.items())))
    return replace(
        result, reason=Reason(Code.UNFINISHED if result.cost.trials or result.candidates else Code.OVER_BUDGET)
    )


def probed(entry: Entry, result: TrialResult) -> Entry:
    """It goes on waiting for its search."""
    return replace(tried(entry, result), phase=Phase.WAITING)


def with_choice(entry: Entry, choice: Repaid) -> Entry:
    """Its row is the first of these. The rest, down to one with no wrapper, are its fallbacks."""
    assert entry.trial
    best, *rest = (each.configuration for each in choice.accepted)
    plain = next(place for place, each in enumerate([best, *rest]) if not each.wrapper)
    is_stored = entry.stored and best == entry.stored.configuration
    status = Status.KEPT if best == entry.launch.own_configuration else Status.LOADED if is_stored else Status.TUNED
    outcome = Outcome(
        entry.launch,
        status,
        choice.reason or entry.trial.reason,
        best,
        choice.accepted[0].times,
        fallbacks=tuple(rest[:plain]),
        ending=entry.trial.ending,
    )
    return replace(entry, outcome=outcome)


def left_as_it_is(entry: Entry, reason: Reason) -> Entry:
    """It gets a row that holds the program's own choice, which also keeps rules off it."""
    return settled(entry, Outcome(entry.launch, Status.KEPT, reason, entry.launch.own_configuration))


def with_fallback(entry: Entry) -> Outcome:
    """If no call got its row, the report shows what they did get."""
    if not entry.fallback or entry.fallback.calls < entry.calls or not entry.outcome.row or entry.trial:
        return entry.outcome
    return Outcome(entry.launch, Status.LOADED, Reason(Code.FALLBACK), entry.fallback.configuration)


def concluded(entry: Entry) -> Entry:
    """The program has ended."""
    if entry.phase == Phase.WAITING and entry.outcome.status == Status.TUNED and not entry.has_outgrown_trial:
        return replace(entry, outcome=replace(entry.outcome, reason=Reason(Code.PROVISIONAL), is_provisional=True))
    return entry
