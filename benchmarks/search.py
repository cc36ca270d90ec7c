"""cltune against the driver, Arm's rule and Kernel Tuner: `python -m benchmarks.search`."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import msgspec
import pyopencl as cl

from benchmarks import judge
from benchmarks.cases import cases, host_arguments, name_of
from benchmarks.contender import Pick
from benchmarks.rig import Rig
from benchmarks.scores import CaseScore, Scores, draw, show
from cltune.runtime.devices import pick_device, pyopencl_ctx_for

_WARM = [f"{family} {level}" for family in ("Arm", "cltune") for level in ("rapid", "normal", "exhaustive")]


def caches_in(folder: Path) -> dict[str, str]:
    """Those of NVIDIA's compiler, of PoCL and of pyopencl."""
    names = ("CUDA_CACHE_PATH", "POCL_CACHE_DIR", "XDG_CACHE_HOME")
    return {name: str(folder / name) for name in names} | {"CUDA_CACHE_MAXSIZE": str(1 << 31)}


def run_contender(name: str, caches: Path) -> list[Pick]:
    click.echo(f"running {name}", err=True)
    caches.mkdir(exist_ok=True)
    command = [sys.executable, "-W", "ignore", "-m", "benchmarks.contender", name, str(caches / "picks.json")]
    subprocess.run(command, env=os.environ | caches_in(caches), check=True)
    return msgspec.json.decode((caches / "picks.json").read_bytes(), type=list[Pick])


@click.command()
@click.option("--device", help="As for `cltune run`.")
@click.option("--skip", multiple=True, help="Leave out contenders whose name holds this.")
@click.option("--json", "json_file", type=Path, help="Write every figure, and the judge's samples of every size.")
@click.option("--chart", type=Path, help="Draw the summary, as .svg or .png.")
def main(device: str | None, skip: tuple[str, ...], json_file: Path | None, chart: Path | None) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= caches_in(folder / "warm") | {"PYTHONWARNINGS": "ignore"}
        listed = pick_device(device)
        os.environ["PYOPENCL_CTX"] = pyopencl_ctx_for(listed)
        context, every = cl.Context([listed.device]), cases(listed.info.is_cpu)
        click.echo("timing every dividing size, which also warms the caches", err=True)
        surveys = [judge.survey(Rig(context, case, host_arguments(case))) for case in every]

        plan = [(name, name, "warm") for name in _WARM] + [("cltune normal, cold", "cltune normal", "cltune")]
        if find_spec("kernel_tuner"):
            plan += [("Kernel Tuner, cold", "Kernel Tuner", "tuner"), ("Kernel Tuner", "Kernel Tuner", "tuner")]
        wanted = [step for step in plan if not any(word in step[0] for word in skip)]
        run_contender("cltune rapid", folder / "warm")  # it builds with other options than the judge
        picks = {label: run_contender(name, folder / caches) for label, name, caches in wanted}

        scores = Scores(f"{listed.info.name} ({listed.info.platform}, driver {listed.info.driver})", [])
        for number, (case, surveyed) in enumerate(zip(every, surveys, strict=True)):
            picked = {label: all_picks[number] for label, all_picks in picks.items()}
            rig = Rig(context, case, host_arguments(case))
            best, times = judge.verdict(rig, surveyed, [pick.choice for pick in picked.values()])
            scores.cases.append(CaseScore(name_of(case), best, picked, list(times.items()), list(surveyed.items())))
    if json_file:
        json_file.write_bytes(msgspec.json.encode(scores))
    show(scores)
    if chart:
        draw(scores, chart)


if __name__ == "__main__":
    main()
