"""The commands. Each imports what it needs only when it runs, so that --help is quick and needs no OpenCL."""

import signal

import click

from cltune.cli import check, devices, diff, env, load, mlgo, record, report, run, save
from cltune.cli.exits import leave, leave_with_error
from cltune.errors import CltuneError, NoDeviceError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="cltune")
def cltune() -> None:
    """Finds the fastest OpenCL local work sizes for unedited programs.

    \b
      cltune run app.py               tune a program, and write cltune.csv
      cltune load cltune.csv app.py   run it with those sizes
    """


for module in (check, devices, diff, env, load, mlgo, record, report, run, save):
    cltune.add_command(module.command)


def main() -> None:
    try:
        cltune.main(prog_name="cltune", standalone_mode=False)
    except click.ClickException as error:
        if isinstance(error, click.exceptions.NoArgsIsHelpError):
            error.show()
            leave(2)
        leave_with_error(CltuneError(f"{error.format_message()} (see --help)"))
    except click.Abort:
        leave(-signal.SIGINT)
    except CltuneError as error:
        leave_with_error(error)
    except ImportError as error:
        if "OpenCL" not in str(error):
            raise
        leave_with_error(
            NoDeviceError(f"no OpenCL loader was found ({error}); install one, such as ocl-icd-libopencl1")
        )
