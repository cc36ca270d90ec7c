"""One timed run of a program under the layer."""

import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from cltune.bench.files import change_time, digest_if_written
from cltune.bench.outputs import Printed, read_printed
from cltune.bench.stdin import RepeatedInput
from cltune.errors import InputError
from cltune.formats.locks import private_folder
from cltune.log import log
from cltune.model.plan import Plan
from cltune.spool.folder import Spool, Spooled
from cltune.spool.loading import layer_variables

_ERROR_BYTES, _SECONDS_TO_END = 2000, 2


class Coverage(NamedTuple):
    """What a table did to a run's launches."""

    launches: int = 0
    applied: int = 0
    changed: int = 0
    """A row that holds the program's own choice applies, and changes nothing."""
    refusals: Sequence[tuple[str, str]] = ()
    """The id of each launch whose row or rule was refused, and why."""


class Run(NamedTuple):
    wall_ns: int
    kernel_ns: int
    status: int
    printed: Printed
    last_errors: str
    coverage: Coverage
    files: Mapping[Path, str | None] = {}
    """The digest of each file that is compared, or None if this run did not write it."""


class Runner:
    def __init__(
        self, words: Sequence[str], plan: Plan, binaries: Mapping[str, str], stdin: RepeatedInput, files: Sequence[Path]
    ) -> None:
        self._files = files
        self._words, self._stdin, self._binaries = words, stdin, dict(binaries)
        self._plans = {False: Plan(is_timing=True), True: replace(plan, is_timing=True)}
        self._variables = os.environ | layer_variables(words[0])

    def run(self, has_table: bool) -> Run:
        plan = self._plans[has_table]
        before = {path: change_time(path) for path in self._files}
        with private_folder() as folder, TemporaryFile() as output, TemporaryFile() as errors:
            spool = Spool(folder, plan, self._binaries)
            with self._stdin.opened() as stdin:
                start_ns = time.perf_counter_ns()
                status = self._status_of_run(self._variables | spool.variables, stdin, output, errors)
                wall_ns = time.perf_counter_ns() - start_ns
            spooled = Spooled(spool)
            # The next run may build from a binary that this one has cached.
            self._binaries.update(spooled.links)
            output.seek(0)
            errors.seek(max(errors.seek(0, os.SEEK_END) - _ERROR_BYTES, 0))
            printed, last_errors = read_printed(output), errors.read().decode(errors="replace")
            files = {path: digest_if_written(path, before[path]) for path in self._files}
            run = Run(wall_ns, spooled.totals.kernel_ns, status, printed, last_errors, _coverage(spooled, plan), files)
        log.debug("table %s: wall %d ns, kernels %d ns, status %d", has_table, wall_ns, run.kernel_ns, status)
        unwritten = [path for path, digest in files.items() if digest is None]
        if unwritten and not (has_table or status):
            raise InputError(f"{unwritten[0]}: the program did not write it, so it cannot be compared")
        return run

    def _status_of_run(self, variables: Mapping[str, str], stdin: int, output: IO[bytes], errors: IO[bytes]) -> int:
        """The program has a session of its own, so that an interrupt can end its children too."""
        try:
            process = subprocess.Popen(
                self._words, env=variables, stdin=stdin, stdout=output, stderr=errors, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"{self._words[0]}: cannot run it: {error.strerror}") from error
        try:
            return process.wait()
        finally:
            if process.returncode is None:
                _end(process)


def _end(process: "subprocess.Popen[bytes]") -> None:
    try:
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(_SECONDS_TO_END)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _coverage(spooled: Spooled, plan: Plan) -> Coverage:
    launches = list(map(spooled.capture.launch, spooled.capture.manifest.launches))
    applied, changed, refusals = set(), set(), {}
    for launch in launches:
        if launch.why_fixed or not plan.selection.wants(launch.kernel):
            continue
        row = next((step for step in plan.steps.get(launch.id, ()) if step.serves(launch)), None)
        if reason := spooled.log.refusals.get(launch.key):
            refusals[launch.id] = str(reason)
        elif configuration := row.configuration if row else spooled.log.by_rule.get(launch.key):
            applied.add(launch.id)
            changed |= {launch.id} if configuration != launch.own_configuration else set()
    return Coverage(len({each.key.for_any_calls for each in launches}), len(applied), len(changed), [*refusals.items()])
