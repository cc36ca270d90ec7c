import os
from pathlib import Path

import click

from cltune.cli import options


@click.command("devices", cls=options.DeviceCommand)
@options.json_file
def command(json_file: Path | None) -> None:
    """List devices, and prove each with a real kernel."""
    from dataclasses import asdict

    from cltune.runtime.caches import cache_variables

    os.environ |= cache_variables()  # pyopencl opens its cache when it is imported.

    from cltune.cli.outputs import Output
    from cltune.cli.screen import Row, Screen
    from cltune.runtime.devices import list_devices, pick_device, why_broken

    output, listed = Output(json_file), list_devices()
    screen = Screen(quiet=output.is_standard)
    entries = [
        {"place": "{}:{}".format(*entry.place), "type": entry.type, **asdict(entry.info), "target": entry.info.target,
         "kind": entry.info.kind, "works": why_broken(entry.device) is None, "fault": why_broken(entry.device)}
        for entry in listed
    ]  # fmt: skip
    rows = [
        Row([str(entry[key]) for key in ("place", "type", "name", "kind", "driver")] + [str(entry["fault"] or "works")],
            "" if entry["works"] else "red")
        for entry in entries
    ]  # fmt: skip
    screen.table(("--device", "type", "name", "ids end in", "driver", "test kernel"), rows)
    default = None
    try:
        default = pick_device()
        screen.say("Default: {}:{} {}".format(*default.place, default.info.name))
    finally:
        output.write_json({"version": 1, "devices": entries, "default": default and default.info.kind})
