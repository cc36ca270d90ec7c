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

_LEVELS = ("rapid", "normal", "exhaustive")
# Each contender's folder of caches. A cold one is the first to use its folder.
_CACHES = {
    **{f"Arm {level}": "warm" for level in _LEVELS},
    **{f"cltune {settings}": "warm" for settings in ("normal --no-wrap", *_LEVELS)},
    "cltune normal, cold": "wrap",
    "cltune normal --no-wrap, cold": "no-wrap",
    "cltune normal --no-wrap --exact, cold": "exact",
    "Kernel Tuner, cold": "tuner",
    "Kernel Tuner": "tuner",
}


def caches_in(folder: Path) -> dict[str, str]:
    """Those of NVIDIA's compiler, of PoCL, of pyopencl and of cltune's wrappers."""
    names = ("CUDA_CACHE_PATH", "POCL_CACHE_DIR", "XDG_CACHE_HOME")
    return {name: str(folder / name) for name in names} | {"CUDA_CACHE_MAXSIZE": str(1 << 31)}


def run_contender(label: str, folder: Path, words: tuple[str, ...]) -> list[Pick]:
    click.echo(f"running {label}", err=True)
    name, caches = label.removesuffix(", cold"), folder / _CACHES[label]
    caches.mkdir(exist_ok=True)
    command = [sys.executable, "-W", "ignore", "-m", "benchmarks.contender", name, str(caches / "picks.json")]
    subprocess.run([*command, *words], env=os.environ | caches_in(caches), check=True)
    return msgspec.json.decode((caches / "picks.json").read_bytes(), type=list[Pick])


@click.command()
@click.option("--device", help="As for `cltune run`.")
@click.option("--only", multiple=True, type=click.Choice(list(_CACHES)), help="Run just this contender.")
@click.option("--case", "words", multiple=True, help="Run just the cases whose name holds this.")
@click.option("--skip", multiple=True, help="Leave out contenders whose name holds this.")
@click.option("--json", "json_file", type=Path, help="Write every figure, and the judge's samples of every size.")
@click.option("--chart", type=Path, help="Draw the summary, as .svg or .png.")
def main(
    device: str | None,
    only: tuple[str, ...],
    words: tuple[str, ...],
    skip: tuple[str, ...],
    json_file: Path | None,
    chart: Path | None,
) -> None:
    left_out = skip if find_spec("kernel_tuner") else (*skip, "Kernel Tuner")
    wanted = [label for label in _CACHES if (not only or label in only) and not any(w in label for w in left_out)]
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= caches_in(folder / "warm") | {"PYTHONWARNINGS": "ignore"}
        listed = pick_device(device)
        os.environ["PYOPENCL_CTX"] = pyopencl_ctx_for(listed)
        context, every = cl.Context([listed.device]), cases(listed.info.is_cpu, words)
        if not every:
            raise click.BadParameter("it matches no case", param_hint="--case")
        click.echo("timing every dividing size, which also warms the caches", err=True)
        surveys = [judge.survey(Rig(context, case, host_arguments(case))) for case in every]

        # The last of these builds the most wrappers, and all build with other options than the judge.
        for label in [label for label in wanted if label.startswith("cltune") and _CACHES[label] == "warm"][-1:]:
            run_contender(label, folder, words)
        if "Kernel Tuner" in wanted and "Kernel Tuner, cold" not in wanted:
            run_contender("Kernel Tuner", folder, words)
        picks = {label: run_contender(label, folder, words) for label in wanted}

        scores = Scores(f"{listed.info.name} ({listed.info.platform}, driver {listed.info.driver})", [])
        for number, (case, surveyed) in enumerate(zip(every, surveys, strict=True)):
            picked = {label: all_picks[number] for label, all_picks in picks.items()}
            rig = Rig(context, case, host_arguments(case))
            choices = [pick.choice for pick in picked.values()]
            rig.load_wrappers(choices, folder)
            best, times = judge.verdict(rig, surveyed, choices)
            scores.cases.append(CaseScore(name_of(case), best, picked, list(times.items()), list(surveyed.items())))
    if json_file:
        json_file.write_bytes(msgspec.json.encode(scores))
    show(scores)
    if chart:
        draw(scores, chart)


if __name__ == "__main__":
    main()
