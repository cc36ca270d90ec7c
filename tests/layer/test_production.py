"""The layer under `cltune env`: binary caches in any state, its warnings, and its file of counts."""

import os
import shlex
import subprocess
import sys
import time
from functools import cache

import pytest
from platformdirs import user_cache_path

from cltune.formats.binaries import binary_keys
from cltune.formats.code_key import code_key
from cltune.model.source import Source
from cltune.runtime import sources
from tests.support.runtimes import ROWS_ONLY, compile_c
from tests.support.shell import COUNT, Shell

HEADER = "id;row;rule;refused;missed\n"
GROUP_SIZE = "kernel void work(global int *a) { a[get_global_id(0)] = get_local_size(0) + 0 * UNUSED; }"


def apart(folder, runtime):
    """A shell with a user's cache of its own. PoCL's is kept, since filling it is slow."""
    kept = {"POCL_CACHE_DIR": os.environ.get("POCL_CACHE_DIR", str(user_cache_path("pocl") / "kcache"))}
    return Shell(folder, runtime.quick | kept | {"XDG_CACHE_HOME": str(folder / "cache")})


def under_env(shell, *words):
    exports = (shlex.split(line)[1] for line in shell.cltune("env", *words).stdout.splitlines())
    return Shell(shell.folder, shell.variables | dict(export.split("=", 1) for export in exports))


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return compile_c(tmp_path_factory.mktemp("app") / "app", "tests/c/own_cache.c", "-lOpenCL")


@pytest.fixture(scope="module")
def planted(app, tmp_path_factory):
    """Gives shells alone and in production, and the one id. Its row makes the local size 16 for a global size of 64."""

    @cache
    def on(runtime):
        shell = apart(tmp_path_factory.mktemp("production"), runtime)
        (launch_id,) = shell.plant("16;1;1", app, 64)
        shell.write_rows(dict.fromkeys([launch_id, launch_id.replace("_64_", "_40_")], "16;1;1"))
        return shell, under_env(shell, "cltune.csv"), launch_id

    return on


def test_a_programs_own_cache_may_be_in_any_state(planted, runtime, app):
    alone, production, _ = planted(runtime)
    binary, links = alone.folder / "cache.bin", alone.folder / "cltune.binaries"

    def outputs():
        done = production.run(app, 64)
        return done.stdout, done.stderr

    binary.unlink()
    assert alone.run(app, "other", 64).stdout == "2\n"  # On Intel's runtime, an earlier build changes the binary.
    assert outputs() == ("16\n", "")
    assert not links.exists()  # The link is in the user's cache, since no file of a table is changed by its use.
    for path in alone.folder.glob("cache/cltune/sources/*"):
        path.unlink()
    stdout, stderr = outputs()
    assert stdout == "2\n" and stderr.count("\n") == 1 and "clear the program's cache" in stderr
    binary.unlink()
    assert outputs() == outputs() == ("16\n", "")


def test_a_source_is_found_in_pyopencls_cache(quickest_runtime, tmp_path):
    if quickest_runtime.name != "intel":
        pytest.skip("pyopencl leaves the caching to this driver")
    shell = apart(tmp_path, quickest_runtime)
    program = f"""
        import numpy, pyopencl as cl
        context = cl.create_some_context(interactive=False)
        queue = cl.CommandQueue(context)
        buffer, found = cl.Buffer(context, 0, 256), numpy.zeros(1, "i")
        for unused in (1, 2):
            cl.Program(context, {GROUP_SIZE!r}).build(f"-DUNUSED={{unused}}").work(queue, (64,), (2,), buffer)
            cl.enqueue_copy(queue, found, buffer)
            print(*found)
    """
    first, second = shell.plant("1;1;1", shell.write("app.py", program))  # It fills that cache.
    shell.write_rows({first: "4;1;1", second: "8;1;1"})
    (tmp_path / "cltune.binaries").unlink(missing_ok=True)
    done = under_env(shell, "cltune.csv").run(sys.executable, "app.py")
    assert (sorted(done.stdout.split()), done.stderr) == (["4", "8"], "")  # Both have the same code.
    binaries = [path.read_bytes() for path in tmp_path.glob("cache/pyopencl/*/*/binary")]
    (key,) = set(map(code_key, binaries))
    assert (
        len(set(binaries)) == 2 and (tmp_path / f"cache/cltune/sources/{key}.link").exists()
    )  # The layer's is the same.
    assert code_key(binaries[0].replace(b"work\0", b"walk\0")) not in (key, None)
    assert {code_key(binaries[0][:size]) for size in range(0, len(binaries[0]) - 1, 97)} == {None}


def test_a_table_that_matches_nothing_is_warned_of_once(planted, quickest_runtime, app):
    _, production, launch_id = planted(quickest_runtime)
    assert production.run(app, 32, "fork", 64).stderr == production.run(app).stderr == ""
    (warning,) = production.run(app, "32x3", "fork", 8).stderr.splitlines()
    assert "has no row or rule for any launch of app" in warning and launch_id.replace("_64_", "_32_") in warning


def test_counts_add_up_over_processes_and_outlast_a_kill(planted, quickest_runtime, app):
    alone, _, launch_id = planted(quickest_runtime)
    production = under_env(alone, "--counts", "counts.csv", "cltune.csv")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    endless = production.start(app, "64x7", "pause", **pipes)
    for process in [production.start(app, "64x500", 32, "fork", "40x2", **pipes) for _ in range(2)]:
        assert (process.communicate()[0], process.returncode) == ("16\n2\n2\n", 0)
    missed, refused = (launch_id.replace("_64_", size) for size in ("_32_", "_40_"))
    expected = {HEADER, f"{launch_id};1007;0;0;0\n", f"{missed};0;0;0;2\n", f"{refused};0;0;4;0\n"}
    deadline = time.monotonic() + 30
    while set(alone.read("counts.csv").splitlines(keepends=True)) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    endless.kill()
    endless.communicate()
    assert set(alone.read("counts.csv").splitlines(keepends=True)) == expected


def test_counts_never_replace_another_file(planted, quickest_runtime, app):
    alone, production, _ = planted(quickest_runtime)
    table = alone.read("cltune.csv")
    assert "holds something other than counts" in alone.error("env", "--counts", "cltune.csv", "cltune.csv")
    done = production.run("env", "CLTUNE_COUNTS=cltune.csv", app, 64)
    assert (done.stdout, done.stderr.count("holds something else"), alone.read("cltune.csv")) == ("16\n", 1, table)


def test_a_source_that_was_seen_once_is_tuned_from_its_binary(quickest_runtime, tmp_path, way):
    first = "run" if way == "layer" else "load"
    shell = apart(tmp_path, quickest_runtime)
    program = """
        import sys, pathlib, pyopencl as cl
        context, cache = cl.create_some_context(interactive=False), pathlib.Path("cache.bin")
        if cache.exists():
            program = cl.Program(context, context.devices, [cache.read_bytes()]).build()
        else:
            program = cl.Program(context, pathlib.Path(sys.argv[1]).read_text()).build(cache_dir=False)
            cache.write_bytes(program.binaries[0])
        buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=bytes(256))
        program.work(cl.CommandQueue(context), (64,), None, buffer).wait()
    """
    target = shell.write("app.py", program), COUNT[1]
    options = ("--budget", "1e-6") if first == "run" else (shell.write("other.csv", ""),)
    (seen,) = shell.report(first, *options, *target).launches
    (tried,) = shell.report("run", *ROWS_ONLY, *target).launches
    assert seen["status"] in ("skipped", "missing") and list(shell.rows()) == [seen["id"]] and tried["trials"]
    assert binary_keys((tmp_path / "cache.bin").read_bytes())[0] in shell.read("cltune.binaries")


def test_remembered_sources_are_bounded_and_checked(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(sources, "MAX_BYTES", 100_000)
    monkeypatch.setattr(sources, "_bytes_until_check", 0)
    used, *others = (Source((b"%5000d" % number,), ((),), (b"-DX",)) for number in range(40))
    folder = tmp_path / "cltune/sources"
    sources.remember(used)
    for number, source in enumerate(others):
        sources.remember(source)
        os.utime(folder / f"{source.digest}.source", (number, number))
        assert sum(path.stat().st_size for path in folder.iterdir()) <= 100_000
    assert [sources.recall(each.digest) for each in (used, others[0], others[-1])] == [used, None, others[-1]]
    path = folder / f"{used.digest}.source"
    for damaged in (path.read_bytes().replace(b"-DX", b"-DY"), b"\x83"):
        path.write_bytes(damaged)
        assert sources.recall(used.digest) is None
