"""cltune's place in the user's cache."""

from pathlib import Path

from platformdirs import user_cache_path

from cltune.formats.files import naming


def cache_folder(name: str) -> Path:
    folder = user_cache_path("cltune") / name
    with naming(folder, "make it"):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def wrapper_folder() -> Path:
    """Naming it does not make it, since a plan names it on machines whose cache is read-only too."""
    return user_cache_path("cltune") / "wrappers"


def source_folder() -> Path:
    return user_cache_path("cltune") / "sources"
