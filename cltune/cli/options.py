"""Options that several commands share, and the rule for where a target's own words begin."""

import math
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from cltune.errors import CltuneError

Decorator = Callable[[Any], Any]
FILE = click.Path(path_type=Path)
STANDARD_OUTPUT = Path("-")
DEFAULT_TABLE = Path("cltune.csv")

TARGETS = """\b
TARGET is one of:
  nothing, or builtin:NAME   the bundled kernels, or one of them
  app.py, or -m MODULE       a Python program, run with the active environment's Python
  notebook.ipynb             a notebook, run with `jupyter execute`
  suite.toml                 kernels, shapes and arguments described in a file
  a capture folder           launches that `cltune record` stored
  anything else              a command, run under cltune's OpenCL layer
Options come before TARGET; everything from TARGET on belongs to the program."""


class DeviceCommand(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        if sys.platform == "win32" and (self.name != "load" or ctx.params["words"]):
            raise CltuneError(f"`cltune {self.name}` needs a device, and cltune cannot use one on Windows")
        return super().invoke(ctx)


class TargetCommand(DeviceCommand):
    """Takes options up to the target's first word, on either side of a TABLE."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = {flag for o in self.params if isinstance(o, click.Option) and not o.is_flag for flag in o.opts}
        wants_table, options, rest = self.name in ("load", "check", "bench"), list[str](), list(args)
        while rest and rest[0] not in ("--", "-m"):
            if rest[0].startswith("-") and rest[0] != "-":
                count = 2 if rest[0] in valued else 1
                if count > len(rest) and not ctx.resilient_parsing:
                    raise click.BadOptionUsage(rest[0], f"Option {rest[0]!r} requires an argument.")
                wants_table &= not rest[0].startswith(("-t", "--table"))
                options += rest[:count]
                del rest[:count]
            elif wants_table and not _is_target(rest[0]):
                wants_table, options = False, [*options, "--table", rest.pop(0)]
            else:
                break
        return super().parse_args(ctx, [*options, "--", *(rest[1:] if rest[:1] == ["--"] else rest)])


def _is_target(word: str) -> bool:
    """Some file systems mark every file as executable, so a program is known by its first bytes."""
    if word.startswith("builtin:") or word.lower().endswith((".py", ".toml", ".ipynb")) or os.path.isdir(word):
        return not word.lower().endswith(".csv")
    if os.path.isfile(word) and os.access(word, os.R_OK):
        with open(word, "rb") as file:
            return file.read(4).startswith((b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe"))
    return shutil.which(word) is not None


def one_table(argument: Path | None, option: Path | None) -> Path:
    if argument and option:
        raise click.UsageError("name the table once, either as TABLE or with -t")
    return argument or option or DEFAULT_TABLE


class Amount(click.ParamType):  # type: ignore[type-arg]  # generic only in the newest click
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = click.FLOAT.convert(value, param, ctx)
        if not (math.isfinite(number) and 0 <= number <= 1e12):
            self.fail(f"{value!r} is not a number from 0 to 10^12.", param, ctx)
        return number


class Percentage(Amount):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        return super().convert(str(value).removesuffix("%"), param, ctx)


def _all_of(*decorators: Decorator) -> Decorator:
    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _show_log(_context: click.Context, _option: click.Parameter, is_given: bool) -> None:
    if is_given:
        from cltune.log import show_log  # It is not imported at the top, which --help would pay for.

        show_log()


verbose = click.option(
    "-v", "--verbose", is_flag=True, expose_value=False, is_eager=True, callback=_show_log,
    help="Show cltune's log, and what its worker process prints.",
)  # fmt: skip
table = click.option(
    "-t", "--table", type=FILE, metavar="FILE", default=DEFAULT_TABLE, show_default=True, help="The table."
)
table_either_way = _all_of(
    click.option("-t", "--table", "named", type=FILE, metavar="FILE", help="The table.  [default: cltune.csv]"),
    click.argument("table", type=FILE, required=False),
)
device = click.option("--device", metavar="WHICH", help="gpu, cpu, PLATFORM[:DEVICE], or a part of a device's name.")
json_file = click.option("--json", "json_file", type=FILE, metavar="FILE", help="Write JSON; - is standard output.")
quiet = click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
max_size = click.option(
    "--max-size",
    type=Amount(),
    metavar="MIB",
    help="Record at most this much of a command's inputs.",
)
duration = click.option(
    "--duration", type=Amount(), metavar="SECONDS", help="End the program after this long, and go on with what it ran."
)
words = click.argument(
    "words", metavar="[TARGET [ARGS]...]", nargs=-1, type=click.UNPROCESSED,
    shell_complete=lambda _context, _argument, start: [CompletionItem(start, type="file")],
)  # fmt: skip
filters = _all_of(
    click.option("--only", metavar="GLOB", multiple=True, help="Leave all kernels alone but those of this name."),
    click.option("--skip", metavar="GLOB", multiple=True, help="Leave kernels of this name alone."),
)
means = _all_of(
    click.option("--exact", is_flag=True, help="Use rows only, and no rules for other shapes."),
    click.option("--no-wrap", is_flag=True, help="Use no wrappers."),
)
driving = _all_of(
    filters,
    means,
    click.option("--unpin", metavar="GLOB", multiple=True, help="Treat pinned kernels of this name as safe to change."),
    device,
    click.option("--mlgo", type=FILE, metavar="FILE", help="Heuristics that choose the bundled GEMM's block sizes."),
    json_file,
    quiet,
    words,
)
