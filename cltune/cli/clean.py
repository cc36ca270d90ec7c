import shutil

import click

from cltune.cli import options


@click.command("clean")
@options.quiet
def command(quiet: bool) -> None:
    """Empty cltune's caches. Tables and bundles are not touched."""
    from cltune.cli.screen import Screen
    from cltune.formats.files import MIB, naming
    from cltune.runtime.caches import cache_root

    with naming(root := cache_root(), "empty it"):
        size = sum(path.lstat().st_size for path in root.rglob("*") if not path.is_dir())
        for path in root.iterdir():
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    Screen(quiet=quiet).say(f"Emptied {root} ({size / MIB:,.1f} MiB). Where you use `cltune env`, run it again.")
