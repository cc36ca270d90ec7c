"""The commands. Each imports what it needs only when it runs, so that --help is quick and needs no OpenCL."""

import io
import os
import sys

import click

from cltune.cli import (
    advise,
    bench,
    bundle,
    check,
    clean,
    devices,
    diff,
    env,
    load,
    mlgo,
    options,
    profile,
    record,
    report,
    resolve,
    run,
    save,
)
from cltune.cli.exits import Interrupted, leave, leave_with_error, raise_on_signals
from cltune.errors import CltuneError, NoDeviceError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="cltune")
@options.verbose
def cltune() -> None:
    """Finds the fastest OpenCL local work sizes for unedited programs.

    \b
      cltune profile ./app     show where a program's time goes
      cltune run ./app         tune it, and write the table cltune.csv
      cltune bench ./app       measure what the table gains
      cltune load ./app        run it with the table
      cltune bundle -o tuning  ship the table; or see `cltune advise`
    """


for module in (
    advise,
    bench,
    bundle,
    check,
    clean,
    devices,
    diff,
    env,
    load,
    mlgo,
    profile,
    record,
    report,
    resolve,
    run,
    save,
):
    cltune.add_command(options.verbose(module.command))


def main() -> None:
    raise_on_signals()
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115  # With none, `print` would use the program's output.
    if isinstance(sys.stdout, io.TextIOWrapper):  # An id may hold letters that the locale cannot spell.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cltune.main(prog_name="cltune", standalone_mode=False)
        leave(0)
    except click.ClickException as error:
        if isinstance(error, click.exceptions.NoArgsIsHelpError):
            error.show()
            leave(2)
        leave_with_error(CltuneError(f"{error.format_message()} (see --help)"))
    except Interrupted as interrupt:
        leave(-interrupt.signal_number)
    except CltuneError as error:
        leave_with_error(error)
    except OSError as error:  # Errors that name no file are those of writing to the standard streams.
        leave_with_error(CltuneError(f"{error.filename or 'cannot write the output'}: {error.strerror or error}"))
    except ImportError as error:
        if "OpenCL" not in str(error):
            raise
        leave_with_error(NoDeviceError.for_missing_loader(error))
