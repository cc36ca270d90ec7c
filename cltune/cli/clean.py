import click

from cltune.cli import options

_MOST_NAMES = 5


@click.command("clean")
@options.quiet
def command(quiet: bool) -> None:
    """Empty cltune's caches. Tables and bundles are not touched."""
    from cltune.cli.screen import Screen
    from cltune.formats.files import MIB, naming
    from cltune.runtime.caches import cache_root, empty_caches

    root, screen = cache_root(), Screen(quiet=quiet)
    with naming(root, "empty it"):
        freed = empty_caches(root)
        left = sorted(path.name for path in root.iterdir())
    screen.say(f"Emptied the caches in {root} ({freed / MIB:,.1f} MiB). Where you use `cltune env`, run it again.")
    if left:
        names = ", ".join(left[:_MOST_NAMES]) + (", ..." if left[_MOST_NAMES:] else "")
        screen.warn(f"{root} also holds what cltune did not write, which stays: {names}")
