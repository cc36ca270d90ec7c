"""What `run`, `load` and `check` share: a target, a screen, a JSON report and the options that steer them."""

from pathlib import Path

from cltune.cli.outputs import Output
from cltune.cli.screen import Screen
from cltune.errors import InputError
from cltune.formats.capture import DEFAULT_CAP_MIB
from cltune.formats.heuristics import GemmHeuristics
from cltune.sources.driving import Options
from cltune.sources.target import parse_target


class Invocation:
    def __init__(
        self,
        table: Path,
        *other_outputs: Path | None,
        words: tuple[str, ...],
        device: str | None,
        mlgo: Path | None,
        json_file: Path | None,
        quiet: bool,
        max_size: float | None = None,
    ) -> None:
        self.target = target = parse_target(words)
        if mlgo and target.kind != "builtin":
            raise InputError("--mlgo chooses the bundled GEMM's block sizes, so it needs no TARGET, or builtin:gemm")
        inputs = [table, *filter(None, [mlgo]), *([target.path] if target.words else [])]
        self.json, *self.outputs = (
            Output(path, *inputs, program_owns_stdout=target.is_program) for path in (json_file, *other_outputs)
        )
        stdout_is_taken = target.is_program or any(output.is_standard for output in (self.json, *self.outputs))
        self.screen = Screen(use_stderr=stdout_is_taken, quiet=quiet)
        heuristics = GemmHeuristics(mlgo) if mlgo else None
        self.options = Options(device, DEFAULT_CAP_MIB if max_size is None else max_size, heuristics)
