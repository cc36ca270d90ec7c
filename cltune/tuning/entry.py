"""All that a session knows of one launch, and how each event changes that. Nothing here has an effect."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from cltune.formats.capture import RecordedInputs
from cltune.formats.evidence import Evidence
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.outcome import Fallback, Outcome, Status
from cltune.model.pattern import widened
from cltune.model.program_time import LaunchTime
from cltune.model.reason import UNVERIFIABLE, Code, Reason
from cltune.model.space import Space
from cltune.model.specialisation import Values, common_values
from cltune.model.trial_result import Cost, Finding, TrialResult
from cltune.model.verdict import Verdict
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
    time: LaunchTime | None = None
    is_timed: bool = False
    has_run: bool = False
    pattern: str = ""
    """The launch's own, with the numbers left open that were seen to change."""
    trial: TrialResult | None = None
    constants: Values | None = None
    fallback: Fallback | None = None
    has_outgrown_trial: bool = False
    """An argument that its trials took for a constant has changed since."""
    space: Space | None = None
    """The parameters that its author gave."""

    @property
    def launch(self) -> Launch:
        return self.outcome.launch

    @property
    def code(self) -> Code | None:
        return self.outcome.reason.code if self.outcome.reason else None

    @property
    def is_open_to_rules(self) -> bool:
        return self.outcome.status == Status.MISSING or self.code == Code.LEFT_TO_RULE

    @property
    def has_params(self) -> bool:
        return bool(self.launch.source and (self.space or (self.stored and self.stored.point)))

    @property
    def has_new_space(self) -> bool:
        return bool(self.space and not (self.stored and self.stored.space == self.space.digest))

    @property
    def ns(self) -> int | None:
        return self.time.ns if self.time else None


def settled(entry: Entry, outcome: Outcome) -> Entry:
    return replace(entry, outcome=outcome, phase=Phase.SETTLED)


def seen(entry: Entry, workload: Workload) -> Entry:
    """A target has yielded it, for the first time or again."""
    pattern, inputs = entry.pattern or entry.launch.pattern, workload.inputs
    if (
        entry.stored and entry.stored.pattern
    ):  # A number that an earlier run saw change stays open, unless it is 1 here.
        pattern = "".join(old if new == "." else new for old, new in zip(entry.stored.pattern, pattern, strict=True))
    if isinstance(inputs, RecordedInputs):
        pattern = widened(pattern, [snapshot.values for snapshot in inputs.snapshots])
    entry = replace(
        entry, calls=entry.calls + workload.calls, time=workload.time or entry.time, pattern=pattern,
        is_timed=entry.is_timed or workload.is_timed, has_run=workload.has_run,
        constants=common_values(entry.constants, workload.constants), fallback=workload.fallback or entry.fallback,
        phase=Phase.WAITING if entry.phase == Phase.TRIED and workload.has_news else entry.phase,
    )  # fmt: skip
    return without_inputs(entry, inputs) if isinstance(inputs, Reason) else entry


def without_inputs(entry: Entry, reason: Reason) -> Entry:
    """A program's last word on a launch has no inputs either, and must not hide why an earlier one had none."""
    is_news = entry.code == Code.NOT_TRIED or reason.code not in (Code.NOT_RECORDED, Code.NOT_TRIED)
    if entry.phase == Phase.WAITING and entry.outcome.status == Status.SKIPPED and is_news:
        return replace(entry, outcome=replace(entry.outcome, reason=reason))
    return entry


def given_by_rule(entry: Entry, configuration: Configuration) -> Entry:
    if not entry.is_open_to_rules or entry.phase != Phase.SETTLED or entry.trial:
        return entry
    return settled(entry, Outcome(entry.launch, Status.LOADED, row=configuration, is_via_rule=True))


def refused(entry: Entry, cause: Reason) -> Entry:
    """Its row could not be applied, so the program's own launch ran."""
    if not (row := entry.outcome.row):
        return entry
    return settled(entry, Outcome.skipped(entry.launch, Reason(Code.ROW_NOT_APPLIED, row.label(), cause)))


def with_evidence(entry: Entry, known: Evidence | None) -> Entry:
    """Gives a launch that had no trials what an earlier run found out."""
    outcome = entry.outcome
    if (
        known
        and outcome.row
        and known.row == outcome.row
        and not (outcome.is_via_rule or outcome.times or outcome.reason)
    ):
        # The times are against this local size, which is not a suite's hint if the trials found that illegal.
        launch = entry.launch if entry.launch.has_given_id else replace(entry.launch, own_local=known.own_local)
        outcome = replace(outcome, launch=launch, times=known.times)
    elif known and entry.code == Code.NO_ROW and known.row is None:
        outcome = replace(outcome, reason=Reason(Code.NO_ROW_AS_BEFORE, known.status, known.why))
    return replace(entry, outcome=outcome)


def tried(entry: Entry, result: TrialResult) -> Entry:
    launch, row, earlier, code = result.launch, result.row, entry.trial, result.reason and result.reason.code
    result = replace(result, cost=Cost.total([result.cost, earlier.cost if earlier else Cost()]))
    if row:
        is_stored = entry.stored and row == entry.stored.configuration
        status = Status.KEPT if row == launch.own_configuration else Status.LOADED if is_stored else Status.TUNED
        fallbacks = tuple(each.row for each in result.findings[1:])
        outcome = Outcome(launch, status, result.reason, row, result.times, False, result.is_via_rule, fallbacks)
    elif entry.outcome.row and code not in UNVERIFIABLE:  # There was no answer, so it keeps the row that it had.
        if earlier:
            return replace(entry, trial=replace(earlier, cost=result.cost))
        reason = Reason(Code.NOT_RETUNED, result.reason)
        return replace(settled(entry, replace(entry.outcome, reason=reason)), trial=result)
    else:
        status = Status.PINNED if code == Code.ONLY_WRAPPABLE else Status.SKIPPED
        outcome = Outcome(launch, status, result.reason, is_lasting=code in (Code.ONLY_WRAPPABLE, Code.UNREPEATABLE))
    phase = Phase.TRIED if row or code == Code.NO_OUTPUT else Phase.SETTLED  # A later call may have an output.
    return replace(entry, outcome=outcome, phase=phase, trial=result, has_outgrown_trial=False)


def is_served_by(entry: Entry, sibling: Entry) -> bool:
    """The sibling has just got a row, and the number that is 1 here is one that its calls vary."""
    scope = sibling.launch.scope._replace(pattern=sibling.pattern)
    return bool(sibling.trial and sibling.trial.row and not entry.trial and scope.covers(entry.launch.scope))


def left_as_it_is(entry: Entry, reason: Reason) -> Entry:
    """It gets a row that holds the program's own choice, which also keeps rules off it."""
    return settled(entry, Outcome(entry.launch, Status.KEPT, reason, entry.launch.own_configuration))


def with_fallback(entry: Entry) -> Entry:
    """If no call got its row, the report shows what they did get."""
    if not entry.fallback or entry.fallback.calls < entry.calls or not entry.outcome.row or entry.trial:
        return entry
    return settled(entry, Outcome(entry.launch, Status.LOADED, Reason(Code.FALLBACK), entry.fallback.configuration))


def with_best_finding(entry: Entry, constants: Values | None, calls: int | None) -> Entry:
    """Takes the best that holds for these constants, and that so many calls repay. None stands for any number."""
    if not entry.trial or entry.outcome.row not in [each.row for each in entry.trial.findings]:
        return entry
    wrappers, before_ns = entry.trial.wrappers, entry.trial.findings[0].times.before_ns
    usable = [
        each
        for each in entry.trial.findings
        if not each.row.wrapper or wrappers[each.row.wrapper].specialisation.holds_for(constants)
    ]
    best = min(usable, key=lambda each: (calls or 0) * each.share * before_ns + each.load_ns) if calls else usable[0]
    if best.row == entry.outcome.row:
        return entry
    status = Status.KEPT if best.row == entry.launch.own_configuration else Status.TUNED
    reason, fallbacks = _why_unpaid(usable[0], best), tuple(each.row for each in usable[usable.index(best) + 1 :])
    return replace(entry, outcome=Outcome(entry.launch, status, reason, best.row, best.times, fallbacks=fallbacks))


def _why_unpaid(fastest: Finding, taken: Finding) -> Reason | None:
    if taken.share < 1.01 * fastest.share:
        return None
    calls = math.ceil((fastest.load_ns - taken.load_ns) / ((taken.share - fastest.share) * fastest.times.before_ns))
    return Reason(Code.WRAPPER_DOES_NOT_PAY, f"{taken.share / fastest.share:.2f}", f"{calls:,}")


def concluded(entry: Entry, constants: Values | None, calls: int | None) -> Entry:
    """The program has ended. `calls` are all that would use a wrapper, or None if it may make more in later runs."""
    entry = with_best_finding(entry, constants, calls if entry.outcome.status == Status.TUNED else None)
    if entry.phase == Phase.WAITING and entry.outcome.status == Status.TUNED and not entry.has_outgrown_trial:
        return replace(entry, outcome=replace(entry.outcome, reason=Reason(Code.PROVISIONAL)))
    return entry
