"""A recording gets round the caches that would hide a program's sources."""

from pathlib import Path

from cltune.spool.binary_caches import without_binary_caches

KERNELS = "darktable/cached_kernels_for_SomeGPU_1/basic.cl.bin"
OTHERS = ["darktable/mipmaps.d/1.jpg", "pocl/kcache/a"]


def test_darktable_sees_all_of_the_users_cache_but_its_kernels(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    for name in (KERNELS, *OTHERS):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    with without_binary_caches("/usr/bin/darktable-cli") as variables:
        seen = [name for name in (KERNELS, *OTHERS) if Path(variables["XDG_CACHE_HOME"], name).exists()]
    assert seen == OTHERS
    assert all((tmp_path / name).exists() for name in (KERNELS, *OTHERS))


def test_another_program_keeps_its_cache_folder():
    with without_binary_caches("./app") as variables:
        assert "XDG_CACHE_HOME" not in variables
