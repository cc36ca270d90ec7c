"""What `run`, `load`, `check` and `profile` share: they take a target's launches through a session."""

import os
import signal
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Self

from cltune.cli.exits import Interrupted, defer_signals
from cltune.cli.outputs import Output
from cltune.cli.progress import ProgressBar
from cltune.cli.screen import Screen
from cltune.errors import InputError
from cltune.formats.files import MIB
from cltune.formats.heuristics import GemmHeuristics
from cltune.formats.spaces import read_spaces
from cltune.model.device import DeviceInfo
from cltune.model.run import RunOutcome
from cltune.model.selection import Selection
from cltune.runtime.bundled import expose_bundled_runtime
from cltune.runtime.caches import cache_variables
from cltune.spool.loading import has_layer
from cltune.targets.command import NO_LAUNCH, Command
from cltune.targets.parsing import BUILTIN, parse_target
from cltune.targets.target import ProgramSetup
from cltune.trials.worker import WorkerExecutor
from cltune.tuning.prebuild import due, prebuild, wrappers_of_plan
from cltune.tuning.sessions.entry import Phase
from cltune.tuning.sessions.session import Session

_STDOUT = 1
_BY_CTRL_C = (-signal.SIGINT, 128 + signal.SIGINT)


class Invocation:
    def __init__(
        self,
        verb: str,
        table: Path | None,
        *other_outputs: Path | None,
        words: tuple[str, ...],
        only: tuple[str, ...],
        skip: tuple[str, ...],
        unpin: tuple[str, ...],
        exact: bool,
        no_wrap: bool,
        device: str | None,
        mlgo: Path | None,
        json_file: Path | None,
        quiet: bool,
        max_size: float | None = None,
        duration: float | None = None,
        params: Path | None = None,
    ) -> None:
        """Checks every input and output first, so that a mistake costs no work."""
        self.target = parse_target(words)
        if mlgo and words and not words[0].startswith(BUILTIN):
            raise InputError("--mlgo chooses the bundled GEMM's block sizes, so it needs no TARGET, or builtin:gemm")
        inputs = [*filter(None, [table, mlgo, params]), *map(Path, words[:1])]
        is_program = isinstance(self.target, Command)
        self.json, *self.outputs = (
            Output(path, *inputs, program_owns_stdout=is_program) for path in (json_file, *other_outputs)
        )
        stdout_is_taken = is_program or any(output.is_standard for output in (self.json, *self.outputs))
        self.screen = Screen(use_stderr=stdout_is_taken, quiet=quiet)
        if duration is not None and not is_program:
            raise InputError("--duration ends a program, and this TARGET is not one; --budget limits the tuning")
        if params and no_wrap:
            raise InputError("the winner of --params is applied as a wrapper, so it cannot go with --no-wrap")
        self.selection = Selection(only, skip, unpin, not exact, not no_wrap, read_spaces(params) if params else ())
        self._seconds = duration
        self.max_bytes = None if max_size is None else int(max_size * MIB)
        self.heuristics, self.device_selector = GemmHeuristics(mlgo, warn=self.screen.warn) if mlgo else None, device
        defer_signals()  # From here on there is something to tidy up and to report.
        self._cleanup, self._asked_for = ExitStack(), list[DeviceInfo]()
        self.progress = self._cleanup.enter_context(ProgressBar(self.screen, verb))
        self.executor = self._cleanup.enter_context(WorkerExecutor(device))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def drive(self, session: Session, needs_layer: bool = False) -> RunOutcome:
        """An interrupt ends the work, and what was done until then is still saved and reported."""
        target = self.target
        try:
            defer_signals(False)
            if not isinstance(target, Command):
                device, _ = self.executor.choose_device(target.preferred_device_kind())
                session.store.link_binaries(target.outcome.binaries)
                session.process(target.workloads(device, self.heuristics))
            elif target.is_script and not (has_layer() or needs_layer or self._seconds is not None):
                self._run_under_library(target, session)
            else:
                self._run_under_layer(target, session)
        except Interrupted as interrupt:
            return replace(target.outcome, status=-interrupt.signal_number, is_complete=False, was_interrupted=True)
        finally:
            defer_signals()
            session.finish()
        taken = {entry.launch.device.kind: entry.launch.device.name for entry in session.entries.values()}
        for device in self._asked_for:
            if others := [name for kind, name in taken.items() if kind != device.kind]:
                self.screen.warn(
                    f"--device chose {device.name}, but the program took {', '.join(others)}; the option only sets "
                    "PYOPENCL_CTX, so use the program's own way to choose"
                )
        return target.outcome

    def _steer(self) -> None:
        self._asked_for += filter(None, [steer_program(self.device_selector, self.executor)])

    def _run_under_layer(self, command: Command, session: Session) -> None:
        self._steer()
        setup = ProgramSetup(
            session.plan(), session.store.binaries, session.recording, self._seconds, session.take_offer,
            session.steps_to_give, self.executor.interrupt, _let_go_of_stdout,
        )  # fmt: skip
        wrappers = wrappers_of_plan(setup.plan, session.store.book)
        prebuild(due(wrappers), self.executor)
        if session.recording.is_on:
            self.executor.start_early()
        with closing(command.run(setup)) as batches:
            for workloads in batches:
                session.store.link_binaries(command.outcome.binaries)
                if command.outcome.status in _BY_CTRL_C and any(
                    each.phase == Phase.WAITING for each in session.entries.values()
                ):
                    self.screen.say("Going on with what was recorded. Ctrl-C stops that.")
                session.process(workloads)
        if command.outcome.lacked_wrappers:  # Building them now serves the next run.
            prebuild(wrappers, self.executor)

    def _run_under_library(self, script: Command, session: Session) -> None:
        self._steer()
        os.environ |= cache_variables()
        from cltune.library.script import (
            run_script,  # It loads the drivers, which no other target makes this process do.
        )

        status = run_script(script.words[1:], session)
        script.outcome = RunOutcome(status, () if session.entries else (NO_LAUNCH,))
        if problem := session.why_a_space_is_unmatched():
            raise InputError(problem)


def _let_go_of_stdout() -> None:
    """A reader of the program's output then sees its end when the program ends, and not after the tuning."""
    with open(os.devnull, "wb") as nothing:
        os.dup2(nothing.fileno(), _STDOUT)


def steer_program(device_selector: str | None, executor: WorkerExecutor) -> DeviceInfo | None:
    """A program chooses its own device, so --device can only set the variable that pyopencl reads."""
    if device_selector:
        expose_bundled_runtime()
        device, os.environ["PYOPENCL_CTX"] = executor.choose_device()
        return device
    expose_bundled_runtime(only_if_alone="intel" not in os.environ.get("PYOPENCL_CTX", "").lower())
    return None
