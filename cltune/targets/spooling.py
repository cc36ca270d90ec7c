"""What a script and a command have in common: a spool, a run that answers offers, and the workloads afterwards."""

import signal
import time
from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from cltune.formats.binaries import linked_template
from cltune.intercept.offers import OfferServer
from cltune.intercept.spool import Spool, Spooled
from cltune.model.program_time import RunTime
from cltune.model.reason import Code, Reason
from cltune.model.run import RunOutcome
from cltune.targets.collecting import Collector
from cltune.targets.process import end_of, running, stop
from cltune.targets.target import ProgramSetup
from cltune.tuning.workload import Workload

NO_LAUNCH = "no kernel launch was seen"
# Whoever sends one of these wants an end. What a program launched before it crashed, or before Ctrl-C, is still tuned.
_FINAL_SIGNALS = (signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM, signal.SIGKILL)


@dataclass(frozen=True)
class Ended:
    """A program's run, when it is over."""

    status: int
    spooled: Spooled
    collector: Collector
    wall_ns: int
    is_whole: bool
    """Neither a signal nor --duration cut it short."""
    forbids_trials: bool

    def outcome(self, why_no_launch: str) -> RunOutcome:
        notices, spooled = [], self.spooled
        if spooled.has_gaps:
            notices.append(
                "some launches are not listed, since the temporary folder is full or a file-size limit is set"
            )
        if spooled.unaccounted:
            causes = "empty ones, built-in or native kernels, or past 65,536 ids"
            notices.append(f"{spooled.unaccounted} enqueue(s) passed through with no id: {causes}")
        is_complete = self.is_whole and not notices
        if not notices and not spooled.hooked and not spooled.capture.manifest.launches:
            notices.append(why_no_launch)
        totals = spooled.totals
        times = RunTime(
            self.wall_ns, totals.build_ns, totals.transfer_device_ns, totals.transfer_host_ns, totals.unaccounted_ns
        )
        return RunOutcome(self.status, tuple(notices), is_complete, binaries=spooled.links, times=times)

    def workloads(self, known: Mapping[str, str]) -> list[Workload]:
        """One for each launch. `known` is the map of binaries as it was before the run."""
        spooled, capture, links = self.spooled, self.spooled.capture, {**known, **self.spooled.links}
        seen = [Workload(launch, calls, is_timed=is_timed) for launch, calls, is_timed in spooled.hooked]
        for recorded in capture.manifest.launches:
            launch = capture.launch(recorded)
            if launch.source is None:
                launch = replace(launch, remembered_template=linked_template(launch.program_digest, links))
            seen.append(
                Workload(launch, recorded.calls, recorded.why_no_inputs or Reason(Code.NOT_RECORDED), recorded.is_timed)
            )
        joined = {workload.launch.key: replace(workload, calls=0) for workload in reversed(seen)}
        for workload in seen:
            first = joined.pop(workload.launch.key)
            calls, is_timed = first.calls + workload.calls, first.is_timed or workload.is_timed
            joined[workload.launch.key] = replace(first, calls=calls, is_timed=is_timed)
        return list(map(self._completed, joined.values()))

    def _completed(self, workload: Workload) -> Workload:
        key, spooled = workload.launch.key, self.spooled
        inputs, has_news = self.collector.inputs_of(key, workload.calls)
        if self.forbids_trials and inputs and not isinstance(inputs, Reason):
            inputs = Reason(Code.NOT_TRIED)
        return replace(
            workload, inputs=inputs or workload.inputs, has_news=has_news, time=spooled.times.get(key),
            refusal=spooled.refusals.get(key), by_rule=spooled.by_rule.get(key),
        )  # fmt: skip


def open_spool(setup: ProgramSetup, cleanup: ExitStack) -> tuple[Spool, OfferServer]:
    """Raises OSError when the temporary folder has no room."""
    folder = cleanup.enter_context(TemporaryDirectory(prefix="cltune-", ignore_cleanup_errors=True))
    spool = Spool(Path(folder).absolute(), setup.plan, setup.binaries)
    return spool, cleanup.enter_context(OfferServer(spool.log, spool.folder))


def run_unwatched(words: Sequence[str], error: OSError) -> RunOutcome:
    """A full disk stops the recording, and never the program."""
    with running(words, {}, lambda: None) as (process, _):
        status = process.wait()
    notice = f"the program ran without cltune, which has no room in the temporary folder ({error}); set TMPDIR"
    return RunOutcome(status, (notice,), is_complete=False)


def run_watched(
    words: Sequence[str],
    variables: Mapping[str, str],
    spool: Spool,
    server: OfferServer,
    setup: ProgramSetup,
    dies_with_us: bool = False,
) -> Generator[list[Workload], None, Ended]:
    """Yields the launches that are to be tried while the program waits."""
    collector, start = Collector(spool.folder, setup), time.perf_counter_ns()
    variables = {**variables, **spool.variables, **server.variables(for_layer=setup.recording.is_on)}
    with running(words, variables, setup.on_interrupt, dies_with_us) as (process, signals):
        with closing(server.offers(end_of(process), setup.seconds)) as offers:
            for offer in offers:
                batches = () if signals.ask_for_an_end else collector.serve(offer)
                yield from takewhile(lambda _: not signals.ask_for_an_end, batches)
        server.close()
        wall_ns = time.perf_counter_ns() - start
        status = stop(process) if server.has_run_out else process.wait()
    forbids_trials = -status in _FINAL_SIGNALS or (signals.ask_for_an_end and status != 0)
    is_whole = not (server.has_run_out or signals.interrupts or signals.ask_for_an_end)
    return Ended(status, spool.collect(), collector, wall_ns, is_whole, forbids_trials)
