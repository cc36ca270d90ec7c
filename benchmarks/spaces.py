"""Replays recorded spaces of parameters to cltune's search and to each of Kernel Tuner's strategies.

A file has a line for each legal point, with semicolons between its values and its time last. It may be gzipped.
The score is the best speed that was found, as a share of the space's best.
"""

import contextlib
import csv
import gzip
import io
import json
import random
import tempfile
import warnings
from collections import deque
from pathlib import Path
from statistics import mean
from typing import Any

import click
import numpy as np

from cltune.model.grid import Row
from cltune.search.optimiser import Optimiser

Times = dict[Row, float | None]


def read_space(path: Path) -> tuple[list[str], Times]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        names, *lines = csv.reader(file, delimiter=";")
    return names[:-1], {tuple(map(int, line[:-1])): float(line[-1]) if line[-1] else None for line in lines}


def by_cltune(times: Times, evaluations: int, seed: int, builders: int) -> list[float | None]:
    """With several builders, so many points are always chosen before their times are known."""
    columns = [np.unique(column, return_inverse=True) for column in np.array(list(times)).T]
    pool, counts = np.column_stack([places for _, places in columns]), [len(values) for values, _ in columns]
    by_row, legal = dict(zip(map(tuple, pool.tolist()), times.values(), strict=True)), np.zeros(counts, bool)
    legal[tuple(pool.T)] = True
    optimiser, waiting, found = Optimiser(pool, counts, lambda rows: legal[tuple(rows.T)], seed), deque[Row](), []
    for _ in range(min(evaluations, len(pool))):
        while len(waiting) < builders and (row := optimiser.ask()):
            waiting.append(row)
        found.append(by_row[row := waiting.popleft()])
        optimiser.tell(row, found[-1])
    return found


def write_cache(path: Path, names: list[str], times: Times) -> dict[str, list[int]]:
    """In Kernel Tuner's format. Gives each parameter's values."""
    params = {name: sorted(set(column)) for name, column in zip(names, zip(*times, strict=True), strict=True)}
    costs = dict.fromkeys(("compile_time", "verification_time", "benchmark_time"), 0)
    entries = {
        ",".join(map(str, point)): dict(zip(names, point, strict=True))
        | costs
        | ({"time": ms} if ms else {"__error__": "RuntimeFailedConfig"})
        for point, ms in times.items()
    }
    head = {"device_name": "recorded", "kernel_name": "k", "problem_size": 1, "objective": "time"}
    path.write_text(json.dumps(head | {"tune_params_keys": names, "tune_params": params, "cache": entries}))
    return params


def by_kernel_tuner(
    times: Times, evaluations: int, seed: int, strategy: str, params: dict[str, list[int]], cache: Path
) -> list[float | None]:
    import kernel_tuner

    def is_recorded(*point: Any, **named: int) -> bool:
        """Kernel Tuner gives a point in three ways."""
        return (tuple((named or point[0]).values()) if len(point) < 2 else point) in times

    random.seed(seed)
    np.random.seed(seed)
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        results, _ = kernel_tuner.tune_kernel(
            "k", "kernel void k() {}", 1, [], params, lang="OpenCL", simulation_mode=True, cache=str(cache), quiet=True,
            restrictions=is_recorded, strategy=strategy, strategy_options={"max_fevals": evaluations},
        )  # fmt: skip
    points = dict.fromkeys(tuple(result[name] for name in params) for result in results)
    return [times[point] for point in points if point in times][:evaluations]


@click.command(help=__doc__)
@click.option("--evaluations", default=100, show_default=True)
@click.option("--seeds", default=30, show_default=True)
@click.option("--strategy", "strategies", multiple=True, help="One of Kernel Tuner's, such as bayes_opt.")
@click.option("--builders", multiple=True, default=[1, 12], show_default=True)
@click.argument("files", type=click.Path(exists=True, path_type=Path), nargs=-1, required=True)
def main(evaluations: int, seeds: int, strategies: list[str], builders: list[int], files: list[Path]) -> None:
    click.echo(" | ".join(["search", *(file.name.partition(".")[0] for file in files), "mean"]))
    for contender in list[int | str]([*filter(None, builders), *strategies]):
        scores = []
        for names, times in map(read_space, files):
            with tempfile.TemporaryDirectory() as folder:
                params, best = (
                    write_cache(cache := Path(folder, "cache.json"), names, times),
                    min(filter(None, times.values())),
                )
                runs = (
                    by_cltune(times, evaluations, seed, contender)
                    if isinstance(contender, int)
                    else by_kernel_tuner(times, evaluations, seed, contender, params, cache)
                    for seed in range(seeds)
                )
                scores.append(mean(best / min(filter(None, run), default=np.inf) for run in runs))
        name = f"cltune, {contender} at a time" if isinstance(contender, int) else contender
        click.echo(" | ".join([name, *(f"{score:.3f}" for score in (*scores, mean(scores)))]))


if __name__ == "__main__":
    main()
