"""Does a table keep a program's results on data, arguments and shapes that it was not tuned on?

    python -m benchmarks.other_data [--kernels 300] [--seed 0] [--jobs 1] [--kind KIND]

It makes small kernels from seeds, tunes them on dull data at the level `rapid`, and compares their outputs on other
calls, alone and under `cltune load`. It exits 1 if any differs.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import other_data_program
from benchmarks.other_data_program import BODIES, PARAMETERS, generated

_PROGRAM = other_data_program.__file__
_BATCH = 20


def compare(seeds: Sequence[int], environment: dict[str, str] | None = None) -> tuple[list[str], Counter[str]]:
    """The calls whose output changed, and how many calls a row or a rule changed the launch of."""
    with TemporaryDirectory() as folder:

        def output(*words: object) -> list[str]:
            command = [sys.executable, *map(str, words), *map(str, seeds)]
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
            if done.returncode:
                raise click.ClickException(done.stderr)
            return done.stdout.splitlines()

        Path(folder, "params.toml").write_text(PARAMETERS)
        has_points = any(generated(seed).kind == "point" for seed in seeds)
        output("-m", "cltune", "run", "--level", "rapid", *["--params", "params.toml"] * has_points, _PROGRAM, "dull")
        alone = output(_PROGRAM, "lively")
        loaded = output("-m", "cltune", "load", "--json", "report.json", "cltune.csv", _PROGRAM, "lively")
        counts = Counter({"calls": len(alone)})
        for launch in json.loads(Path(folder, "report.json").read_text())["launches"]:
            others = launch.get("other_calls", [])
            for each in (launch | {"calls": launch["calls"] - sum(other["calls"] for other in others)}, *others):
                if each["via"] and (each["wrapped"] or each["local"] != each["own_local"]):
                    form = "point" if each["params"] else "wrapped" if each["wrapped"] else "plain"
                    counts[f"by a {form} {each['via']}"] += each["calls"] - each["fallback_calls"]
    return [line.rpartition(" ")[0] for line, other in zip(alone, loaded, strict=True) if line != other], counts


@click.command(help=__doc__)
@click.option("--kernels", default=300)
@click.option("--seed", default=0)
@click.option("--jobs", default=1)
@click.option("--kind", type=click.Choice(list(BODIES)), help="Make only kernels of this kind.")
def main(kernels: int, seed: int, jobs: int, kind: str | None) -> None:
    seeds = list(islice((each for each in count(seed) if kind in (None, generated(each).kind)), kernels))
    batches = [seeds[start : start + _BATCH] for start in range(0, kernels, _BATCH)]
    with ThreadPoolExecutor(jobs) as pool:
        found = list(pool.map(compare, batches))
    changed = [call for calls, _ in found for call in calls]
    print(f"{kernels} kernels: {dict(sum((counts for _, counts in found), Counter()))}")
    kinds = Counter(kind for kind, _ in {tuple(call.split()[:2]) for call in changed})
    print(f"{len(changed)} changed outputs, in {kinds.total()} kernels: {dict(kinds)}", *changed[:200], sep="; ")
    sys.exit(bool(changed))


if __name__ == "__main__":
    main()
