"""What a script and a command have in common: a spool, and the workloads that are read from it afterwards."""

import signal
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cltune.formats.binaries import linked_template
from cltune.intercept.spool import Spool, Spooled
from cltune.model.reason import Code, Reason
from cltune.model.run import RunOutcome
from cltune.targets.process import ENDING_SIGNALS, running
from cltune.targets.target import ProgramSetup
from cltune.tuning.workload import Workload

NO_LAUNCH = "no kernel launch was seen"


def open_spool(setup: ProgramSetup, cleanup: ExitStack) -> Spool:
    """Raises OSError when the temporary folder has no room."""
    folder = cleanup.enter_context(TemporaryDirectory(prefix="cltune-", ignore_cleanup_errors=True))
    return Spool(Path(folder).absolute(), setup.plan, setup.binaries)


def run_unwatched(words: Sequence[str], error: OSError) -> RunOutcome:
    """A full disk stops the recording, and never the program."""
    with running(words, {}, lambda: None) as process:
        status = process.wait()
    notice = f"the program ran without cltune, which has no room in the temporary folder ({error}); set TMPDIR"
    return RunOutcome(status, (notice,), is_complete=False)


def outcome_of(status: int, spooled: Spooled, why_no_launch: str) -> RunOutcome:
    notices = []
    if spooled.has_gaps:
        notices.append("some launches are not listed, since the temporary folder is full or a file-size limit is set")
    if spooled.unaccounted:
        causes = "empty ones, built-in or native kernels, or past 65,536 ids"
        notices.append(f"{spooled.unaccounted} enqueue(s) passed through with no id: {causes}")
    is_complete = not notices
    if is_complete and not spooled.hooked and not spooled.capture.manifest.launches:
        notices.append(why_no_launch)
    return RunOutcome(status, tuple(notices), is_complete, binaries=spooled.links)


def workloads_of(status: int, spooled: Spooled, known: Mapping[str, str]) -> list[Workload]:
    """`known` is the map of binaries as it was before the run."""
    capture, links = spooled.capture, {**known, **spooled.links}
    workloads = [Workload(launch, calls, is_timed=is_timed) for launch, calls, is_timed in spooled.hooked]
    # Whoever sends one of these signals wants an end. What a program launched before it crashed is still tuned.
    was_ended = -status in (*ENDING_SIGNALS, signal.SIGKILL)
    for recorded in capture.manifest.launches:
        launch = capture.launch(recorded)
        if launch.source is None:
            launch = replace(launch, remembered_template=linked_template(launch.program_digest, links))
        inputs = recorded.why_no_inputs or (Reason(Code.NOT_TRIED) if was_ended else capture.inputs(recorded, launch))
        workloads.append(Workload(launch, recorded.calls, inputs, recorded.is_timed))
    refusals, by_rule = spooled.refusals, spooled.by_rule
    return [replace(w, refusal=refusals.get(w.launch.key), by_rule=by_rule.get(w.launch.key)) for w in workloads]
