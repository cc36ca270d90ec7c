"""build_wheels.py FOLDER builds the source archive, and from it one manylinux wheel for each processor.

Zig's C compiler links against the symbol versions of any glibc for any processor, so this needs no container.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
PROCESSORS = ("x86_64", "aarch64")
# It is the first glibc that ran on aarch64, and no wheel of NumPy 2 asks for less.
GLIBC = (2, 17)


def tool(*words: object, variables: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", *map(str, words)]
    done = subprocess.run(command, env=os.environ | (variables or {}), text=True, capture_output=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return done


def build_wheel(archive: Path, processor: str, scratch: Path) -> Path:
    shutil.unpack_archive(archive, scratch)
    (source,) = scratch.iterdir()
    target = "{}-linux-gnu.{}.{}".format(processor, *GLIBC)
    compiler = shlex.join([sys.executable, "-m", "ziglang", "cc", "-target", target])
    # Without `-z defs`, a function that is newer than GLIBC links with no version, and so auditwheel passes it.
    variables = {"CC": compiler, "LDSHARED": f"{compiler} -shared -s -Wl,-z,defs", "CFLAGS": "", "LDFLAGS": ""}
    built = tool("build", "--wheel", source, variables=variables | {"_PYTHON_HOST_PLATFORM": f"linux-{processor}"})
    (wheel,) = (source / "dist").iterdir()
    if lacking := lacking_files(wheel):  # setup.py goes on without a library that does not build.
        sys.exit(f"{built.stdout}{built.stderr}\nthe wheel for {processor} lacks {', '.join(lacking)}")
    return wheel


def lacking_files(wheel: Path) -> list[str]:
    """A wheel has each file of the package, but two libraries in place of the layer's C."""
    files = [path.relative_to(ROOT) for path in (ROOT / "cltune").rglob("*") if path.is_file()]
    wanted = [path for path in files if path.parts[1] != "layer" and path.suffix not in (".so", ".pyc")]
    wanted += [Path(f"cltune/spool/_{name}.abi3.so") for name in ("layer", "loader")]
    with ZipFile(wheel) as archive:
        return sorted(set(map(str, wanted)) - set(archive.namelist()))


def audit(wheel: Path, processor: str) -> str:
    """Gives the platform tag, once auditwheel has found that the wheel needs no newer glibc and no other library."""
    found = json.loads(tool("auditwheel", "show", "--json", wheel).stdout)["overall_tag"]
    family, *glibc = found.removesuffix(f"_{processor}").split("_")
    if family != "manylinux" or tuple(map(int, glibc)) > GLIBC:
        sys.exit(f"{tool('auditwheel', 'show', wheel).stdout}\nthe wheel for {processor} is only {found}")
    print(f"auditwheel: {found}")
    return "manylinux_{}_{}_{}".format(*GLIBC, processor)


def main(output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for earlier in output.glob("cltune-*"):
        earlier.unlink()
    tool("build", "--sdist", "--outdir", output, ROOT)
    (archive,) = output.glob("cltune-*.tar.gz")
    for processor in PROCESSORS:
        with TemporaryDirectory() as scratch:
            wheel = build_wheel(archive, processor, Path(scratch))
            name = tool("wheel", "tags", "--platform-tag", audit(wheel, processor), wheel).stdout.strip()
            print(shutil.move(wheel.with_name(name), output))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
