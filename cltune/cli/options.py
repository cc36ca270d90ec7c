"""Options that several commands share, and the rule for where a target's own words begin."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cltune.errors import CltuneError

Decorator = Callable[[Any], Any]
FILE = click.Path(path_type=Path)
STANDARD_OUTPUT = Path("-")

TARGETS = """\b
TARGET is one of:
  nothing, or builtin:NAME   the bundled kernels, or one of them
  app.py, or -m MODULE       a Python program, run with the active environment's Python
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
        leading = sum(isinstance(param, click.Argument) for param in self.params) - 1
        options, positionals, rest = [], list[str](), list(args)
        while rest and rest[0] not in ("--", "-m"):
            if rest[0].startswith("-") and rest[0] != "-":
                count = 2 if rest[0] in valued else 1
                if count > len(rest):
                    raise click.BadOptionUsage(rest[0], f"Option {rest[0]!r} requires an argument.")
                options += rest[:count]
                del rest[:count]
            elif len(positionals) < leading:
                positionals.append(rest.pop(0))
            else:
                break
        return super().parse_args(ctx, [*options, "--", *positionals, *(rest[1:] if rest[:1] == ["--"] else rest)])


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
    click.argument("words", metavar="[TARGET [ARGS]...]", nargs=-1, type=click.UNPROCESSED),
)
