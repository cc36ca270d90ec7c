"""Sessions on a fake executor, whose verdicts and results a test gives."""

from dataclasses import replace

from cltune.formats.capture import Argument, RecordedInputs, RecordedProgram, Snapshot
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.device import DeviceInfo
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.outcome import Times
from cltune.model.pattern import Scope
from cltune.model.program_time import LaunchTime
from cltune.model.reason import Code, Reason
from cltune.model.rule_book import VerifiedRow
from cltune.model.selection import Selection
from cltune.model.source import Source
from cltune.model.trial_result import Accepted, Checked, Cost, TrialResult
from cltune.model.verdict import KernelClass, Verdict
from cltune.model.wrapper import Wrapper
from cltune.trials.executor import Executor
from cltune.tuning.jobs.check_job import CheckJob
from cltune.tuning.listener import Listener
from cltune.tuning.sessions.budgeted import BudgetedSession
from cltune.tuning.sessions.check import CheckSession
from cltune.tuning.sessions.load import LoadSession, ProfileSession
from cltune.tuning.sessions.tune import TuneOptions, TuneSession
from cltune.tuning.workload import Workload

GPU = DeviceInfo("Some platform", "Some GPU", "1", 8, False)
FAST, OTHER = Configuration.of((64,)), Configuration.of((32,))
WRAPPER = Wrapper(GPU.target, (1, 1, 1), "", "its text")
WRAPPED = FAST._replace(wrapper=WRAPPER.name)
PINNED = Verdict.pinned(Reason(Code.SHARES_IN_GROUP, "barrier"))
GROUP_INDEXED = Verdict(KernelClass.GROUP_INDEXED, Reason(Code.GROUP_INDEXED, "get_local_id"))


def launch(size=4096, local=4, pattern="m,.", kernel="work", device=GPU, text=b"text", config_id=None):
    source = Source((text,), ((),), ())
    return Launch.of(kernel, source.digest, source, (size,), local and (local,), device, config_id, pattern=pattern)


def workload(made=None, calls=100, numbers=(7,), **more):
    """It has a snapshot for each of these values of its second argument."""
    snapshots = [Snapshot([Argument("memory"), Argument("value", n.to_bytes(4, "little").hex())], []) for n in numbers]
    fields = {"inputs": RecordedInputs(snapshots, RecordedProgram(), None), "time": LaunchTime(calls * 10**6)}
    return Workload(made or launch(), calls, **fields | more)


def put_row(store, launch_id, row, evidence=None):
    store.put_rows(launch_id, (VerifiedRow(row, "work", "0" * 64, (1,), None, Scope()),) if row else ())
    store.put_evidence(launch_id, evidence)


def result_with(made, *rows, **more):
    """The gate has accepted these, the best first. A plain configuration halves the time, and costs nothing."""
    accepted = [each if isinstance(each, Accepted) else Accepted(each, Times(2000, 1000)) for each in rows]
    others = [each for each in accepted if each.configuration != made.own_configuration]
    own = Accepted(made.own_configuration, Times(2000, 2000))
    return TrialResult(made, accepted=(*others, own), **{"wrappers": {WRAPPER.name: WRAPPER}} | more)


def failure(code, *details, ending=Ending.NO_ANSWER):
    return UntunableError(Reason(code, *details), ending)


class FakeExecutor(Executor):
    """`answer` is a row, an error, or a function from a job to either or to a whole result."""

    def __init__(self, answer, verdict):
        self.jobs, self._answer, self._verdict = [], answer, verdict

    def ask(self, device, method, *arguments):
        return {"analyse": self._verdict, "with_roles": self._verdict, "clock_scale": 1.0, "estimate": 1}[method]

    def run(self, job, inputs):
        self.jobs.append(job)
        answer = self._answer(job) if callable(self._answer) else self._answer
        if isinstance(answer, Configuration) and isinstance(job, CheckJob):
            answer = TrialResult(job.launch, checked=Checked(answer, times=Times(2000, 1000)))
        elif isinstance(answer, Configuration):
            answer = result_with(job.launch, answer)
        elif isinstance(answer, UntunableError):
            answer = TrialResult.of_error(job.launch, answer)
        return replace(answer, cost=Cost(trials=5))


class Warnings(Listener, list):
    warn = list.append


class Project:
    """One table, and the commands that use it. Each gives its finished session."""

    def __init__(self, folder):
        self.table = folder / "cltune.csv"

    @property
    def store(self):
        return Store.whole(self.table)

    def files(self):
        return {path.name: path.read_bytes() for path in self.table.parent.glob("[!.]*")}

    def run(self, *workloads, answer=FAST, verdict=None, selection=Selection(), **options):
        parts = selection, FakeExecutor(answer, verdict or Verdict()), Warnings()
        kind = BudgetedSession if "budget_seconds" in options else TuneSession
        return _driven(kind(Store.for_update(self.table), *parts, TuneOptions(**options)), workloads)

    def load(self, *workloads, verdict=None, selection=Selection()):
        parts = selection, FakeExecutor(None, verdict or Verdict()), Warnings()
        return _driven(LoadSession(Store.for_reading(self.table), *parts), workloads)

    def profile(self, *workloads, verdict=None):
        parts = Selection(), FakeExecutor(None, verdict or Verdict()), Warnings()
        return _driven(ProfileSession(Store(), *parts), workloads)

    def check(self, *workloads, answer=FAST, verdict=None):
        parts = Selection(), FakeExecutor(answer, verdict or Verdict()), Warnings()
        return _driven(CheckSession(self.store, *parts, 0.05, None), workloads)


def _driven(session, workloads):
    """A list among them is a batch of its own, which comes first."""
    for batch in [each for each in workloads if isinstance(each, list)]:
        session.process(batch)
    session.process([each for each in workloads if not isinstance(each, list)] if workloads else [workload()])
    session.finish()
    session.jobs, session.said = session.executor.jobs, " ".join(session.listener)
    session.outcomes = [
        (result.status, result.reason_code) for result in map(session.result_of, session.entries.values())
    ]
    return session
