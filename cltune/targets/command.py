"""A command. It runs once under the layer, and its launches are yielded when it has ended, or to make room."""

import signal
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import takewhile

from cltune.formats.binaries import linked_template
from cltune.formats.capture import Recorded
from cltune.formats.locks import private_folder
from cltune.model.program_time import RunTime
from cltune.model.reason import Code, Reason
from cltune.model.run import RunOutcome
from cltune.spool.binary_caches import without_binary_caches
from cltune.spool.folder import Spool, Spooled
from cltune.spool.loading import layer_variables
from cltune.spool.offers import OfferServer
from cltune.targets.collecting import Collector
from cltune.targets.process import end_of, running, stop
from cltune.targets.target import Batches, ProgramSetup
from cltune.tuning.workload import Workload

NO_LAUNCH = "no kernel launch was seen"
_NEVER_LOADED = (
    "the OpenCL layer never loaded, so nothing was seen. The program may make no OpenCL call, clear its environment, "
    "or be linked statically. If its OpenCL library is in an unusual place, set CLTUNE_FRONT=always"
)
_NO_KERNEL = (
    f"{NO_LAUNCH}. The layer did load, so the program may have found no device it wanted, or ended before its first "
    "kernel"
)
_NO_ROOM = "the program ran without cltune, which has no room in the temporary folder ({}); set TMPDIR"
# Whoever sends one of these wants an end. What a program launched before it crashed, or before Ctrl-C, is still tuned.
_FINAL_SIGNALS = (signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM, signal.SIGKILL)


class Command:
    """A target that runs by itself, on devices of its own choosing."""

    def __init__(self, words: tuple[str, ...], is_script: bool = False) -> None:
        """A script's first word is its Python."""
        self.words, self.is_script = words, is_script
        self.outcome = RunOutcome()
        """How its run ended. It is set before the last batch is yielded."""

    def run(self, setup: ProgramSetup) -> Batches:
        with ExitStack() as cleanup:
            try:
                spool = Spool(cleanup.enter_context(private_folder()), setup.plan, setup.binaries)
                server = cleanup.enter_context(OfferServer(spool.log, spool.folder))
            except OSError as error:  # A full disk stops the recording, and never the program.
                with running(self.words, {}, lambda: None) as (process, _):
                    self.outcome = RunOutcome(process.wait(), (_NO_ROOM.format(error),), is_complete=False)
                return
            yield from self.run_in(spool, server, setup)

    def run_in(self, spool: Spool, server: OfferServer, setup: ProgramSetup) -> Batches:
        collector, start = Collector(spool.folder, setup), time.perf_counter_ns()
        variables = layer_variables(self.words[0]) | spool.variables | {"CLTUNE_OFFERS": server.address}
        with ExitStack() as cleanup:
            if setup.plan.records:
                with suppress(OSError):  # A full disk never stops the program.
                    variables |= cleanup.enter_context(without_binary_caches(self.words[0]))
            started = running(self.words, variables, setup.on_interrupt, dies_with_us=self.is_script)
            process, signals = cleanup.enter_context(started)
            setup.on_start()
            with closing(server.offers(end_of(process), setup.seconds)) as offers:
                for offer in offers:
                    batches = () if signals.ask_for_an_end else collector.serve(offer)
                    yield from takewhile(lambda _: not signals.ask_for_an_end, batches)
            server.close()
            wall_ns = time.perf_counter_ns() - start
            status = stop(process) if server.has_run_out else process.wait()
        spooled, is_whole = Spooled(spool), not (server.has_run_out or signals.interrupts or signals.ask_for_an_end)
        self.outcome = _outcome(spooled, status, wall_ns, is_whole)
        links = {**setup.binaries, **spooled.links}
        workloads = [_workload(recorded, spooled, collector, links) for recorded in spooled.capture.manifest.launches]
        if -status in _FINAL_SIGNALS or (signals.ask_for_an_end and status != 0):
            workloads = [replace(each, inputs=None) if each.has_inputs else each for each in workloads]
        yield workloads


def _outcome(spooled: Spooled, status: int, wall_ns: int, is_whole: bool) -> RunOutcome:
    notices, totals, log = [], spooled.totals, spooled.log
    if spooled.has_gaps:
        notices.append("some launches are not listed, since the temporary folder is full or a file-size limit is set")
    if spooled.unaccounted:
        causes = "empty ones, built-in or native kernels, or past 65,536 ids"
        notices.append(f"{spooled.unaccounted} enqueue(s) passed through with no id: {causes}")
    is_complete = is_whole and not notices
    if not notices and not spooled.capture.manifest.launches:
        notices.append(_NO_KERNEL if spooled.loads else _NEVER_LOADED)
    if log.lost_wrappers:
        notices.append(f"a part of a row or a rule was passed over: {Reason(Code.WRAPPER_NOT_BUILT)}")
    times = RunTime(wall_ns, totals.build_ns, totals.transfer_device_ns, totals.transfer_host_ns, totals.unaccounted_ns)
    lacked = bool(log.lost_wrappers) or log.has_refused_wrapper
    return RunOutcome(status, tuple(notices), is_complete, binaries=spooled.links, times=times, lacked_wrappers=lacked)


def _workload(recorded: Recorded, spooled: Spooled, collector: Collector, links: Mapping[str, str]) -> Workload:
    launch = spooled.log.launch_of(recorded)
    if launch.source is None:
        launch = replace(launch, remembered_template=linked_template(launch.program_digest, links))
    key = launch.key
    inputs, has_news = collector.inputs_of(key, recorded)
    return Workload(
        launch,
        recorded.calls,
        inputs,
        recorded.is_timed,
        refusal=spooled.log.refusals.get(key),
        by_rule=spooled.log.by_rule.get(key),
        time=spooled.times.get(key),
        has_news=has_news,
        constants=recorded.shared_values,
        fallback=spooled.log.fallbacks.get(key),
        contexts=recorded.contexts,
    )
